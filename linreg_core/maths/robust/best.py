"""The best fit under absolute error or Huber loss, found from the least-squares one."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from linreg_core.errors import InputError
from linreg_core.maths.numbers import EPSILON, Array, length
from linreg_core.maths.quadratic.problem import Problem
from linreg_core.maths.robust.interior import Task, level_directions, lowest

# A pass sees errors down to about 1e-9 of the typical one. Wild outliers make that too coarse at first.
_PASSES, _FINER = 6, 1e-2
# Errors this many times the typical one are brought in to there, which changes no pull.
_FAR = 1e5


class Best(NamedTuple):
    parameters: Array
    # The same model in the summary's basis, and its errors on the training rows.
    coefficients: Array
    errors: Array
    # Changes of the parameters, a row each, that alter the predictions and not the loss.
    level: Array


def best_fit(problem: Problem) -> Best:
    summary, loss = problem.summary, problem.loss_function
    columns, y = summary.basis.design(summary.x[problem.train_rows]), summary.y[problem.train_rows]
    start = problem.solution
    errors = _errors(columns, y, start.coefficients)
    best = Best(start.parameters, start.coefficients, errors, np.empty((0, len(start.parameters))))
    rounding = 4 * EPSILON * float(np.median(np.abs(y)))
    if np.abs(errors).max() < max(loss.width * (1 - 1e-5), rounding) or not errors.any():
        return best
    scale = float(np.abs(errors).mean())
    best = _improved(problem, columns, y, best, scale, rounding)
    for _ in range(_PASSES):
        finer = max(float(np.median(np.abs(best.errors))), loss.width, 1e3 * rounding, 1e-9 * scale)
        # Errors that are all tiny belong to a fit through every point, and not to one beside an outlier.
        if finer > _FINER * scale or np.abs(best.errors).max() < _FINER * scale:
            break
        with suppress(InputError):
            best = _improved(problem, columns, y, best, finer, rounding)
        scale = finer
    return best


def _errors(columns: Array, y: Array, coefficients: Array) -> Array:
    """Taking the intercept from y first keeps the digits of y = 1e12 ± 1."""
    return np.asarray(columns[:, 1:] @ coefficients[1:] - (y - coefficients[0]))


def _improved(problem: Problem, columns: Array, y: Array, best: Best, scale: float, rounding: float) -> Best:
    loss, count = problem.loss_function, len(columns)
    stiffness = np.sqrt(problem.ridge) * np.sqrt(scale / loss.strength * count)
    to_coefficients, to_parameters = _round_coordinates(problem, columns, stiffness)
    rows, springs = columns @ to_coefficients, stiffness * to_parameters[1:]
    if not rows.size:
        return best
    errors, stretch = best.errors / scale, stiffness * best.parameters[1:] / scale
    # A penalty that is stiff beside the errors is relaxed first, so that all numbers are about 1.
    relaxed = -(stretch @ springs) / count
    errors, stretch = errors + rows @ relaxed, stretch + springs @ relaxed
    task = Task(rows, errors.clip(-_FAR, _FAR), loss.width / scale, springs, stretch)
    change = lowest(task)
    if np.abs(rows @ change)[np.abs(errors) > _FAR].max(initial=0) > _FAR / 2:
        return best
    level = level_directions(task, change, 1e-6 + 4 * rounding / scale)
    coefficients = best.coefficients + to_coefficients @ (scale * (relaxed + change))
    parameters = problem.summary.basis.to_parameters() @ coefficients
    return Best(parameters, coefficients, _errors(columns, y, coefficients), level @ to_parameters.T)


def _round_coordinates(problem: Problem, columns: Array, stiffness: float) -> tuple[Array, Array]:
    """Coordinates in which the columns and the penalty are unlike and of size 1, with no repeats.

    These two matrices turn a change in them into one of the coefficients, and of the parameters.
    """
    summary, width = problem.summary, columns.shape[1]
    # The penalty is simple in the weights, and all else is more accurate in the basis.
    change = summary.basis.from_parameters() if problem.ridge else np.eye(width)
    change[0, 1:] = -summary.train.rows[0, 1:] @ change[1:, 1:]
    used = np.append(problem.has_intercept, length(summary.train.rows[1:, 1:], axis=0) > 0)
    penalty = np.eye(width)[1:] * stiffness / np.sqrt(len(columns))
    stacked = np.vstack([summary.train.rows @ change, penalty])[:, used]
    if not used.any():
        return np.empty((width, 0)), np.empty((width, 0))
    sizes = length(stacked, axis=0)
    _, strengths, directions = np.linalg.svd(stacked / sizes, full_matrices=False)
    rank = len(strengths) if problem.ridge else problem.solution.rank + problem.has_intercept
    if problem.ridge and not strengths[-1] > 1e-7:
        raise InputError("maths.ridge_too_alike")
    rounded = np.zeros((width, rank))
    rounded[used] = (directions[:rank] / sizes).T / strengths[:rank]
    to_coefficients = change @ rounded
    to_parameters = summary.basis.to_parameters() @ to_coefficients
    if problem.ridge:
        to_parameters[1:] = rounded[1:]
    return to_coefficients, to_parameters
