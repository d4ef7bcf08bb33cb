"""Declare an option once; checks, link text, flags and widget bounds all derive from it."""

import dataclasses
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from numbers import Real
from typing import Any

from linreg_core.catalog import CORE_LOCALES, read_topic, sentence
from linreg_core.errors import InputError
from linreg_core.numerals.shapes import plain_forms
from linreg_core.numerals.typed import parse_number

LARGEST = 1e300
# Ranges that read better in words than as "from 1e-300 to 1e300".
_OPEN_RANGES = {(1 / LARGEST, LARGEST): "positive", (0, LARGEST): "not_negative"}


class _Refusal(InputError):
    """Calls the option what the reader's language calls it."""

    def message(self, language: str = "en") -> str:
        name = str(self.details["name"])
        called = read_topic(CORE_LOCALES, language, "options").get(f"name.{name}", name.replace("_", " "))
        return sentence(CORE_LOCALES, language, self.code, **self.details | {"name": called})


@dataclass(frozen=True)
class Option:
    """What one field accepts: any of `words`, or a value of `kind` from `low` to `high`.

    The kinds are `bool`, `int`, `float`, `tuple` (of floats) and `str` (free text of at most
    `high` characters); None accepts the words alone.
    """

    kind: type | None
    low: float = -LARGEST
    high: float = LARGEST
    words: tuple[str, ...] = ()

    def check(self, name: str, value: object) -> Any:
        """`value` in its one canonical form, or an InputError that says what is accepted."""
        # NumPy's numbers and arrays become Python's.
        value = value.tolist() if hasattr(value, "tolist") else value
        if isinstance(value, str) and value in self.words:
            return value
        if self.kind is bool and isinstance(value, Real) and value in (True, False):
            return bool(value)
        if self.kind is str and isinstance(value, str) and len(value) <= self.high:
            return value
        if self.kind is tuple and isinstance(value, Sequence) and not isinstance(value, str | bytes):
            items = tuple(value)
            if items and all(map(self._in_range, items)):
                return tuple(map(float, items))
        if self.kind in (int, float) and isinstance(value, Real) and self._in_range(value):
            number = float(value)
            if self.kind is float or number.is_integer():
                return self.kind(number)
        raise self._refusal(name, value)

    def parse(self, name: str, text: str) -> Any:
        """Read a value as it is typed in a flag, a link or a box."""
        if self.kind is str:
            return self.check(name, text)
        typed = plain_forms(text).strip().lower()
        if typed in self.words:
            return typed
        if self.kind is bool and typed in ("0", "1"):
            return typed == "1"
        if self.kind not in (int, float, tuple):
            raise self._refusal(name, text)
        parts = re.split("[,、]", typed.strip("()[]")) if self.kind is tuple else [typed]
        # In a whole number a comma before three digits can only group thousands.
        numbers = tuple(parse_number(part, "point" if self.kind is int else "").value for part in parts)
        try:
            return self.check(name, numbers if self.kind is tuple else numbers[0])
        except InputError:
            raise self._refusal(name, text) from None

    def _in_range(self, value: object) -> bool:
        return isinstance(value, Real) and not isinstance(value, bool) and self.low <= value <= self.high  # type: ignore[operator]

    def _refusal(self, name: str, value: object) -> InputError:
        kind = self.kind.__name__ if self.kind else "word"
        if self.kind is float and (self.low, self.high) in _OPEN_RANGES:
            kind = _OPEN_RANGES[self.low, self.high]
        # Python refuses to write out a whole number of thousands of digits.
        shown = "∞" if isinstance(value, int) and abs(value) > LARGEST else str(value)
        return _Refusal(
            f"options.{kind}_or_word" if self.kind and self.words else f"options.{kind}",
            name=name,
            value=shown[:40],
            low=to_text(self.low),
            high=to_text(self.high),
            words=", ".join(self.words),
        )


def option(
    default: Any, kind: type | None = None, *bounds: float, words: tuple[str, ...] = (), **tags: str
) -> Any:
    """A dataclass field that carries its own `Option`, and any `tags` by which others pick it out."""
    low, high = bounds or (-LARGEST, LARGEST)
    return dataclasses.field(default=default, metadata={"option": Option(kind, low, high, words), **tags})


def tagged(cls: type, tag: str) -> dict[str, str]:
    """The value of `tag` for each field of `cls` that has it."""
    return {f.name: f.metadata[tag] for f in dataclasses.fields(cls) if tag in f.metadata}


@cache
def options_of(cls: type) -> dict[str, Option]:
    return {f.name: f.metadata["option"] for f in dataclasses.fields(cls) if "option" in f.metadata}


def to_text(value: object) -> str:
    """The shortest text that `Option.parse` reads back as exactly `value`."""
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, tuple):
        return ",".join(map(to_text, value))
    if isinstance(value, float) and math.isfinite(value):
        return repr(value).removesuffix(".0").replace("e+", "e")
    return str(value)


@dataclass(frozen=True)
class Checked:
    """A frozen dataclass whose options are checked, and made canonical, on creation."""

    def __post_init__(self) -> None:
        cls: type = type(self)
        for name, declared in options_of(cls).items():
            object.__setattr__(self, name, declared.check(name, getattr(self, name)))
