"""Check a student's next parameters: allow for their rounding, and name their mistake."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from linreg_core.maths.numbers import Array, finite
from linreg_core.numerals.shapes import plain_forms
from linreg_core.numerals.typed import decimal_among, parse_number
from linreg_core.paper.mistakes import Answers, Way, exact_answers, rounded_answers
from linreg_core.paper.worked import WorkedStep, rows_in_pieces, worked_step
from linreg_core.run import Run

Code = Way | Literal["too_few_digits", "partly_right", "different", "unreadable"]

# Numbers this close, for their size, differ only by the computer's own rounding.
_SAME = 1e-11
# Rounding each row's working to four digits can change the step by about this share.
_ROW_ROUNDING = 1e-3


@dataclass(frozen=True)
class Check:
    """`code` is "correct", a mistake (see `mistakes.Way`), or one of:

    too_few_digits   the right answer and the mistake in `also` both round to what was typed
    partly_right     only the parameters in `wrong` are off
    different        all are off, in no way that has a name
    unreadable       the entries in `wrong` are missing or are not numbers
    """

    code: Code
    # Parameters by position: 0 is the intercept, 1 the first weight.
    wrong: tuple[int, ...] = ()
    # Other mistakes that give the same digits.
    also: tuple[Way, ...] = ()
    # Whether a standardised step was answered in the data's own units.
    own_units: bool = False

    @property
    def correct(self) -> bool:
        return self.code == "correct"


class _Typed(NamedTuple):
    """For each entry: its value, the worth of its last digit, and how many digits it has."""

    values: Array
    units: Array
    digits: Array

    def rounds(self, answer: Array) -> NDArray[np.bool_]:
        return np.abs(answer - self.values) <= self.units / 2 + _SAME * np.abs(self.values)

    def nearly_rounds(self, answer: Array, before: Array) -> NDArray[np.bool_]:
        """Also worked from rounded rows, cut off instead of rounded, or one out in a late digit."""
        slack = _ROW_ROUNDING * np.abs(finite(answer - before))
        close = np.abs(answer - self.values) <= self.units / 2 + slack + _SAME * np.abs(self.values)
        near = np.abs(answer - self.values) < 1.5 * self.units
        beyond = (answer - self.values) * np.sign(self.values)
        cut_off = (beyond > 0) & (beyond < 0.999 * self.units)
        return np.asarray(close | (cut_off & (self.digits >= 2)) | (near & (self.digits >= 3)))


@np.errstate(all="ignore")
def check_step(run: Run, step: int, typed: Sequence[str]) -> Check:
    """`typed` is where `worked_step(run, step)` lands: b, w1, ... or, without an intercept, w1, ..."""
    worked = worked_step(run, step)
    first = 0 if run.problem.has_intercept else 1
    free = range(first, len(worked.before))
    decimal = decimal_among(typed)
    entries = [_read(text, decimal) for text in typed] if len(typed) == len(free) else [None] * len(free)
    if None in entries:
        return Check("unreadable", tuple(place for place in free if entries[place - first] is None))
    numbers = _Typed(*np.array([(0.0, 0.0, 0.0)] * first + entries).T)

    hessian = _hessian(run, worked)
    exact, rounded = exact_answers(worked, hessian, first), rounded_answers(worked, hessian, first)
    checks = [_judge(numbers, exact, rounded, first, own_units=False)]
    if worked.standardised:
        exact, rounded = (
            Answers(ways, run.problem.from_descent(points)) for ways, points in (exact, rounded)
        )
        checks.append(_judge(numbers, exact, rounded, first, own_units=True))
    return min(checks, key=lambda check: (check.code == "different", check.code == "partly_right"))


def _judge(typed: _Typed, exact: Answers, rounded: Answers, first: int, own_units: bool) -> Check:
    right = exact.points[0]
    # "0.4" for exactly 0.4 was not rounded, so it is as good as any number of digits.
    typed = typed._replace(units=np.where(_same(typed.values, right), 0.0, typed.units))
    nearly = partial(typed.nearly_rounds, before=exact.points[exact.ways.index("unchanged")])
    ways = _matching(exact, typed.rounds) or _matching(rounded, nearly)
    if "correct" in ways:
        # Where a mistake agrees to four digits, asking for more would only puzzle.
        precise = (typed.units <= 1e-3 * np.abs(right))[first:].all()
        also = () if precise else tuple(way for way in ways if way != "correct")
        return Check("too_few_digits" if also else "correct", also=also, own_units=own_units)
    wrong = tuple(np.flatnonzero(~nearly(rounded.correct).any(axis=0)).tolist())
    if ways:
        return Check(ways[0], wrong, tuple(ways[1:]), own_units)
    partly = 0 < len(wrong) < len(right) - first
    return Check("partly_right" if partly else "different", wrong, own_units=own_units)


def _matching(answers: Answers, fits: Callable[[Array], NDArray[np.bool_]]) -> list[Way]:
    """A slip that makes no difference here, such as not dividing by one row, is no slip."""
    correct = answers.correct
    found = (
        answers.ways[row]
        for row in np.flatnonzero(fits(answers.points).all(axis=1)).tolist()
        if answers.ways[row] == "correct" or not _same(correct, answers.points[row]).all(axis=1).any()
    )
    return list(dict.fromkeys(found))


def _same(one: Array, other: Array) -> NDArray[np.bool_]:
    return np.abs(one - other) <= _SAME * np.abs(other)


def _hessian(run: Run, worked: WorkedStep) -> Array:
    """How the gradient of the step's own rows changes as the parameters do."""
    if not worked.is_batch:
        return run.problem.hessian
    squares = np.sum([x.T @ x for x, _ in rows_in_pieces(run, worked.step)], axis=0)
    return np.asarray(worked.factor * squares / worked.count + np.diag(run.problem.penalty))


def _read(text: str, decimal: str) -> tuple[float, float, float] | None:
    """A number, or a fraction, which is taken as exact."""
    top, slash, bottom = plain_forms(text).partition("/")
    number, divisor = parse_number(top, decimal), parse_number(bottom, decimal).value if slash else 1.0
    if number.value is None or not divisor:
        return None
    mantissa, _, power = number.digits.lower().partition("e")
    whole, _, fraction = mantissa.partition(".")
    value, unit = number.value / divisor, 0.0 if slash else float(f"1e{int(power or 0) - len(fraction)}")
    return (value, unit, len(str(int(whole + fraction)))) if np.isfinite(value + unit) else None
