"""When a run is over, and how it ended."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from linreg_core.maths.blocks import Block, State
from linreg_core.maths.descent import Descent
from linreg_core.maths.engines import blocks
from linreg_core.maths.noise import watch_for
from linreg_core.maths.numbers import Array
from linreg_core.maths.quadratic.target import SIX_DIGITS, Target
from linreg_core.settings import Settings

Outcome = Literal["converged", "out_of_steps", "diverged", "noise_floor"]

GRADIENT_TOLERANCE = 1e-6
# A run has blown up once its loss is this many times its first, and has had a few steps to show it.
BLOW_UP, STEPS_TO_SEE = 1e6, 10


def gradient_tolerance(settings: Settings) -> float:
    return GRADIENT_TOLERANCE if settings.tolerance == "auto" else settings.tolerance


def _can_blow_up(descent: Descent) -> bool:
    """Only a pull that grows with the distance can. Beyond Huber's width, that leaves the penalty's."""
    problem, stable_below = descent.problem, descent.optimizer.stable_below
    if not stable_below:
        return False
    return problem.quadratic or descent.rate * float(problem.penalty.max()) > stable_below(
        descent.settings.momentum
    )


class Stretch(NamedTuple):
    """The run's steps from `start`. Unless the run ends here, the last row opens the next stretch."""

    start: State
    points: Array
    outcome: Outcome | None


class Referee:
    """Follows a descent until it converges, diverges, stalls or has used `budget` steps."""

    def __init__(self, descent: Descent, target: Target, budget: int) -> None:
        self.descent, self.target, self.budget = descent, target, budget
        problem, settings = descent.problem, descent.settings
        self._tolerance = gradient_tolerance(settings) if settings.stop == "gradient" else SIX_DIGITS
        self.unstable = descent.limit is not None and descent.rate > descent.limit
        self._first_loss = float(problem.loss_at(descent.start.point))
        usual_loss = max(self._first_loss, float(problem.loss_at(0 * descent.start.point)))
        self._ceiling = np.inf
        if self.unstable:
            self._ceiling = BLOW_UP * usual_loss
        elif descent.limit is None and _can_blow_up(descent):
            # An unlucky batch, or a rate that has yet to decay, can throw a run far out and back.
            self._ceiling = BLOW_UP**2 * usual_loss

    def stretches(self) -> Iterator[Stretch]:
        descent = self.descent
        watch = watch_for(descent, self.target)
        for block in blocks(descent, descent.start):
            with np.errstate(all="ignore"):
                last, outcome = self._judge(block)
                if not outcome and watch and watch.at_floor(block):
                    outcome = "noise_floor"
            yield Stretch(block.start, block.points[: last + 1], outcome)
            if outcome:
                return

    @np.errstate(all="ignore")
    def outcome_on(self, point: Array) -> Outcome:
        """How a run ends that is at `point` when its budget is spent."""
        state = State(self.budget, point, ())
        return self._judge(Block(state, point[None], state))[1] or "out_of_steps"

    def _judge(self, block: Block) -> tuple[int, Outcome | None]:
        """The last row of the block that belongs to the run, and the outcome if the run ends there."""
        left = self.budget - block.start.step
        points = block.points[: left + 1]
        blown = self._blown_up(points, block.start.step)
        arrived = self._arrived(points if blown is None else points[: blown + 1])
        if arrived is not None:
            return arrived, "converged"
        if blown is not None:
            return blown, "diverged"
        if left >= len(points):
            return len(points) - 1, None
        growing = self.unstable and self.descent.problem.loss_at(points[-1]) > self._first_loss
        return left, "diverged" if growing else "out_of_steps"

    def _arrived(self, points: Array) -> int | None:
        """The first row that meets the stopping rule."""
        if self.descent.settings.stop == "never":
            return None
        # A row must pass for every parameter. Trying the one that lags most rules out nearly all.
        slowest = np.argmax(self._misses(points[-1:], slice(None)))
        rows = np.flatnonzero(self._misses(points, slice(slowest, slowest + 1)) <= self._tolerance)
        if len(rows):
            rows = rows[(self._misses(points[rows], slice(None)) <= self._tolerance).all(axis=0)]
        if len(rows) and self.descent.settings.stop == "auto" and not self.descent.problem.quadratic:
            rows = np.flatnonzero(self.target.reached(points))
        return int(rows[0]) if len(rows) else None

    def _misses(self, points: Array, which: slice) -> Array:
        """What the stopping rule measures of some of the parameters, with a column for each point."""
        problem = self.descent.problem
        if self.descent.settings.stop == "gradient":
            misses = problem.partials_at(points, which)
        else:
            misses = self.target.errors(points, which)
        return np.abs(misses, out=misses)

    def _blown_up(self, points: Array, first: int) -> int | None:
        """The row on which a diverging run ends: far too high, or the last that floats can hold."""
        if self._sound(points[-1:], first + len(points) - 1)[0]:
            return None
        row = int(np.argmin(self._sound(points, first)))
        # At step 0 no loss is too high, which leaves only the test of floats.
        return row if self._sound(points[row : row + 1], 0)[0] else max(row - 1, 0)

    def _sound(self, points: Array, first: int) -> NDArray[np.bool_]:
        """For the points from step `first`: whether floats hold their numbers, and the loss is in bounds."""
        problem = self.descent.problem
        losses = problem.loss_at(points)
        low = losses <= self._ceiling
        low[: max(STEPS_TO_SEE - first, 0)] = True
        numbers = problem.from_descent(points) + problem.gradient_at(points)
        return np.asarray(low & np.isfinite(numbers.sum(axis=1) + losses))
