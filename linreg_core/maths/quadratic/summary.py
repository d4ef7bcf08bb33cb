"""Any number of rows, boiled down once to a few that give every model the same squared error.

Rotating the column of errors does not change its length. The QR decomposition finds the rotation
that leaves only n + 2 rows that are not zero, so after this no full-batch step need touch the data.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

import numpy as np

from linreg_core.errors import InputError
from linreg_core.maths import shuffle, textbook
from linreg_core.maths.features import Basis, quickest_order
from linreg_core.maths.numbers import EPSILON, LARGEST_PRODUCT, Array, Rows, length, triangle_of

# Rows are read in pieces of about this many numbers, which stay in the processor's cache.
_PIECE = 2**15
# Up to this many rows, the most accurate way costs too little to be worth a quicker one.
FEW_ROWS = 4096


@dataclass(frozen=True, eq=False)
class Squares:
    """The mean squared error of coefficients c is the sum of (rows @ c − targets)²."""

    rows: Array
    targets: Array

    def errors(self, coefficients: Array) -> Array:
        return coefficients @ self.rows.T - self.targets

    def loss(self, coefficients: Array) -> Array:
        """Half the mean squared error of each model, the last axis holding its coefficients."""
        columns = coefficients.reshape(-1, coefficients.shape[-1]).T
        # These rows' squares are shares of a mean already, so the textbook's division is undone.
        losses = textbook.loss(self.rows, self.targets[:, None], columns) * len(self.targets)
        return losses.reshape(coefficients.shape[:-1])

    def through(self, change: Array) -> "Squares":
        """The same errors in other coordinates v, where c = change @ v."""
        return Squares(self.rows @ change, self.targets)


@dataclass(frozen=True, eq=False)
class Summary:
    """All that a fit needs to know of a table. `train` and `holdout` are in the `basis`."""

    x: Array
    y: Array
    has_intercept: bool
    train_rows: Rows
    holdout_rows: Rows
    basis: Basis
    train: Squares
    holdout: Squares | None
    y_mean: float
    y_deviation: float


def summarise(x: Array, y: Array, degree: int, has_intercept: bool, holdout: float, seed: int) -> Summary:
    train_rows, holdout_rows = _split(len(y), holdout, seed)
    train_x, train_y = (x[train_rows], y[train_rows]) if holdout else (x, y)
    train_x = np.asarray(train_x, order=quickest_order(x))
    basis = Basis.around(train_x, degree, centred=has_intercept)
    y_mean, y_deviation = _mean_and_deviation(train_y)
    train = _boil_down(basis, train_x, train_y, y_mean, has_intercept)
    # A column that varies by no more than its rounding errors does not vary.
    steady = length(train.rows[1:, 1:], axis=0) <= basis.rounding() / 2
    steady |= basis.steady_powers(train_x)
    train.rows[1:, 1:][:, steady & has_intercept] = 0
    tested = _boil_down(basis, x[holdout_rows], y[holdout_rows], y_mean, has_intercept) if holdout else None
    return Summary(x, y, has_intercept, train_rows, holdout_rows, basis, train, tested, y_mean, y_deviation)


def _split(rows: int, share: float, seed: int) -> tuple[Rows, Rows]:
    if not share:
        return np.arange(rows, dtype=np.intp), np.empty(0, np.intp)
    held = max(1, round(rows * share))
    if rows - held < 2:
        raise InputError("maths.holdout_too_large", rows=rows)
    order = shuffle.shuffles(seed, shuffle.HOLDOUT, 1, rows)[0]
    return np.sort(order[held:]), np.sort(order[:held])


def _mean_and_deviation(y: Array) -> tuple[float, float]:
    low, high = float(y.min()), float(y.max())
    mean = min(max(float(y.mean()), low), high)
    reach = max(high - mean, mean - low)
    if reach <= 2 * EPSILON * abs(mean):
        return mean, 0.0
    scaled = y - mean
    scaled /= reach
    # The last term takes off what the rounding of the mean adds.
    return mean, reach * float(np.sqrt(np.einsum("i,i", scaled, scaled) / len(y) - scaled.mean() ** 2))


def _boil_down(basis: Basis, x: Array, y: Array, y_mean: float, has_intercept: bool) -> Squares:
    width = 2 + x.shape[1] * basis.degree
    first = 0 if has_intercept else 1
    y_centre = y_mean if has_intercept else 0.0

    def pieces() -> Iterator[Array]:
        size = _PIECE // width
        for rows in (slice(start, start + size) for start in range(0, len(y), size)):
            yield np.concatenate([basis.design(x[rows])[:, first:], y[rows, None] - y_centre], axis=1)

    triangle = _from_products(pieces()) if len(y) > FEW_ROWS else None
    if triangle is None:
        triangle = triangle_of(np.vstack([triangle_of(piece) for piece in pieces()]))
    boiled = np.zeros((width, width))
    boiled[first : first + len(triangle), first:] = triangle / np.sqrt(len(y))
    if has_intercept:
        # Row 0 becomes (1, the mean of each column, the mean of y).
        boiled[0] /= boiled[0, 0]
        boiled[0, -1] += y_centre
    return Squares(boiled[:, :-1], boiled[:, -1])


def _from_products(pieces: Iterator[Array]) -> Array | None:
    """The same triangle from the columns' products: much quicker, but only accurate for unlike columns."""
    parts = (
        part
        for piece in pieces
        for part in np.array_split(piece, 1 + piece.size * piece.shape[1] // LARGEST_PRODUCT)
    )
    products = reduce(np.add, (part.T @ part for part in parts))
    sizes = np.sqrt(np.diag(products))
    if not np.all((sizes > 1e-140) & (sizes < 1e140)):
        return None
    products = products / sizes / sizes[:, None]
    return np.linalg.cholesky(products).T * sizes if np.linalg.eigvalsh(products)[0] > 1e-5 else None
