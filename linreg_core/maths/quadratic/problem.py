"""A table's loss surface: its height and slope anywhere, its curvature, and its lowest point."""

from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from linreg_core.errors import InputError
from linreg_core.maths import features, losses
from linreg_core.maths.numbers import TINY, Array, Rows, finite, length, triangle_of
from linreg_core.maths.quadratic.exact import Exact, scores, solve
from linreg_core.maths.quadratic.summary import Squares, Summary
from linreg_core.maths.scaling import Scaling
from linreg_core.settings import MAX_STEPS, Settings


class Fit(Protocol):
    """A run's last model, or the exact answer."""

    @property
    def parameters(self) -> Array: ...
    @property
    def rmse(self) -> float: ...


class Problem(Scaling):
    """One loss surface. It never changes once made, so runs and threads can share it.

    This is that of a squared loss. `robust.problem` overrides all that differs for the others.
    """

    # Whether fits with other predictions have the same lowest loss.
    has_ties = False
    # How many steps a run may take, if each must read the whole table.
    affordable_steps = MAX_STEPS

    @np.errstate(all="ignore")
    def __init__(self, summary: Summary, names: Sequence[str], settings: Settings) -> None:
        self.summary, self.has_intercept = summary, summary.has_intercept
        self.train_rows, self.holdout_rows = summary.train_rows, summary.holdout_rows
        self.feature_names = features.feature_names(names, settings.degree)
        self.loss_function = losses.named(settings.loss, settings.huber_delta)
        self.ridge, self.loss_factor = settings.ridge, self.loss_function.factor
        # Only then are there a stable limit, leaps, forecasts, line search and a formula for the best fit.
        self.quadratic = self.loss_function.quadratic
        self.y_spread = summary.y_deviation

        expand = summary.basis.from_parameters()
        rows = summary.train.rows @ expand
        super().__init__(rows[0, 1:], length(rows[1:, 1:], axis=0), settings.scale == "standard")
        # The matrix from a point to the summary's basis, with no large means to cancel.
        self.to_basis: Array = expand / np.append(1.0, self.deviations)
        if self.standard:
            self.to_basis[0, 1:] = -summary.train.rows[0, 1:] @ self.to_basis[1:, 1:]

        self._train = summary.train.through(self.to_basis)
        if self.standard:
            self._train.rows[0, 1:] = 0  # The means, which are zero but for rounding.
        self._holdout = summary.holdout.through(self.to_basis) if summary.holdout else None
        # The whole loss as a short sum of squares, ½‖A·point − t‖², whose gradient is AᵀA·point − Aᵀt.
        self.squares = self._penalised(self._train, self.deviations)
        self.hessian = self.loss_factor * self.squares.rows.T @ self.squares.rows
        self.gradient_at_zero = -self.loss_factor * self.squares.targets @ self.squares.rows
        self._refuse_extremes()

        self.solution = solve(summary, self.ridge)
        self.exact = self._exact()
        self.optimum = self.to_descent(self.exact.parameters)
        if self.standard:
            self.optimum[0] = summary.train.targets[0]  # The mean of y, with no large terms to cancel.
        _require_finite(self.exact.parameters, self.optimum)

    def design(self, x: ArrayLike) -> Array:
        """Rows (1, x, x², ...) in the data's own units: predictions are design(x) @ parameters."""
        rows = np.asarray(x, dtype=np.float64).reshape(-1, self.summary.x.shape[1])
        return features.design(rows, self.summary.basis.degree)

    def descent_rows(self, positions: Rows | slice) -> tuple[Array, Array]:
        """Some of the training rows as descent sees them, and their y."""
        chosen = self.train_rows[positions] if len(self.holdout_rows) else positions
        return self.as_descent_sees(self.summary.x[chosen]), self.summary.y[chosen]

    def as_descent_sees(self, x: Array) -> Array:
        rows = self.design(x)
        self.scale(rows)
        rows[:, 0] = self.has_intercept
        return np.ascontiguousarray(rows)

    @cached_property
    def rows_keep_digits(self) -> bool:
        """Whether errors worked out row by row keep ten digits. With y near 1e12 ± 1 they keep four."""
        x_offset = float((np.abs(self.feature_means) / self.feature_deviations * ~self.constant).max())
        y_size = abs(self.summary.y_mean) + self.summary.y_deviation
        return max(x_offset, 1e3) * y_size < 1e6 * self.summary.y_deviation

    def loss(self, parameters: ArrayLike) -> Array:
        return self.loss_at(self.to_descent(parameters))

    @np.errstate(all="ignore")
    def loss_at(self, point: Array) -> Array:
        return self.loss_factor * self.squares.loss(point)

    @np.errstate(all="ignore")
    def holdout_loss_at(self, point: Array) -> Array | None:
        """The loss on the rows kept out of the fit. It measures errors alone, with no penalty."""
        return finite(self.loss_factor * self._holdout.loss(point)) if self._holdout else None

    def gradient_at(self, point: Array) -> Array:
        """The loss is a quadratic, so its gradient is a linear function of the point."""
        gradient: Array = point.dot(self.hessian) + self.gradient_at_zero
        return gradient

    def without_dust(self, vectors: Array) -> Array:
        """Points or slopes as they are to be shown. See `RobustProblem`."""
        return vectors

    def partials_at(self, points: Array, which: slice) -> Array:
        """Some of the gradient's entries, with a column for each point."""
        return self.hessian[which] @ points.T + self.gradient_at_zero[which, None]

    @np.errstate(all="ignore")
    def scores_at(self, point: Array) -> tuple[float, float | None]:
        """RMSE and R² on the training rows."""
        return scores(self.summary, self._train.errors(point))

    def unpenalised(self, fit: Fit) -> float:
        """The loss without what ridge adds to it."""
        return float(finite(self.loss_factor / 2 * fit.rmse * fit.rmse))

    def shortfall(self, excess: Array, spread: float) -> Array:
        """A loss above the best, as a share of a level line's: how much lower R² is than it could be."""
        return excess / spread / spread / (self.loss_factor / 2)

    def nearest_best(self, points: Array) -> Array:
        """For each point, the best fit to measure it against."""
        return self.optimum

    def reach_of(self, excess: Array) -> Array:
        """About how far the predictions must move from the best fit's, for the loss to rise by `excess`."""
        return np.sqrt(excess / self.loss_factor * 2)

    def stretch_to(self, excess: Array, rays: Array, longest: Array) -> Array:
        """By how much each point of the ellipses must move out from the optimum, to lie on its contour.

        `rays` are (levels, points, parameters) in descent's coordinates. None goes beyond its `longest`.
        """
        return np.ones(rays.shape[:-1])

    def suited_rate(self, rate: float, settings: Settings, start: Array) -> float:
        """The automatic rate, given the one that the curvatures call for."""
        return rate

    @cached_property
    def penalty(self) -> Array:
        """What ridge adds to the diagonal of the Hessian."""
        return np.append(0.0, self.loss_factor * self.ridge / self.deviations / self.deviations)

    @cached_property
    @np.errstate(all="ignore")
    def data_squares(self) -> Squares:
        raw = self.summary.train.through(self.summary.basis.from_parameters())
        return self._penalised(raw, np.ones(len(self.means)))

    @cached_property
    @np.errstate(all="ignore")
    def data_hessian(self) -> Array:
        return np.asarray(finite(self.loss_factor * self.data_squares.rows.T @ self.data_squares.rows))

    @cached_property
    @np.errstate(all="ignore")
    def curvatures(self) -> tuple[Array, Array]:
        """The Hessian's eigenvalues, steepest first, and their directions, without the level ones."""
        first = 0 if self.has_intercept else 1
        rows = self.squares.rows[:, first:]
        count = rows.shape[1] if self.ridge else self.solution.rank + self.has_intercept
        _, roots, directions = np.linalg.svd(rows, full_matrices=False)
        if count == rows.shape[1] and roots[-1] < 1e-8 * roots[0]:
            # The smallest is lost in the rounding of the largest, but is the largest of the inverse.
            triangle = triangle_of(rows)
            if np.diag(triangle).all() and np.isfinite(inverse := np.linalg.inv(triangle)).all():
                roots[-1] = 1 / np.linalg.norm(inverse, 2)
                roots = np.maximum(roots, roots[-1])
        count = max(count, 1)
        curvatures = np.maximum(self.loss_factor * roots[:count] ** 2, TINY)
        return curvatures, np.hstack([np.zeros((count, first)), directions[:count]])

    @cached_property
    @np.errstate(all="ignore")
    def steepest_row(self) -> float:
        """The largest curvature that a batch of one row can have."""
        starts = range(0, len(self.train_rows), 4096)
        pieces = (self.descent_rows(slice(start, start + 4096))[0] for start in starts)
        longest = max(float(np.square(rows).sum(axis=1).max()) for rows in pieces)
        return self.loss_factor * longest + float(self.penalty.max())

    def _refuse_extremes(self) -> None:
        summary, zero = self.summary, np.zeros(len(self.hessian))
        highest = self.loss_factor * self.squares.loss(zero)
        _require_finite(self.feature_deviations, summary.basis.to_parameters(), highest)
        # The loss goes as y², and each weight as y / x. Neither may round to zero.
        y_size = np.hypot(summary.y_mean, summary.y_deviation)
        if y_size and (y_size < 1e-156 or y_size / self.feature_deviations.max() < 1e-306):
            raise InputError("maths.extreme")
        # Learning rates are about 1 / curvature, and need room on either side.
        has_room = 1e-290 < self.hessian.trace() < 1e290 or not self.squares.rows.any()
        if not (has_room and np.isfinite(self.gradient_at_zero).all()):
            raise InputError("maths.extreme" if self.standard else "maths.extreme_raw")

    def _penalised(self, squares: Squares, deviations: Array) -> Squares:
        if not self.ridge:
            return squares
        extra = np.diag(np.append(0.0, np.sqrt(self.ridge) / deviations))[1:]
        return Squares(np.vstack([squares.rows, extra]), np.append(squares.targets, np.zeros(len(extra))))

    def _exact(self) -> Exact:
        summary, factor = self.summary, self.loss_factor
        parameters, coefficients = self.solution.parameters, self.solution.coefficients
        parameters.flags.writeable = False
        rmse, r_squared = scores(summary, summary.train.errors(coefficients))
        penalty = np.square(np.sqrt(self.ridge) * parameters[1:]).sum()
        tested = float(finite(factor * summary.holdout.loss(coefficients))) if summary.holdout else None
        loss = factor / 2 * float(rmse * rmse + penalty)
        return Exact(parameters, loss, rmse, r_squared, tested, summary.basis, coefficients)


def _require_finite(*arrays: Array) -> None:
    if not all(np.isfinite(values).all() for values in arrays):
        raise InputError("maths.extreme")
