"""Gradient descent as a course teaches it. This is the code that runs: start reading here.

`x` has a row (1, x1, x2, ...) for each example, and `y` holds the value to predict for each.
A `point` is one model, (b, w1, w2, ...): the leading 1 makes the intercept a weight like any other.

>>> x, y = np.array([[1, 1], [1, 2], [1, 3]]), np.array([2, 3, 7])
>>> for point, _ in descend([(x, y)] * 2, np.zeros(2), lambda step, slope: 0.1):
...     print(point.round(4), loss(x, y, point).round(3))
[0.4    0.9667] 2.423
[0.5667 1.4022] 0.849
"""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from linreg_core.maths.numbers import Array
from linreg_core.maths.optimizers import Memory, Rule, plain

Batch = tuple[Array, Array]
Gradient = Callable[[Array, Array, Array], Array]
Schedule = Callable[[int, Array], float]


def predict(x: Array, point: Array) -> Array:
    """ŷ = b + w1·x1 + w2·x2 + ..., for every row."""
    predictions: Array = x.dot(point)
    return predictions


def errors(x: Array, y: Array, point: Array) -> Array:
    """How far each prediction is above the truth."""
    return predict(x, point) - y


def loss(x: Array, y: Array, point: Array) -> Array:
    """Half the mean squared error. The half cancels the 2 that the derivative of a square brings."""
    squares: Array = np.square(errors(x, y, point)).sum(axis=0)
    return squares / (2 * len(y))


def gradient(x: Array, y: Array, point: Array) -> Array:
    """The slope of the loss along each parameter: the mean of error × x."""
    sums: Array = errors(x, y, point).dot(x)
    return sums / len(y)


def descend(
    batches: Iterable[Batch],
    point: Array,
    learning_rate: Schedule,
    gradient: Gradient = gradient,
    rule: Rule = plain,
    mu: float = 0.9,
    memory: Memory = (),
    step: int = 0,
) -> Iterator[tuple[Array, Memory]]:
    """Take one step downhill for each batch of rows, and yield where it lands.

    Full-batch descent gets all the rows every time. The `plain` rule is point − rate · slope; the
    others in `optimizers` also use the momentum `mu` and a `memory` of earlier steps. To carry on
    from the middle of a run, give the point and the memory that it had at that `step`.
    """
    for x, y in batches:
        slope = gradient(x, y, point)
        rate = learning_rate(step, slope)
        step += 1
        point, memory = rule(point, slope, rate, memory, step, mu)
        yield point, memory
