from dataclasses import replace

import numpy as np
import pytest

from linreg_core import descend, fit
from linreg_core.data.examples import Example
from linreg_core.goals import Assessment, GoalResult, assess
from linreg_core.lab import Assignment
from linreg_core.run import run_dataset
from linreg_core.settings import Settings

X, Y = [1, 2, 3], [2, 3, 7]
CONVERGE = Assignment(goal="converge", goal_steps=30)


def test_converging_in_time_or_late():
    assert assess(CONVERGE, fit(X, Y, learning_rate=1)) == GoalResult(True, "met", 1)
    slow = fit(X, Y, learning_rate=0.1)
    assert assess(CONVERGE, slow) == GoalResult(False, "too_slow", slow.steps)
    assert assess(replace(CONVERGE, goal_steps=slow.steps), slow).met
    assert not assess(replace(CONVERGE, goal_steps=slow.steps - 1), slow).met


def test_other_endings_are_named():
    assert assess(CONVERGE, fit(X, Y, learning_rate=3)).code == "diverged"
    assert assess(CONVERGE, fit(X, Y, steps=2)).code == "not_reached"
    assert assess(Assignment(), fit(X, Y)).code == "no_goal"


@pytest.mark.parametrize("tolerance", [1e9, 1, 0.01])
def test_a_loose_tolerance_gains_nothing(tolerance):
    run = fit(X, Y, learning_rate=0.3, stop="gradient", tolerance=tolerance)
    assert run.outcome == "converged" and run.steps <= 30
    assert assess(CONVERGE, run) == GoalResult(False, "stopped_short")


def test_the_teachers_own_rule_counts_if_it_ends_near_the_answer():
    fixed = replace(CONVERGE, hidden=frozenset({"stopping"}))
    assert assess(fixed, fit(X, Y, learning_rate=0.3, stop="gradient", tolerance=0.001)).met
    assert not assess(fixed, fit(X, Y, learning_rate=0.3, stop="gradient", tolerance=1)).met


@pytest.mark.parametrize("rule", [{"stop": "never", "steps": 500}, {"stop": "gradient", "tolerance": 1e-12}])
def test_a_strict_rule_costs_nothing(rule):
    automatic = fit(X, Y, learning_rate=0.5)
    assert assess(CONVERGE, fit(X, Y, learning_rate=0.5, **rule)) == GoalResult(True, "met", automatic.steps)


@pytest.mark.parametrize("goal", ["converge", "loss"])
def test_starting_at_the_answer_counts_only_where_the_start_is_the_students(goal):
    task, run = Assignment(goal=goal, goal_loss=0.3), fit(X, Y, start=(-1, 2.5))
    assert assess(task, run) == GoalResult(True, "met_at_start", 0)
    assert assess(replace(task, hidden=frozenset({"start"})), run) == GoalResult(False, "started_there", 0)


def test_a_loss_goal_is_judged_on_a_step_that_the_frames_skip():
    data, settings = Example("tutorial").load(), {"scale": "none", "learning_rate": 8.5e-5, "steps": 90_000}
    first = next(step.index for step in descend(data.x, data.y, **settings) if step.loss <= 392)
    run = run_dataset(data, Settings(**settings))
    assert first not in run.frames.index
    task = Assignment(goal="loss", goal_loss=392, goal_steps=first)
    assert assess(task, run) == GoalResult(True, "met", first)
    assert assess(replace(task, goal_steps=first - 1), run) == GoalResult(False, "too_slow", first)


def test_the_loss_convention_does_not_move_the_goal():
    task = Assignment(goal="loss", goal_loss=0.85)
    half = fit(X, Y, scale="none", learning_rate=0.1)
    whole = fit(X, Y, scale="none", learning_rate=0.05, loss="mse")
    assert assess(task, half) == assess(task, whole) == GoalResult(True, "met", 2)


def test_a_loss_below_the_best_is_unreachable():
    assert assess(Assignment(goal="loss", goal_loss=0.2), fit(X, Y)).code == "unreachable"


def test_a_long_replay_is_judged_in_slices():
    settings = {"optimizer": "adam", "learning_rate": 1e-3, "steps": 6000}
    first = next(step.index for step in descend(X, Y, **settings) if step.loss <= 0.5)
    assessment, done = (
        Assessment(Assignment(goal="loss", goal_loss=0.5, goal_steps=9999), fit(X, Y, **settings)),
        [0],
    )
    while not assessment.advance(0):
        assert assessment.result == GoalResult(False, "unchecked")
        done.append(assessment.steps_done)
    assert 0 < min(np.diff(done)) <= max(np.diff(done)) <= 512 < first
    assert assessment.result == GoalResult(True, "met", first)
