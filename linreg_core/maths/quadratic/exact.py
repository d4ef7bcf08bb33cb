"""The least-squares answer, solved for directly: the place that descent is trying to reach."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_core.maths.features import Basis
from linreg_core.maths.numbers import EPSILON, TINY, Array, finite, length
from linreg_core.maths.quadratic.summary import FEW_ROWS, Summary

# Columns that differ by less than this share of their size are taken to repeat each other.
_SAME = 1e-13


@dataclass(frozen=True, eq=False)
class Exact:
    """The best fit. Where many fits are equally good, this is one with small weights."""

    parameters: Array
    loss: float
    rmse: float
    # None where y is constant, so that there is no variation to explain.
    r_squared: float | None
    holdout_loss: float | None
    basis: Basis
    coefficients: Array

    @property
    def intercept(self) -> float:
        return float(self.parameters[0])

    @property
    def weights(self) -> Array:
        return self.parameters[1:]

    def predict(self, x: ArrayLike) -> Array:
        """The fitted y for each row of `x`. Keeps its digits where weights times powers would not."""
        rows = np.asarray(x, dtype=np.float64).reshape(-1, len(self.basis.centre))
        with np.errstate(all="ignore"):
            return self.basis.design(rows) @ self.coefficients

    def __getitem__(self, key: str) -> Any:
        return self.to_json()[key]

    def to_json(self) -> dict[str, Any]:
        scores = {name: getattr(self, name) for name in ("loss", "r_squared", "rmse", "holdout_loss")}
        return {"intercept": self.intercept, "weights": self.weights.tolist(), **scores}


@dataclass(frozen=True, eq=False)
class Solution:
    parameters: Array
    # The same model in the summary's basis.
    coefficients: Array
    # Removes from a change of coefficients the part that changes no prediction.
    visible: Array
    # How many weights the data pin down, and which features repeat one another.
    rank: int
    repeating: tuple[int, ...]


def solve(summary: Summary, ridge: float) -> Solution:
    """Solve for the weights on centred, scaled columns; the intercept then follows from the means."""
    rows, targets = summary.train.rows[1:, 1:], summary.train.targets[1:]
    sizes = length(rows, axis=0)
    varies = sizes > 0
    sizes[~varies] = 1
    left, strengths, directions = np.linalg.svd(rows / sizes, full_matrices=False)
    real = strengths > _SAME + length(directions * varies * summary.basis.rounding() / sizes)
    if summary.basis.degree > 1 and strengths[-1] < 1e-8:
        real[_most_weights(summary) :] = False
    inverse = (directions[real] * varies / sizes).T / strengths[real] @ left[:, real].T
    visible = np.eye(len(sizes) + 1)
    if not real.all():
        visible[1:, 1:] = inverse @ rows

    to_parameters = summary.basis.to_parameters()
    if ridge:
        expand = summary.basis.from_parameters()[1:, 1:]
        weights, fitted = _ridge(rows @ expand, targets, ridge)
        slopes = expand @ weights
        if summary.basis.degree > 1:
            # The sum above can cancel badly. Whatever the data can see is better read from the fit.
            slopes = inverse @ fitted + (slopes - visible[1:, 1:] @ slopes)
    else:
        slopes = inverse @ targets
        if len(summary.train_rows) <= FEW_ROWS and strengths[-1] > 1e-6:
            # A second look at the data wins back the last digits.
            slopes += inverse @ (_leftover(summary, slopes) @ inverse)
        weights = to_parameters[1:, 1:] @ slopes
    coefficients = _with_intercept(summary, slopes)
    parameters = np.append(to_parameters[0] @ coefficients, weights) + 0.0
    repeating = np.flatnonzero(varies & (length(directions[~real], axis=0) > 1e-6))
    return Solution(parameters, coefficients, visible, int(real.sum()), tuple(repeating.tolist()))


def _most_weights(summary: Summary) -> int:
    """A column with k values pins down k parameters at most, whatever the rounding of its sums suggests."""
    counts = (len(set(column.tolist())) for column in summary.x[summary.train_rows].T)
    return sum(min(count - summary.has_intercept, summary.basis.degree) for count in counts)


def _with_intercept(summary: Summary, slopes: Array) -> Array:
    """The best fit passes through the point of means."""
    return np.append(summary.train.targets[0] - summary.train.rows[0, 1:] @ slopes, slopes)


def _leftover(summary: Summary, slopes: Array) -> Array:
    """The mean of residual × column, which is zero at the best fit but for rounding in `slopes`.

    Large residuals cancel in this sum. Their leading 20 bits can be added with no rounding at all.
    """
    columns = summary.basis.design(summary.x[summary.train_rows])
    residuals = summary.y[summary.train_rows] - columns @ _with_intercept(summary, slopes)
    grid = np.ldexp(1.0, np.frexp(np.abs(residuals).max() + TINY)[1] - 20)
    coarse_residuals, coarse_columns = np.round(residuals / grid) * grid, np.round(columns * 2**20) / 2**20
    rest = (residuals - coarse_residuals) @ coarse_columns + residuals @ (columns - coarse_columns)
    means = (coarse_residuals @ coarse_columns + rest) / len(residuals)
    return np.asarray(means[1:] - means[0] * summary.train.rows[0, 1:])


def _ridge(rows: Array, targets: Array, ridge: float) -> tuple[Array, Array]:
    """The penalty is one more squared error for each weight, with a target of zero."""
    stacked = np.vstack([rows, np.sqrt(ridge) * np.eye(rows.shape[1])])
    # Largest rows and columns first, or their rounding errors would drown the small ones.
    row_order, column_order = (np.argsort(-np.abs(stacked).max(axis=axis), kind="stable") for axis in (1, 0))
    rotation, triangle = np.linalg.qr(stacked[row_order][:, column_order])
    rotation = rotation[np.argsort(row_order)][: len(rows)]
    rotated = targets @ rotation
    return np.linalg.solve(triangle, rotated)[np.argsort(column_order)], rotation @ rotated


def scores(summary: Summary, errors: Array) -> tuple[float, float | None]:
    """RMSE and R² from the errors on the summary's training rows."""
    rmse = float(finite(length(errors)))
    if rmse <= 4 * EPSILON * summary.y_deviation:
        rmse = 0.0
    if not summary.y_deviation:
        return rmse, None
    unexplained = rmse / summary.y_deviation
    return rmse, float(finite(1 - unexplained * unexplained))
