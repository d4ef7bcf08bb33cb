"""The noise floor: a run that has got as close as it ever will, and only jitters."""

import numpy as np

from linreg_core.maths.blocks import Block
from linreg_core.maths.descent import Descent
from linreg_core.maths.hops import HopWatch
from linreg_core.maths.quadratic.rates import extreme_curvatures, friction
from linreg_core.maths.quadratic.target import SIX_DIGITS, Target


def watch_for(descent: Descent, target: Target) -> "NoiseWatch | HopWatch | None":
    """Mini-batches disagree, RMSProp and Adam keep up their stride, and so does any step across a corner."""
    if descent.settings.decay or descent.settings.stop == "never":
        return None
    if not descent.problem.quadratic:
        return HopWatch(descent, target)
    return NoiseWatch(descent, target) if descent.batches or descent.optimizer.stride else None


class NoiseWatch:
    """Each time the step count doubles, compares the latest half of the run with the quarter before."""

    def __init__(self, descent: Descent, target: Target) -> None:
        self._problem, self._target = descent.problem, target
        # On a full batch RMSProp and Adam can look stuck for a while and still get there, and
        # momentum needs time to stop swinging.
        self._first_verdict = max(256 if descent.batches else 2048, 20 / friction(descent.settings))
        # By this step, descent without noise would have all but arrived.
        self._arrival = np.inf
        if descent.optimizer.stable_below:
            flattest = extreme_curvatures(descent.problem)[1]
            self._arrival = 16 * friction(descent.settings) / descent.rate / flattest
        self._error_sums = np.zeros((2, len(target.sizes)))
        self._excess_sum, self._earlier_excess = 0.0, np.inf

    def at_floor(self, block: Block) -> bool:
        points, step = block.points[1:], block.end.step
        errors = self._target.errors(points)
        self._error_sums += errors.sum(axis=1), np.square(errors).sum(axis=1)
        misses = (points - self._target.optimum) @ self._problem.squares.rows.T / self._target.y_spread
        self._excess_sum += np.square(misses).sum()
        if step.bit_count() > 1:
            return False

        mean, mean_square = self._error_sums / (step / 2)
        excess = self._excess_sum / (step / 2)
        stalled = 0.6 * self._earlier_excess < excess < 4 * self._earlier_excess
        self._error_sums[:], self._excess_sum, self._earlier_excess = 0, 0.0, excess
        unsettled = mean_square > SIX_DIGITS**2
        # The loss of a slow crawl stalls too, but a crawl stays on one side of the optimum.
        circling = (mean * mean < 0.9 * mean_square)[unsettled].all()
        no_crawl = circling or step >= self._arrival
        return bool(step >= self._first_verdict and unsettled.any() and stalled and no_crawl)
