"""How near the optimum is near enough."""

import numpy as np
from numpy.typing import NDArray

from linreg_core.maths.numbers import EPSILON, Array, finite, length
from linreg_core.maths.quadratic.problem import Problem

SIX_DIGITS = 5e-7
# A sum whose terms are this many times its error is as right as floats allow.
_ROUNDING = 64 * EPSILON / SIX_DIGITS


class Target:
    """Measures how far points are from the optimum, in a way that no choice of units affects.

    It checks each parameter and, last, the height of the fit at the middle of the data: where y is
    1,000,000,002 ± 1, an intercept that is right to six digits still misses every point.
    """

    @np.errstate(all="ignore")
    def __init__(self, problem: Problem, start: Array) -> None:
        summary, height = problem.summary, problem.squares.rows[0]
        self._problem, self.optimum = problem, problem.optimum
        self.checks = np.vstack([_to_parameters(problem), height])
        self._at_optimum = self.checks @ self.optimum

        # Where y is all zeros, the only scale there is comes from the start.
        self.y_spread = problem.y_spread or abs(summary.y_mean) or float(length(problem.squares.rows @ start))
        self.y_spread = self.y_spread or 1.0
        exact = np.abs(problem.exact.parameters)
        natural = self.y_spread / np.append(1.0, problem.feature_deviations)
        # A parameter whose exact value is 0 has no digits to match, and need only be negligible.
        self.sizes = np.append(np.maximum(exact, 1e-4 * natural), 100 * self.y_spread)
        lever = np.abs(problem.feature_means) * ~problem.constant
        intercept_terms = abs(summary.y_mean) + (exact + natural)[1:] @ lever
        self.sizes[0] = max(self.sizes[0], _ROUNDING * intercept_terms)
        self.sizes[-1] = max(self.sizes[-1], _ROUNDING * np.abs(height) @ np.abs(self.optimum))
        # Noise hides the digits of a small parameter, such as the intercept of a law through the origin.
        # For a noisy method each size is this many times larger, to be at least a quarter of the natural one.
        self.leeway = np.append(np.maximum(natural / 4 / self.sizes[:-1], 1), 1)

    @np.errstate(all="ignore")
    def errors(self, points: Array, which: slice = slice(None)) -> Array:
        """Each check's error as a share of its size, with a column for each point."""
        if self._problem.has_ties:
            points = points - self._problem.nearest_best(points) + self.optimum
        errors: Array = self.checks[which] @ points.T
        errors -= self._at_optimum[which, None]
        errors /= self.sizes[which, None]
        return errors

    def offsets(self, points: Array) -> Array:
        """The way from the best fit to each point, without any part that changes nothing."""
        directions = self._problem.curvatures[1]
        return np.asarray((points - self._problem.nearest_best(points)) @ directions.T)

    def reached(self, points: Array) -> NDArray[np.bool_]:
        """Which of a run's points, one after another, have converged."""
        there = np.asarray((np.abs(self.errors(points)) <= SIX_DIGITS).all(axis=0))
        # A run can land on a corner by luck, and hop off again. The next point must be there too.
        return there & np.append(there[1:], False) if self._problem.loss_function.has_corner else there

    def distance(self, point: Array) -> float:
        """The largest of those shares."""
        return float(finite(np.abs(self.errors(point[None])).max()))


def _to_parameters(problem: Problem) -> Array:
    """The matrix that turns a difference of points into a difference of parameters."""
    if problem.ridge or problem.solution.rank == len(problem.means):
        return problem.from_descent(np.eye(len(problem.optimum))).T
    # Many points are equally good, so only differences that change a prediction count.
    visible = problem.solution.visible.copy()
    means = problem.summary.train.rows[0, 1:]
    visible[0, 1:] = means - means @ visible[1:, 1:]
    return problem.summary.basis.to_parameters() @ visible @ problem.to_basis
