"""Every chart is a valid Plotly figure whose marks have their tracks, and shows what it claims to."""

import json
import math
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest

from linreg_app.figures import panels_of
from linreg_app.figures.stage import MOST_POINTS, Stage
from linreg_app.notebook import figure
from linreg_app.player.scene import Scene, tracks_of
from linreg_app.player.wire import to_json
from linreg_app.starting import starting_lab
from linreg_app.style import light_colours
from linreg_app.wording.text import Text
from linreg_core import fit
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import Example
from linreg_core.data.simulate import Simulation
from linreg_core.lab import View
from linreg_core.run import run_dataset
from linreg_core.run.sweep import Sweep
from linreg_core.settings import Settings

PAPER = Example("paper").load()
PAPER_RUN = run_dataset(PAPER, Settings(scale="none", learning_rate=0.1))
TWO = Example("penguins", ("flipper_length_mm", "bill_depth_mm")).load()
THREE = ("flipper_length_mm", "bill_depth_mm", "bill_length_mm")
VIEWS = [
    View(errors="squares", log_loss=True, equal_axes=True),
    View(data_panel="residuals", progress_panel="weights", surface_panel="slice", present=True),
    View(surface_panel="slice", slope_as="secant", closer=2),
    View(data_panel="plane", progress_panel="sweep", surface_panel="surface"),
]
RACES = [
    (PAPER, [Settings(scale="none", learning_rate=0.37)]),
    (
        TWO,
        [Settings(optimizer="momentum"), Settings(degree=2), Settings(batch_size=30, holdout=0.3, steps=40)],
    ),
]


def panels(*runs, **view):
    return panels_of(Stage(runs, View(**view), Text()))


def paper_loss(b, w):
    return np.mean([(b + w * x - y) ** 2 for x, y in ((1, 2), (2, 3), (3, 7))], axis=0) / 2


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(("dataset", "race"), RACES)
def test_figures_are_valid_and_marks_have_their_tracks(dataset, race, view):
    runs = tuple(run_dataset(dataset, settings) for settings in race)
    sweep = Sweep(dataset, race[-1])
    sweep.advance(math.inf)
    scene = Scene(Stage(runs, view, Text("zh"), sweep=sweep))
    for panel in scene.panels:
        go.Figure(panel.figure)
        for mark in panel.marks:
            run = runs[mark["run"]]
            named = {mark[side] for side in "xyz" if isinstance(mark.get(side), str)}
            assert named <= tracks_of(scene.panels, run, run.frames).keys()
    colours = {word for word in scene.json.split('"') if word.startswith("var(")}
    assert colours <= light_colours().keys()
    assert len(json.loads(scene.json)["runs"]) == len(runs)


def test_contours_are_level_and_surround_the_optimum():
    *rings, star = panels(PAPER_RUN)[2].figure["data"]
    assert (star["x"][0], star["y"][0]) == pytest.approx((-1, 2.5))
    for ring in rings[-4:]:
        heights = paper_loss(ring["x"], ring["y"])
        assert heights == pytest.approx(heights[0])


def labelled(panel):
    (tags,) = (mark["tags"] for mark in panel.marks if mark["kind"] == "tags")
    return [(float(tag["text"]), tag["places"]) for tag in tags]


def test_a_contours_label_is_the_loss_there_and_one_contour_goes_through_the_start():
    panel = panels(PAPER_RUN)[2]
    assert len(labelled(panel)) >= 3
    for level, places in labelled(panel):
        assert paper_loss(*places.T) == pytest.approx(level)
    (ring,) = panel.backdrop
    assert np.median(paper_loss(ring["x"], ring["y"])) == pytest.approx(paper_loss(0, 0))


