"""Steps are handed on in blocks, so that judging them costs one NumPy call a block and not one a step."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from linreg_core.maths import textbook
from linreg_core.maths.numbers import Array
from linreg_core.maths.optimizers import Memory, Optimizer


class State(NamedTuple):
    """All that is needed to carry on from `step`."""

    step: int
    point: Array
    memory: Memory


class Block(NamedTuple):
    """The points from `start` to `end`, both included, a row each."""

    start: State
    points: Array
    end: State


# Takes a number of steps from a state. The textbook and its accelerators are alike in this.
Engine = Callable[[State, int], Block]


class Method(NamedTuple):
    """Which way to step, and how far."""

    optimizer: Optimizer
    mu: float
    rate_at: textbook.Schedule

    def follow(self, gradient: textbook.Gradient, batches: Iterable[textbook.Batch], start: State) -> Block:
        """The textbook's steps from `start`, one for each batch."""
        step, point, memory = start
        rule, points = self.optimizer.update, [point]
        steps = textbook.descend(batches, point, self.rate_at, gradient, rule, self.mu, memory, step)
        for point, memory in steps:  # noqa: B007
            points.append(point)
        return Block(start, np.array(points), State(step + len(points) - 1, point, memory))
