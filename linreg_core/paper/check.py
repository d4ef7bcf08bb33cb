"""Check a student's next parameters: allow for their rounding, and name their mistake."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linreg_core.maths.numbers import Array
from linreg_core.numerals.answers import Answer, parse_answers
from linreg_core.paper.landings import Landings, Slips, landings
from linreg_core.paper.mistakes import Way
from linreg_core.paper.worked import worked_step
from linreg_core.run import Run

Code = Way | Literal["as_shown", "rounded", "too_few_digits", "partly_right", "different", "unreadable"]
Fits = NDArray[np.bool_]

# Numbers this close, for their size, differ only by the computer's own rounding.
_SAME = 1e-11
# With this many digits the true value is correct, whichever slip would round to it too.
_ENOUGH_DIGITS = 2
# With this many it is correct even if the step is too small to show in them.
_PLENTY_OF_DIGITS = 4


@dataclass(frozen=True)
class Check:
    """`code` is "correct" for the true values at the digits typed, a mistake (see `mistakes.Way`), or:

    as_shown         the parameters in `wrong` are off only as the digits on show make them
    rounded          they are off only as coarser working makes them
    too_few_digits   the right answer and the mistake in `also` both round to what was typed
    partly_right     only the parameters in `wrong` are off
    different        all are off, in no way that has a name
    unreadable       the entries in `wrong` are missing, are not numbers, or name another parameter
    """

    code: Code
    # Parameters by position: 0 is the intercept, 1 the first weight.
    wrong: tuple[int, ...] = ()
    # Other mistakes that give the same digits.
    also: tuple[Way, ...] = ()
    # Whether a standardised step was answered in the data's own units.
    own_units: bool = False
    # For as_shown and rounded: each true value in `wrong`, and how many digits were typed for it.
    true_values: tuple[tuple[float, int], ...] = ()

    @property
    def correct(self) -> bool:
        """Whether the step was worked rightly, however it was rounded."""
        return self.code in ("correct", "as_shown", "rounded") and not self.also


class _Typed(NamedTuple):
    """The fields of each entry's `Answer`."""

    values: Array
    units: Array
    digits: Array
    goes_on: Array

    def rounds(self, points: Array, allowance: Array | float = 0.0) -> Fits:
        close = np.abs(points - self.values) <= self.units / 2 + allowance + _SAME * np.abs(self.values)
        return np.asarray(close | (self.cuts_off(points) & (self.goes_on > 0)))

    def cuts_off(self, points: Array) -> Fits:
        beyond = (points - self.values) * np.copysign(1, self.values)
        return np.asarray((beyond > 0) & (beyond < 0.999 * self.units))

    def nearly_rounds(self, points: Array, allowance: Array | float) -> Fits:
        return self.rounds(points, allowance) | (self.cuts_off(points) & (self.digits >= _ENOUGH_DIGITS))


@np.errstate(all="ignore")
def check_step(run: Run, step: int, typed: Sequence[str], names: Sequence[str] = ("b", "w")) -> Check:
    """`typed` is where `worked_step(run, step)` lands: b, w1, ... or, without an intercept, w1, ...

    `names` are the student's letters, from the intercept on: in y = a + bx, "b = 2" is the slope.
    """
    worked = worked_step(run, step)
    free = range(0 if run.problem.has_intercept else 1, len(worked.before))
    answers = _by_position(parse_answers(typed), free, names) if len(typed) == len(free) else {}
    if missing := tuple(position for position in free if position not in answers):
        return Check("unreadable", missing)
    entries = [answers.get(position, Answer(0.0)) for position in range(free.stop)]
    numbers = _Typed(*np.array([(one.value, one.unit, one.digits, one.goes_on) for one in entries]).T)
    checks = [
        replace(_judge(numbers, where, len(free)), own_units=bool(index))
        for index, where in enumerate(landings(run, worked))
    ]
    ranks = {"correct": -2, "as_shown": -1, "partly_right": 1, "different": 2}
    return min(checks, key=lambda check: ranks.get(check.code, 0))