@pytest.mark.parametrize("name", ["starter", "paper", "cars", "penguins", "co2", "tutorial"])
def test_each_example_opens_on_a_map_whose_steps_cross_the_contours_squarely(name):
    lab = starting_lab(name)
    run = run_dataset(lab.dataset(), lab.settings)
    panel = panels(run)[2]
    assert panel.figure["layout"]["yaxis"]["scaleanchor"] == "x" and "right angle" in panel.caption
    tracks, (ring,) = panel.tracks(run, run.frames), panel.backdrop
    step = np.array([np.diff(tracks[side][0])[0] for side in ("move_across", "move_up")])
    # The direction of the drawn contour at the start, from the conic through its points.
    u, v = ring["x"] - tracks["across"][0], ring["y"] - tracks["up"][0]
    near = np.argsort(np.hypot(u, v))[:20]
    u, v = (side[near] / np.hypot(u, v)[near].max() for side in (u, v))
    normal = np.linalg.svd(np.column_stack([u, v, u * u, u * v, v * v]))[2][-1, :2]
    assert abs(normal @ step) == pytest.approx(np.linalg.norm(normal) * np.linalg.norm(step), rel=1e-6)


def test_right_angles_are_claimed_only_where_they_are_drawn():
    cars, years = Example("cars").load(), Example("co2").load()
    stretched = [
        panels(run_dataset(cars, Settings()), coordinates="data", equal_axes=True),
        panels(run_dataset(cars, Settings()), coordinates="descent"),
        panels(run_dataset(years, Settings(scale="none", steps=9))),
    ]
    assert all("stretched" in found[2].caption for found in stretched)
    for settings in (Settings(optimizer="momentum"), Settings(optimizer="adam"), Settings(batch_size=2)):
        assert "angle" not in panels(run_dataset(cars, settings))[2].caption


@pytest.mark.parametrize("scale", ["standard", "none"])
@pytest.mark.parametrize(
    "example", [Example("longley"), Example("penguins", THREE)], ids=["longley", "penguins"]
)
def test_plain_descent_never_seems_to_climb_a_slice(example, scale):
    data = example.load()
    run = run_dataset(data, Settings(scale=scale, steps=3000))
    x = (data.x - data.x.mean(0)) / data.x.std(0) if scale == "standard" else data.x
    x = np.column_stack([np.ones(len(x)), x])
    best = np.linalg.lstsq(x, data.y, rcond=None)[0]
    for view in ({}, {"across": 1, "up": 2}, {"across": 3, "up": 2}):
        panel = panels(run, **view)[2]
        tracks, chosen = panel.tracks(run, run.frames), {one["name"]: one["value"] for one in panel.controls}
        pair = [chosen["across"], chosen["up"]]
        offsets = np.column_stack([tracks["across"], tracks["up"]]) - best[pair]
        distances = np.linalg.norm(offsets @ x[:, pair].T, axis=1)
        climbs = (distances - np.minimum.accumulate(distances)).max() > 0.03 * distances.max()
        has_contours = any(trace.get("fill") for trace in panel.figure["data"])
        assert has_contours != climbs and climbs == ("No contours" in panel.caption)
        assert view or has_contours
        solid = panels(run, surface_panel="surface", **view)[2].tracks(run, run.frames)["height"]
        assert not climbs or (np.diff(solid) <= 0).all()


def test_the_one_parameter_picture_is_the_loss_its_tangent_and_the_step():
    panel = panels(PAPER_RUN, surface_panel="slice")[2]
    tracks = panel.tracks(PAPER_RUN, PAPER_RUN.frames)
    losses = paper_loss(0.4, panel.marks[0]["x"])
    assert tracks["curve"][1] == pytest.approx(losses - losses.min())
    assert tracks["height"][1] == pytest.approx(paper_loss(0.4, 29 / 30) - losses.min())
    assert np.diff(tracks["straight_y"][0]) / np.diff(tracks["straight_x"][0]) == pytest.approx(-29 / 3)
    assert tracks["step_x"][0] == pytest.approx([0, 29 / 30])


def through_origin(start, **view):
    run = run_dataset(PAPER, Settings(scale="none", no_intercept=True, learning_rate=0.1, start=(start,)))
    panel = panels(run, **view)[2]
    return panel, panel.tracks(run, run.frames)


def test_a_lone_parameters_curve_holds_still_wherever_the_point_is_put():
    panel, tracks = through_origin(1)
    curve = panel.figure["data"][-1]
    assert curve["y"] == pytest.approx(paper_loss(0, curve["x"]))
    assert tracks["drop_y"][0] == pytest.approx([paper_loss(0, 1), paper_loss(0, 1.5)])
    for start in (*panel.gesture["bounds"], 2.07):
        assert to_json(through_origin(start)[0].figure) == to_json(panel.figure)


