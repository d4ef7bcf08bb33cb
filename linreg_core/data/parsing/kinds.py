"""A first look at cells: enough to find the table and its columns, without reading them all."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from typing import TypeVar

from linreg_core.data.parsing.dates import date_shape
from linreg_core.numerals.shapes import LONGEST_VALUE, is_missing, plain_forms, shape_of
from linreg_core.numerals.written import SCORE, number_shape, without_uncertainty

_Item = TypeVar("_Item")
_YEAR = re.compile(r"\s*(1[6-9]|2[01])[0-9]{2}(\.0|年| \[YR[0-9]{4}\])?\s*")
_COMPACT_DATE = re.compile(r"\s*(1[89]|20)[0-9]{2}(0[1-9]|1[0-2])(0[1-9]|[12][0-9]|3[01])\s*")
_DATE_SIGN = re.compile(r"[-/:.年]|1t1|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|q1)", re.IGNORECASE)


class Kind(Enum):
    BLANK = "blank"
    NUMBER = "number"
    # A number with a unit after it.
    MEASURE = "measure"
    DATE = "date"
    TEXT = "text"


VALUES = (Kind.NUMBER, Kind.MEASURE, Kind.DATE)


def kind_of(cell: str) -> Kind:
    cell = cell.strip()
    return Kind.TEXT if len(cell) > LONGEST_VALUE else _kind_of_shape(shape_of(plain_forms(cell)))


@lru_cache(maxsize=4096)
def _kind_of_shape(shape: str) -> Kind:
    if is_missing(shape):
        return Kind.BLANK
    if number := number_shape(without_uncertainty(shape)):
        return Kind.MEASURE if number.unit else Kind.NUMBER
    if "11" in shape and _DATE_SIGN.search(shape) and date_shape(shape):
        return Kind.DATE
    return Kind.MEASURE if SCORE.fullmatch(shape) else Kind.TEXT


def kind_of_column(cells: Sequence[str]) -> Kind:
    """The commonest kind of value, unless text outnumbers the values by more than two to one."""
    counts = Counter(map(kind_of, cells))
    if (
        counts[Kind.MEASURE]
        and (scores := SCORE.findall(plain_forms("\n".join(cells))))
        and not full_marks(scores)
    ):
        counts.update({Kind.MEASURE: -len(scores), Kind.TEXT: len(scores)})
    values = sum(counts[kind] for kind in VALUES)
    if not values:
        return Kind.TEXT if counts[Kind.TEXT] else Kind.BLANK
    return max(VALUES, key=counts.__getitem__) if 2 * values >= counts[Kind.TEXT] else Kind.TEXT


def full_marks(scores: Sequence[tuple[str, str, str]]) -> str:
    """The 10 of "7 / 10" and "9 / 10". Empty for fractions and blood pressures, whose second part varies."""
    total, count = Counter(total for *_, total in scores).most_common(1)[0]
    # Written tight, 1/5 and 2/5 are as likely fractions or days.
    like_marks = total.endswith("0") or " " in scores[0][1]
    return total if like_marks and count > max(1, 0.7 * len(scores)) else ""


def counts_up(cells: Sequence[str]) -> bool:
    """Whether they number the rows: 1, 2, 3, perhaps starting again, or 101, 102, 103."""
    texts = [cell.strip().removesuffix(".0").removesuffix(".") for cell in cells]
    if len(texts) < 2 or not all(text.isdecimal() and len(text) < 16 for text in texts) or are_years(texts):
        return False
    first, *rest = numbers = list(map(int, texts))
    follow = all(number in (last + 1, first) for last, number in zip(numbers, rest, strict=False))
    # 0, 1, 0, 1 is an answer to a question.
    return follow and numbers[:3] == list(range(first, first + len(numbers[:3]))) and not 1 < first < 100


def are_years(cells: Sequence[str]) -> bool:
    return bool(cells) and all(_YEAR.fullmatch(plain_forms(cell)) for cell in cells)


def are_compact_dates(cells: Sequence[str]) -> bool:
    """Whether eight-digit numbers, such as 20010601, are all dates."""
    return len(cells) > 1 and all(map(_COMPACT_DATE.fullmatch, cells))


def spread(items: Sequence[_Item], most: int) -> Sequence[_Item]:
    """At most `most` items from all along `items`, at uneven steps so as to miss no repeating pattern."""
    if len(items) <= most:
        return items
    step = len(items) // most
    return [items[place * len(items) // most + int(place * 0.618 % 1 * step)] for place in range(most)]
