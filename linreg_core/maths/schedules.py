"""How long a step is: the learning rate, given the step that it leaves and the gradient there."""

import math

from linreg_core.maths.numbers import Array
from linreg_core.maths.optimizers import Search
from linreg_core.maths.textbook import Schedule


def constant(rate: float) -> Schedule:
    return lambda step, gradient: rate


def decaying(rate: float, decay: float, steps_per_epoch: int) -> Schedule:
    return lambda step, gradient: rate / (1 + decay * (step // steps_per_epoch))


def searched(search: Search, hessian: Array) -> Schedule:
    def rate_at(step: int, gradient: Array) -> float:
        # Only the direction matters, and squaring a gradient of 1e±200 would lose it.
        rate = float(search(gradient / (max(map(abs, gradient.tolist())) or 1.0), hessian))
        # Along level ground there is no lowest point to go to.
        return rate if 0 < rate < math.inf else 0.0

    return rate_at
