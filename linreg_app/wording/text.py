"""Sentences and numbers as people read them."""

import math
import re
from dataclasses import dataclass
from pathlib import Path

from linreg_core.catalog import read_topic, sentence

LOCALES = Path(__file__).parent / "locales"
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Text:
    """`t("page.title")` is the plain text `title` of `locales/<language>/page.toml`."""

    language: str = "en"

    def __call__(self, key: str, /, **values: object) -> str:
        return sentence(LOCALES, self.language, key, **values)

    def topic(self, name: str) -> dict[str, str]:
        return read_topic(LOCALES, self.language, name)


def one_line(words: str) -> str:
    """Users' text without control characters. A saved picture is XML, which cannot hold them."""
    return _NOT_TEXT.sub(" ", words)


def number(value: float, digits: int = 4, zeros: bool = False) -> str:
    """`digits` significant digits, with an exponent only where plain decimals would be long.

    With `zeros`, 1.40 keeps the zero that says how precise it is.
    """
    if value == 0 or not math.isfinite(value):
        return "0" if value == 0 else "∞"
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    if -5 <= int(exponent) < 9:
        plain = f"{value:.{max(0, digits - 1 - int(exponent))}f}"
        written = plain.rstrip("0").rstrip(".") if "." in plain and not zeros else plain
    else:
        written = f"{float(mantissa):.15g}e{int(exponent)}"
    return "−" + written[1:] if value < 0 else written
