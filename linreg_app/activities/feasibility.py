"""Whether students can meet a goal with the controls that they are given, found by trying."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Literal

from linreg_core.errors import InputError
from linreg_core.goals import Assessment, GoalResult
from linreg_core.lab import Assignment
from linreg_core.run import Job, Run, run_dataset
from linreg_core.settings import OPTIMIZERS, Settings

# Rates to try, as multiples of the automatic one.
_RATE_FACTORS = (1.3, 1.6, 1.9, 0.7, 0.4, 3, 0.1, 10)


@dataclass(frozen=True)
class Feasibility:
    """`changes` is a way to meet the goal, at `step`. The search is short, so `not_found` proves nothing."""

    code: Literal["already", "possible", "by_start", "impossible", "not_found"]
    changes: tuple[tuple[str, Any], ...] = ()
    step: int | None = None


def feasibility(assignment: Assignment, run: Run, now: GoalResult, seconds: float = 1.0) -> Feasibility:
    """`now` is how `run` itself does."""
    if now.met:
        return Feasibility("already", step=now.step)
    if now.code == "unreachable" and {"model", "data"} <= assignment.hidden:
        return Feasibility("impossible")
    deadline = time.perf_counter() + seconds
    for settings in _candidates(assignment, run) if now.code != "unreachable" else ():
        if time.perf_counter() > deadline:
            break
        with suppress(InputError):
            # Steps after the goal's last are of no interest, and could be millions.
            most = min(assignment.goal_steps + 1, Job(run.dataset, settings).step_budget)
            job = Job(run.dataset, replace(settings, steps=most))
            job.advance(deadline - time.perf_counter())
            assessment = Assessment(assignment, job.result())
            assessment.advance(deadline - time.perf_counter())
            if (result := assessment.result).met:
                before = vars(run.settings)
                changes = tuple(item for item in vars(settings).items() if item[1] != before[item[0]])
                return Feasibility("possible", changes, result.step)
    by_start = "start" not in assignment.hidden and now.code != "unreachable"
    return Feasibility("by_start" if by_start else "not_found")


def _candidates(assignment: Assignment, run: Run) -> Iterator[Settings]:
    """Settings that a student could reach, roughly from the fewest changes to the most."""

    def values(control: str, name: str, *others: object) -> list[dict[str, Any]]:
        offered = () if control in assignment.hidden else others
        return [{name: value} for value in dict.fromkeys([getattr(run.settings, name), *offered])]

    free_to_stop: dict[str, Any] = (
        {} if "stopping" in assignment.hidden else {"steps": "auto", "stop": "auto"}
    )
    for optimizer, batch, scale in product(
        values("optimizer", "optimizer", *OPTIMIZERS),
        values("batch", "batch_size", "all"),
        values("scale", "scale", "standard", "none"),
    ):
        settings = replace(run.settings, **optimizer, **batch, **scale, **free_to_stop)
        yield settings
        if "rate" not in assignment.hidden and settings.optimizer != "line-search":
            with suppress(InputError):
                start = run_dataset(run.dataset, replace(settings, learning_rate="auto", steps=0))
                rates = [start.diagnosis.best_rate, *(start.learning_rate * f for f in (1, *_RATE_FACTORS))]
                for rate in filter(None, rates):
                    yield replace(settings, learning_rate=float(f"{rate:.3g}"), decay=0)
