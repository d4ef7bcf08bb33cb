"""Dates and times as people write them: where the parts are in a cell of a given shape."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from linreg_core.numerals.shapes import LONGEST_VALUE

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAME = (
    r"(?P<name>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?,? )?"
_DAY = r"(?P<day>11?)(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>1111)"
_ANY_YEAR = r"'?(?P<year>1111|11)"
_DATES = (
    _YEAR + r"(?:[-/.] ?| ?年 ?)(?P<month>11?)(?:[-/.] ?| ?月 ?)(?P<day>11?) ?[日号]?",
    r"(?P<first>11?)(?:[-/]|(?P<dotted>\. ?))(?P<second>11?)(?(dotted)\. ?|[-/])" + _ANY_YEAR,
    _DAY + r"(?:[-/ ]| of )?" + _NAME + r",?[-/ ]?" + _ANY_YEAR,
    _NAME + r"[-/ ]" + _DAY + r"(?:, ?|[-/ ])" + _ANY_YEAR,
    _YEAR + r"[-/ ]" + _NAME + r"(?:[-/ ]" + _DAY + ")?",
    _NAME + r"(?:,? |/|(?=1111)|-| ?(?='))(?!(?<= )11$)" + _ANY_YEAR,
    _YEAR + r"(?:[-/m]| ?年 ?)(?P<month>11?) ?月?份?",
    r"(?P<month>11?)[-/]" + _YEAR,
    _YEAR + r"(?:[- ]?q|年第?)(?P<quarter>1)(?:季度)?",
    r"q(?P<quarter>1)[-/ ]" + _YEAR,
    _YEAR + r"(?P<month>11)(?P<day>11)",
)
_CLOCK = (
    r"(?P<before>上午|下午)? ?(?P<hour>1{1,3})[:时](?P<minute>11)分?(?::?(?P<whole>11)秒?)?"
    r"(?:[.,](?P<fraction>1{1,9}))? ?(?P<half>[ap]\.?m\.?|上午|下午)?"
)
# Hours ahead of UTC. Only differences matter, so a name with two meanings does no harm by itself.
_ZONES: dict[str, float] = {
    "z": 0,
    "utc": 0,
    "gmt": 0,
    "bst": 1,
    "cet": 1,
    "cest": 2,
    "mez": 1,
    "mesz": 2,
    "eet": 2,
    "eest": 3,
}
_ZONES |= {"ist": 5.5, "jst": 9, "kst": 9, "aest": 10, "aedt": 11, "est": -5, "edt": -4, "cst": -6, "cdt": -5}
_ZONES |= {"mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
_ZONE = (
    rf"(?: ?(?P<zone_name>{'|'.join(_ZONES)}))?"
    r"(?: ?(?P<zone>[-+])(?P<zone_hour>11?)(?::?(?P<zone_minute>11))?)?(?: \([a-z ]+\))?"
)
_OTHERS = (
    _YEAR
    + r"(?P<month>11)(?P<day>11)[t_](?P<hour>11)(?P<minute>11)(?P<whole>11)?(?:\.(?P<fraction>1{1,9}))?"
    + _ZONE,
    f"{_WEEKDAY}{_NAME} +{_DAY} {_CLOCK}{_ZONE} {_YEAR}",
    _CLOCK,
)
_WORDS = ("name", "dotted", "before", "half", "zone", "zone_name")


@dataclass(frozen=True)
class DateShape:
    """`parts` are the places of the numbers. "first" and "second" are a day and a month in some order."""

    parts: dict[str, slice]
    month: int
    # "a" or "p" on a twelve-hour clock.
    half: str
    zone_sign: int
    # The hours by which a zone that is given by name is ahead of UTC.
    zone_ahead: float
    dotted: bool

    @property
    def clock_only(self) -> bool:
        return "year" not in self.parts


@lru_cache(maxsize=4096)
def date_shape(shape: str) -> DateShape | None:
    if len(shape) > LONGEST_VALUE or "11" not in shape:
        return None
    start, end = len(shape) - len(shape.lstrip()), len(shape.rstrip())
    alike = shape.replace("0", "1")
    found = next(filter(None, (pattern.fullmatch(alike, start, end) for pattern in _patterns())), None)
    if not found:
        return None
    groups = {name: text.lower() for name, text in found.groupdict().items() if text is not None}
    half = groups.get("before", groups.get("half", ""))[:1]
    return DateShape(
        parts={name: slice(*found.span(name)) for name in groups if name not in _WORDS},
        month=_MONTHS.index(groups["name"][:3]) + 1 if "name" in groups else 1,
        half={"上": "a", "下": "p"}.get(half, half),
        zone_sign=-1 if groups.get("zone") == "-" else 1,
        zone_ahead=_ZONES.get(groups.get("zone_name", ""), 0),
        dotted="dotted" in groups,
    )


@cache
def _patterns() -> list[re.Pattern[str]]:
    """Compiled on first use, since most tables have no dates."""
    spellings = [f"{_WEEKDAY}{date}(?:(?:t|,? +| at |_){_CLOCK}{_ZONE})?" for date in _DATES]
    return [re.compile(spelling, re.IGNORECASE | re.ASCII) for spelling in (*spellings, *_OTHERS)]
