"""The lowest point of a sum of Huber costs, by an interior-point method (Mehrotra, 1992).

Each row has a pull between −1 and 1, and its error is width · pull + over − under. At the lowest point
the pulls balance, a row is `over` only if its pull is 1, and `under` only if it is −1. Newton's method
solves those equations while it keeps strictly inside the bounds. With width 0 the cost is |error|.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from linreg_core.maths.numbers import Array, length, triangle_of

_MOST_ITERATIONS, _GAP = 100, 1e-13


class Task(NamedTuple):
    """Minimise Σ cost(rows·c + errors) + ½‖springs·c + stretch‖² over c. Typical numbers are about 1."""

    rows: Array
    errors: Array
    width: float
    springs: Array
    stretch: Array


def lowest(task: Task) -> Array:
    """Where many points are equally low, this is one well inside the set of them."""
    change, pulls, beyond = _follow_the_centre(task)
    return _polished(task, change, pulls, inside=beyond < 1 - np.abs(pulls))


def _follow_the_centre(task: Task) -> tuple[Array, Array, Array]:
    """The change, each row's pull, and how far each error is beyond the width."""
    rows, errors, width, springs, stretch = task
    change, sides = np.zeros(rows.shape[1]), np.array([[1.0], [-1.0]])
    # A row each for over and under, and for the room that the pull has left on that side.
    beyond, room = np.maximum(sides * errors, 0) + 1, np.ones((2, len(errors)))
    for _ in range(_MOST_ITERATIONS):
        pulls, gap = (room[1] - room[0]) / 2, (beyond * room).mean()
        if gap < _GAP:
            break
        mismatch = rows @ change + errors - width * pulls - beyond[0] + beyond[1]
        imbalance = pulls @ rows + (springs @ change + stretch) @ springs
        weights = 1 / (width + (beyond / room).sum(axis=0))
        inverse = np.linalg.pinv(triangle_of(np.vstack([rows * np.sqrt(weights)[:, None], springs])))
        wanted = -beyond * room
        # The first pass aims straight at the answer, to see how far the second can afford to aim.
        for _ in range(2):
            left = (sides * wanted / room).sum(axis=0) - mismatch
            step = inverse @ (((weights * left) @ rows - imbalance) @ inverse)
            room_step = -sides * weights * (rows @ step - left)
            beyond_step = (wanted - beyond * room_step) / room
            share = 1 / max(1.0, (-room_step / room).max(), (-beyond_step / beyond).max())
            reached = ((beyond + share * beyond_step) * (room + share * room_step)).mean()
            wanted = gap * max((reached / gap) ** 3, 0.01) - beyond * room - share * beyond_step * room_step
        share *= 0.99
        change, beyond, room = change + share * step, beyond + share * beyond_step, room + share * room_step
    return change, (room[1] - room[0]) / 2, beyond.sum(axis=0)


def _polished(task: Task, change: Array, pulls: Array, inside: NDArray[np.bool_]) -> Array:
    """Once it is known which rows are inside the width, one linear solve gives the last digits."""
    rows, errors, width, springs, stretch = task
    now, held = rows @ change + errors, rows[inside]
    seen, unseen = _split(held)
    sprung = _split(springs @ unseen.T)[0] @ unseen
    force = np.sign(pulls[~inside]) @ rows[~inside] + (springs @ change + stretch) @ springs
    stiffness = springs.T @ springs
    matrix = np.vstack([seen @ (held.T @ held + width * stiffness), sprung @ stiffness])
    wanted = -np.append(seen @ (now[inside] @ held + width * force), sprung @ force)
    sizes, free = length(matrix), np.vstack([seen, sprung])
    polished = change + np.linalg.lstsq(matrix @ free.T / sizes[:, None], wanted / sizes)[0] @ free
    return polished if _height(task, polished) <= _height(task, change) + 1e-12 * len(rows) else change


def _height(task: Task, change: Array) -> float:
    sizes = np.abs(task.rows @ change + task.errors)
    within = np.minimum(sizes, task.width)
    costs = sizes - within + (within * within / task.width / 2 if task.width else 0)
    return float(costs.sum() + np.square(task.springs @ change + task.stretch).sum() / 2)


def level_directions(task: Task, change: Array, slack: float) -> Array:
    """Those in which the loss stays as low as at `change`, a row each. None moves a row that is inside."""
    inside = np.abs(task.rows @ change + task.errors) <= task.width + slack
    unseen = _split(task.rows[inside])[1]
    return np.asarray(_split(task.springs @ unseen.T, length(task.springs.ravel()))[1] @ unseen)


def _split(rows: Array, size: float | None = None) -> tuple[Array, Array]:
    """The directions that change `rows @ direction`, and those that do not."""
    if not rows.size:
        return np.empty((0, rows.shape[1])), np.eye(rows.shape[1])
    _, strengths, directions = np.linalg.svd(triangle_of(rows))
    count = int((strengths > 1e-10 * (strengths[0] if size is None else size)).sum())
    return directions[:count], directions[count:]
