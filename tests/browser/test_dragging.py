"""The charts follow the rate's slider and the line's handles as they move."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from linreg_core import fit
from linreg_core.data.examples import Example
from tests.browser.driver import link

DATA = Example("starter").load()
SLOTS = ("data", "progress", "surface")


def test_each_move_of_the_slider_shows_a_whole_run_on_the_same_axes(lab):
    lab.open(link(step=0, scale="none")).click("Results")
    slider, typed = (
        lab.page.get_by_role("slider", name="Rate on a log scale"),
        lab.page.locator(".lp-rate-value"),
    )
    box, axes = slider.bounding_box(), [lab.ranges(slot) for slot in SLOTS]

    def move(share):
        lab.page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=5)
        return fit(DATA.x, DATA.y, scale="none", learning_rate=float(typed.input_value()))

    lab.page.mouse.move(box["x"] + 0.7 * box["width"], box["y"] + box["height"] / 2)
    lab.page.mouse.down()
    for share, outcome in ((0.5, "converged"), (0.95, "diverged"), (0.3, "converged")):
        run = move(share)
        lab.expect(steps=run.steps, step=run.steps, outcome=outcome)
        assert [lab.ranges(slot) for slot in SLOTS] == axes
        assert slider.bounding_box() == box
    # A hand that rests lets the rest of the page catch up.
    expect(lab.page.locator(".st-key-section")).to_contain_text(f"{run.steps:,}")

    lab.page.mouse.up()
    expect(lab.button("Pause")).to_be_visible()
    assert lab.settle().lab.settings.learning_rate == run.learning_rate
    assert lab.ranges("progress")[0][1] > np.log10(run.steps) > axes[1][0][1]


def test_a_typed_rate_reaches_the_rest_of_the_page_and_a_pin_takes_it(lab):
    lab.open(link(step=0, scale="none")).click("Race").click("Results").type("Learning rate", "0.05")
    steps = fit(DATA.x, DATA.y, scale="none", learning_rate=0.05).steps
    expect(lab.page.locator(".st-key-section")).to_contain_text(f"{steps:,}")
    lab.page.locator(".st-key-pin button").click()
    assert [pinned.learning_rate for pinned in lab.settle().lab.pinned] == [0.05]


@pytest.mark.parametrize("no_intercept", [False, True])
def test_the_line_follows_the_hand_without_waiting_for_python(lab, no_intercept):
    lab.open(link(step=0, scale="none", no_intercept=no_intercept))
    box = lab.panel("data").locator(".lp-handle").last.bounding_box()
    across, down = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    curve, layer = (lab.panel("data").locator(part) for part in ("[data-mark=curve]", ".lp-marks"))

    def height(path):
        x0, y0, x1, y1 = map(float, re.findall(r"-?[\d.]+", path))
        return np.interp(across - layer.bounding_box()["x"], [x0, x1], [y0, y1]) + layer.bounding_box()["y"]

    lab.page.mouse.move(across, down)
    lab.page.mouse.down()
    # This listener runs straight after the player's own, before Python could have answered.
    curve.evaluate("line => addEventListener('pointermove', () => (window.drawn = line.getAttribute('d')))")
    for lift in (60, 200, 150):
        lab.page.mouse.move(across, down - lift)
        assert height(lab.page.evaluate("drawn")) == pytest.approx(down - lift, abs=1.5)
    lab.page.mouse.up()
    assert len(lab.settle().lab.settings.start) == 2 - no_intercept
    assert height(curve.get_attribute("d")) == pytest.approx(down - 150, abs=2)
