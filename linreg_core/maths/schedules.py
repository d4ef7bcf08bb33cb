"""How long a step is: the learning rate, given the step that it leaves and the gradient there."""

import math

from linreg_core.maths.numbers import Array
from linreg_core.maths.optimizers import Search
from linreg_core.maths.textbook import Schedule


def constant(rate: float) -> Schedule:
    return lambda step, gradient: rate


def decaying(rate: float, decay: float, steps_per_epoch: int) -> Schedule:
    return lambda step, gradient: rate / (1 + decay * (step // steps_per_epoch))


def steps_worth(decay: float, steps_per_epoch: int, steps: int) -> float:
    """About how many steps at the first rate go as far as `steps` at the decaying one."""
    if not decay or steps <= steps_per_epoch:
        return steps
    # After the first epoch, the sum of 1 / (1 + decay · e) is close to its integral.
    later = math.log1p(decay * (steps / steps_per_epoch - 1) / (1 + decay / 2)) / decay
    return steps_per_epoch * (1 + later)


def searched(search: Search, hessian: Array) -> Schedule:
    def rate_at(step: int, gradient: Array) -> float:
        # Only the direction matters, and squaring a gradient of 1e±200 would lose it.
        rate = float(search(gradient / (max(map(abs, gradient.tolist())) or 1.0), hessian))
        # Along level ground there is no lowest point to go to.
        return rate if 0 < rate < math.inf else 0.0

    return rate_at
