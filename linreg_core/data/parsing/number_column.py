"""A column of numbers: which decimal mark it uses, and which unit."""

import contextlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from linreg_core.data.names import shorten
from linreg_core.data.parsing.column import Column, Note, Reading
from linreg_core.data.parsing.kinds import full_marks
from linreg_core.data.read_options import AmbiguityError
from linreg_core.numerals.shapes import STORED, plain_forms
from linreg_core.numerals.written import (
    SCORE,
    TO_PYTHON,
    NumberShape,
    implies_point,
    number_shape,
    scale_of,
    without_uncertainty,
)

_PLAIN_CHARACTERS = b"0123456789.eE+- \n" + STORED.encode()
# A point that cannot be a thousands mark, as in 1.25 or 0.125.
_DECIMAL_POINT = re.compile(r"\.(?:(?![0-9]{3}\b)|(?<=\n0\.))")
# Instruments write these where they have no reading.
_MISSING_CODES = (-99.9, -99.99, -999, -999.9, -999.99, -9999, -9999.9, -99999)


@dataclass(frozen=True)
class Habits:
    """What the rest of the table says of its writer."""

    votes: Counter[str]
    # Semicolons separate the cells, as they do where the comma is the decimal mark.
    semicolons: bool


def read_numbers(column: Column, decimal: str, habits: Habits) -> Reading:
    values = None if decimal == "comma" else _plain_values(column)
    reading = _read_qualified(column, decimal, habits) if values is None else Reading(values)
    reading.values[np.isinf(reading.values)] = np.nan
    return _with_missing_code(reading)


def rough_numbers(column: Column) -> NDArray[np.float64]:
    """Good enough to compare a column's cells with each other, and never a question."""
    habits = Habits(Counter(), semicolons=False)
    try:
        return read_numbers(column, "auto", habits).values
    except AmbiguityError:
        return read_numbers(column, "point", habits).values


def _read_qualified(column: Column, decimal: str, habits: Habits) -> Reading:
    """Of "2.1 ± 0.1" and "7 / 10", the first number is the value."""
    shapes = "\n".join(column.shape_counts)
    if without_uncertainty(shapes) == shapes and not SCORE.search(shapes):
        return read_by_shape(column, decimal, habits)
    text = without_uncertainty(plain_forms(column.text))
    other = np.zeros(len(column.cells), bool)
    if (scores := SCORE.findall(text)) and (total := full_marks(scores)):
        other[:] = [bool(found and found[3] != total) for found in map(SCORE.match, column.cells)]
        text = SCORE.sub(r"\1", text)
    bare = replace(column, text=text)
    reading = read_by_shape(bare, decimal, habits)
    read = np.flatnonzero(~np.isnan(reading.values) & ~other).tolist()
    row = next((row for row in read if bare.cells[row] != column.cells[row]), None)
    example = () if row is None else (column.read_as(row, reading.values[row]),)
    suspect = {"other_unit": other | reading.suspect["other_unit"]}
    return Reading(reading.values, (*example, *reading.notes), suspect=suspect)


def _plain_values(column: Column) -> NDArray[np.float64] | None:
    """The short cut for a column of bare numbers in which no point can be a thousands mark."""
    text = column.text
    if not text.isascii() or text.encode().translate(None, _PLAIN_CHARACTERS):
        return None
    if "." not in text or _DECIMAL_POINT.search(text):
        with contextlib.suppress(ValueError):
            return np.fromiter(map(float, column.cells), np.float64, len(column.cells))
    return None


def read_by_shape(column: Column, decimal: str, habits: Habits) -> Reading:
    numbers = {shape: number for shape in column.shape_counts if (number := number_shape(shape))}
    powers, notes = _settle_units(column, numbers)
    own = {shape: numbers[shape] for shape in powers}
    doubts = dict.fromkeys(number.doubt for number in own.values() if number.doubt)
    settled = {
        mark: _settle_mark(mark, column, own, habits) if decimal == "auto" else decimal for mark in doubts
    }
    marks = {shape: settled.get(number.doubt, number.readings[0]) for shape, number in numbers.items()}
    values, other = np.full(len(column.shapes), np.nan), np.zeros(len(column.shapes), bool)
    with np.errstate(over="ignore"):
        for shape, rows in column.rows_by_shape(marks).items():
            values[rows] = _read(numbers[shape], column.cells_at(rows), marks[shape]) * 10.0 ** powers.get(
                shape, 0
            )
            other[rows] = shape not in own
    # One example of each spelling that is not obvious.
    examples: dict[str, str] = {}
    for shape in own:
        mark = marks[shape]
        if powers[shape] or "(" in shape or "," in shape or (mark == "comma" and "." in shape):
            examples.setdefault("scaled" if powers[shape] else "brackets" if "(" in shape else mark, shape)
    for row in map(column.shapes.index, examples.values()):
        notes.append(column.read_as(row, values[row]))
    return Reading(values, tuple(notes), suspect={"other_unit": other})


