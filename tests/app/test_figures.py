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
from linreg_app.style import light_colours
from linreg_app.text import Text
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
VIEWS = [
    View(errors="squares", log_loss=True, equal_axes=True),
    View(data_panel="residuals", progress_panel="weights", surface_panel="slice", present=True),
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


def test_the_one_parameter_picture_is_the_loss_its_tangent_and_the_step():
    tracks = panels(PAPER_RUN, surface_panel="slice")[2].tracks(PAPER_RUN, PAPER_RUN.frames)
    assert tracks["parabola"][1] == pytest.approx(paper_loss(0.4, tracks["grid"][1]))
    assert np.diff(tracks["tangent_y"][0]) / np.diff(tracks["tangent_x"][0]) == pytest.approx(-29 / 3)
    assert tracks["step_x"][0] == pytest.approx([0, 29 / 30])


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
