"""Typing and saving on a phone."""

import numpy as np
from playwright.sync_api import expect

from linreg_core.data.dataset import Dataset
from linreg_core.data.simulate import Simulation
from tests.browser.driver import PHONE, link
from tests.browser.own_data import points, wait_until_read

WECHAT = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) Mobile/15E148 MicroMessenger/8.0.56"
FIELDS = "input:not([type=checkbox], [type=radio], [type=range], [type=file]), textarea, select"


def test_no_field_is_small_enough_for_ios_to_zoom_on(new_tab):
    lab = new_tab(**PHONE).open(link(Simulation(points=5), step=0))

    def check():
        fields = lab.page.locator(FIELDS).evaluate_all(
            "all => all.map((one) => [parseFloat(getComputedStyle(one).fontSize), one.outerHTML])"
        )
        assert min(fields)[0] >= 16

    for words in ("Start and stop", "Method", "Model", "Results", "Check on paper", "Data table"):
        lab.click(words)
        check()
    for words in ("Use your own data", "Close", "Share", "Make it an assignment"):
        lab.press(words)
        check()


def test_numbers_get_a_keypad_and_a_key_for_their_sign(new_tab):
    lab = new_tab(**PHONE).open(link("paper", step=0)).click("Data table")
    cell, sign = lab.page.locator(".lp-cells tbody input").nth(1), lab.button("+/−")
    expect(cell).to_have_attribute("inputmode", "decimal")
    assert lab.page.locator(".lp-cells thead input").first.get_attribute("inputmode") is None
    cell.tap()
    sign.tap()
    expect(cell).to_be_focused()
    assert points(wait_until_read(lab))[0] == [1, -2]

    slope = lab.choose("Data", "Simulator").page.get_by_label("True slope", exact=True)
    expect(sign).to_have_count(0)
    slope.tap()
    expect(slope).to_have_attribute("inputmode", "decimal")
    sign.tap()
    slope.press("Enter")
    assert lab.settle().lab.source.slope == -2


def test_in_wechat_it_says_where_files_can_be_saved(new_tab):
    lab = new_tab(**PHONE, user_agent=WECHAT).open()
    for dialog, button in (("Save", "Picture (PNG)"), ("Share", "Save a lab file")):
        expect(lab.press(dialog).dialog).to_contain_text("Open in Browser")
        expect(lab.button(button)).to_have_count(0)
        lab.press("Close")


def test_a_long_link_comes_after_the_lab_file(new_tab):
    x = np.random.default_rng(0).normal(size=(300, 1))
    lab = new_tab(**PHONE)
    for rows, long in ((60, False), (300, True)):
        lab.open(link(Dataset(x[:rows], x[:rows, 0] ** 3))).press("Share")
        box, file = lab.page.get_by_test_id("share-link"), lab.button("Save a lab file")
        assert (len(box.input_value()) > 2000) == long
        assert ("chat apps may cut" in lab.dialog.inner_text()) == long
        assert (file.bounding_box()["y"] < box.bounding_box()["y"]) == long


def test_no_number_is_cut_off(new_tab):
    x = np.array([[24391378.0], [31200456], [52000123], [78123456]])
    lab = new_tab(**PHONE).open(
        link(Dataset(x, x[:, 0] ** 0.5), {"section": "paper"}, 1, scale="none", steps=2)
    )
    sums = lab.click("Show the working").page.locator(".st-key-paper-sums .lab-scroll")
    last = sums.locator("tbody td:last-child").first
    expect(sums).to_have_attribute("data-more", "right")
    expect(last).to_have_css("-webkit-text-fill-color", "rgba(0, 0, 0, 0)")
    sums.evaluate("box => box.scrollTo(9999, 0)")
    expect(last).not_to_have_css("-webkit-text-fill-color", "rgba(0, 0, 0, 0)")
    whole = "one.scrollWidth <= one.clientWidth && one.scrollHeight < 1.5 * one.clientHeight"
    assert lab.page.locator(".lp-readout").evaluate_all(f"all => all.every((one) => {whole})")


def test_results_show_every_number_whole(new_tab):
    x = np.array([[1e9, 3], [2e9, 1], [4e9, 7], [7e9, 2]])
    data = Dataset(x, np.array([-24391378.0, -3, -7e7, 1]) * 1e-13, ("a_very_long_name_" * 3, "other"))
    lab = new_tab(**PHONE).open(link(data, step=0, ridge=0.001)).click("Results")
    table = lab.page.get_by_role("group", name="Results").filter(has_text="Exact answer")
    expect(table).to_contain_text("Loss without the penalty")
    assert table.evaluate("box => box.scrollWidth <= box.clientWidth")
    assert table.evaluate("box => box.getBoundingClientRect().right <= innerWidth")
