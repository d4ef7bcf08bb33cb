"""Whether a run meets an assignment's goal, worked out from the run and never taken on trust."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from linreg_core.lab import Assignment
from linreg_core.maths import losses
from linreg_core.maths.numbers import Array
from linreg_core.maths.quadratic.problem import Problem
from linreg_core.maths.quadratic.target import Target
from linreg_core.run import Run
from linreg_core.run.ending import FAR
from linreg_core.run.plan import problem_for
from linreg_core.run.slices import for_about
from linreg_core.settings import Settings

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
    # The run has yet to be replayed far enough to tell.
    "unchecked",
]


@dataclass(frozen=True)
class GoalResult:
    met: bool
    code: Code
    # The first step that got there, in time or not.
    step: int | None = None


def loss_scale(settings: Settings) -> float:
    """The loss on show is this many times `goal_loss`, which for MSE is kept as half MSE.

    Otherwise switching from MSE to half MSE would meet a goal by halving the number.
    """
    return losses.named(settings.loss, settings.huber_delta).factor


def judged_by(assignment: Assignment, settings: Settings) -> Settings:
    """The settings whose loss a goal is about. A student who may choose the loss is judged on squares.

    Otherwise a tiny Huber δ would meet any goal.
    """
    own = "model" in assignment.hidden or losses.named(settings.loss, settings.huber_delta).quadratic
    return settings if own else replace(settings, loss="half-mse")


def judged_on(assignment: Assignment, run: Run) -> Problem:
    settings = judged_by(assignment, run.settings)
    return run.problem if settings is run.settings else problem_for(run.dataset, settings)


def assess(assignment: Assignment, run: Run) -> GoalResult:
    assessment = Assessment(assignment, run)
    assessment.advance(float("inf"))
    return assessment.result


class Assessment:
    """Judges a run in slices of time, since that can mean replaying millions of its steps."""

    def __init__(self, assignment: Assignment, run: Run) -> None:
        self.assignment, self.run = assignment, run
        self.result = GoalResult(False, "unchecked")
        self.steps_done, self.step_budget = 0, run.steps
        self._work = self._judge()

    @property
    def finished(self) -> bool:
        return self.result.code != "unchecked"

    def advance(self, seconds: float) -> bool:
        """Work for about `seconds`, always making some progress. True once there is a result."""
        for _ in for_about(seconds, self._work):
            pass
        return self.finished

    def _judge(self) -> Iterator[None]:
        assignment, run = self.assignment, self.run
        wanted = assignment.goal_loss * loss_scale(run.settings)
        problem = judged_on(assignment, run)
        if assignment.goal == "none":
            self.result = GoalResult(False, "no_goal")
        elif assignment.goal == "converge":
            self.result = self._result_of((yield from self._converged_at()))
        elif wanted < min(problem.exact.loss, problem.loss_at(run.frames.points).min()):
            self.result = GoalResult(False, "unreachable")
        else:
            step = yield from self._first_step(lambda points: problem.loss_at(points) <= wanted)
            self.result = self._result_of(step)

    def _result_of(self, step: int | None) -> GoalResult:
        if step is None:
            endings: dict[str, Code] = {"converged": "stopped_short", "diverged": "diverged"}
            return GoalResult(False, endings.get(self.run.outcome, "not_reached"))
        if step > self.assignment.goal_steps:
            return GoalResult(False, "too_slow", step)
        if step > 0:
            return GoalResult(True, "met", step)
        if "start" in self.assignment.hidden:
            return GoalResult(False, "started_there", 0)
        return GoalResult(True, "met_at_start", 0)

    def _converged_at(self) -> Generator[None, None, int | None]:
        """The step on which the automatic rule would stop, whatever rule the student chose."""
        run = self.run
        converged = run.outcome == "converged"
        if run.settings.stop == "auto":
            return run.steps if converged else None
        # A rule that the student cannot see is the teacher's own, and counts if it ends near the answer.
        if "stopping" in self.assignment.hidden and converged and run.distance <= FAR:
            return run.steps
        return (yield from self._first_step(Target(run.problem, run.frames.points[0]).reached))

    def _first_step(self, there: Callable[[Array], NDArray[np.bool_]]) -> Generator[None, None, int | None]:
        """Looks at every true iteration, since the kept frames can skip the one that gets there."""
        run = self.run
        seen = run.frames.index[there(run.frames.points)]
        known = int(seen[0]) if len(seen) else None
        self.step_budget = min(self.assignment.goal_steps, run.steps) if known is None else known
        for start, points, _ in run.replay():
            looked_at = points[: self.step_budget + 1 - start.step]
            if len(found := np.flatnonzero(there(looked_at))):
                return start.step + int(found[0])
            self.steps_done = start.step + len(looked_at) - 1
            if self.steps_done >= self.step_budget:
                break
            yield
        return known