@pytest.mark.parametrize(("closer", "run"), list(enumerate([1, 0.5, 0.1, 0.01, 0.001])))
@pytest.mark.parametrize("start", [1, 3])
def test_the_secant_goes_through_two_points_of_the_curve(start, closer, run):
    panel, tracks = through_origin(start, slope_as="secant", closer=closer)
    ends = np.array([start, start + run])
    assert np.interp(ends, tracks["straight_x"][0], tracks["straight_y"][0]) == pytest.approx(
        paper_loss(0, ends)
    )
    (rise,) = np.diff(paper_loss(0, ends))
    assert [tracks[name][0] for name in ("rise", "run", "slope")] == pytest.approx([rise, run, rise / run])
    assert [one["disabled"] for one in panel.controls if "event" in one] == [closer == 4, closer == 0]


def test_on_penguins_the_one_parameter_curve_fills_its_chart():
    run = run_dataset(Example("penguins").load(), Settings())
    panel = panels(run, surface_panel="slice")[2]
    bottom, top = panel.figure["layout"]["yaxis"]["range"]
    assert (np.ptp(panel.tracks(run, run.frames)["curve"], axis=1) > 0.8 * (top - bottom)).all()


def test_in_suspense_the_loss_curve_does_not_show_what_is_to_come():
    stage = Stage((PAPER_RUN,), View(), Text())
    assert panels_of(stage)[1].backdrop
    _, progress, surface = panels_of(replace(stage, suspense=True))
    assert not progress.backdrop
    assert "0.25" not in progress.description and "ends" not in surface.description


def test_a_blow_up_leaves_the_axes_readable():
    run = run_dataset(PAPER, Settings(scale="none", learning_rate=50))
    for panel in panels(run):
        for axis in ("xaxis", "yaxis"):
            assert np.abs(panel.figure["layout"][axis]["range"]).max() < 100


def test_the_lit_points_are_the_batch():
    run = run_dataset(Example("starter").load(), Settings(batch_size=6, steps=9))
    bits = panels(run)[0].tracks(run, run.frames)["batch"]
    assert np.flatnonzero(np.unpackbits(bits[4])).tolist() == sorted(run.batch(4))


def test_large_data_are_drawn_as_a_labelled_sample_with_the_extremes():
    dataset = Simulation(points=30_000, outliers=3).load()
    panel = panels(run_dataset(dataset, Settings()))[0]
    drawn = panel.figure["data"][0]["y"]
    assert len(drawn) <= MOST_POINTS
    assert (drawn.min(), drawn.max()) == (dataset.y.min(), dataset.y.max())
    assert "sample" in panel.caption and "30,000" in panel.caption


def test_names_cannot_become_plotly_markup():
    dataset = Dataset(PAPER.x, PAPER.y, ('<a href="x">$a$</a>',), "%{y}")
    layout = panels(run_dataset(dataset, Settings()))[0].figure["layout"]
    assert not set("<$%") & set(layout["xaxis"]["title"]["text"] + layout["yaxis"]["title"]["text"])


def test_a_hidden_answer_is_in_no_words_and_on_no_chart():
    stage = Stage((PAPER_RUN,), View(), Text())
    for hidden in (False, True):
        scene = Scene(replace(stage, answer_hidden=hidden)).json
        assert [secret in scene for secret in ("Best fit", '"star"', "Converged", "0.3606")] == [
            not hidden
        ] * 4


def test_the_notebook_figure_animates_the_run():
    animated = figure(fit([1, 2, 3], [2, 3, 7], scale="none", learning_rate=0.1, steps=5))
    assert [frame.name for frame in animated.frames] == list("012345")
    line = animated.frames[1].data[0]
    assert line.y == pytest.approx(0.4 + 29 / 30 * line.x)
    assert "var(--" not in animated.to_json()
    long = figure(fit(TWO.x, TWO.y, stop="never", steps=5000))
    assert len(long.frames) <= 120 and long.frames[-1].name == "5000"
