"""Hopping: a run on absolute error or Huber loss that keeps moving, and gets no closer."""

from typing import NamedTuple

import numpy as np

from linreg_core.maths.blocks import Block
from linreg_core.maths.descent import Descent
from linreg_core.maths.numbers import Array, length
from linreg_core.maths.quadratic.rates import friction
from linreg_core.maths.quadratic.target import Target

# A run that is within this many steps' length of the best fit has no way left to go.
_NEAR = 10


class Spell(NamedTuple):
    """The means over some steps, in descent's coordinates."""

    # How far from the best fit the run is, how far its mean position is, and how long a step is.
    distance: float
    bias: float
    hop: float

    @classmethod
    def of(cls, target: Target, points: Array, moves: Array) -> "Spell":
        offsets = target.offsets(points)
        return cls(length(offsets).mean(), length(offsets.mean(axis=0)), length(moves).mean())

    def stalled_since(self, earlier: "Spell", descent: Descent) -> bool:
        """Huber loss has a round bottom, where a zigzag that is dying down, however slowly, settles."""
        endless = descent.problem.loss_function.has_corner or descent.batches or descent.optimizer.stride
        near = self.distance <= _NEAR * self.hop or self.bias < 0.7 * self.distance
        kept = self.distance / earlier.distance
        # Far from the best fit too, the steps can fall into a cycle.
        cycle = abs(kept - 1) < 1e-9 and self.hop > 1e-6 * self.distance
        return bool(cycle or (near and self.hop > 0 and (0.9 if endless else 0.9999) < kept < 1.5))


class HopWatch:
    """Each time the step count has grown by a quarter, compares those steps with the spell before."""

    def __init__(self, descent: Descent, target: Target) -> None:
        self._descent, self._target = descent, target
        self._first_verdict = max(2048 if descent.optimizer.stride else 256, 20 / friction(descent.settings))
        self._blocks: list[Array] = []
        self._since = 0
        self._earlier: Spell | None = None

    def at_floor(self, block: Block) -> bool:
        self._blocks.append(block.points[:-1])
        if block.end.step < 1.25 * self._since:
            return False
        points = np.vstack([*self._blocks, block.end.point])
        earlier, latest = self._earlier, Spell.of(self._target, points[1:], np.diff(points, axis=0))
        self._blocks, self._since, self._earlier = [], block.end.step, latest
        return bool(
            earlier and block.end.step >= self._first_verdict and latest.stalled_since(earlier, self._descent)
        )
