"""What the last steps of a run show: whether it arrived, settled, hops about or is still on its way."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg_core.maths.numbers import Array, finite
from linreg_core.maths.quadratic.rates import friction
from linreg_core.maths.quadratic.target import SIX_DIGITS
from linreg_core.maths.stopping import Outcome
from linreg_core.run.frames import Frames
from linreg_core.run.plan import Plan

# A fit is close to the best one if no parameter is further off than this share.
FAR = 0.01
# Its R² is then within the first of these of the best one's. A fit whose R² is short by the second is wild.
_CLOSE, WILD = 0.001, 0.25
# Sooner than this, hopping cannot be told from the swings of a run that will yet arrive.
_STEPS_TO_TELL_ON_BATCHES, _STEPS_TO_TELL = 256, 2048


@dataclass(frozen=True, eq=False)
class Ending:
    planned: Plan
    outcome: Outcome
    frames: Frames

    @property
    def steps(self) -> int:
        return int(self.frames.index[-1])

    @cached_property
    def distance(self) -> float:
        return self.planned.target.distance(self.frames.points[-1])

    @property
    def worst_parameter(self) -> float:
        """`distance` without its check of the fit's height: the number that a sentence gives."""
        return float(finite(np.abs(self._errors(1)[:-1]).max()))

    @property
    def arrived(self) -> bool:
        return self.distance <= SIX_DIGITS

    @property
    def unfinished(self) -> bool:
        return self.outcome == "out_of_steps" and not self.arrived

    @property
    def last_rate(self) -> float:
        return self.planned.descent.method.rate_at(max(self.steps - 1, 0), self.frames.gradient[-1])

    @property
    def faded(self) -> bool:
        """Whether a decay has taken most of the rate."""
        descent = self.planned.descent
        return not descent.optimizer.search and self.last_rate <= descent.rate / 5

    @cached_property
    def settled(self) -> bool:
        """Whether a method that seldom lands on the optimum has come close, and stayed there."""
        planned = self.planned
        if not (self.unfinished and planned.noisy and self._close_since(0.75)):
            return False
        ran_its_course = (
            planned.descent.batches and self.steps >= planned.but(steps="auto", stop="auto").budget
        )
        return bool(ran_its_course) or self.jitters

    def _close_since(self, share: float) -> bool:
        if (np.abs(self._errors(share)).max(axis=1) > FAR * self.planned.target.leeway).any():
            return False
        # Where y is 1,000 ± 1, a line that is 1% too high misses every point.
        return not self._shortfalls(share).max() > _CLOSE

    @cached_property
    def jitters(self) -> bool:
        """Whether it is noise that keeps the run from the optimum, and not the way that is left to go."""
        planned = self.planned
        if self.outcome == "noise_floor":
            return True
        if not (self.unfinished and planned.noisy):
            return False
        errors = self._errors(0.5)
        worst = errors[np.abs(errors[:, -1]).argmax()]
        crossings = int(np.count_nonzero(np.diff(worst > 0)))
        if (expected := planned.expected_distance(self.steps)) is not None:
            # Early noise can also be frozen in, by a rate that has become too small to undo it.
            return (
                self._past_its_swings and 4 * expected < self.distance and (crossings > 0 or not self.faded)
            )
        if self.steps < (_STEPS_TO_TELL_ON_BATCHES if planned.descent.batches else _STEPS_TO_TELL):
            return False
        return bool(crossings >= 3 and worst.mean() ** 2 < 0.5 * np.square(worst).mean())

    @cached_property
    def wild(self) -> bool:
        """Whether the steps throw the fit so far about that it is nowhere near the best one."""
        planned, shortfalls = self.planned, self._shortfalls(0.5)
        if self.outcome == "converged" or planned.descent.optimizer.search:
            return False
        if shortfalls[-1] > self._shortfalls(0)[0] + WILD:
            return True
        if not planned.noisy or max(shortfalls[-1], np.median(shortfalls)) <= WILD:
            return False
        # Between two points on opposite sides of a valley, the ground is far lower than at either.
        points = self.frames.points[self._from(0.5) :]
        between = self._shortfall(planned.descent.problem.loss_at((points[1:] + points[:-1]) / 2))
        return self.jitters or (self._past_its_swings and bool(between.mean() < 0.6 * shortfalls.mean()))

    def turns_back(self, frames: slice) -> bool:
        """Whether downhill is now one way and now the other, among those frames."""
        gradients = self.frames.gradient[frames]
        directions = gradients / np.abs(gradients).max(axis=1, keepdims=True)
        return bool(((directions[1:] * directions[:-1]).sum(axis=1) < 0).any())

    @property
    def looks_flat(self) -> bool:
        """Whether the loss curve looks finished, yet the intercept is not."""
        first, halfway, last = self.frames.loss[[0, self._from(0.5), -1]]
        flat = self.steps >= 20 and abs(halfway - last) < 0.01 * (first - last)
        # Where many fits are equally good, there is no one value that the intercept should have.
        problem = self.planned.descent.problem
        unique = problem.ridge or problem.solution.rank == len(problem.feature_names)
        return bool(flat and unique and abs(self._errors(1)[0, 0]) > FAR)

    @property
    def _past_its_swings(self) -> bool:
        """The first steps are long ones on any run, and momentum makes them last."""
        return self.steps >= 20 / friction(self.planned.settings)

    def _from(self, share: float) -> int:
        """The first frame after that share of the run."""
        return int(np.searchsorted(self.frames.index, int(self.steps * share)))

    def _errors(self, share: float) -> Array:
        return self.planned.target.errors(self.frames.points[self._from(share) :])

    def _shortfalls(self, share: float) -> Array:
        return self._shortfall(self.frames.loss[self._from(share) :])

    def _shortfall(self, losses: Array) -> Array:
        problem, spread = self.planned.descent.problem, self.planned.target.y_spread
        return problem.shortfall(losses - problem.exact.loss, spread)
