"""Phones, projectors, keyboards, screen readers and Chinese."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, link
from tests.browser.hosts import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
OUR_MARKUP = ".lp-player, .lp-copy, .lp-intake, .lp-grid, [data-testid=stHtml]"


def serious_violations(lab):
    found = lab.page.evaluate("ours => axe.run(ours).then(result => result.violations)", OUR_MARKUP)
    serious = [one for one in found if one["impact"] in ("serious", "critical")]
    return [(one["id"], [node["html"][:120] for node in one["nodes"]]) for one in serious]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(new_tab, scheme):
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run `npm ci`")
    lab = new_tab(color_scheme=scheme).open(link("paper", step=3, scale="none", learning_rate=0.4))
    lab.page.evaluate(AXE.read_text("utf-8"))
    for section in ("Check on paper", "Data table", "Results"):
        assert serious_violations(lab.click(section)) == []
    lab.click("Race").press("Four learning rates").panel("surface").locator("summary").click()
    assert serious_violations(lab) == []
    assert serious_violations(lab.press("Description and table")) == []
    lab.page.keyboard.press("Escape")
    assert serious_violations(lab.press("Share")) == []


def test_a_phone_in_chinese_gets_the_chart_first_and_can_scroll_over_it(new_tab):
    lab = new_tab(**PHONE, locale="zh-CN").open(link("cars", step=0))
    expect(lab.verdict).to_contain_text("最初的猜测")
    expect(lab.panel("data")).to_be_in_viewport(ratio=1)
    assert lab.page.evaluate("document.documentElement.lang") == "zh-Hans"
    assert lab.page.evaluate("document.querySelector('[data-testid=stMain]').scrollWidth") <= 360
    sizes = (
        lab.player.locator("button, select, input, summary")
        .locator("visible=true")
        .evaluate_all("all => all.map(one => Math.min(one.offsetWidth, one.offsetHeight))")
    )
    assert min(sizes) >= 44
    lab.button("前进一步").tap()
    lab.expect(step=1)

    touch = lab.context.new_cdp_session(lab.page)
    for kind, y in [("touchStart", 200), *(("touchMove", y) for y in range(190, 20, -10))]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 200, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    lab.page.wait_for_function("document.querySelector('[data-testid=stMain]').scrollTop > 80")


def test_presentation_fills_a_projector_and_answers_to_a_clicker(new_tab):
    lab = new_tab(viewport={"width": 1024, "height": 768}).open(link(step=0, scale="none")).press("Present")
    assert lab.player.bounding_box() == {"x": 0, "y": 0, "width": 1024, "height": 768}
    assert float(lab.panel("data").locator("[data-mark=curve]").get_attribute("stroke-width")) > 4
    for key, step in (("PageDown", 1), ("PageDown", 2), ("PageUp", 1)):
        lab.page.keyboard.press(key)
        lab.expect(step=step)
    lab.page.keyboard.press("b")
    expect(lab.button("Pause")).to_be_visible()
    lab.page.keyboard.press("Escape")
    expect(lab.button("Share")).to_be_visible()


def test_reduced_motion_shows_the_end_and_each_chart_has_words_and_a_table(new_tab):
    lab = new_tab(reduced_motion="reduce").open(link("paper", scale="none", learning_rate=0.1, steps=2))
    lab.expect(step=2)
    expect(lab.button("Play")).to_be_visible()
    for slot, cell in (("data", "7"), ("progress", "10.33333"), ("surface", "0.9666667")):
        expect(lab.panel(slot).get_by_role("img").first).to_have_accessible_name(re.compile(r"\d"))
        lab.panel(slot).locator("summary").press("Enter")
        lab.button("Description and table").press("Enter")
        expect(lab.dialog.get_by_role("cell", name=cell, exact=True)).to_be_visible()
        lab.page.keyboard.press("Escape")
        lab.page.keyboard.press("Escape")
