"""Lines of a file as people list them: 3,7-9."""

import re
from collections.abc import Iterable

from linreg_core.data.limits import MAX_LINES
from linreg_core.data.names import shorten
from linreg_core.errors import InputError
from linreg_core.numerals.shapes import plain_forms

_RANGE = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")


def read_lines(text: str) -> frozenset[int]:
    """A range may run on past the longest file."""
    spans = []
    for part in re.sub(r"\s*-\s*", "-", " ".join(plain_forms(text).split())).replace(",", " ").split():
        found = _RANGE.fullmatch(part)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= first <= min(last, MAX_LINES):
            raise InputError("data.not_lines", value=shorten(part, 40))
        spans.append((first, min(last, MAX_LINES)))
    lines: list[int] = []
    for first, last in sorted(spans):
        lines += range(max(first, lines[-1] + 1) if lines else first, last + 1)
    return frozenset(lines)


def runs_of(lines: Iterable[int]) -> list[tuple[int, int]]:
    """The first and last of each unbroken run."""
    runs: list[tuple[int, int]] = []
    for line in sorted(lines):
        if runs and line == runs[-1][1] + 1:
            runs[-1] = runs[-1][0], line
        else:
            runs.append((line, line))
    return runs


def write_lines(lines: Iterable[int]) -> str:
    return ",".join(str(first) if first == last else f"{first}-{last}" for first, last in runs_of(lines))
