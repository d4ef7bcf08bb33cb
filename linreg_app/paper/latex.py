"""Numbers and the model's letters in LaTeX. No user's text comes through here."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from linreg_app.exports import rule
from linreg_app.wording.notation import Notation
from linreg_app.wording.text import number
from linreg_core.maths.numbers import Array
from linreg_core.maths.optimizers import Optimizer
from linreg_core.paper.shown import ALL_DIGITS

SUM = r"\mathop{\textstyle\sum}"


def cell(value: float) -> str:
    """Nothing is rounded here: `linreg_core.paper` decides which digits are on show."""
    return number(value, ALL_DIGITS)


def numeral(value: float) -> str:
    mantissa, _, exponent = cell(value).replace("−", "-").partition("e")
    return rf"{mantissa}{{\times}}10^{{{exponent}}}" if exponent else mantissa


def operand(value: float) -> str:
    """A number that follows an operator, so in brackets if it could be misread there."""
    written = numeral(value)
    return f"({written})" if value < 0 or "^" in written else written


_FORMS = {
    "multiply": (r"{}\,{}", rule.PRODUCT, (rule.PRODUCT, rule.PRODUCT)),
    "divide": (r"\frac{{{}}}{{{}}}", rule.PRODUCT, (rule.SUM, rule.SUM)),
    "power": ("{}^{{{}}}", rule.POWER, (rule.ATOM, rule.SUM)),
    "sqrt": (r"\sqrt{{{}}}", rule.POWER, (rule.SUM,)),
    "absolute": ("|{}|", rule.ATOM, (rule.SUM,)),
}
_LATEX = rule.Language(
    rule.SUMS | _FORMS,
    r"\operatorname{{{{{}}}}}({})",
    r"{}_{{t-1}}",
    lambda value: numeral(value).removeprefix(r"1{\times}"),
)


def update_formulas(optimizer: Optimizer, point: str = "p", gradient: str = "g") -> list[str]:
    """An optimizer's rule. What it remembers goes by its letter, and t is the number of the step."""
    symbols = point, gradient, r"\alpha", "t", r"\mu"
    lines = rule.update_lines(optimizer, _LATEX, symbols, optimizer.remembers.values())
    return [rf"{name} \leftarrow " + value.replace(r"g\,g", "g^2") for name, value in lines]


def column(values: Iterable[float]) -> str:
    return r"\begin{bmatrix}" + r"\\".join(numeral(value) for value in values) + r"\end{bmatrix}"


def side_by_side(formulas: Iterable[str]) -> str:
    """Short formulas in a row. Where the row is too long it breaks between them, never inside one."""
    return r",\quad\allowbreak ".join(f"{{{formula}}}" for formula in formulas)


def symbol(plain: str) -> str:
    """One of `Notation`'s names, such as θ₁ or x₂³, perhaps with a prime."""
    for mark, letters in (("^", "⁰¹²³⁴⁵⁶⁷⁸⁹"), ("_", "₀-₉")):
        runs = re.split(f"([{letters}]+)", plain)
        runs[1::2] = [f"{mark}{{{unicodedata.normalize('NFKC', run)}}}" for run in runs[1::2]]
        plain = "".join(runs)
    hatted = re.sub("(.)\u0302", r"\\hat{\1}", unicodedata.normalize("NFD", plain))
    return hatted.replace("θ", r"\theta").replace("′", "'")


@dataclass(frozen=True)
class Letters:
    """Plain names for what descent works on. Standardised, the features are z and the parameters primed."""

    notation: Notation
    standardised: bool = False

    def parameter(self, position: int) -> str:
        return self.notation.parameter(position) + "′" * self.standardised

    def feature(self, position: int) -> str:
        if not (self.standardised and position):
            return self.notation.factor(position)
        return Notation("wb", len(self.notation.weights), 1, True).factor(position).replace("x", "z")

    def model(self) -> str:
        terms = [
            symbol(self.parameter(p)) + " " + symbol(self.feature(p)) for p in self.notation.written_order
        ]
        terms = terms if len(terms) <= 4 else [*terms[:2], r"\cdots", *terms[-2:]]
        return f"{symbol(self.notation.prediction)} = {' + '.join(terms)}"

    def values(self, parameters: Array) -> str:
        order = self.notation.written_order
        return side_by_side(f"{symbol(self.parameter(p))} = {numeral(parameters[p])}" for p in order)

    def derivative(self, position: int) -> str:
        return rf"\frac{{\partial J}}{{\partial {symbol(self.parameter(position))}}}"

    def total(self, position: int, pull: str) -> str:
        return rf"{SUM} {pull}\,{symbol(self.feature(position))}"

    @property
    def vector(self) -> str:
        weight = symbol(self.notation.letters.weight)
        letter = rf"\boldsymbol{{{weight}}}" if "\\" in weight else rf"\mathbf{{{weight}}}"
        return f"{{{letter}'}}" if self.standardised else letter
