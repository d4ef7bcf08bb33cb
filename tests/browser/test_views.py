"""The depth that opens on demand: other charts, taking hold of the model, and races."""

import re

import pytest
from playwright.sync_api import expect

from linreg_core.data.examples import Example
from linreg_core.lab import Lab, View
from linreg_core.settings import Settings
from linreg_core.share import to_link
from tests.browser.driver import link


def test_dragging_the_line_or_clicking_the_map_chooses_the_start(lab):
    lab.open(link("paper", step=0, scale="none", learning_rate=0.1))
    right = lab.page.get_by_role("button", name="Right end of the line")
    box = right.bounding_box()
    grip = (box["x"] + 22, box["y"] + 22)
    left_x, right_x = (
        lab.ranges("data")[0][0] * (1 - s) + lab.ranges("data")[0][1] * s for s in (0.15, 0.85)
    )
    lab.drag(grip, (grip[0], lab.pixel("data", 3, 5)[1])).expect(step=0)
    b, w = lab.lab.settings.start
    assert (b + w * left_x, b + w * right_x) == pytest.approx((0, 5), abs=0.06)
    loss = sum((b + w * x - y) ** 2 for x, y in ((1, 2), (2, 3), (3, 7))) / 6
    assert float(lab.panel("progress").locator("output").inner_text().split()[1]) == pytest.approx(
        loss, rel=1e-3
    )
    right.press("ArrowUp")
    assert lab.settle().lab.settings.start[1] > w

    lab.page.mouse.click(*lab.pixel("surface", -2, 1))
    assert lab.settle().lab.settings.start == pytest.approx((-2, 1), abs=0.06)


def test_the_point_on_the_curve_follows_the_mouse_and_the_keys(lab):
    view = {"large": "surface", "slope_as": "secant"}
    lab.open(link("paper", view, step=0, scale="none", no_intercept=True, learning_rate=0.1, start=(1,)))
    ratio, axes = lab.panel("surface").locator("[data-note=slope]"), lab.ranges("surface")
    lab.press("Move closer")
    expect(ratio).to_have_text("rise ÷ run = −3.833")
    lab.drag(lab.pixel("surface", 1, 3), lab.pixel("surface", 4, 3))
    assert (lab.lab.settings.start, lab.ranges("surface")) == ((4,), axes)
    for _ in range(3):
        lab.page.get_by_role("slider", name="drag the point").press("ArrowLeft")
    assert lab.settle().lab.settings.start == (3.7,)


def test_a_presented_race_keeps_its_result_until_the_last_step(lab):
    slow, quick = (Settings(learning_rate=rate) for rate in (0.3, 0.6))
    race = Lab(source=Example("paper"), settings=quick, pinned=(slow,), view=View(present=True), step=1)
    told = lab.open(to_link(race)).player.locator(".lp-race").get_by_text(re.compile("Converged|B won"))
    expect(told).to_have_count(3)
    expect(told.locator("visible=true")).to_have_count(0)
    lab.page.keyboard.press("End")
    expect(told.locator("visible=true")).to_have_count(3)


def test_every_chart_can_be_chosen_and_moves(lab):
    lab.open(
        link(Example("penguins", ("flipper_length_mm", "bill_depth_mm")), step=1, batch_size=20, steps=40)
    )
    charts = {
        "data": ("Residuals", "Predicted vs actual"),
        "progress": ("Weights", "Loss curve"),
        "surface": ("One parameter", "Loss contours"),
    }
    for slot, titles in charts.items():
        for title in titles:
            marks = lab.show_chart(slot, title).panel(slot).locator(".lp-marks")
            before = marks.inner_html()
            lab.press("Step forward")
            assert marks.inner_html() != before, title
    assert lab.panel("data").locator("[data-mark=batch]").get_attribute("d").count("M") > 10
    expect(lab.panel("surface")).to_contain_text("A slice")

    lab.show_chart("data", "Plane in 3-D").show_chart("surface", "Loss in 3-D")
    lab.press("Loss in 3-D: show large").press("Restart").press("Step forward")
    lab.page.wait_for_function(
        "document.querySelector('[data-slot=surface] .lp-plot').data[2].x.length === 3"
    )
    expect(lab.player.locator(".gl-container canvas")).to_have_count(2)
    view = lab.lab.view
    assert (view.data_panel, view.surface_panel, view.large) == ("plane", "surface", "surface")


def test_standardising_turns_the_ravine_into_a_round_bowl(lab):
    lab.open(link("tutorial", step=0))
    lab.panel("surface").locator("summary").click()
    lab.page.get_by_label("Coordinates").select_option(label="Where descent runs")
    lab.settle().press("Equal axes")
    ring = lab.panel("surface").locator(".js-line").last.bounding_box()
    assert ring["width"] == pytest.approx(ring["height"], abs=1.5)


def test_pinned_runs_race_and_a_sweep_picks_a_rate(lab):
    lab.open(link("paper", scale="none", learning_rate=0.1)).click("Race").press("Pin this run")
    lab.type("Learning rate", "0.37")
    rows = lab.page.get_by_test_id("race").locator("tbody tr")
    expect(rows).to_contain_text(["A: α = 0.1Converged", "B: α = 0.37Diverged"])
    expect(lab.page.get_by_test_id("race-result")).to_contain_text("A won")
    expect(lab.panel("data").locator("output")).to_contain_text("B: ŷ =")
    expect(lab.page.get_by_test_id("race")).not_to_contain_text("Passes")
    expect(lab.press("More columns").page.get_by_test_id("race")).to_contain_text("Passes")
    for race, runners in {
        "Three batch sizes": 3,
        "Raw against standardised": 2,
        "Four optimizers": 4,
    }.items():
        lab.press(race)
        expect(rows).to_have_count(runners)
    curves = lab.press("Four learning rates").panel("data").locator("[data-mark=curve]")
    assert len(set(curves.evaluate_all("all => all.map(one => one.getAttribute('stroke-dasharray'))"))) == 4
    assert len(lab.press("Remove run A").lab.pinned) == 2

    lab.press("Clear the race").show_chart("progress", "Rate sweep")
    lab.page.mouse.click(*lab.pixel("progress", -2, sum(lab.ranges("progress")[1]) / 2))
    assert lab.settle().lab.settings.learning_rate == 0.01
