"""The results that a lesson quotes and judges by. They come from running it, never from its file."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np

from linreg_app.lessons.lesson import Lesson, Question
from linreg_app.wording.text import number
from linreg_core.run import Run, run_dataset

# In a sentence: {run.fact}, or {run.fact:4} for four significant digits in place of three.
QUOTED = re.compile(r"\{(\w+\.\w+)(?::(\d))?\}")


def _worst_share(run: Run) -> float:
    squares = np.square(run.problem.design(run.dataset.x) @ run.parameters - run.dataset.y)
    return float(100 * squares.max() / squares.sum())


def _tilt(run: Run) -> float:
    """How much the best slope changes when the worst point is twice as far from the best line."""
    misses = run.dataset.y - run.exact.predict(run.dataset.x)
    moved = replace(run.dataset, y=run.dataset.y + misses * (np.abs(misses) == np.abs(misses).max()))
    return float(run_dataset(moved, replace(run.settings, steps=0)).exact.weights[0] - run.exact.weights[0])


def _crossing(run: Run) -> float:
    """The angle in degrees between the first step and the contour that it leaves."""
    move, gradient = run.problem.to_descent(run.frames.move[0]), run.frames.gradient[0]
    sine = abs(move @ gradient) / np.linalg.norm(move) / np.linalg.norm(gradient)
    return float(np.degrees(np.arcsin(min(sine, 1))))


_FACTS: dict[str, Callable[[Run], float | str | None]] = {
    "outcome": lambda run: run.outcome,
    "steps": lambda run: run.steps,
    # The steps that it takes to converge: more than any run can have, if it never does.
    "arrival": lambda run: run.steps if run.outcome == "converged" else 1e99,
    "rate": lambda run: run.learning_rate,
    "limit": lambda run: run.learning_rate_limit,
    "best_rate": lambda run: run.diagnosis.best_rate,
    "condition": lambda run: round(run.diagnosis.condition_number or 0),
    "loss": lambda run: run.loss,
    "holdout_loss": lambda run: run.holdout_loss,
    "r_squared": lambda run: run.r_squared,
    "b": lambda run: run.intercept,
    "w": lambda run: float(run.weights[0]),
    # The loss's derivatives where the run ends, by the first weight and by the intercept.
    "slope": lambda run: float(run.frames.gradient[-1, 1]),
    "b_slope": lambda run: float(run.frames.gradient[-1, 0]),
    "tilt": _tilt,
    "crossing": _crossing,
    "last_move": lambda run: float(np.linalg.norm(np.diff(run.window(run.steps - 1, 2).parameters, axis=0))),
    # The percentage of the loss that comes from the worst point.
    "worst_share": _worst_share,
}


@cache
def run_of(lesson: Lesson, name: str) -> Run:
    lab = lesson.runs[name]
    return run_dataset(lab.dataset(), lab.settings)


def fact(lesson: Lesson, key: str) -> float | str:
    run, name = key.split(".")
    value = _FACTS[name](run_of(lesson, run))
    if value is None:
        raise LookupError(f"{key} has no value in the lesson {lesson.name}")
    return value


def filled(lesson: Lesson, sentence: str) -> str:
    def written(found: re.Match[str]) -> str:
        value = fact(lesson, found[1])
        return f"{value:,}" if isinstance(value, int) else number(float(value), int(found[2] or 3))

    return QUOTED.sub(written, sentence)


def right_choice(lesson: Lesson, question: Question) -> int:
    value, *divisors = (fact(lesson, key) for key in question.measure)
    for divisor in divisors:
        value = float(value) / float(divisor)
    (right,) = (index for index, choice in enumerate(question.choices) if choice.fits(value))
    return right
