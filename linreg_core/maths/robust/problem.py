"""The surface of absolute error or Huber loss. No sums can stand in for it, so it reads every row."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linreg_core.errors import InputError
from linreg_core.maths import losses
from linreg_core.maths.numbers import Array, finite, length
from linreg_core.maths.quadratic.exact import Exact, scores
from linreg_core.maths.quadratic.problem import Fit, Problem
from linreg_core.maths.quadratic.summary import Summary
from linreg_core.maths.robust.best import best_fit
from linreg_core.maths.robust.pace import corner_rate
from linreg_core.maths.textbook import Batch
from linreg_core.settings import Settings

# Models are scored about this many errors at a time, which stay in the processor's cache.
_PIECE = 2**15
# A larger table's contours are traced along every third ray: so many rows make them smooth.
_FEW_ROWS = 1000


class RobustProblem(Problem):
    """`hessian`, `squares` and `curvatures` stay those of half MSE, and say how alike the columns are."""

    @np.errstate(all="ignore")
    def __init__(self, summary: Summary, names: Sequence[str], settings: Settings) -> None:
        super().__init__(summary, names, settings)
        self._table = self.descent_rows(slice(None))
        self._gradient = losses.gradient_of(self.loss_function, self.penalty)
        x, y = summary.x[self.holdout_rows], summary.y[self.holdout_rows]
        self._tested = self.as_descent_sees(x), y
        # One wild outlier would set the deviation, and with it what counts as close.
        self.y_spread = 1.5 * float(np.median(np.abs(self._table[1] - np.median(self._table[1]))))
        self.y_spread = min(self.y_spread, summary.y_deviation) or summary.y_deviation

        best, cost = best_fit(self), self.loss_function.cost
        self._errors, parameters = best.errors, best.parameters + 0.0
        parameters.flags.writeable = False
        self.optimum = self.to_descent(parameters)
        if self.standard:
            self.optimum[0] = summary.train.rows[0] @ best.coefficients
        loss = float(cost(best.errors).mean() + np.square(np.sqrt(self.ridge) * parameters[1:]).sum() / 2)
        if not np.isfinite([loss, *self.optimum]).all():
            raise InputError("maths.extreme")
        rmse, r_squared = scores(summary, summary.train.errors(best.coefficients))
        missed = summary.basis.design(x) @ best.coefficients - y
        tested = float(finite(cost(missed).mean())) if len(y) else None
        self.exact = Exact(parameters, loss, rmse, r_squared, tested, summary.basis, best.coefficients)
        self._level = self.to_descent(best.level)
        self.has_ties = bool(len(best.level))
        # About a second's work at most.
        self.affordable_steps = min(
            100_000, int(float(f"{2e9 / len(best.errors) / (len(parameters) + 8):.1g}"))
        )

    @np.errstate(all="ignore")
    def loss_at(self, point: Array) -> Array:
        penalty = np.square(np.sqrt(self.penalty) * point).sum(axis=-1) / 2 if self.ridge else 0.0
        return np.asarray(self._mean_cost(self._table, point) + penalty)

    @np.errstate(all="ignore")
    def holdout_loss_at(self, point: Array) -> Array | None:
        return finite(self._mean_cost(self._tested, point)) if len(self.holdout_rows) else None

    def _mean_cost(self, table: Batch, point: Array) -> Array:
        (x, y), points = table, point.reshape(-1, point.shape[-1])
        means = [self.loss_function.cost(some @ x.T - y).mean(axis=1) for some in _pieces(points, len(y))]
        return np.concatenate(means).reshape(point.shape[:-1])

    @np.errstate(all="ignore")
    def gradient_at(self, point: Array) -> Array:
        """One point at a time, as a step does it: at a corner the last bit of an error decides its sign."""
        points = np.ascontiguousarray(point.reshape(-1, point.shape[-1]))
        return np.reshape([self._gradient(*self._table, one) for one in points], point.shape)

    def without_dust(self, vectors: Array) -> Array:
        """While every row pulls alike, the pulls on a standardised weight cancel, but for 1e-17 or so."""
        sizes = np.abs(vectors)
        least = 1e-12 * np.minimum(sizes.max(axis=-1, keepdims=True), 1e3 * self.y_spread)
        return np.where(sizes < least, 0.0, vectors) if self.standard else vectors

    def partials_at(self, points: Array, which: slice) -> Array:
        return self.gradient_at(points).T[which]

    def unpenalised(self, fit: Fit) -> float:
        return float(finite(self._mean_cost(self._table, self.to_descent(fit.parameters))))

    def shortfall(self, excess: Array, spread: float) -> Array:
        """Beyond the width a loss grows in proportion, so small misses cost more than their squares do."""
        straight = excess / (4 * self.loss_function.strength * spread)
        return (
            straight
            if self.loss_function.has_corner
            else np.maximum(straight, super().shortfall(excess, spread))
        )

    @np.errstate(all="ignore")
    def nearest_best(self, points: Array) -> Array:
        """Along the level ground towards each point, and no further than the first row that comes inside."""
        x, signs = self._table[0], np.sign(self._errors)
        room = np.abs(self._errors) - self.loss_function.width
        lifts, to_level = self._lifts
        outside = (room > 0) & (length(lifts, axis=0) > 1e-8)
        amounts = (points - self.optimum) @ to_level
        closing = (-signs / room * lifts)[:, outside]
        used = np.concatenate([(some @ closing).max(axis=1, initial=1) for some in _pieces(amounts, len(x))])
        return np.asarray(self.optimum + amounts / used[:, None] @ self._level)

    @cached_property
    def _lifts(self) -> tuple[Array, Array]:
        """What each level direction does to the predictions, and how much of each a change of point holds."""
        lifts = self._level @ self._table[0].T
        return lifts, self._table[0].T @ np.linalg.pinv(lifts)

    def reach_of(self, excess: Array) -> Array:
        loss = self.loss_function
        straight = excess / loss.strength
        return np.asarray(straight + np.sqrt(straight) * np.sqrt(2 * max(self.typical_error, loss.width)))

    @cached_property
    def typical_error(self) -> float:
        return float(np.median(np.abs(self._errors)))

    def stretch_to(self, excess: Array, rays: Array, longest: Array) -> Array:
        """The loss is convex along a ray, so Newton's method comes in from the far end without a miss."""
        loss, x, count = self.loss_function, self._table[0], rays.shape[1]
        traced = np.unique(np.append(np.arange(0, count, 1 if len(x) <= _FEW_ROWS else 3), count - 1))
        ways, stretches = rays[:, traced].reshape(-1, rays.shape[-1]), longest[:, traced].flatten()
        heights = np.repeat(self.exact.loss + excess, len(traced))
        for these in _pieces(np.arange(len(ways)), len(x)):
            lifts = ways[these] @ x.T
            for _ in range(30):
                errors = self._errors + stretches[these, None] * lifts
                points = self.optimum + stretches[these, None] * ways[these]
                above = loss.cost(errors).mean(axis=1) + (self.penalty * points * points).sum(axis=1) / 2
                slopes = (loss.pull(errors) * lifts).mean(axis=1) + (self.penalty * points * ways[these]).sum(
                    1
                )
                back = np.where((above > heights[these]) & (slopes > 0), (above - heights[these]) / slopes, 0)
                stretches[these] = np.maximum(stretches[these] - back, 0)
                if not (back > 1e-2 * stretches[these]).any():
                    break
        return np.array(
            [np.interp(np.arange(count), traced, ring) for ring in stretches.reshape(len(rays), -1)]
        )

    @np.errstate(all="ignore")
    def suited_rate(self, rate: float, settings: Settings, start: Array) -> float:
        return corner_rate(self, self._table[0], self._errors, rate, settings, start)


def _pieces(items: NDArray[Any], rows: int) -> list[NDArray[Any]]:
    size = max(1, _PIECE // rows)
    return [items[first : first + size] for first in range(0, len(items) or 1, size)]
