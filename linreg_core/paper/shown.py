"""The digits that a student is shown. The page prints these numbers, and the check allows for them."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from linreg_core.maths.numbers import Array
from linreg_core.paper.worked import WorkedStep

# No rounded number has more digits than this, so printing this many shows it as it is.
ALL_DIGITS = 15
_FEWEST, _MOST = 4, 12
# A smaller number is written without an exponent, so rounding it to tens would save no room.
_WHOLE_BELOW = 1e9


def rounded(values: ArrayLike, digits: ArrayLike) -> Array:
    """To `digits` significant digits."""

    def one(value: float, count: int) -> float:
        if 10.0**count <= abs(value) < _WHOLE_BELOW:
            return float(round(value))
        short = float(f"{value:.{min(count, ALL_DIGITS) - 1}e}")
        return short if math.isfinite(short) else value

    numbers, counts = np.broadcast_arrays(np.asarray(values, float), np.asarray(digits, int))
    return np.reshape(list(map(one, numbers.ravel().tolist(), counts.ravel().tolist())), numbers.shape)


@np.errstate(all="ignore")
def shared_digits(size: ArrayLike, difference: ArrayLike) -> Array:
    """How many leading digits numbers of this size have in common when they differ by this much."""
    lost = np.floor(np.log10(np.abs(size) / np.abs(difference)))
    return np.asarray(np.clip(np.nan_to_num(lost, posinf=0), 0, ALL_DIGITS))


def digits_for(worked: WorkedStep) -> int:
    """Enough for the step to show in every parameter: late in a run it changes only the later digits."""
    before, move = np.abs(worked.before), np.abs(worked.move)
    moved = (move > 1e-13 * before) & (move < before)
    lost = math.ceil(math.log10((before[moved] / move[moved]).max())) if moved.any() else 0
    return min(_MOST, max(_FEWEST, lost + 3))


@np.errstate(all="ignore")
def as_shown(worked: WorkedStep) -> WorkedStep:
    """`worked` with each number rounded as it is on show."""
    digits = digits_for(worked)

    def as_it_came(data: Array) -> Array:
        offset = shared_digits(np.abs(data).max(axis=0), np.ptp(data, axis=0))
        return rounded(data, np.maximum(max(7, digits + 1), offset + _FEWEST))

    # A small move needs only the digits that reach those of the result.
    of_move = np.maximum(_FEWEST, digits - shared_digits(worked.after, worked.move))
    constants = max(6, digits + 1)
    return replace(
        worked,
        x=rounded(worked.x, digits) if worked.standardised else as_it_came(worked.x),
        y=as_it_came(worked.y),
        predictions=rounded(
            worked.predictions, digits + 1 + shared_digits(worked.y, np.abs(worked.errors).max())
        ),
        errors=rounded(worked.errors, digits),
        pulls=rounded(worked.pulls, digits),
        products=rounded(worked.products, digits),
        sums=rounded(worked.sums, of_move + 1 + shared_digits(worked.ridge, worked.gradient)),
        ridge=rounded(worked.ridge, of_move + shared_digits(worked.ridge, worked.gradient)),
        gradient=rounded(worked.gradient, of_move),
        rate=float(rounded(worked.rate, constants)),
        before=rounded(worked.before, digits),
        move=rounded(worked.move, of_move),
        after=rounded(worked.after, digits),
        means=rounded(
            worked.means, constants + np.maximum(shared_digits(worked.means, worked.deviations) - 1, 0)
        ),
        deviations=rounded(worked.deviations, constants),
        after_in_own_units=rounded(worked.after_in_own_units, digits),
    )
