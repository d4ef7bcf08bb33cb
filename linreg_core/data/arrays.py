"""A dataset from what a program holds: lists, arrays, or a data frame's columns."""

import datetime
from collections.abc import Iterator, Mapping, Set
from numbers import Complex, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linreg_core.catalog import CORE_LOCALES, sentence
from linreg_core.data.dataset import Dataset
from linreg_core.errors import InputError

# pandas' marks for a missing value, known by name so that pandas need not be installed.
_MISSING = ("NAType", "NaTType", "MaskedConstant")
_CAUSES: dict[str, tuple[type, ...]] = {
    "text": (str, bytes),
    "dates": (datetime.date, datetime.time, np.datetime64),
    "durations": (datetime.timedelta, np.timedelta64),
    "generator": (Iterator,),
    "unordered": (Set, Mapping),
}


class _NotNumbersError(InputError):
    """One code for programs, and a sentence for each cause."""

    def __init__(self, cause: str, /, **details: object) -> None:
        super().__init__("maths.not_numbers", **details)
        self.cause = cause

    def message(self, language: str = "en") -> str:
        return sentence(CORE_LOCALES, language, f"{self.code}.{self.cause}", **self.details)


def dataset_of(x: ArrayLike, y: ArrayLike) -> Dataset:
    columns, targets = _numbers("x", x), _numbers("y", y)
    if columns.ndim not in (1, 2) or 0 in columns.shape[1:]:
        raise InputError("maths.x_shape", shape=columns.shape)
    if targets.ndim == 0 or targets.shape[1:] not in ((), (1,)):
        raise InputError("maths.y_shape", shape=targets.shape)
    if len(columns) != len(targets):
        raise InputError("maths.lengths_differ", x_rows=len(columns), y_rows=len(targets))
    columns, targets = columns[:, None] if columns.ndim == 1 else columns, targets.ravel()
    dropped = 0
    if np.isnan(columns).any() or np.isnan(targets).any():
        missing = np.isnan(columns).any(axis=1) | np.isnan(targets)
        columns, targets, dropped = columns[~missing], targets[~missing], int(missing.sum())
    width = columns.shape[1]
    numbered = ("x",) if width == 1 else tuple(f"x{column + 1}" for column in range(width))
    [y_name] = _names(y) or ("y",)
    return Dataset(columns, targets, _names(x) or numbered, y_name, rows_dropped=dropped)


def _names(values: object) -> tuple[str, ...]:
    """Of a frame's columns, or of a single one. Numbers, blanks and repeats are no names."""
    names = tuple(values.columns) if hasattr(values, "columns") else (getattr(values, "name", None),)
    named = all(isinstance(name, str) and name.strip() for name in names)
    return names if named and len(set(names)) == len(names) else ()


def _numbers(name: str, values: ArrayLike) -> NDArray[np.float64]:
    """A copy as floats, so that a lazy run cannot see later changes. Missing values become NaN."""
    try:
        given = np.asarray(values)
    except ValueError:
        raise InputError("maths.ragged", name=name) from None
    if given.dtype.kind in "biuf":
        numbers = given.astype(np.float64, order="C")
    else:
        names = [f"{name}[{column!r}]" for column in _names(values)] if given.ndim == 2 else []
        cells = (
            _number(cell, names[at % len(names)] if names else name) for at, cell in enumerate(given.flat)
        )
        numbers = np.fromiter(cells, np.float64, given.size).reshape(given.shape)
    if isinstance(values, np.ndarray) and hasattr(values, "mask"):  # A masked array.
        numbers[values.mask] = np.nan
    if np.isinf(numbers).any():
        raise InputError("maths.infinite", name=name)
    return numbers


def _number(cell: Any, name: str) -> float:
    if type(cell) is float:
        return cell
    if cell is None or type(cell).__name__ in _MISSING:
        return np.nan
    cause = next((cause for cause, kinds in _CAUSES.items() if isinstance(cell, kinds)), None)
    if not cause and (isinstance(cell, Real) or not isinstance(cell, Complex)):
        try:
            return float(cell)
        except OverflowError:
            raise InputError("maths.extreme") from None
        except (TypeError, ValueError):
            pass
    raise _NotNumbersError(cause or "other", name=name, kind=type(cell).__name__)
