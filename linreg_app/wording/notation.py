"""The letters that a course uses for the model."""

from dataclasses import dataclass
from typing import NamedTuple

from linreg_core.run import Run

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Style(NamedTuple):
    intercept: str
    weight: str
    intercept_first: bool
    prediction: str = "ŷ"


STYLES = {
    "wb": Style("b", "w", False),
    "theta": Style("θ₀", "θ", True, "h"),
    "ab": Style("b", "a", False),
    "school": Style("a", "b", True),
    "hats": Style("â", "b̂", False),
}


@dataclass(frozen=True)
class Notation:
    """Names by position: 0 is the intercept, 1 the first weight."""

    style: str
    columns: int
    degree: int
    has_intercept: bool

    @classmethod
    def of(cls, run: Run, style: str) -> "Notation":
        return cls(style, run.dataset.x.shape[1], run.settings.degree, not run.settings.no_intercept)

    @property
    def letters(self) -> Style:
        return STYLES[self.style]

    @property
    def weights(self) -> range:
        return range(1, self.columns * self.degree + 1)

    @property
    def free(self) -> range:
        """The parameters that descent moves."""
        return range(0 if self.has_intercept else 1, self.weights.stop)

    @property
    def prediction(self) -> str:
        return self.letters.prediction

    def parameter(self, position: int) -> str:
        # θ₀ makes the first weight θ₁, even if it is the only one.
        numbered = len(self.weights) > 1 or self.letters.intercept.endswith("₀")
        index = str(position).translate(_SUBSCRIPTS) * numbered
        return self.letters.weight + index if position else self.letters.intercept

    def factor(self, position: int) -> str:
        """What the parameter multiplies: nothing, x, x², x₁ and so on."""
        if position == 0:
            return ""
        column, power = divmod(position - 1, self.degree)
        index = str(column + 1).translate(_SUBSCRIPTS) if self.columns > 1 else ""
        return f"x{index}{str(power + 1).translate(_SUPERSCRIPTS) if power else ''}"

    @property
    def written_order(self) -> list[int]:
        """θ₀ + θ₁x, but wx + b."""
        return sorted(self.free, key=lambda position: position == 0 and not self.letters.intercept_first)