def _read(number: NumberShape, cells: Iterable[str], decimal: str) -> NDArray[np.float64]:
    digits = "\n".join(map(itemgetter(number.digits), cells)).translate(TO_PYTHON[decimal])
    return number.sign * np.fromiter(map(float, digits.split("\n")), np.float64)


def _settle_mark(mark: str, column: Column, numbers: dict[str, NumberShape], habits: Habits) -> str:
    """The decimal mark under which to read cells such as 1,234 (`mark` is ",") or 1.234."""
    alike = {number.proves for shape, number in numbers.items() if number.proves and mark in shape}
    if len(alike) == 1:
        return alike.pop()
    doubtful = [shape for shape, number in numbers.items() if number.doubt == mark]
    if not alike:
        points, commas = habits.votes["point"], habits.votes["comma"]
        if any(implies_point(numbers[shape]) for shape in doubtful) and not commas:
            return "point"
        # One stray cell elsewhere is too little to multiply a column by a thousand.
        usual = "comma" if commas > max(mark == ".", 10 * points) else "point" if points > 10 * commas else ""
        as_thousands = usual == ("comma" if mark == "." else "point")
        if usual and not (as_thousands and _would_tower(column, numbers, doubtful, usual)):
            return usual
        # 950 beside 1.200, or 1.200 €, suggests thousands.
        suspect = any(shape[n.digits] == "111" or n.currency == "€" for shape, n in numbers.items())
        if mark == "." and not (commas or suspect or habits.semicolons):
            return "point"
    row = column.shapes.index(doubtful[0])
    ways = {
        way: f"{_read(numbers[doubtful[0]], [column.cells[row]], way)[0]:g}" for way in ("point", "comma")
    }
    raise AmbiguityError("data.ambiguous_number", "decimal", tuple(ways), **column.place(row), **ways)


def _would_tower(column: Column, numbers: dict[str, NumberShape], doubtful: list[str], decimal: str) -> bool:
    """Whether, as with 4.125 among 2,50 and 5,12, the column's other numbers are nearer to 4 than to 4125."""
    clear, unclear = [], []
    for shape, rows in column.rows_by_shape(numbers).items():
        number = numbers[shape]
        mark = decimal if shape in doubtful else number.readings[0]
        sizes = np.abs(_read(number, column.cells_at(rows), mark))
        if shape in doubtful:
            unclear.append(sizes.min())
        else:
            clear.append(sizes.max())
    return bool(clear) and bool(0 < max(clear) < min(unclear) / 1000**0.5)


def _settle_units(column: Column, numbers: dict[str, NumberShape]) -> tuple[dict[str, int], list[Note]]:
    """The shapes that are in the column's own unit, each with the power of ten to multiply it by."""
    units: Counter[str] = Counter()
    currencies: Counter[str] = Counter()
    scaled = 0
    for shape, number in numbers.items():
        count = column.shape_counts[shape]
        units[_unit_key(number.unit)] += count
        currencies[number.currency] += count
        scaled += count if scale_of(number) else 0
    currency = next((name for name, _ in currencies.most_common() if name), "")
    numbers = {shape: number for shape, number in numbers.items() if number.currency in ("", currency)}
    if not any(units):
        return dict.fromkeys(numbers, 0), []
    # In "950, 1.2k, 3M" the letters are part of the numbers. A rare one is more likely junk.
    if len(units) > 1 and scaled >= max(2, units.total() / 10):
        return {shape: scale_of(n) for shape, n in numbers.items() if scale_of(n) or n.unit in ("", "元")}, []
    unit = next(name for name, _ in units.most_common() if name)
    if units[unit] < units[""] and unit not in map(_unit_key, re.findall(r"%|[^\W\d_]+", column.name)):
        unit = ""
    with_unit = [shape for shape, number in numbers.items() if _unit_key(number.unit) == unit]
    if not unit or not with_unit:
        return dict.fromkeys(with_unit, 0), []
    # Beside 12%, a bare 0.15 could be either 15% or 0.15%.
    bare_fits = not scale_of(numbers[with_unit[0]]) and (unit != "%" or "%" in column.name)
    bare = [shape for shape, number in numbers.items() if bare_fits and not number.unit]
    row = column.shapes.index(with_unit[0])
    written = column.cells[row][numbers[with_unit[0]].digits.stop :].strip(" )")
    note = Note("unit", {"column": column.name, "unit": shorten(written)})
    return dict.fromkeys(with_unit + bare, 0), [note]


def _unit_key(unit: str) -> str:
    """Kg is kg and years is year, but MW is not mW and ms is not m."""
    if len(unit) <= 2:
        return unit if unit.startswith("M") else unit.lower()
    return unit.lower().rstrip(".").removesuffix("s")


def _with_missing_code(reading: Reading) -> Reading:
    values = reading.values
    lowest = np.fmin.reduce(values)
    if lowest not in _MISSING_CODES:
        return reading
    others = values[values > lowest]
    # Only a code that lies far outside the data is taken for one.
    if len(others) < 3 or others.min() < lowest / 2 or others.min() - lowest < others.max() - others.min():
        return reading
    return replace(reading, suspect=reading.suspect | {"missing_code": values == lowest})
