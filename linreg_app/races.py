"""Runs side by side: ready-made races, what to call each runner, and who won."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from linreg_app.wording.text import Text, number
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import Example
from linreg_core.data.simulate import Simulation
from linreg_core.lab import Lab, Source
from linreg_core.maths.descent import uses
from linreg_core.options import options_of, to_text
from linreg_core.run import Run, run_dataset
from linreg_core.settings import Settings

# Slow, good, zigzag and divergent, as shares of the stable limit.
_RATE_SHARES = (0.03, 0.5, 0.94, 1.1)
# For a loss with no limit: slow, large, far too large and good, as multiples of the automatic rate.
_RATE_TIMES = (0.2, 10, 100, 1)
_PLAIN: dict[str, Any] = {"optimizer": "gd", "batch_size": "all", "learning_rate": "auto", "decay": 0}
# Each race, with the settings that it changes.
RACES = {
    "rates": (*_PLAIN,),
    "scaling": (*_PLAIN, "scale"),
    "batches": (*_PLAIN,),
    "optimizers": (*_PLAIN, "scale"),
}
LETTERS = "ABCD"
_FOUR = ("gd", "rmsprop", "adam", "momentum")
# Below this condition number the bowl is too round for another optimizer to beat plain descent.
_VALLEY = 20
# For each of the four, data and a scaling on which it wins.
HOME_GROUNDS: dict[str, tuple[Source, str]] = {
    "gd": (Example("cars"), "standard"),
    "momentum": (Example("cars"), "none"),
    "rmsprop": (Simulation(x_min=-20, x_max=20), "none"),
    "adam": (Example("tutorial"), "none"),
}


def race(name: str, dataset: Dataset, settings: Settings) -> list[Settings]:
    """The runners of a ready-made race; the last becomes the current run."""
    plain = replace(settings, **_PLAIN)
    if name == "rates":
        start = run_dataset(dataset, replace(plain, steps=0))
        if not (limit := start.learning_rate_limit):
            rates = (float(f"{times * start.learning_rate:.2g}") for times in _RATE_TIMES)
            return [replace(plain, learning_rate=rate) for rate in rates]
        slow, good, zigzag, divergent = (float(f"{share * limit:.2g}") for share in _RATE_SHARES)
        return [replace(plain, learning_rate=rate) for rate in (slow, zigzag, divergent, good)]
    if name == "scaling":
        return [replace(plain, scale=scale) for scale in ("none", "standard")]
    if name == "batches":
        return [replace(plain, batch_size=size) for size in ("all", 1, max(2, min(32, len(dataset.y) // 5)))]
    if run_dataset(dataset, replace(plain, steps=0)).diagnosis.condition_number < _VALLEY:
        plain = replace(plain, scale="none")
    return [replace(plain, optimizer=optimizer) for optimizer in _FOUR]


def home_race(optimizer: str, now: Lab) -> Lab:
    """The four optimizers on the data where this one wins, shown as the lab `now` is."""
    source, scale = HOME_GROUNDS[optimizer]
    *pinned, settings = (Settings(scale=scale, optimizer=name) for name in _FOUR)
    return Lab(source=source, settings=settings, pinned=tuple(pinned), view=now.view, language=now.language)


def is_four_optimizers(runners: Iterable[Settings]) -> bool:
    return tuple(settings.optimizer for settings in runners) == _FOUR


def strengths(runs: tuple[Run, ...], t: Text) -> list[str]:
    """In the race of four optimizers, what each is for."""
    four = is_four_optimizers(run.settings for run in runs)
    return [t(f"race.suits.{name}") for name in _FOUR] if four else []


def describe(run: Run, rivals: tuple[Run, ...], t: Text) -> str:
    """The settings in which `run` differs from any of its rivals."""
    parts = []
    for name in options_of(Settings):
        value = getattr(run.settings, name)
        if not uses(run.settings, name) or all(getattr(rival.settings, name) == value for rival in rivals):
            continue
        if name == "learning_rate":
            parts.append(f"α = {number(run.learning_rate, 3)}")
        elif isinstance(value, str):
            parts.append(t.topic("settings").get(f"{name}.{value}", value))
        else:
            shown = (
                ", ".join(number(item, 3) for item in value) if isinstance(value, tuple) else to_text(value)
            )
            parts.append(f"{t(f'settings.{name}.label')} {shown}")
    return " · ".join(parts) or f"α = {number(run.learning_rate, 3)}"


def other_optima(runs: tuple[Run, ...]) -> list[int]:
    """The runs whose best fit is not that of the last."""
    best = runs[-1].exact.parameters
    return [
        index
        for index, run in enumerate(runs[:-1])
        if len(run.parameters) != len(best) or not np.allclose(run.exact.parameters, best, rtol=1e-6, atol=0)
    ]


def _same_finish(runs: tuple[Run, ...]) -> bool:
    rules = {(run.settings.stop, run.settings.stop == "gradient" and run.settings.tolerance) for run in runs}
    return len(rules) == 1


def winners(runs: tuple[Run, ...]) -> list[int]:
    """The runs that converged in the fewest steps, if all had the same best fit and rule for stopping."""
    steps = {index: run.steps for index, run in enumerate(runs) if run.outcome == "converged"}
    fair = not other_optima(runs) and _same_finish(runs)
    return [index for index in steps if fair and steps[index] == min(steps.values())]


def result(runs: tuple[Run, ...], t: Text) -> str:
    """Who won. Nothing, if `remarks` says why there is no winner."""
    if other_optima(runs) or not _same_finish(runs):
        return ""
    if won := winners(runs):
        names, steps = t("charts.comma").join(LETTERS[index] for index in won), runs[won[0]].steps
        return t("race.won" if len(won) == 1 else "race.tied", runs=names, step=f"{steps:,}")
    losses = {
        LETTERS[index]: float(runs[-1].problem.loss(run.parameters))
        for index, run in enumerate(runs)
        if run.outcome != "diverged"
    }
    if not losses:
        return t("race.all_diverged")
    closest = t("charts.comma").join(
        name for name in losses if losses[name] <= min(losses.values()) * (1 + 1e-9)
    )
    return t("race.closest_unstopped" if runs[-1].settings.stop == "never" else "race.closest", runs=closest)


def remarks(runs: tuple[Run, ...], t: Text) -> list[str]:
    """Why the runs' steps cannot simply be compared."""
    if other_optima(runs):
        return [t("race.other_optima")]
    if not _same_finish(runs):
        return [t("race.other_rules")]
    sizes = {None if (batch := run.batch(0)) is None else len(batch) for run in runs}
    return [t("race.other_batches")] if len(sizes) > 1 else []
