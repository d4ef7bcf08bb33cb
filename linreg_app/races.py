"""Runs side by side: ready-made races, and what to call each runner."""

from dataclasses import replace
from typing import Any

from linreg_app.text import Text, number
from linreg_core.data.dataset import Dataset
from linreg_core.maths.optimizers import OPTIMIZERS
from linreg_core.options import options_of, to_text
from linreg_core.run import Run, run_dataset
from linreg_core.settings import Settings

# Slow, good, zigzag and divergent, as shares of the stable limit.
_RATE_SHARES = (0.03, 0.5, 0.94, 1.1)
_PLAIN: dict[str, Any] = {"optimizer": "gd", "batch_size": "all", "learning_rate": "auto", "decay": 0}
# Each race, with the settings that it changes.
RACES = {"rates": (*_PLAIN,), "scaling": (*_PLAIN, "scale"), "batches": (*_PLAIN,), "optimizers": (*_PLAIN,)}


def race(name: str, dataset: Dataset, settings: Settings) -> list[Settings]:
    """The runners of a ready-made race; the last becomes the current run."""
    plain = replace(settings, **_PLAIN)
    if name == "rates":
        limit = run_dataset(dataset, replace(plain, steps=0)).learning_rate_limit or 1.0
        slow, good, zigzag, divergent = (float(f"{share * limit:.2g}") for share in _RATE_SHARES)
        return [replace(plain, learning_rate=rate) for rate in (slow, zigzag, divergent, good)]
    if name == "scaling":
        return [replace(plain, scale=scale) for scale in ("none", "standard")]
    if name == "batches":
        return [replace(plain, batch_size=size) for size in ("all", 1, max(2, min(32, len(dataset.y) // 5)))]
    return [replace(plain, optimizer=optimizer) for optimizer in ("gd", "rmsprop", "adam", "momentum")]


def _uses(run: Run, name: str) -> bool:
    optimizer = OPTIMIZERS[run.settings.optimizer]
    used = {"momentum": optimizer.uses_momentum, "tolerance": run.settings.stop != "never"}
    used["huber_delta"] = run.settings.loss == "huber"
    return (used | dict.fromkeys(("learning_rate", "decay"), not optimizer.search)).get(name, True)


def describe(run: Run, rivals: tuple[Run, ...], t: Text) -> str:
    """The settings in which `run` differs from any of its rivals."""
    parts = []
    for name in options_of(Settings):
        value = getattr(run.settings, name)
        if not _uses(run, name) or all(getattr(rival.settings, name) == value for rival in rivals):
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