def _by_position(answers: list[Answer | None], free: range, names: Sequence[str]) -> dict[int, Answer]:
    """b = 0.4 is the intercept wherever it was typed, unless another entry stands for that too."""
    typed = {box: answer for box, answer in zip(free, answers, strict=True) if answer}
    named = {box: _position(answer.name, box, names) for box, answer in typed.items()}
    if sorted(named.values()) == list(free):
        return {named[box]: answer for box, answer in typed.items()}
    return {box: answer for box, answer in typed.items() if named[box] == box}


def _position(name: str, box: int, names: Sequence[str]) -> int:
    """By its letter or else its number. Any other name, such as m or slope, leaves an answer in its box."""
    bare, *known = (
        re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", one)).lower() for one in (name, *names)
    )
    numbered = re.fullmatch(r"[^\W\d]+([0-9]{1,2})", bare)
    return known.index(bare) if bare in known else int(numbered[1]) if numbered else box


def _judge(typed: _Typed, lands: Landings, count: int) -> Check:
    true = typed.rounds(lands.exact)
    if true.all():
        also = _hidden_slips(typed, lands)
        return Check("too_few_digits" if also else "correct", also=also)

    def near(code: Code, also: tuple[Way, ...] = ()) -> Check:
        wrong = _positions(~true)
        values = tuple((float(lands.exact[p]), _digits_to_tell(typed, lands.exact, p)) for p in wrong)
        return Check(code, wrong, also, true_values=values)

    if typed.rounds(lands.from_shown).all(axis=1).any():
        return near("as_shown")
    # One out in a late digit is no mistake of method.
    late = (np.abs(lands.exact - typed.values) < 1.5 * typed.units) & (typed.digits > _ENOUGH_DIGITS)
    fits = np.vstack([typed.nearly_rounds(lands.coarse, lands.allowance), true | late])
    ways = _ways(lands.slips, typed.rounds(lands.slips.points), lands.exact[None])
    slips = lands.coarse_slips
    if not ways and fits.all(axis=1).any():
        return near("rounded", _ways(slips, typed.nearly_rounds(slips.points, 0.0), lands.coarse))
    # A slip is named only for numbers that look like it, however much the step itself allows.
    allowance = np.minimum(
        lands.allowance + 1e-3 * np.abs(slips.points - lands.exact), np.abs(slips.points) / 20
    )
    ways = ways or _ways(slips, typed.nearly_rounds(slips.points, allowance), lands.coarse)
    if ways:
        return Check(ways[0], _positions(~true), ways[1:])
    # What is right is judged by one way of working: the one that explains the most.
    wrong = _positions(~fits[fits.sum(axis=1).argmax()])
    return Check("partly_right" if len(wrong) < count else "different", wrong)


def _hidden_slips(typed: _Typed, lands: Landings) -> tuple[Way, ...]:
    """The slips that only a want of digits keeps from showing."""
    slips = lands.slips
    # "0.4" for exactly 0.4 was not rounded, so it is as good as any number of digits.
    digits = np.where(_same(typed.values, lands.exact), np.inf, typed.digits)
    needed = [[_PLENTY_OF_DIGITS if way == "unchanged" else _ENOUGH_DIGITS] for way in slips.ways]
    hidden = typed.rounds(slips.points) & (_same(slips.points, lands.exact) | (digits < needed))
    return _ways(slips, hidden, lands.exact[None])


def _ways(slips: Slips, fits: Fits, right: Array) -> tuple[Way, ...]:
    """A slip that makes no difference here, such as not dividing by one row, is no slip."""
    rows = _positions(fits.all(axis=1))
    found = (slips.ways[row] for row in rows if not _same(right, slips.points[row]).all(axis=1).any())
    return tuple(dict.fromkeys(found))


def _digits_to_tell(typed: _Typed, exact: Array, position: int) -> int:
    """Those that reach the last one typed. A fraction has no last digit, and gets those of a calculator."""
    digits = np.floor(np.log10(np.abs(exact))) - np.round(np.log10(typed.units)) + 1
    return int(np.clip(np.nan_to_num(digits[position], nan=1, posinf=10), 1, 15))


def _positions(chosen: ArrayLike) -> tuple[int, ...]:
    return tuple(np.flatnonzero(chosen).tolist())


def _same(one: Array, other: Array) -> Fits:
    return np.abs(one - other) <= _SAME * np.abs(other)
