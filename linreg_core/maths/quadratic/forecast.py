"""How many steps a run will need, and how far it will get, for a stable rule that only adds and scales."""

import math

import numpy as np

from linreg_core.maths.blocks import Method
from linreg_core.maths.numbers import HUGE, Array
from linreg_core.maths.quadratic import leaps
from linreg_core.maths.quadratic.problem import Problem
from linreg_core.maths.quadratic.rates import batch_size, friction
from linreg_core.maths.quadratic.target import SIX_DIGITS, Target
from linreg_core.maths.schedules import steps_worth
from linreg_core.settings import Settings


def predicted_steps(
    problem: Problem, method: Method, rate: float, start: Array, until: Target | float
) -> int:
    """Until a target is reached, or the gradient is within a tolerance.

    Each direction of the Hessian shrinks at its own pace. The last to get small enough decides.
    """
    curvatures, directions = problem.curvatures
    errors = directions.T * (directions @ (start - problem.optimum))
    # Directions that are equally steep shrink as one.
    distinct = np.flatnonzero(np.diff(np.log(curvatures), prepend=np.inf) < -1e-9)
    curvatures, errors = curvatures[distinct], np.add.reduceat(errors, distinct, axis=1)
    if isinstance(until, Target):
        excess = np.abs(until.checks @ errors / until.sizes[:, None]).max(axis=0) / SIX_DIGITS
    else:
        excess = np.abs(errors).max(axis=0) * curvatures / until
    steps = np.log(np.minimum(excess, HUGE)) / _shrinking(method, rate * curvatures)
    slowest = float(np.maximum(steps, 1)[excess > 1].max(initial=0))
    return math.ceil(min(slowest, HUGE))


def _shrinking(method: Method, products: Array) -> Array:
    """For each rate × curvature, −log of the share of the error that one step leaves."""
    # Below 1e-9, one minus the product has few digits, but the pace is in proportion.
    measurable = np.maximum(products, 1e-9)
    bowl = np.eye(1), np.zeros(1)
    matrices = np.array([leaps.step_matrix(method.optimizer, c, method.mu, *bowl) for c in measurable])
    left = np.abs(np.linalg.eigvals(matrices[:, :-1, :-1])).max(axis=1)
    return np.asarray(np.maximum(-np.log(left), 0) * (products / measurable))


def progress(problem: Problem, settings: Settings, rate: float, steps: int) -> Array:
    """For each direction of the Hessian, about −log of the share of its error that `steps` steps leave.

    This holds for a decaying rate too, and for what mini-batches do on average. It is closest in the
    flat directions, which are the ones that decide.
    """
    size = batch_size(problem, settings)
    per_epoch = -(-len(problem.train_rows) // size) if size else 1
    shrinking = rate * steps_worth(settings.decay, per_epoch, steps) * problem.curvatures[0]
    if friction(settings) == 1:
        return shrinking
    # Swinging dies down no faster than the velocity fades.
    return np.minimum(shrinking / friction(settings), -steps * math.log(settings.momentum) / 2)


def point_after(problem: Problem, start: Array, made: Array) -> Array:
    """Where a run from `start` stands once it has `made` that progress."""
    _, directions = problem.curvatures
    return np.asarray(problem.optimum + (directions @ (start - problem.optimum) * np.exp(-made)) @ directions)
