"""Where each example and each run starts, and which settings follow a student to other data."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from linreg_app.wording.text import Text
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import Example
from linreg_core.lab import Lab, Source
from linreg_core.run.plan import problem_for
from linreg_core.settings import MAX_FEATURES, Settings

# Small numbers need no scaling; without it the path bends, and each step can be worked on paper.
_SETTINGS = {"starter": Settings(scale="none"), "paper": Settings(scale="none", learning_rate=0.1)}


def starting_lab(name: str = "starter") -> Lab:
    source = Example(name)
    return Lab(source=source, settings=starting_settings(source))


def starting_settings(source: Source) -> Settings:
    return _SETTINGS.get(source.name, Settings()) if isinstance(source, Example) else Settings()


def dataset_in(source: Source, t: Text) -> Dataset:
    """An example's columns are named in the page's language."""
    dataset = source if isinstance(source, Dataset) else source.load()
    if not isinstance(source, Example):
        return dataset
    *x_names, y_name = (t(f"columns.{name}") for name in (*dataset.x_names, dataset.y_name))
    return replace(dataset, x_names=tuple(x_names), y_name=y_name)


def carried_over(settings: Settings, old_usual: Settings, new_usual: Settings, dataset: Dataset) -> Settings:
    """The usual settings of the new data, with the changes that the student made to those of the old."""
    changes = {name: value for name, value in vars(settings).items() if value != getattr(old_usual, name)}
    # A typed start is in the units of the old data.
    if isinstance(settings.start, tuple):
        changes.pop("start", None)
    if settings.degree * dataset.x.shape[1] > MAX_FEATURES:
        changes.pop("degree", None)
    return replace(new_usual, **changes)


@np.errstate(all="ignore")
def rounded_start(dataset: Dataset, settings: Settings, parameters: Iterable[float]) -> tuple[float, ...]:
    """`parameters` as a start, rounded as far as leaves the line where it was put."""
    values = np.array(list(parameters))
    design = problem_for(dataset, settings).design(np.abs(dataset.x).max(axis=0, keepdims=True))[0]
    # The largest term of a prediction, against the height of the chart.
    ratio = float(np.abs(values * design).max()) / (float(np.ptp(dataset.y)) or 1.0)
    digits = min(17, 3 + math.ceil(math.log10(max(1.0, min(ratio, 1e17)))))
    return tuple(float(f"{value:.{digits}g}") for value in values[settings.no_intercept :])
