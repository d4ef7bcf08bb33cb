"""What an assignment lets a student change. No allowed change may alter what the task code covers."""

from dataclasses import replace
from typing import Any

from linreg_core.data.dataset import Dataset
from linreg_core.errors import InputError
from linreg_core.lab import CONTROL_OF, Lab
from linreg_core.settings import Settings


def check_allowed(before: Lab, after: Lab, dataset: Dataset, hidden: frozenset[str]) -> None:
    """`dataset` is that of `after`."""
    old, new = before.settings, after.settings
    touched = {CONTROL_OF[name] for name, value in vars(new).items() if value != getattr(old, name)}
    touched |= {"data"} if after.source != before.source else set()
    # Pinned runs may always be put away, as they are with a change of data.
    touched |= {"race"} if set(after.pinned) - set(before.pinned) else set()
    if touched & hidden:
        raise InputError("task.not_allowed")
    needed = dataset.x.shape[1] * new.degree + (not new.no_intercept)
    if "start" in hidden and isinstance(new.start, tuple) and len(new.start) != needed:
        raise InputError("task.fixed_start", given=len(new.start), needed=needed)


def with_hidden_kept(settings: Settings, before: Settings, hidden: frozenset[str]) -> Settings:
    """Other data bring settings of their own, but not those that the teacher has fixed."""
    fixed: dict[str, Any] = {
        name: value for name, value in vars(before).items() if CONTROL_OF[name] in hidden
    }
    return replace(settings, **fixed)
