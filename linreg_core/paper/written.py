"""The formulas' numbers, rounded no further than still lets a student work them out."""

from dataclasses import replace
from decimal import Context, Decimal, localcontext

import numpy as np

from linreg_core.maths.numbers import Array
from linreg_core.paper.formulas import NormalEquation, SchoolFormula
from linreg_core.paper.shown import rounded

RESULT_DIGITS = 6
# The working has as many of these as it needs. More would be no use with a calculator.
_DIGITS = range(RESULT_DIGITS, 13)
# Arithmetic works out if it is within this share of the result on show.
_CLOSE = 1e-5
# A term that is this share of the others is the computer's own rounding of zero.
_NOISE = 1e-13


@np.errstate(all="ignore")
def written_formula(formula: SchoolFormula) -> tuple[SchoolFormula, bool]:
    """The formula as it is shown, and whether its lines work out at those digits."""
    spread = np.sqrt(formula.sxx / formula.count)
    size = abs(formula.y_mean) + abs((formula.slope or 0) * formula.x_mean)
    intercept = float(rounded(_without_noise(formula.intercept or 0, size), RESULT_DIGITS))
    tries = []
    for digits in _DIGITS:
        numbers = formula.x_mean, formula.y_mean, formula.sxy, formula.sxx, formula.slope or 0
        x_mean, y_mean, sxy, sxx, slope = rounded(numbers, digits)
        shown = replace(formula, x_mean=x_mean, y_mean=y_mean, sxy=sxy, sxx=sxx)
        if formula.slope is None:
            return shown, True
        tries.append(replace(shown, slope=slope, intercept=intercept))
        # An error in x̄ adds its square to each term of Sxx.
        centred = abs(x_mean - formula.x_mean) <= np.sqrt(_CLOSE) * spread
        if centred and _close(sxy / sxx, slope, 0) and _close(y_mean - slope * x_mean, intercept, size):
            return tries[-1], True
    return tries[0], False


@np.errstate(all="ignore")
def written_equation(equation: NormalEquation, one_solution: bool) -> tuple[NormalEquation, bool]:
    """The equation as it is shown, with ridge in `xtx`, and whether it works out at those digits.

    It does if the solution multiplies out and, where there is `one_solution`, solving gives it back.
    """
    matrix = equation.xtx + np.diag(equation.ridge)
    lengths = np.sqrt(matrix.diagonal())
    # How large each weight would be if it did all the work.
    sizes = np.abs(equation.solution * lengths).max() / lengths
    weights = _without_noise(equation.solution, sizes)
    terms = np.abs(matrix) @ np.abs(weights)
    matrix = _without_noise(matrix, np.outer(lengths, lengths))
    targets = _without_noise(equation.xty, np.abs(equation.xty / lengths).max() * lengths)

    def shown(digits: int, of_weights: int) -> NormalEquation:
        xtx, xty = rounded(matrix, digits), rounded(targets, digits)
        return NormalEquation(xtx, xty, np.zeros(len(xty)), rounded(weights, of_weights))

    for digits in _DIGITS:
        sums = shown(digits, digits)
        solved = _solve(sums.xtx, sums.xty) if one_solution else weights
        for of_weights in range(RESULT_DIGITS, digits + 1):
            solution = rounded(weights, of_weights)
            if _close(solved, solution, sizes) and _close(sums.xtx @ solution, sums.xty, terms):
                return shown(digits, of_weights), True
    return shown(RESULT_DIGITS, RESULT_DIGITS), False


def _without_noise(values: Array | float, size: Array | float) -> Array:
    return np.where(np.isfinite(size) & (np.abs(values) < _NOISE * size), 0.0, values)


def _close(worked: Array | float, shown: Array | float, size: Array | float) -> bool:
    """Zero has no digits to agree in, so it is judged by the `size` of the terms that cancel to it."""
    return bool(np.all(np.abs(worked - shown) <= _CLOSE * np.where(shown == 0, size, np.abs(shown))))


def _solve(matrix: Array, targets: Array) -> Array:
    """Elimination on the digits as they are written, with so many more that it adds no error of its own."""
    rows = [[Decimal(repr(value)) for value in row] for row in np.column_stack([matrix, targets]).tolist()]
    with localcontext(Context(prec=60, traps=[])):
        for place in range(len(rows)):
            pivot = [value / rows[place][place] for value in rows[place]]
            rows = [[value - row[place] * by for value, by in zip(row, pivot, strict=True)] for row in rows]
            rows[place] = pivot
    return np.array([float(row[-1]) for row in rows])
