"""Mini-batches: which rows each step learns from."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from linreg_core.maths.numbers import Rows
from linreg_core.maths.quadratic.problem import Problem
from linreg_core.maths.shuffle import FIRST_EPOCH, shuffles
from linreg_core.maths.textbook import Batch


class Batches:
    """An epoch uses every row once, in a new order each time; its last batch may be short."""

    def __init__(self, rows: int, size: int, seed: int) -> None:
        self.rows, self.size, self.seed = rows, size, seed
        self.per_epoch = -(-rows // size)
        self._latest = (0, np.empty(0, np.intp))

    def rows_before(self, step: int) -> int:
        """How many rows have been used, repeats included, on reaching `step`."""
        epoch, batch = divmod(step, self.per_epoch)
        return epoch * self.rows + batch * self.size

    def take(self, first: int, count: int) -> tuple[Rows, list[int]]:
        """The rows of `count` steps laid end to end, and the count + 1 places where they are cut."""
        epoch, batch = divmod(first, self.per_epoch)
        epochs, batches = np.divmod(np.arange(batch, batch + count + 1), self.per_epoch)
        cuts = epochs * self.rows + batches * self.size
        order = self._order(epoch, int(epochs[-2]) + 1)
        return order[cuts[0] : cuts[-1]], (cuts - cuts[0]).tolist()

    def _order(self, epoch: int, epochs: int) -> Rows:
        """The orders of at least `epochs` epochs, end to end. The latest are kept for the next call."""
        first, order = self._latest
        order = order[(epoch - first) * self.rows :] if epoch >= first else order[:0]
        if (held := len(order) // self.rows) < epochs:
            order = np.append(
                order, shuffles(self.seed, FIRST_EPOCH + epoch + held, epochs - held, self.rows)
            )
            self._latest = (epoch, order)
        return order


class Feed:
    """Hands one pass through a run its batches, as descent sees them."""

    def __init__(self, problem: Problem, batches: Batches) -> None:
        self._problem, self._batches = problem, batches
        self._served = 0
        self._table: Batch | None = None

    def take(self, first: int, count: int) -> Iterator[Batch]:
        """The rows of each of `count` steps, and their y."""
        positions, cuts = self._batches.take(first, count)
        x, y = self._rows(positions)
        return ((x[start:end], y[start:end]) for start, end in pairwise(cuts))

    def _rows(self, positions: Rows) -> Batch:
        # Scaling the whole table pays off only once a good part of it is wanted.
        self._served += len(positions)
        if self._served < self._batches.rows // 8:
            return self._problem.descent_rows(positions)
        self._table = self._table or self._problem.descent_rows(slice(None))
        return self._table[0].take(positions, axis=0), self._table[1].take(positions)
