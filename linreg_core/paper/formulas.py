"""The best fit by formula, with the sums that go into it."""

from dataclasses import dataclass

import numpy as np

from linreg_core.data.dataset import Dataset
from linreg_core.errors import InputError
from linreg_core.maths.numbers import Array, Rows, finite
from linreg_core.run import Run


@dataclass(frozen=True)
class SchoolFormula:
    """slope = Sxy / Sxx and intercept = ȳ − slope · x̄. Both are None where every x is the same."""

    count: int
    x_mean: float
    y_mean: float
    # Σ(x − x̄)(y − ȳ) and Σ(x − x̄)².
    sxy: float
    sxx: float
    # Σxy and Σx², for the textbooks that write Sxy = Σxy − m·x̄·ȳ.
    sum_xy: float
    sum_xx: float
    slope: float | None
    intercept: float | None


@dataclass(frozen=True, eq=False)
class NormalEquation:
    """(XᵀX + diag(ridge)) · solution = Xᵀy on the training rows, in the data's own units.

    X begins with a column of ones, unless the model has no intercept.
    """

    xtx: Array
    xty: Array
    ridge: Array
    solution: Array


@np.errstate(all="ignore")
def school_formula(dataset: Dataset, rows: Rows | None = None) -> SchoolFormula:
    """The straight line through the first x column. `rows` can be a run's `problem.train_rows`."""
    chosen = slice(None) if rows is None else rows
    x, y = dataset.x[chosen, 0], dataset.y[chosen]
    # Rounding could put the mean of equal numbers beside them, and invent a spread.
    x_mean, y_mean = (float(np.clip(column.mean(), column.min(), column.max())) for column in (x, y))
    across, up = x - x_mean, y - y_mean
    slope = intercept = None
    if reach := np.abs(across).max():
        # The same ratio, without squares that could overflow.
        slope = float(finite((across / reach) @ up / ((across / reach) @ across)))
        intercept = float(finite(np.array(y_mean - slope * x_mean)))
    sxy, sxx, sum_xy, sum_xx = finite(np.array([across @ up, across @ across, x @ y, x @ x])).tolist()
    return SchoolFormula(len(y), x_mean, y_mean, sxy, sxx, sum_xy, sum_xx, slope, intercept)


@np.errstate(all="ignore")
def normal_equation(run: Run) -> NormalEquation:
    problem = run.problem
    if not problem.quadratic:
        raise InputError("maths.no_normal_equation")
    first = 0 if problem.has_intercept else 1
    x = problem.design(run.dataset.x[problem.train_rows])[:, first:]
    y = run.dataset.y[problem.train_rows]
    ridge = np.append(0.0, np.full(len(run.weights), len(y) * problem.ridge))[first:]
    return NormalEquation(finite(x.T @ x), finite(x.T @ y), finite(ridge), run.exact.parameters[first:])
