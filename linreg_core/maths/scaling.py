"""Standardising, and the way back to the data's own units.

`parameters` are (b, w1, ...) in the data's own units. A `point` is the same model in descent's
coordinates, where it multiplies (x − mean) / deviation. Without standardising they are equal.
"""

import numpy as np
from numpy.typing import ArrayLike

from linreg_core.maths import features
from linreg_core.maths.numbers import EPSILON, Array, Rows, length
from linreg_core.maths.quadratic.summary import Summary


class Coordinates:
    """A table as descent sees it."""

    def __init__(self, summary: Summary, standard: bool) -> None:
        self.summary, self.standard = summary, standard
        self.train_rows, self.holdout_rows = summary.train_rows, summary.holdout_rows
        self.degree, self.has_intercept = summary.basis.degree, summary.has_intercept

        # The features' own statistics. Without an intercept nothing can absorb a shift, so the
        # means are 0 and the deviations are measured from 0.
        expand = summary.basis.from_parameters()
        rows = summary.train.rows @ expand
        self.feature_means, spreads = rows[0, 1:], length(rows[1:, 1:], axis=0)
        self.constant = spreads <= EPSILON * np.abs(self.feature_means) / 2
        self.feature_deviations = np.where(self.constant, 1.0, spreads)

        # What descent subtracts from each feature, and divides it by.
        self.means = self.feature_means if standard else np.zeros(len(spreads))
        self.deviations = self.feature_deviations if standard else np.ones(len(spreads))
        self.to_basis = self._standard_basis(expand) if standard else expand

    def design(self, x: ArrayLike) -> Array:
        """Rows (1, x, x², ...) in the data's own units: predictions are design(x) @ parameters."""
        rows = np.asarray(x, dtype=np.float64).reshape(-1, self.summary.x.shape[1])
        return features.design(rows, self.degree)

    @np.errstate(all="ignore")
    def to_descent(self, parameters: ArrayLike) -> Array:
        point = np.array(parameters, dtype=np.float64)
        point[..., 0] += point[..., 1:] @ self.means
        point[..., 1:] *= self.deviations
        return point

    @np.errstate(all="ignore")
    def from_descent(self, point: ArrayLike) -> Array:
        parameters = np.array(point, dtype=np.float64)
        parameters[..., 1:] /= self.deviations
        parameters[..., 0] -= parameters[..., 1:] @ self.means
        return parameters

    def descent_rows(self, positions: Rows | slice) -> tuple[Array, Array]:
        """Some of the training rows as descent sees them, and their y."""
        chosen = self.train_rows[positions] if len(self.holdout_rows) else positions
        rows = self.design(self.summary.x[chosen])
        if self.standard:
            rows -= np.append(0.0, self.means)
            rows /= np.append(1.0, self.deviations)
            rows[:, 1:][:, self.constant] = 0
        rows[:, 0] = self.has_intercept
        return np.ascontiguousarray(rows), self.summary.y[chosen]

    def _standard_basis(self, expand: Array) -> Array:
        """The matrix from a standardised point to the summary's basis, with no large means to cancel."""
        change: Array = expand / np.append(1.0, self.deviations)
        change[0, 1:] = -self.summary.train.rows[0, 1:] @ change[1:, 1:]
        return change
