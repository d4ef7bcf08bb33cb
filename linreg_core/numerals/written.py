"""Numbers as people write them: 1,234.5 and 1.234,5, ($40), 12 %, 45,000 kms, 2024年."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from linreg_core.numerals.shapes import LONGEST_VALUE, STORED

_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₫฿₱₪₦]|Rs\.?|USD|EUR|GBP|CNY|RMB|JPY|INR|CHF|CAD|AUD)"
# What follows the digits in 10², 1½ or 2π is no unit: it would change the number.
_UNIT_START = r"(?:[%‰°℃℉㎡㎏㎝㎞\"']|(?![eE]$)[^\W\d_²³¹⁰-⁹¼-¾⅐-⅞π])"
_UNIT = _UNIT_START + r"(?:[^\W\d]|[°/.·]){0,15}(?: [^\W\d_]{1,8}\.?)?(?:(?<=m)\^?1)?"
_NUMBER = re.compile(
    rf"(?:(?P<sign>[-+]) ?)?(?:(?P<before>{_CURRENCY}) *)?(?P<open>\()?(?P<late_sign>[-+])?"
    r"(?P<digits>(?:[01](?:[01.,]|[ '](?=[01]))*|[.,][01]+)(?:[eE][-+]?[01]+)?)"
    r"(?P<last_sign>(?<=[01])-)?"
    rf" *(?:(?P<after>{_CURRENCY})|(?P<unit>{_UNIT}))?(?(open)\))(?:\[\w{{1,3}}\])?"
)
# Thousands come in threes with one kind of mark, or in the Indian way: 12,34,567.
_SPELLINGS = {
    "point": re.compile(r"([01]*|1{1,3}([, '])111(\2(111))*|11?(,11)+,111)(\.[01]*)?([eE].*)?"),
    "comma": re.compile(r"([01]*|1{1,3}([. '])111(\2(111))*)(,[01]+)?([eE].*)?"),
}
# 2.1 ± 0.1, (2.1 +/- 0.1) cm and 2.1 cm ± 1 mm, in each line of a column.
_UNCERTAIN = re.compile(
    r"^[^\S\n]?\(?(?P<value>[^\n±()]{0,40}?[0-9])(?P<unit> ?[^\n\d±()+ ]{1,12})? ?(?:±|\+/-|\+-) ?"
    r"[0-9.][0-9.,]*(?:[eE][-+]?[0-9]+)?(?: ?%)?\)?(?P<last>[^\n]*)$",
    re.MULTILINE,
)
# 7.00 / 10, in each line of a column.
SCORE = re.compile(
    r"^ ?([0-9]{1,4}(?:[.,][0-9]{1,2})?)( ?/ ?)([0-9]{1,3})(?:[.,][01]{1,2})? ?$", re.MULTILINE
)
TO_PYTHON = {
    "point": str.maketrans("", "", ", '"),
    "comma": str.maketrans(",", ".", ". '"),
    "stored": str.maketrans("", "", ""),
}
# Money in these is written with a decimal point wherever it is at home.
_POINT_CURRENCIES = frozenset({"$", "US$", "£", "¥", "₹", "₩", "Rs", "Rs.", "元"})
_POWERS = {"k": 3, "thousand": 3, "千": 3, "万": 4, "lakh": 5, "lakhs": 5, "million": 6, "mn": 6}
_POWERS |= {"crore": 7, "cr": 7, "亿": 8, "b": 9, "bn": 9, "billion": 9, "万亿": 12, "trillion": 12}


@dataclass(frozen=True)
class NumberShape:
    """Where the digits are in cells of one shape, and what stands around them."""

    digits: slice
    sign: int
    currency: str
    unit: str
    # The decimal marks ("point", "comma") under which the digits are a number, or "stored".
    readings: tuple[str, ...]
    # The one "." or "," among the digits, if it could be either a decimal or a thousands mark.
    doubt: str
    # The decimal mark that this shape proves its writer to use.
    proves: str


@lru_cache(maxsize=4096)
def number_shape(shape: str) -> NumberShape | None:
    text = shape.strip()
    bracketed = text.startswith("(") and text.endswith(")")
    found = _NUMBER.fullmatch(text[1:-1] if bracketed else text) if len(text) <= LONGEST_VALUE else None
    if not found:
        return None
    signs = [sign for sign in (*found.group("sign", "open", "late_sign", "last_sign"), bracketed) if sign]
    digits = found["digits"]
    # Accounts write 3.50- for a loss, but 2019- is a span of years.
    if found["last_sign"] and not digits.strip("01"):
        return None
    stored = shape.startswith(STORED)
    readings = tuple(mark for mark, spelling in _SPELLINGS.items() if spelling.fullmatch(digits))
    if not readings or len(signs) > 1:
        return None
    currency, unit = found["before"] or found["after"] or "", found["unit"] or ""
    doubt = digits.strip("01")[:1] if len(readings) == 2 and digits.strip("01") in (".", ",") else ""
    if len(readings) == 2 and not doubt and ("." in digits or "," in digits):
        readings = ("point",) if "." in digits else ("comma",)
    start = len(shape) - len(shape.lstrip()) + bracketed + found.start("digits")
    return NumberShape(
        digits=slice(start, start + len(digits)),
        sign=-1 if signs and signs != ["+"] else 1,
        currency=currency,
        unit=unit,
        readings=("stored",) if stored else readings,
        doubt="" if stored else doubt,
        proves=readings[0] if len(readings) == 1 and not stored else "",
    )


def without_uncertainty(text: str) -> str:
    if "±" not in text and "+/-" not in text and "+-" not in text:
        return text
    return _UNCERTAIN.sub(lambda found: found["value"] + (found["unit"] or found["last"]), text)


def decimal_votes(shapes: Iterable[str]) -> Counter[str]:
    """How many cells prove a decimal point, and how many a decimal comma."""
    votes: Counter[str] = Counter()
    for shape, count in Counter(shapes).items():
        if (number := number_shape(shape)) and number.proves:
            votes[number.proves] += count
    return votes


def implies_point(number: NumberShape) -> bool:
    return number.doubt == "," and not _POINT_CURRENCIES.isdisjoint((number.currency, number.unit))


def scale_of(number: NumberShape) -> int:
    """The power of ten that a unit such as k, M or 万 stands for; 0 for any other unit."""
    if number.unit == "M" or (number.unit == "m" and number.currency):
        return 6
    return _POWERS.get(number.unit.lower().removesuffix("元"), 0)
