"""A finished run, and what can be asked of it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np

from linreg_core.data.dataset import Dataset
from linreg_core.maths.blocks import State
from linreg_core.maths.engines import TEXTBOOK_STEPS, starts_on_rows
from linreg_core.maths.numbers import Array, Rows
from linreg_core.maths.quadratic.exact import Exact
from linreg_core.maths.quadratic.problem import Problem
from linreg_core.maths.stopping import Outcome, Stretch
from linreg_core.run.advisor import Advisor
from linreg_core.run.findings import Finding
from linreg_core.run.frames import Frames, Recording
from linreg_core.run.plan import Diagnosis, Plan
from linreg_core.settings import Settings

_JSON_KEYS = (
    *("outcome", "steps", "intercept", "weights", "loss", "exact", "learning_rate", "learning_rate_limit"),
    *("rows_used", "rows_dropped", "findings", "r_squared", "rmse", "holdout_loss", "passes", "distance"),
    *("features", "rows_held_out", "condition_number", "best_learning_rate", "predicted_steps"),
)


class Run:
    """A finished run. Parameters are in the data's own units, and every number is finite."""

    def __init__(self, planned: Plan, recording: Recording, outcome: Outcome) -> None:
        self._plan, self._recording = planned, recording
        self.dataset: Dataset = planned.dataset
        self.settings: Settings = planned.settings
        self.descent = planned.descent
        self.problem: Problem = planned.descent.problem
        self.exact: Exact = self.problem.exact
        self.diagnosis: Diagnosis = planned.diagnosis
        self.frames: Frames = recording.frames

        self.outcome = outcome
        self.steps = int(self.frames.index[-1])
        self.parameters: Array = self.frames.parameters[-1]
        self.intercept, self.weights = float(self.parameters[0]), self.parameters[1:]
        self.loss = float(self.frames.loss[-1])
        self.holdout_loss = None if self.frames.holdout_loss is None else float(self.frames.holdout_loss[-1])
        self.rmse, self.r_squared = self.problem.scores_at(self.frames.points[-1])
        # The worst parameter's error, as a share of its exact value.
        self.distance = planned.target.distance(self.frames.points[-1])
        # The first step's rate, where it changes from step to step.
        self.learning_rate = planned.descent.rate
        self.learning_rate_limit = planned.descent.limit
        # Rows held out for testing count as used.
        self.rows_used, self.rows_dropped = len(self.dataset.y), self.dataset.rows_dropped
        self.rows_held_out, self.features = len(self.problem.holdout_rows), list(self.problem.feature_names)
        self.condition_number = self.diagnosis.condition_number if self.problem.quadratic else None
        self.best_learning_rate = self.diagnosis.best_rate
        self.predicted_steps = self.diagnosis.predicted_steps

    def __repr__(self) -> str:
        fit = f"intercept={self.intercept}, weights={self.weights.tolist()}, loss={self.loss}"
        return f"Run(outcome={self.outcome!r}, steps={self.steps}, {fit})"

    @property
    def passes(self) -> float:
        """How many times over the run has read its training rows."""
        batches = self._plan.descent.batches
        return batches.rows_before(self.steps) / batches.rows if batches else float(self.steps)

    @property
    def from_rows(self) -> bool:
        """Whether the run set out on the table's own rows, and not on their reduced form."""
        return starts_on_rows(self._plan.descent)

    def taken_from_rows(self, step: int) -> bool:
        """Whether the textbook's own gradient led from `step` to the next, and not the accelerator."""
        return self.from_rows and (self.learning_rate_limit is None or step < TEXTBOOK_STEPS)

    @cached_property
    def advisor(self) -> Advisor:
        """For a caller that cannot wait for `advice`."""
        return Advisor(self._plan, self.outcome, self.frames)

    @property
    def advice(self) -> tuple[Finding, ...]:
        """What is worth knowing about this run, most important first. Each fix has been tried."""
        self.advisor.advance(float("inf"))
        return self.advisor.findings

    @property
    def findings(self) -> list[str]:
        return [finding.code for finding in self.advisor.findings]

    def window(self, first: int, count: int) -> Frames:
        """Up to `count` consecutive iterations from step `first`, however thinned `frames` is there."""
        return self._recording.window(first, count)

    def replay(self) -> Iterator[Stretch]:
        """Every iteration again, a few milliseconds' worth at a time."""
        return self._plan.referee().stretches()

    def state_at(self, step: int) -> State:
        """The point at `step`, with what the optimizer remembers there."""
        return self._recording.state_at(step)

    def batch(self, step: int) -> Rows | None:
        """The dataset's rows that lead from `step` to the next; None for a full batch."""
        batches = self._plan.descent.batches
        return self.problem.train_rows[batches.take(int(step), 1)[0]] if batches else None

    def batches(self, steps: Iterable[int]) -> list[Rows | None]:
        return [self.batch(step) for step in steps]

    def rate_at(self, step: int) -> float:
        """The learning rate that leads from `step` to the next."""
        descent = self._plan.descent
        frames = self.window(step, 1) if descent.optimizer.search else self.frames
        with np.errstate(all="ignore"):
            return descent.method.rate_at(int(step), frames.gradient[0])

    def to_json(self) -> dict[str, Any]:
        values = {key: getattr(self, key) for key in _JSON_KEYS}
        return values | {"weights": self.weights.tolist(), "exact": self.exact.to_json()}
