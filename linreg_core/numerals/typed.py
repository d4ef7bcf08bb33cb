"""The one reader of a typed number: in a setting, a flag, a link, a table's cell or an answer on paper."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from linreg_core.numerals.shapes import LONGEST_VALUE, plain_forms, shape_of
from linreg_core.numerals.written import TO_PYTHON, decimal_votes, implies_point, number_shape, scale_of

# In any other number something is passed over: a unit, perhaps, but perhaps a slip of the finger.
_BARE = re.compile(r"[-+]?\d*[.,]?\d*([eE][-+]?\d+)?")
_WITHOUT_UNIT = re.compile(r"[-+]?[\d.,' ]+([eE][-+]?\d+)?")


@dataclass(frozen=True)
class Typed:
    """`remark` is missing, not_number or ambiguous without a value, and read_as or nothing with one."""

    value: float | None
    remark: str = ""
    # Two clear ways to write an ambiguous number.
    spellings: tuple[str, ...] = ()
    # The digits as Python would write them, with the trailing zeros that say how precise they are.
    digits: str = field(default="", compare=False)


def parse_number(text: str, decimal: str = "", units: bool = False) -> Typed:
    """1,234 is ambiguous, unless `decimal` ("point" or "comma") says which mark the writer uses.

    With `units`, 5 kg and ($40) are numbers too. 5k never is: its unit would change the number.
    """
    plain = _plain(text)
    number = number_shape(shape_of(plain))
    if not number or scale_of(number) or not (units or _WITHOUT_UNIT.fullmatch(plain)):
        return Typed(None, "not_number" if plain else "missing")
    written, mark = plain[number.digits], number.readings[0]
    if number.doubt and not implies_point(number):
        # Among decimal commas it is 1.234 that could be either.
        if decimal != "point" and number.doubt != ("," if decimal == "comma" else "."):
            # A fourth digit after the mark leaves no doubt that it is the decimal mark.
            clear = written.replace(number.doubt, ""), f"{written}0"
            return Typed(None, "ambiguous", tuple(plain.replace(written, way) for way in clear))
        mark = decimal or mark
    digits = written.translate(TO_PYTHON[mark])
    if not math.isfinite(value := number.sign * float(digits)):
        return Typed(None, "not_number")
    return Typed(value, "" if _BARE.fullmatch(plain) else "read_as", digits=digits)


def decimal_among(texts: Iterable[str]) -> str:
    """The `decimal` for numbers that were typed together: "comma" if some prove it and none a point."""
    return "comma" if set(decimal_votes(shape_of(_plain(text)) for text in texts)) == {"comma"} else ""


def _plain(text: str) -> str:
    return plain_forms(text.strip()[: 2 * LONGEST_VALUE]).replace("\0", "").strip()
