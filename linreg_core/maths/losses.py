"""What an error e costs, and how hard it pulls on the fit. J is the mean cost, plus (λ/2)‖w‖² for ridge.

                cost                                      pull (the cost's derivative)
half-mse        e² / 2                                    e
absolute        |e|                                       the sign of e
huber           e² / 2 within δ, δ(|e| − δ/2) beyond      e, but never more than δ

"mse" is twice "half-mse". Every gradient is the mean of pull × x, so a far point drags a squared loss
as hard as it is far, and the other two no harder than a near one.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from linreg_core.maths import textbook
from linreg_core.maths.numbers import Array


def absolute_pull(errors: Array) -> Array:
    """|e| has a corner at 0, and no derivative there. Such a row is taken not to pull."""
    return np.sign(errors)


def huber_cost(errors: Array, delta: float) -> Array:
    within: Array = np.minimum(np.abs(errors), delta)
    return within * (np.abs(errors) - within / 2)


def huber_pull(errors: Array, delta: float) -> Array:
    return errors.clip(-delta, delta)


class Loss(NamedTuple):
    cost: Callable[[Array], Array]
    pull: Callable[[Array], Array]
    # Errors up to this size cost their square. Beyond it, each pulls with the same `strength`.
    width: float = math.inf
    strength: float = math.inf
    # Multiplies all of J.
    factor: float = 1.0

    @property
    def quadratic(self) -> bool:
        return self.width == math.inf

    @property
    def has_corner(self) -> bool:
        return self.width == 0


def named(name: str, delta: float) -> Loss:
    squared = Loss(lambda errors: errors * errors / 2, np.asarray)
    return {
        "half-mse": squared,
        "mse": squared._replace(factor=2.0),
        "absolute": Loss(np.abs, absolute_pull, width=0.0, strength=1.0),
        "huber": Loss(partial(huber_cost, delta=delta), partial(huber_pull, delta=delta), delta, delta),
    }[name]


def gradient_of(loss: Loss, penalty: Array) -> textbook.Gradient:
    """Ridge pulls each parameter towards zero, with a force of its `penalty` times its size."""
    factor, pull = loss.factor, loss.pull

    def mean_pull(x: Array, y: Array, point: Array) -> Array:
        pulls = pull(textbook.errors(x, y, point))
        sums: Array = pulls.dot(x)
        return sums / len(y)

    gradient = textbook.gradient if loss.quadratic else mean_pull

    def doubled(x: Array, y: Array, point: Array) -> Array:
        return 2 * gradient(x, y, point)

    def with_ridge(x: Array, y: Array, point: Array) -> Array:
        return factor * gradient(x, y, point) + penalty * point

    return with_ridge if penalty.any() else doubled if factor == 2 else gradient
