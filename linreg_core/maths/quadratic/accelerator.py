"""Two engines that land where the textbook does without reading the table: for large and long runs."""

from itertools import repeat

import numpy as np

from linreg_core.maths.blocks import Block, Engine, Method, State
from linreg_core.maths.quadratic import leaps
from linreg_core.maths.quadratic.problem import Problem


def reduced(problem: Problem, method: Method) -> Engine:
    """The textbook's generator on the reduced rows, whose sums the problem has ready. For any method."""
    rows = problem.squares.rows, problem.squares.targets
    return lambda start, count: method.follow(
        lambda x, y, point: problem.gradient_at(point), repeat(rows, count), start
    )


def leaping(problem: Problem, method: Method, rate: float) -> Engine:
    """Many steps to a matrix product, for a rule that only adds and scales, at a constant `rate`."""
    matrix = leaps.step_matrix(method.optimizer, rate, method.mu, problem.hessian, problem.gradient_at_zero)
    powers = leaps.squarings(matrix)

    def take(start: State, count: int) -> Block:
        states = leaps.leap(powers, np.concatenate([start.point, *start.memory, [1.0]]), count)
        point, *memory = states[:-1, -1].copy().reshape(1 + len(start.memory), -1)
        return Block(start, states[: len(point)].T, State(start.step + count, point, tuple(memory)))

    return take
