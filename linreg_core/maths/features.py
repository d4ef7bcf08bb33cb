"""The columns that the model multiplies by its parameters: 1, x, x², ..."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from linreg_core.maths.numbers import EPSILON, Array

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def quickest_order(x: Array) -> Literal["C", "F"]:
    """NumPy is slow on short runs of memory, so a narrow table is best laid out column by column."""
    return "F" if x.shape[1] < 16 else "C"


def design(x: Array, degree: int) -> Array:
    """A column of ones, then each column of `x` followed by its powers up to `degree`."""
    columns = np.empty((len(x), 1 + x.shape[1] * degree), order=quickest_order(x))
    columns[:, 0] = 1
    columns[:, 1::degree] = x
    for power in range(2, degree + 1):
        columns[:, power::degree] = columns[:, power - 1 :: degree] * x
    return columns


def feature_names(names: Sequence[str], degree: int) -> tuple[str, ...]:
    powers = ["", *(str(power).translate(_SUPERSCRIPTS) for power in range(2, degree + 1))]
    return tuple(name + power for name in names for power in powers)


@dataclass(frozen=True, eq=False)
class Basis:
    """The same curves, written in t = (x − centre) / spread, which runs from about −1 to 1.

    The powers of a year such as 2020 are so alike that floats cannot tell them apart. The powers
    of t are not, so all delicate arithmetic is done with those. Descent never sees them.
    """

    centre: Array
    spread: Array
    degree: int

    @classmethod
    def around(cls, x: Array, degree: int, centred: bool) -> "Basis":
        low, high = x.min(axis=0), x.max(axis=0)
        size = np.maximum(-low, high)
        centre = np.clip(x.mean(axis=0), low, high) if centred else np.zeros(x.shape[1])
        reach = np.maximum(high - centre, centre - low)
        varies = reach > 2 * EPSILON * size
        # Dividing by a power of two, and taking off a short binary fraction of it, lose no digits.
        spread = np.ldexp(1.0, np.frexp(np.where(varies, reach, size))[1])
        return cls(np.where(varies, np.round(centre / spread * 64) / 64 * spread, centre), spread, degree)

    def design(self, x: Array) -> Array:
        return design((x - self.centre) / self.spread, self.degree)

    def from_parameters(self) -> Array:
        """The matrix that turns (b, w1, ...) into coefficients of the powers of t."""
        return self._substitution(self.centre, self.spread)

    def to_parameters(self) -> Array:
        return self._substitution(-self.centre / self.spread, 1 / self.spread)

    def rounding(self) -> Array:
        """How far each power of t may be off, merely because x is stored as a float."""
        return np.repeat(EPSILON * (1 + np.abs(self.centre) / self.spread), self.degree)

    def steady_powers(self, x: Array) -> NDArray[np.bool_]:
        """The even powers of t, where x has two values with the centre half-way between them.

        Summed over many rows, their rounding errors would otherwise pass for something to fit.
        """
        steady = np.zeros((len(self.centre), self.degree), bool)
        if self.degree > 1:
            reach = np.ptp(np.abs(x - self.centre) / self.spread, axis=0)
            steady[reach <= self.rounding()[:: self.degree], 1::2] = True
        return steady.ravel()

    def _substitution(self, shifts: Array, stretches: Array) -> Array:
        """Multiply out (shift + stretch · v)ᵏ with the binomial theorem, for each column and power."""
        matrix = np.zeros((1 + len(shifts) * self.degree,) * 2)
        matrix[0, 0] = 1
        before = np.arange(len(shifts)) * self.degree
        for k in range(1, self.degree + 1):
            for j in range(k + 1):
                matrix[before + j if j else 0, before + k] = comb(k, j) * shifts ** (k - j) * stretches**j
        return matrix
