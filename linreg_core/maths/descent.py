"""The loop: find the gradient, apply the update rule, repeat.

Steps are made in blocks, so that measuring and judging them costs one NumPy call for each block
and not one for each step. A block's length depends only on where it starts, so replaying from any
saved `State` gives the same numbers to the last bit.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

import numpy as np

from linreg_core.errors import InputError
from linreg_core.maths import shuffle
from linreg_core.maths.batches import Batches, Feed, Gradient
from linreg_core.maths.numbers import Array
from linreg_core.maths.optimizers import OPTIMIZERS, Memory, best_rate_along
from linreg_core.maths.quadratic import leaps
from linreg_core.maths.quadratic.problem import Problem
from linreg_core.maths.quadratic.rates import automatic_rate, batch_size, stability_limit
from linreg_core.settings import Settings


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


class Descent:
    """A method on a problem. It goes on for ever; `stopping` decides when to stop."""

    @np.errstate(all="ignore")
    def __init__(self, problem: Problem, settings: Settings) -> None:
        self.problem, self.settings = problem, settings
        self.optimizer = OPTIMIZERS[settings.optimizer]
        size = batch_size(problem, settings)
        self.batches = Batches(len(problem.train_rows), size, settings.seed) if size else None
        if self.batches and self.optimizer.searches:
            raise InputError("maths.line_search_batch")
        point = starting_point(problem, settings)
        self.start = State(0, point, (np.zeros_like(point),) * self.optimizer.remembers)
        self.limit = stability_limit(problem, settings)
        if settings.learning_rate == "auto" or self.optimizer.searches:
            self.rate = automatic_rate(problem, settings, point)
        else:
            self.rate = settings.learning_rate

    def step_by_step(self, start: State, gradient_functions: Iterable[Gradient]) -> Block:
        """Gradient descent itself: one step for each function, which knows the rows to learn from."""
        update, mu = self.optimizer.update, self.settings.momentum
        rate, rate_varies = self.rate, self.settings.decay or self.optimizer.searches
        step, point, memory = start
        points = [point]
        for gradient_at in gradient_functions:
            gradient = gradient_at(point)
            if rate_varies:
                rate = self.rate_at(step, gradient)
            step += 1
            point, memory = update(point, gradient, rate, memory, step, mu)
            points.append(point)
        return Block(start, np.array(points), State(step, point, memory))

    def rate_at(self, step: int, gradient: Array) -> float:
        """The rate that leads from `step` to the next."""
        if self.optimizer.searches:
            return best_rate_along(gradient, self.problem.hessian)
        epoch = step // self.batches.per_epoch if self.batches else step
        return self.rate / (1 + self.settings.decay * epoch)

    def blocks(self, state: State) -> Iterator[Block]:
        """Short blocks first, since most runs are short. Each ends on a multiple of its length."""
        feed = Feed(self.problem, self.batches) if self.batches else None
        while True:
            count = min(max(32, state.step), self.longest_block)
            # Overflow is how divergence looks, and is judged like any other result.
            with np.errstate(all="ignore"):
                if feed:
                    block = self.step_by_step(state, feed.gradients(state.step, count))
                elif self.limit is None or state.step == 0:
                    block = self.step_by_step(state, repeat(self.problem.gradient_at, count))
                else:
                    block = self._in_one_leap(state, count)
            yield block
            state = block.end

    @cached_property
    def longest_block(self) -> int:
        """A power of two that keeps a block to a few milliseconds and a megabyte or two."""
        width = len(self.start.point)
        if self.limit is not None:
            steps = min(leaps.LONGEST_LEAP, 2**17 // (width * (1 + self.optimizer.remembers)))
        else:
            steps = min(512, 2**17 // (width * self.batches.size if self.batches else 1))
        return 1 << max(steps.bit_length() - 1, 0)

    def _in_one_leap(self, start: State, count: int) -> Block:
        states = leaps.leap(self._powers, np.concatenate([start.point, *start.memory, [1.0]]), count)
        point, *memory = states[:-1, -1].copy().reshape(1 + len(start.memory), -1)
        return Block(start, states[: len(point)].T, State(start.step + count, point, tuple(memory)))

    @cached_property
    def _powers(self) -> list[Array]:
        problem, mu = self.problem, self.settings.momentum
        matrix = leaps.step_matrix(self.optimizer, self.rate, mu, problem.hessian, problem.gradient_at_zero)
        return leaps.squarings(matrix)


def starting_point(problem: Problem, settings: Settings) -> Array:
    width = len(problem.optimum)
    if settings.start == "zeros":
        return np.zeros(width)
    if settings.start == "random":
        # A line about as high and as steep as the data, and the same one however x is scaled.
        summary = problem.summary
        draws = shuffle.uniform(settings.seed, shuffle.START, width)
        spread = 2 * (summary.y_deviation or abs(summary.y_mean) or 1.0)
        weights = draws[1:] * spread / np.sqrt(width - 1) / problem.feature_deviations * ~problem.constant
        intercept = summary.y_mean + draws[0] * spread - weights @ problem.feature_means
        parameters = np.append(intercept if problem.has_intercept else 0.0, weights)
    else:
        needed = width if problem.has_intercept else width - 1
        if len(settings.start) != needed:
            code = "maths.start_length" if problem.has_intercept else "maths.start_length_no_intercept"
            raise InputError(code, needed=needed, given=len(settings.start))
        parameters = np.array((0.0,) * (width - needed) + settings.start)
    point = problem.to_descent(parameters)
    if not np.isfinite(problem.loss_at(point) + problem.gradient_at(point)).all():
        raise InputError("maths.start_too_far")
    return point
