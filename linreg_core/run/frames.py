"""The steps of a run that are kept for showing, in memory that does not grow with the run."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from linreg_core.maths.blocks import State
from linreg_core.maths.descent import Descent
from linreg_core.maths.engines import blocks, longest_block
from linreg_core.maths.numbers import Array, finite
from linreg_core.maths.quadratic.problem import Problem
from linreg_core.maths.stopping import Stretch
from linreg_core.settings import MAX_STEPS

KEPT_WHOLE, FIRST_STEPS, MOST_FRAMES = 300, 60, 600
_MOST_CHECKPOINTS = 48


@dataclass(frozen=True, eq=False)
class Frames:
    """Parallel arrays with a row for each step shown. Every number is finite."""

    index: NDArray[np.int64]
    # (b, w1, ...) in the data's own units.
    parameters: Array
    loss: Array
    holdout_loss: Array | None
    # Of the whole loss, in the coordinates where descent runs.
    gradient: Array
    # What the next iteration adds to the parameters; zeros on the run's last step.
    move: Array
    # The parameters in the coordinates where descent runs.
    points: Array

    def __len__(self) -> int:
        return len(self.index)


@np.errstate(all="ignore")
def _frames(problem: Problem, index: NDArray[np.int64], points: Array, following: Array) -> Frames:
    shown = problem.without_dust(points)
    return Frames(
        index,
        finite(problem.from_descent(shown)),
        finite(problem.loss_at(points)),
        problem.holdout_loss_at(points),
        finite(problem.without_dust(problem.gradient_at(points))),
        finite(problem.from_descent(problem.without_dust(following - points))),
        shown,
    )


@cache
def _worth_keeping() -> list[int]:
    """Every step at first, then ever wider gaps. The gaps are odd, so a zigzag shows both its sides."""
    steps = [0]
    while steps[-1] < MAX_STEPS:
        steps.append(steps[-1] + 2 * (steps[-1] // KEPT_WHOLE) + 1)
    return steps


class Recorder:
    """Keeps some steps to show, and some states from which any other step can be replayed."""

    def __init__(self, descent: Descent) -> None:
        self._descent = descent
        self.steps, self.point = 0, descent.start.point
        # For each step worth keeping, its point and the next.
        self._kept = np.empty((len(_worth_keeping()), 2, len(self.point)))
        self._checkpoints = [descent.start]
        self._spacing = longest_block(descent)

    def add(self, stretch: Stretch) -> None:
        first = stretch.start.step
        self.steps, self.point = first + len(stretch.points) - 1, stretch.points[-1].copy()
        wanted = _worth_keeping()
        places = slice(bisect_left(wanted, first), bisect_left(wanted, self.steps))
        if wanted[places]:
            self._kept[places] = stretch.points[np.add.outer(wanted[places], (-first, 1 - first))]
        if first >= self._checkpoints[-1].step + self._spacing:
            self._checkpoints.append(stretch.start)
            if len(self._checkpoints) > _MOST_CHECKPOINTS:
                self._checkpoints, self._spacing = self._checkpoints[::2], 2 * self._spacing

    def recording(self) -> "Recording":
        kept = self._kept[: bisect_left(_worth_keeping(), self.steps)]
        # An odd number of odd gaps is still odd.
        stride = -(-(len(kept) - FIRST_STEPS) // (MOST_FRAMES - FIRST_STEPS - 1)) | 1
        chosen = np.r_[: min(FIRST_STEPS, len(kept)), FIRST_STEPS : len(kept) : max(stride, 1)]
        index = np.append(np.array(_worth_keeping()[: len(kept)], dtype=np.int64)[chosen], self.steps)
        points, following = (np.vstack([kept[chosen, side], self.point]) for side in (0, 1))
        frames = _frames(self._descent.problem, index, points, following)
        return Recording(self._descent, frames, tuple(self._checkpoints))


@dataclass(frozen=True, eq=False)
class Recording:
    descent: Descent
    frames: Frames
    checkpoints: tuple[State, ...]

    def _saved_before(self, step: int) -> State:
        return self.checkpoints[bisect_right(self.checkpoints, step, key=lambda saved: saved.step) - 1]

    def state_at(self, step: int) -> State:
        state = self._saved_before(step)
        for block in blocks(self.descent, state, until=step):
            state = block.end
        return state

    def window(self, first: int, count: int) -> Frames:
        steps = int(self.frames.index[-1])
        first = min(max(int(first), 0), steps)
        last = min(first + max(int(count), 1) - 1, steps)
        needed = min(last + 1, steps)
        pieces = []
        for block in blocks(self.descent, self._saved_before(first)):
            done = block.end.step >= needed
            end = needed + 1 if done else block.end.step
            pieces.append(block.points[max(first - block.start.step, 0) : end - block.start.step].copy())
            if done:
                break
        points = np.concatenate(pieces)
        if needed == last:
            points = np.vstack([points, points[-1]])
        return _frames(
            self.descent.problem, np.arange(first, last + 1, dtype=np.int64), points[:-1], points[1:]
        )
