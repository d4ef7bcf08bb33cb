"""The update rules: given the gradient, where to go next.

A rule is a pure function. It takes the point, the gradient there, the learning rate, whatever it
remembers from earlier steps, the step's number (from 1) and the momentum μ, and returns the next
point and its new memory. The rules and their constants are those of `torch.optim`.

Each is written only here. The exported script and the formula on the page come from calling it with
symbols in place of numbers, so a rule uses arithmetic and NumPy's elementwise functions, and no `if`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from linreg_core.maths.numbers import Array

Memory = tuple[Array, ...]
Update = tuple[Array, Memory]
Rule = Callable[[Array, Array, float, Memory, int, float], Update]
Search = Callable[[Array, Array], Array]

# Keeps RMSProp and Adam from dividing by zero.
GUARD = 1e-8


def plain(point: Array, gradient: Array, rate: float, memory: Memory, step: int, mu: float) -> Update:
    """Go downhill: further where it is steep, and all parameters at once."""
    return point - rate * gradient, memory


def momentum(point: Array, gradient: Array, rate: float, memory: Memory, step: int, mu: float) -> Update:
    """Roll like a ball, keeping the share μ of the last step's velocity (Polyak, 1964)."""
    velocity = mu * memory[0] + gradient
    return point - rate * velocity, (velocity,)


def nesterov(point: Array, gradient: Array, rate: float, memory: Memory, step: int, mu: float) -> Update:
    """Momentum that looks one step ahead, and so brakes sooner (Nesterov, 1983)."""
    velocity = mu * memory[0] + gradient
    return point - rate * (gradient + mu * velocity), (velocity,)


def rmsprop(point: Array, gradient: Array, rate: float, memory: Memory, step: int, mu: float) -> Update:
    """Divide each derivative by its recent size, so that all parameters move alike (Hinton, 2012)."""
    mean_square = 0.99 * memory[0] + 0.01 * gradient * gradient
    return point - rate * gradient / (np.sqrt(mean_square) + GUARD), (mean_square,)


def adam(point: Array, gradient: Array, rate: float, memory: Memory, step: int, mu: float) -> Update:
    """RMSProp on a running mean of the gradient (Kingma and Ba, 2015)."""
    mean = 0.9 * memory[0] + 0.1 * gradient
    mean_square = 0.999 * memory[1] + 0.001 * gradient * gradient
    # Both averages start from zero, so the early ones are too small and are scaled up.
    size = np.sqrt(mean_square / (1 - 0.999**step))
    return point - rate / (1 - 0.9**step) * mean / (size + GUARD), (mean, mean_square)


def best_rate_along(direction: Array, hessian: Array) -> Array:
    """Exact line search: the rate that lands on the lowest point straight downhill, gᵀg / gᵀHg."""
    rate: Array = direction.dot(direction) / direction.dot(hessian).dot(direction)
    return rate


@dataclass(frozen=True)
class Optimizer:
    update: Rule
    # The arrays that the rule remembers, each with its name and its letter. They start as zeros.
    remembers: dict[str, str] = field(default_factory=dict)
    # For a rule that only adds and scales: the largest stable rate × curvature, given μ.
    stable_below: Callable[[float], float] | None = None
    uses_momentum: bool = False
    # For a rule whose steps are about one rate long: the share of the way that a step should cover.
    stride: float | None = None
    # For a method that chooses its rate afresh at each step.
    search: Search | None = None

    def blank_memory(self, point: Array) -> Memory:
        return (np.zeros_like(point),) * len(self.remembers)


OPTIMIZERS = {
    "gd": Optimizer(plain, stable_below=lambda mu: 2),
    "momentum": Optimizer(momentum, {"velocity": "v"}, lambda mu: 2 * (1 + mu), uses_momentum=True),
    "nesterov": Optimizer(
        nesterov, {"velocity": "v"}, lambda mu: 2 * (1 + mu) / (1 + 2 * mu), uses_momentum=True
    ),
    "rmsprop": Optimizer(rmsprop, {"mean_square": "s"}, stride=0.02),
    "adam": Optimizer(adam, {"mean": "v", "mean_square": "s"}, stride=0.1),
    "line-search": Optimizer(plain, search=best_rate_along),
}
