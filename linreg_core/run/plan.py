"""A dataset and settings made ready to run, with the per-data work done once."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from linreg_core.data.dataset import Dataset
from linreg_core.errors import InputError
from linreg_core.maths import losses
from linreg_core.maths.descent import Descent
from linreg_core.maths.quadratic import rates
from linreg_core.maths.quadratic.forecast import point_after, predicted_steps, progress
from linreg_core.maths.quadratic.problem import Problem
from linreg_core.maths.quadratic.summary import summarise
from linreg_core.maths.quadratic.target import Target
from linreg_core.maths.stopping import Referee, gradient_tolerance
from linreg_core.options import tagged
from linreg_core.settings import MAX_FEATURES, MAX_ROBUST_ROWS, MAX_STEPS, Settings

T = TypeVar("T")
_CHANGE_THE_SURFACE = tuple(tagged(Settings, "changes"))
_REMEMBERED = 16
STEPS_WITHOUT_STOPPING = 200


@dataclass(frozen=True)
class Diagnosis:
    """`limit`, `best_rate` and `predicted_steps` are None for a method with no known limit."""

    limit: float | None
    best_rate: float | None
    automatic_rate: float
    # How many times steeper the squared loss is in its steepest direction than in its flattest.
    condition_number: float
    # Also None where the run will never arrive.
    predicted_steps: int | None


@dataclass(frozen=True, eq=False)
class Plan:
    """A run that has not started."""

    dataset: Dataset
    settings: Settings
    descent: Descent
    target: Target

    @cached_property
    @np.errstate(all="ignore")
    def diagnosis(self) -> Diagnosis:
        descent, problem, settings = self.descent, self.descent.problem, self.settings
        start, steps = descent.start.point, None
        if descent.limit is not None and descent.rate < descent.limit:
            until = gradient_tolerance(settings) if settings.stop == "gradient" else self.target
            steps = predicted_steps(problem, descent.method, descent.rate, start, until)
        best, automatic = rates.best_rate(problem, settings), rates.automatic_rate(problem, settings, start)
        return Diagnosis(descent.limit, best, automatic, rates.condition_number(problem), steps)

    @cached_property
    def budget(self) -> int:
        """The most steps to take. Left open, it depends on the work a step takes, never on a clock."""
        descent, settings = self.descent, self.settings
        if settings.steps != "auto":
            return settings.steps
        if settings.stop == "never":
            return STEPS_WITHOUT_STOPPING
        if descent.limit is not None:
            # More than a million only where that is expected to finish the job.
            affordable = min(MAX_STEPS, 4 * 10**9 // descent.state_size**2)
            wanted = 2 * (self.diagnosis.predicted_steps or 0)
            usual = 1_000_000 if settings.optimizer == "gd" else min(1_000_000, affordable)
            return max(usual, min(wanted, affordable)) if wanted < 2 * affordable else usual
        if descent.batches:
            return max(300, min(20_000, 10**8 // (descent.batches.size * (len(descent.start.point) + 8))))
        if not descent.problem.quadratic:
            # With a decay nothing ends the run sooner, and its late steps are too short to count for much.
            return descent.problem.affordable_steps // (5 if settings.decay else 1)
        return 100_000 if descent.optimizer.search else 50_000

    def referee(self) -> Referee:
        return Referee(self.descent, self.target, self.budget)

    def but(self, **changes: Any) -> "Plan":
        return plan(self.dataset, replace(self.settings, **changes))

    @property
    def noisy(self) -> bool:
        """Mini-batches disagree, and RMSProp and Adam keep up their stride, however near the optimum."""
        return bool(self.descent.batches or self.descent.optimizer.stride)

    @property
    def steps_per_epoch(self) -> int:
        return self.descent.batches.per_epoch if self.descent.batches else 1

    @np.errstate(all="ignore")
    def expected_distance(self, steps: int) -> float | None:
        """About how far off `steps` steps would leave the run if its batches agreed. None if not known."""
        descent = self.descent
        if not (descent.optimizer.stable_below and descent.problem.quadratic):
            return None
        made = progress(descent.problem, self.settings, descent.rate, steps)
        return self.target.distance(point_after(descent.problem, descent.start.point, made))


def plan(dataset: Dataset, settings: Settings) -> Plan:
    """Raises InputError for anything that cannot be run."""
    descent = Descent(problem_for(dataset, settings), settings)
    return Plan(dataset, settings, descent, Target(descent.problem, descent.start.point))


@np.errstate(all="ignore")
def problem_for(dataset: Dataset, settings: Settings) -> Problem:
    rows, columns = dataset.x.shape
    if rows < 2:
        raise InputError("maths.too_few_rows", rows=rows)
    if columns * settings.degree > MAX_FEATURES:
        code = "maths.too_many_powers" if settings.degree > 1 else "maths.too_many_features"
        features = columns * settings.degree
        raise InputError(code, columns=columns, degree=settings.degree, features=features, most=MAX_FEATURES)
    kind = _kind_of_problem(settings, rows)
    table = _table(settings)
    summary = remember(dataset, table, lambda: summarise(dataset.x, dataset.y, *table))
    return remember(dataset, surface_of(settings), lambda: kind(summary, dataset.x_names, settings))


def _kind_of_problem(settings: Settings, rows: int) -> type[Problem]:
    if losses.named(settings.loss, settings.huber_delta).quadratic:
        return Problem
    if rows > MAX_ROBUST_ROWS:
        raise InputError("maths.too_many_rows_for_loss", rows=f"{rows:,}", most=f"{MAX_ROBUST_ROWS:,}")
    # Most visits to the site never need this, and so never download it.
    from linreg_core.maths.robust.problem import RobustProblem

    return RobustProblem


def _table(settings: Settings) -> tuple[int, bool, float, int]:
    holdout = settings.holdout
    return settings.degree, not settings.no_intercept, holdout, settings.seed * bool(holdout)


def surface_of(settings: Settings) -> Hashable:
    """Equal for settings that give the same loss surface."""
    return (_table(settings), *(getattr(settings, name) for name in _CHANGE_THE_SURFACE))


def remember(dataset: Dataset, key: Hashable, make: Callable[[], T]) -> T:
    """Keep the latest few results on the dataset, as `cached_property` does, so they go when it goes.

    The store is replaced and never changed, so threads need no lock: at worst one repeats some work.
    """
    kept: dict[Hashable, T] = vars(dataset).get("_prepared", {})
    value = kept[key] if key in kept else make()
    others = [item for item in vars(dataset).get("_prepared", {}).items() if item[0] != key]
    vars(dataset)["_prepared"] = dict([*others[1 - _REMEMBERED :], (key, value)])
    return value
