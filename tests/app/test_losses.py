"""Absolute error and Huber loss, from the step to the sentence."""

from dataclasses import replace

import numpy as np
import pytest

from linreg_app.exports.script import numpy_script
from linreg_app.paper.working import Working
from linreg_app.wording.notation import Notation
from linreg_app.wording.text import Text
from linreg_core import descend, fit
from linreg_core.data.examples import Example
from linreg_core.goals import assess
from linreg_core.lab import Assignment
from linreg_core.paper import check_step, worked_step
from linreg_core.paper.trace import traced_step
from linreg_core.run import run_dataset
from linreg_core.settings import Settings

X, Y = [1, 2, 3], [2, 3, 7]
BY_HAND = {"scale": "none", "learning_rate": 0.1}
LOSSES = [{"loss": "absolute"}, {"loss": "huber", "huber_delta": 2.5}]


@pytest.mark.parametrize(("loss", "pulls"), [(LOSSES[0], [-1, -1, -1]), (LOSSES[1], [-2, -2.5, -2.5])])
def test_one_step_by_hand(loss, pulls):
    run, after = fit(X, Y, steps=2, **BY_HAND, **loss), [-0.1 * np.mean(pulls), -0.1 * np.dot(pulls, X) / 3]
    _, first = descend(X, Y, steps=1, **BY_HAND, **loss)
    assert [first.intercept, *first.weights] == pytest.approx(after)
    assert check_step(run, 0, [f"{value:.4f}" for value in after]).code == "correct"
    assert check_step(run, 0, ["0.4", "0.9667"]).code == "squared_loss"
    heads, rows = Working(worked_step(run, 0), Notation.of(run, "wb"), run.settings).rows(Text(), True)
    assert heads[-3:] == ["e", "u", "u·x"] and {len(row) for row in rows} == {len(heads)}
    shown = [values for one in traced_step(run, 0) for _, values in one.lines.values() if "pulls" in values]
    assert shown[0]["pulls"].tolist() == pulls


@pytest.mark.parametrize("name", ["starter", "cars", "penguins", "co2", "anscombe-3"])
def test_default_settings_end_on_or_near_the_best_fit(name):
    absolute, huber = (run_dataset(Example(name).load(), Settings(loss=one)) for one in ("absolute", "huber"))
    assert (absolute.outcome, absolute.findings) == ("noise_floor", ["near_corner"])
    assert absolute.distance < 0.01 and huber.outcome == "converged"


def test_landing_on_the_corner_by_luck_is_not_converging():
    settings = {"loss": "absolute", "scale": "none", "learning_rate": 0.25, "no_intercept": True}
    lucky = fit([1, 1, 1, 3], [1, 1, 5, 6], start=[2], **settings)
    assert lucky.exact.weights == pytest.approx([2]) and lucky.outcome != "converged"


def test_a_far_start_is_named_and_cured():
    x, y = np.arange(12), 1e9 + np.arange(12) ** 1.5
    run = fit(x, y, loss="absolute", steps=1000)
    assert run.findings[0] == "far_start"
    cured = fit(x, y, **vars(replace(run.settings, **run.advice[0].fix)))
    assert cured.loss == pytest.approx(run.exact.loss, rel=1e-3)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(
    "more",
    [{}, {"optimizer": "adam", "ridge": 0.1, "degree": 2}, {"batch_size": 5, "decay": 0.1, "holdout": 0.3}],
)
def test_the_script_gives_the_runs_own_numbers(loss, more):
    run, result = run_dataset(Example().load(), Settings(steps=400, **loss, **more)), {"print": slice}
    exec(numpy_script(run, Text()), result)
    assert [result["intercept"], *result["weights"], result["loss"]] == pytest.approx(
        [*run.parameters, run.loss], rel=1e-10
    )


def test_choosing_another_loss_cannot_meet_a_goal():
    goal, run = Assignment(goal="loss", goal_loss=0.2), fit(X, Y, loss="huber", huber_delta=0.001, steps=5)
    assert assess(goal, run).code == "unreachable"
    assert assess(replace(goal, hidden=frozenset({"model"})), run).met
