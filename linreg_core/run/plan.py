"""A dataset and settings made ready to run, with the per-data work done once."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from linreg_core.data.dataset import Dataset
from linreg_core.errors import InputError
from linreg_core.maths.descent import Descent
from linreg_core.maths.quadratic.problem import Problem
from linreg_core.maths.quadratic.summary import summarise
from linreg_core.maths.quadratic.target import Target
from linreg_core.maths.stopping import Referee
from linreg_core.run.diagnosis import Diagnosis, automatic_steps, diagnose
from linreg_core.settings import MAX_FEATURES, Settings

T = TypeVar("T")
_REMEMBERED = 16


@dataclass(frozen=True, eq=False)
class Plan:
    """A run that has not started."""

    dataset: Dataset
    settings: Settings
    descent: Descent
    target: Target

    @cached_property
    def diagnosis(self) -> Diagnosis:
        return diagnose(self.descent, self.target)

    @cached_property
    def budget(self) -> int:
        """The most steps to take."""
        steps = self.settings.steps
        return automatic_steps(self.descent, self.diagnosis) if steps == "auto" else steps

    def referee(self) -> Referee:
        return Referee(self.descent, self.target, self.budget)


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
    table = (
        settings.degree,
        not settings.no_intercept,
        settings.holdout,
        settings.seed * bool(settings.holdout),
    )
    summary = _remember(dataset, table, lambda: summarise(dataset.x, dataset.y, *table))
    surface = (table, settings.scale, settings.ridge, settings.loss)
    return _remember(dataset, surface, lambda: Problem(summary, dataset.x_names, settings))


def _remember(dataset: Dataset, key: Hashable, make: Callable[[], T]) -> T:
    """Keep the latest few results on the dataset, as `cached_property` does, so they go when it goes.

    The store is replaced and never changed, so threads need no lock: at worst one repeats some work.
    """
    kept: dict[Hashable, T] = vars(dataset).get("_prepared", {})
    value = kept[key] if key in kept else make()
    others = [item for item in vars(dataset).get("_prepared", {}).items() if item[0] != key]
    vars(dataset)["_prepared"] = dict([*others[1 - _REMEMBERED :], (key, value)])
    return value
