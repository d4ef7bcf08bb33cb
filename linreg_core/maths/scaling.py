"""Standardising, and the way back to the data's own units.

`parameters` are (b, w1, ...) in the data's own units. A `point` is the same model in descent's
coordinates, where it multiplies (x − mean) / deviation. Without standardising they are equal.
"""

import numpy as np
from numpy.typing import ArrayLike

from linreg_core.maths.numbers import EPSILON, Array


class Scaling:
    def __init__(self, means: Array, spreads: Array, standard: bool) -> None:
        """Without an intercept nothing can absorb a shift, so `means` are 0 and `spreads` are from 0."""
        self.standard, self.feature_means = standard, means
        self.constant = spreads <= EPSILON * np.abs(means) / 2
        self.feature_deviations = np.where(self.constant, 1.0, spreads)
        # What descent subtracts from each feature, and divides it by.
        self.means = means if standard else np.zeros(len(means))
        self.deviations = self.feature_deviations if standard else np.ones(len(means))

    def scale(self, rows: Array) -> None:
        """Turn rows (1, x1, ...) into those that descent sees, in place."""
        if self.standard:
            rows -= np.append(0.0, self.means)
            rows /= np.append(1.0, self.deviations)
            rows[:, 1:][:, self.constant] = 0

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
