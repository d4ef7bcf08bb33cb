"""What differs between two scenes, so that the rest need not be sent or drawn again."""

from typing import Any

import numpy as np

# Marks a container of which only the listed members changed. assets/scenes.js puts them in.
PARTLY = "$"
_SAME: Any = object()


def changes(old: dict[str, Any], new: dict[str, Any]) -> Any:
    found = _difference(old, new)
    return {PARTLY: {}} if found is _SAME else found


def _difference(old: Any, new: Any) -> Any:
    if old is new:
        return _SAME
    kind = type(new)
    if type(old) is not kind:
        return new
    if kind is dict:
        if old.keys() != new.keys():
            return new
        members = new.items()
    elif kind is list or kind is tuple:
        if len(old) != len(new):
            return new
        members = enumerate(new)
    elif kind is np.ndarray:
        alike = (old.shape, old.dtype) == (new.shape, new.dtype) and old.tobytes() == new.tobytes()
        return _SAME if alike else new
    else:
        return _SAME if old == new else new
    changed = {key: found for key, value in members if (found := _difference(old[key], value)) is not _SAME}
    return {PARTLY: changed} if changed else _SAME
