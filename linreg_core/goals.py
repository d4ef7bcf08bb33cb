"""Whether a run meets an assignment's goal, worked out from the run and never taken on trust."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from linreg_core.lab import Assignment
from linreg_core.maths.losses import FACTORS
from linreg_core.maths.quadratic.target import SIX_DIGITS, Target
from linreg_core.run import Run
from linreg_core.run.findings import FAR
from linreg_core.run.frames import Frames
from linreg_core.settings import Settings

_WINDOW = 32_768

Code = Literal[
    "no_goal",
    "met",
    # The start meets the goal, and was the student's to choose, as in fitting by eye.
    "met_at_start",
    # The start meets the goal, but was not theirs to choose.
    "started_there",
    "too_slow",
    # A loose stopping rule ended the run before the best fit.
    "stopped_short",
    # Even the best fit of this model has a higher loss.
    "unreachable",
    "diverged",
    "not_reached",
]


@dataclass(frozen=True)
class GoalResult:
    met: bool
    code: Code
    # The first step that got there, in time or not.
    step: int | None = None


def loss_scale(settings: Settings) -> float:
    """The loss on show is this many times `goal_loss`, which is always kept as half MSE.

    Otherwise switching from MSE to half MSE would meet a goal by halving the number.
    """
    return FACTORS[settings.loss]


def assess(assignment: Assignment, run: Run) -> GoalResult:
    if assignment.goal == "none":
        return GoalResult(False, "no_goal")
    if assignment.goal == "converge":
        step = _converged_at(assignment, run)
    else:
        wanted = assignment.goal_loss * loss_scale(run.settings)
        if wanted < min(run.exact.loss, run.frames.loss.min()):
            return GoalResult(False, "unreachable")
        step = _first_step(run, lambda frames: frames.loss <= wanted, assignment.goal_steps)

    if step is None:
        endings: dict[str, Code] = {"converged": "stopped_short", "diverged": "diverged"}
        return GoalResult(False, endings.get(run.outcome, "not_reached"))
    if step > assignment.goal_steps:
        return GoalResult(False, "too_slow", step)
    if step > 0:
        return GoalResult(True, "met", step)
    if "start" in assignment.hidden:
        return GoalResult(False, "started_there", 0)
    return GoalResult(True, "met_at_start", 0)


def _converged_at(assignment: Assignment, run: Run) -> int | None:
    """The step on which the automatic rule would stop, whatever rule the student chose."""
    converged = run.outcome == "converged"
    if run.settings.stop == "auto":
        return run.steps if converged else None
    # A rule that the student cannot see is the teacher's own, and counts if it ends near the answer.
    if "stopping" in assignment.hidden and converged and run.distance <= FAR:
        return run.steps
    target = Target(run.problem, run.frames.points[0])

    def arrived(frames: Frames) -> NDArray[np.bool_]:
        return np.asarray((np.abs(target.errors(frames.points)) <= SIX_DIGITS).all(axis=0))

    return _first_step(run, arrived, assignment.goal_steps)


def _first_step(run: Run, there: Callable[[Frames], NDArray[np.bool_]], deadline: int) -> int | None:
    """Looks at every true iteration, since the kept frames can skip the one that gets there."""
    seen = run.frames.index[there(run.frames)]
    last = int(seen[0]) if len(seen) else min(deadline, run.steps)
    for first in range(0, last + 1, _WINDOW):
        frames = run.window(first, min(_WINDOW, last + 1 - first))
        if len(found := frames.index[there(frames)]):
            return int(found[0])
    return None
