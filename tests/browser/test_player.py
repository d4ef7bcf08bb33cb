"""Watching, pausing and stepping."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from linreg_core import descend
from linreg_core.data.examples import Example
from tests.browser.driver import PATIENCE, link

TUTORIAL = {
    "scale": "none",
    "learning_rate": 0.000085,
    "start": (1, 1),
    "stop": "gradient",
    "tolerance": 0.001,
}


def reading(lab, slot):
    text = lab.panel(slot).locator("output").inner_text().replace("−", "-")
    return [float(value) for value in re.findall(r"-?\d[\d.]*(?:e-?\d+)?", text)]


def test_it_opens_playing_a_good_run_that_fits_the_screen(lab):
    lab.open().expect(outcome="converged")
    expect(lab.player).not_to_have_attribute("data-step", "0")
    expect(lab.verdict).to_contain_text("Converged", timeout=PATIENCE)
    lab.expect(step=357)
    assert lab.page.evaluate(
        "[...document.querySelectorAll('html, .stMain')].every(e => e.scrollHeight <= e.clientHeight)"
    )
    for part in (lab.panel("data"), lab.panel("progress"), lab.panel("surface"), lab.button("Auto")):
        expect(part).to_be_in_viewport(ratio=1)
    expect(lab.page.get_by_text("Deploy")).to_have_count(0)


def test_mouse_and_keyboard_step_through_the_paper_example(lab):
    lab.open(link("paper", step=0, scale="none", learning_rate=0.1)).expect(step=0)
    axes = [lab.ranges(slot) for slot in ("data", "progress", "surface")]
    assert reading(lab, "progress") == [10.33]
    lab.press("Step forward").expect(step=1)
    assert (reading(lab, "surface"), reading(lab, "progress")) == ([0.4, 0.9667], [2.423])
    lab.page.keyboard.press("ArrowRight")
    lab.expect(step=2)
    assert lab.panel("data").locator("output").inner_text() == "ŷ = 1.402 x + 0.5667"

    # The drawn line really passes through the model's value at x = 2.
    line = lab.panel("data").locator("[data-mark=curve]")
    x0, y0, x1, y1 = map(float, re.findall(r"-?[\d.]+", line.get_attribute("d")))
    layer = lab.panel("data").locator(".lp-marks").bounding_box()
    across, down = lab.pixel("data", 2, 0.5667 + 2 * 1.4022)
    assert np.interp(across - layer["x"], [x0, x1], [y0, y1]) + layer["y"] == pytest.approx(down, abs=1.5)

    lab.press("Step back").expect(step=1)
    lab.page.get_by_role("slider", name="Step", exact=True).fill("20")
    lab.expect(step=20)
    lab.page.get_by_label("Speed").select_option("0.25")
    lab.press("Play")
    expect(lab.player).not_to_have_attribute("data-step", "20")
    lab.press("Pause")
    paused = lab.player.get_attribute("data-step")
    lab.page.wait_for_timeout(300)
    lab.expect(step=paused)
    lab.page.keyboard.press("End")
    lab.expect(step=lab.player.get_attribute("data-steps"))
    lab.press("Restart").expect(step=0)
    assert [lab.ranges(slot) for slot in ("data", "progress", "surface")] == axes


def test_single_steps_are_true_iterations_deep_inside_a_thinned_run(lab):
    data = Example("tutorial").load()
    truth = {
        s.index: (s.intercept, s.weights[0])
        for s in descend(data.x, data.y, **TUTORIAL, steps=20_200)
        if s.index >= 20_000
    }
    lab.open(link("tutorial", **TUTORIAL)).expect(steps=462_079)
    lab.type("Go to iteration", "20,000").expect(step=20_000)
    lab.press("Step forward").expect(step=20_001)
    assert reading(lab, "surface") == pytest.approx(truth[20_001], rel=1e-6)
    # Quick presses run past the iterations that the browser holds, and none is lost.
    for _ in range(130):
        lab.page.keyboard.press("ArrowRight")
    lab.settle().expect(step=20_131)
    assert reading(lab, "surface") == pytest.approx(truth[20_131], rel=1e-6)
    lab.reload().expect(step=20_131)


def test_the_rate_can_be_typed_or_slid_and_the_verdict_fixes_it(lab):
    lab.open(link("paper", scale="none", learning_rate=0.1))
    expect(lab.player.get_by_text("stable below 0.3606")).to_be_visible()
    lab.type("Learning rate", "0.37").expect(outcome="diverged")
    expect(lab.verdict).to_contain_text("0.3606")
    lab.page.keyboard.press("End")
    assert not re.search("NaN|Infinity|e\\+", lab.player.locator(".lp-marks").first.inner_html())
    lab.player.get_by_role("button", name=re.compile("Use rate")).click()
    lab.settle().expect(outcome="converged")

    lab.type("Learning rate", "0.000085")
    assert lab.lab.settings.learning_rate == 0.000085
    lab.type("Learning rate", "fast")
    expect(lab.notice).to_contain_text("“fast” does not work")
    expect(lab.page.get_by_label("Learning rate", exact=True)).to_have_value("0.000085")
    lab.page.get_by_role("slider", name="Rate on a log scale").fill("-1")
    assert lab.settle().lab.settings.learning_rate == 0.1
    assert lab.press("Auto").lab.settings.learning_rate == "auto"


def test_a_zoom_survives_a_new_run_and_the_chart_is_not_rebuilt(lab):
    whole = lab.open(link(step=0, scale="none")).ranges("data")
    lab.drag(lab.pixel("data", 1, 10), lab.pixel("data", 2, 5))
    zoomed = lab.ranges("data")
    assert zoomed[0] == pytest.approx([1, 2], abs=0.03)
    lab.panel("data").locator(".main-svg").first.evaluate("chart => chart.dataset.same = 'yes'")
    lab.type("Learning rate", "0.05").click("Standardise x")
    assert lab.ranges("data") == zoomed
    expect(lab.panel("data").locator("[data-same]")).to_have_count(1)
    assert lab.press("Reset zoom").ranges("data") == whole


def test_settings_and_examples_change_the_run_and_bad_ones_change_nothing(lab):
    lab.open().choose("Data", "Penguins")
    expect(lab.notice).to_contain_text("Standardising is on")
    lab.click("Results")
    expect(lab.page.get_by_role("row", name="w (flipper_length_mm)")).to_contain_text("49.68557")
    lab.type("Predict y for this x", "200")
    expect(lab.page.get_by_text("exact fit: 4156.28")).to_be_visible()

    lab.click("Method").choose("Optimizer", "Momentum").type("Momentum μ", "0.5").click("Start and stop")
    lab.type("Most steps", "7").expect(steps=7, outcome="out_of_steps")
    before = lab.lab
    assert (before.settings.optimizer, before.settings.momentum) == ("momentum", 0.5)
    lab.type("Start", "1, 2, 3")
    expect(lab.notice).to_be_visible()
    assert lab.lab == before
    # A folded-away widget is forgotten by Streamlit, but not by the lab.
    lab.click("Method").click("Method")
    expect(lab.page.get_by_label("Momentum μ", exact=True)).to_have_value("0.5")

    lab.choose("Data", "Simulator").type("True slope", "-3").type("Outliers", "2")
    assert (lab.lab.source.slope, lab.lab.source.outliers) == (-3, 2)


def test_a_long_run_shows_progress_and_can_be_stopped_or_abandoned(lab):
    endless = link("longley", optimizer="adam", stop="never", steps=10_000_000)
    lab.open()
    lab.page.evaluate("link => location.hash = link", endless)
    expect(lab.player.get_by_role("progressbar")).to_be_visible()
    lab.press("Stop").expect(outcome="out_of_steps")
    stopped_at = lab.lab.settings.steps
    assert 0 < stopped_at < 10_000_000
    lab.expect(steps=stopped_at)

    lab.page.evaluate("link => location.hash = link", endless)
    expect(lab.player.get_by_role("progressbar")).to_be_visible()
    lab.page.get_by_text("Start and stop", exact=True).click()
    lab.type("Most steps", "12").expect(steps=12)
