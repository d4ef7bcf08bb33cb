"""What people write around a number on paper: w = 0.97, ≈0.97, 0.9666..., 1 181/450, 1.6×10⁻⁸."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from linreg_core.numerals.shapes import LONGEST_VALUE, plain_forms
from linreg_core.numerals.typed import decimal_among, parse_number

_IS = re.compile(r":=|<-|[=≈≃≅≒~←]")
_ABOUT = re.compile(r"^(?:about|approx\.?|大?约(?:为|等于)?) *", re.IGNORECASE)
_GOES_ON = re.compile(r"(?<=\d) *(?:\.{2,}|[…⋯]+)")
_POWER = re.compile(r" *[×x*·] *10(?:(?:\^|\*\*) *[({]?([-+]?\d+)[)}]?|([⁺⁻]?[⁰¹²³⁴-⁹]+))$")
_RECURRING = re.compile(r"(?<=[.,])(\d*)(?:\((\d+)\)|((?:\d[\u0304\u0305\u0307])+))$")
_VULGAR = re.compile(r"[¼-¾⅐-⅞]")
_MIXED = re.compile(r"([-+]?) *(\d+)(?: +| *又 *)(\d+) */ *(\d+)")
_BRACKETED = re.compile(r"^([-+]?) *\((.+/.+)\)$")
# The zeros that end 24390000 may only hold its place, once this many digits stand before them.
_FEWEST_DIGITS = 3


@dataclass(frozen=True)
class Answer:
    value: float
    # What the last digit is worth, and how many digits count. A fraction is exact.
    unit: float = 0.0
    digits: float = math.inf
    # Whether dots say that the digits go on, so that the last was not rounded.
    goes_on: bool = False
    # What stands before an equals sign.
    name: str = ""


def parse_answers(texts: Sequence[str]) -> list[Answer | None]:
    """Answers that were typed together, and so share a decimal mark. None for each that is no number."""
    sides = [_IS.split(plain_forms(text[: 4 * LONGEST_VALUE])) for text in texts]
    numbers = [_ABOUT.sub("", parts[-1].strip()).rstrip(",;") for parts in sides]
    decimal = decimal_among(_GOES_ON.sub("", text) for text in numbers)
    answers = (_fraction(_spelled_out(text), decimal) for text in numbers)
    return [
        replace(answer, name=parts[0].strip() if parts[1:] else "")
        if answer and math.isfinite(answer.value + answer.unit)
        else None
        for answer, parts in zip(answers, sides, strict=True)
    ]


def split_answers(text: str) -> list[str]:
    """Several answers in one box. Where no semicolon parts them, spaces do."""
    text = plain_forms(text).strip().strip(";")
    return text.split(";") if ";" in text else re.sub(rf" *({_IS.pattern}) *", r"\1", text).split()


def _spelled_out(text: str) -> str:
    """½ as 1/2, ×10⁻⁸ as e-8, and a recurring decimal with more digits than a float has."""

    def ordinary(signs: str) -> str:
        return plain_forms(unicodedata.normalize("NFKC", signs))

    text = _VULGAR.sub(lambda found: " " + ordinary(found[0]), text).replace("⁄", "/").strip()
    text = _POWER.sub(lambda found: "e" + ordinary(found[1] or found[2]), text)
    text = _RECURRING.sub(lambda found: found[1] + ((found[2] or found[3][::2]) * 20)[:20], text)
    return _BRACKETED.sub(r"\1\2", text)


def _fraction(text: str, decimal: str) -> Answer | None:
    if (mixed := _MIXED.fullmatch(text)) and int(mixed[3]) < int(mixed[4]):
        sign, (whole, top, bottom) = mixed[1], map(int, mixed.groups()[1:])
        text = f"{sign}{whole * bottom + top}/{bottom}"
    above, slash, below = text.partition("/")
    if not slash:
        return _decimal(text, decimal)
    dividend, divisor = (parse_number(part, decimal).value for part in (above, below))
    return Answer(dividend / divisor) if dividend is not None and divisor else None


def _decimal(text: str, decimal: str) -> Answer | None:
    text, dots = _GOES_ON.subn("", text)
    number = parse_number(text, decimal)
    if number.value is None or (dots and not re.search("[.,]", text)):
        return None
    mantissa, _, power = number.digits.lower().partition("e")
    whole, point, fraction = mantissa.partition(".")
    digits = (whole + fraction).lstrip("0")
    counted = digits if point else digits[:_FEWEST_DIGITS] + digits[_FEWEST_DIGITS:].rstrip("0")
    place = int(power or 0) - len(fraction) + len(digits) - len(counted)
    return Answer(number.value, float(f"1e{place}"), len(counted), bool(dots))
