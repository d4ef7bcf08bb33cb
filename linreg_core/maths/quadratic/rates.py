"""Which learning rates are stable, which is best, and which to use when none is given.

Along a direction of curvature c, plain descent multiplies the error by 1 − rate · c at each step.
The steepest direction therefore sets the limit, and the flattest sets the pace.
"""

import numpy as np

from linreg_core.maths.numbers import HUGE, Array, length, round_rate
from linreg_core.maths.optimizers import GUARD, OPTIMIZERS
from linreg_core.maths.quadratic.problem import Problem
from linreg_core.maths.schedules import searched
from linreg_core.settings import Settings

# The automatic rate removes this share of the slowest error at each step: a few dozen steps to
# watch, where the best rate would often need just one.
PACE = 0.3
# It stays within a share of the limit at which no zigzag shows. Only where the condition number is so
# large that every step counts does it go closer.
SMOOTH, MARGIN, LONG_RAVINE = 0.6, 0.9, 20_000


def batch_size(problem: Problem, settings: Settings) -> int | None:
    """None for a full batch."""
    size = settings.batch_size
    return None if size == "all" or size >= len(problem.train_rows) else size


def friction(settings: Settings) -> float:
    """The share of its velocity that a step loses. Each gradient counts 1 / friction times in all."""
    return 1 - settings.momentum if OPTIMIZERS[settings.optimizer].uses_momentum else 1.0


def extreme_curvatures(problem: Problem) -> tuple[float, float]:
    """The steepest and the flattest."""
    curvatures, _ = problem.curvatures
    return float(curvatures[0]), float(curvatures[-1])


def condition_number(problem: Problem) -> float:
    steepest, flattest = extreme_curvatures(problem)
    return min(steepest / flattest, HUGE)


def stability_limit(problem: Problem, settings: Settings) -> float | None:
    """Descent converges below this rate and diverges above it. None where no such rate is known."""
    stable_below = OPTIMIZERS[settings.optimizer].stable_below
    if not (stable_below and problem.quadratic) or settings.decay or batch_size(problem, settings):
        return None
    return stable_below(settings.momentum) / extreme_curvatures(problem)[0]


def best_rate(problem: Problem, settings: Settings) -> float | None:
    """Where the steepest and the flattest direction settle equally fast.

    For plain descent this is exactly 2 / (steepest + flattest); with momentum it is near the best.
    """
    limit = stability_limit(problem, settings)
    if limit is None:
        return None
    steepest, flattest = extreme_curvatures(problem)
    return limit / (1 + (limit * steepest - 1) * (flattest / steepest))


def calm_rate(problem: Problem, settings: Settings, start: Array) -> float:
    """The automatic rate, lowered if need be so that no step jumps across the valley."""
    rate = automatic_rate(problem, settings, start)
    limit = stability_limit(problem, settings)
    return rate if limit is None else min(rate, round_rate(limit / 2))


def automatic_rate(problem: Problem, settings: Settings, start: Array) -> float:
    optimizer = OPTIMIZERS[settings.optimizer]
    steepest, flattest = extreme_curvatures(problem)
    if optimizer.search:
        return searched(optimizer.search, problem.hessian)(0, problem.gradient_at(start)) or 1 / steepest
    if optimizer.stride:
        return round_rate(
            problem.suited_rate(_stride_rate(problem, settings, start, optimizer.stride), settings, start)
        )

    ceiling = optimizer.stable_below(settings.momentum) if optimizer.stable_below else 1.0
    share = SMOOTH if condition_number(problem) < LONG_RAVINE else MARGIN
    rate = min(PACE * friction(settings) / flattest, share * ceiling / steepest)
    rate = min(rate, best_rate(problem, settings) or rate)
    if size := batch_size(problem, settings):
        rate = min(rate, friction(settings) / 2 / _batch_curvature(problem, size))
    return round_rate(problem.suited_rate(rate, settings, start))


def _batch_curvature(problem: Problem, size: int) -> float:
    """A few rows can make a much steeper bowl than all of them; the smallest batch is the worst.

    This is the expected smoothness of Gower et al., "SGD: General Analysis and Improved Rates" (2019).
    """
    rows = len(problem.train_rows)
    smallest = rows % size or size
    chance = (rows - smallest) / (smallest * (rows - 1))
    steepest = extreme_curvatures(problem)[0]
    return steepest + chance * max(problem.steepest_row - steepest, 0)


def _stride_rate(problem: Problem, settings: Settings, start: Array, stride: float) -> float:
    """These rules move about one rate a step whatever the slope, so the rate is a length."""
    steepest = extreme_curvatures(problem)[0]
    way = start - problem.optimum
    # A step must also be short beside the width of the valley, which can be far less than its length.
    width = length(problem.squares.rows @ way) * np.sqrt(problem.loss_factor / steepest)
    reach = min(float(np.abs(way).max()), 3 * float(width))
    if batch_size(problem, settings):
        reach /= 4
    # Gradients far below the guard are divided by the guard, which makes this plain descent.
    return stride * reach + GUARD * PACE / steepest
