"""From a table and a choice of columns to a dataset, with an account of every row left out."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linreg_core.data.dataset import Dataset
from linreg_core.data.names import listed, shorten
from linreg_core.data.parsing.clock_column import clock_shapes, read_clock
from linreg_core.data.parsing.column import Column, Note, Reading
from linreg_core.data.parsing.date_column import SECONDS_A_DAY, read_dates
from linreg_core.data.parsing.dates import date_shape
from linreg_core.data.parsing.kinds import Kind
from linreg_core.data.parsing.number_column import Habits, read_numbers
from linreg_core.data.table import MOST_KEPT, LeftOut, Table, Why
from linreg_core.errors import InputError
from linreg_core.numerals.shapes import plain_forms, shape_of
from linreg_core.numerals.written import decimal_votes

# A doubtful row is left out if it misses the others' fit by this many of their standard errors,
# and by this share of their range.
_FAR_IN_ERRORS, _FAR_IN_RANGE = 5, 0.4


@dataclass(frozen=True, eq=False)
class Selection:
    dataset: Dataset
    # The chosen columns, by their names in the table.
    x: tuple[str, ...]
    y: str
    # The first few rows left out for each reason and column, in the order of the file.
    left_out: tuple[LeftOut, ...]
    # Every line that was left out. There are `dataset.rows_dropped` of them.
    reasons: dict[int, Why]
    # Lines that are used, though they may be no readings.
    doubts: dict[int, Why]
    notes: tuple[Note, ...]


def select(table: Table, x: Sequence[str] = (), y: str | None = None) -> Selection:
    """Read the chosen columns. Each is a name or a position from 1, and what is left open is guessed."""
    across, up = table.choose(x, y)
    places = [*across, up]
    chosen = [table.names[place] for place in places]
    if table.row_count < 2:
        raise InputError("data.too_few_left", count=len(table.rejected))
    habits = _habits(table)
    used = np.ones(table.row_count, bool)
    insisted = _among(table, table.options.ticked_in)
    reasons = dict(table.rejected)
    readings = []
    for place, name in zip(places, chosen, strict=True):
        column = Column(table.labels[name], table.columns[place], table.lines)
        readings.append(reading := _read(table, place, column, habits))
        # In a chosen column a word is plainly no number, and no tick can change that.
        worded = [line for line, why in table.rejected.items() if why == ("words", name)]
        reasons |= dict.fromkeys(worded, (reading.reason("word"), name))
        unread = np.isnan(reading.values)
        for row in np.flatnonzero(unread & used).tolist():
            reasons[int(table.lines[row])] = reading.reason(column.shapes[row]), name
        used &= ~unread
        for reason, suspect in reading.suspect.items():
            reasons |= dict.fromkeys(table.lines[suspect & used & ~insisted].tolist(), (reason, name))
            used &= ~suspect | insisted
    if table.doubts:
        strays = _far_off(readings, used, used & _among(table, table.doubts))
        reasons |= dict.fromkeys(table.lines[strays].tolist(), ("stray", ""))
        used &= ~strays
    if used.sum() < 2:
        raise InputError("data.too_few_rows", names=listed(chosen))
    finished = (
        _finish(name, table.labels[name], one, used) for name, one in zip(chosen, readings, strict=True)
    )
    names, values, notes = zip(*finished, strict=True)
    return Selection(
        dataset=Dataset(np.column_stack(values[:-1]), values[-1], names[:-1], names[-1], len(reasons)),
        x=tuple(chosen[:-1]),
        y=chosen[-1],
        left_out=_first_few(table, reasons),
        reasons=reasons,
        doubts={line: doubt for line, doubt in table.doubts.items() if line not in reasons},
        notes=tuple(note for some in notes for note in some),
    )


def _among(table: Table, lines: Collection[int]) -> NDArray[np.bool_]:
    if not lines:
        return np.zeros(table.row_count, bool)
    return np.fromiter(map(lines.__contains__, table.lines.tolist()), bool, table.row_count)


def _first_few(table: Table, reasons: dict[int, Why]) -> tuple[LeftOut, ...]:
    counts: Counter[Why] = Counter()
    kept = []
    for line, why in sorted(reasons.items()):
        counts[why] += 1
        if counts[why] <= MOST_KEPT:
            kept.append(table.left_out(line, why))
    return tuple(kept)


def _habits(table: Table) -> Habits:
    samples = zip(table.samples, table.kinds, strict=True)
    cells = "\n".join(cell for sample, kind in samples if kind is not Kind.TEXT for cell in sample)
    votes = decimal_votes(shape_of(plain_forms(cells)).split("\n"))
    return Habits(votes, semicolons=table.separator == "semicolon")


def _read(table: Table, place: int, column: Column, habits: Habits) -> Reading:
    reading = _read_times(table, place, column, habits)
    if reading is None and table.kinds[place] is Kind.DATE:
        reading = read_dates(column, table.options.date_order)
    elif reading is None:
        reading = read_numbers(column, table.options.decimal, habits)
    if np.isnan(reading.values).all():
        examples = table.samples[place]
        details = {"column": column.name, "names": listed(table.usable)}
        if not examples:
            raise InputError("data.empty_column", **details)
        raise InputError("data.text_column", value=shorten(examples[0]), **details)
    return reading


def _read_times(table: Table, place: int, column: Column, habits: Habits) -> Reading | None:
    """None unless the column holds times with no date, perhaps among bare numbers."""
    if table.kinds[place] not in (Kind.DATE, Kind.NUMBER) or not any(sign in column.text for sign in ":：时"):
        return None
    clocks = sum(column.shape_counts[shape] for shape in clock_shapes(column))
    dates = sum(count for shape, count in column.shape_counts.items() if date_shape(shape))
    if 2 * clocks <= dates:
        return None
    bare = read_numbers(column, table.options.decimal, habits)
    for suspect in bare.suspect.values():
        bare.values[suspect] = np.nan
    return read_clock(column, bare.values, table.options)


def _far_off(
    readings: list[Reading], used: NDArray[np.bool_], doubtful: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """Which of the `doubtful` rows lie far from the plane that fits the others."""
    far, sure = np.zeros(len(used), bool), used & ~doubtful
    freedom = int(sure.sum()) - len(readings)
    if freedom < 1 or not doubtful.any():
        return far
    values = np.column_stack([reading.values for reading in readings])
    with np.errstate(all="ignore"):
        span = np.ptp(values[sure], axis=0)
        values = (values - values[sure].mean(axis=0)) / np.where(span > 0, span, 1)
        if not np.isfinite(values[used] ** 2).all():
            return far
        x, y = values[:, :-1], values[:, -1]
        inverse = np.linalg.pinv(x[sure].T @ x[sure])
        errors = np.abs(y - x @ (inverse @ (x[sure].T @ y[sure])))
        leverage = ((x[doubtful] @ inverse) * x[doubtful]).sum(axis=1)
        expected = np.sqrt((errors[sure] ** 2).sum() / freedom * (1 + leverage))
        # Three points say little about their own scatter.
        far[doubtful] = errors[doubtful] > np.maximum(
            _FAR_IN_ERRORS * expected * (3 if freedom == 1 else 1), _FAR_IN_RANGE
        )
    return far


def _finish(
    name: str, label: str, reading: Reading, used: NDArray[np.bool_]
) -> tuple[str, NDArray[np.float64], list[Note]]:
    values = reading.values[used]
    if not reading.is_date:
        return f"{name} ({reading.unit})" if reading.unit else name, values, list(reading.notes)
    midnight = values.min() // SECONDS_A_DAY
    origin = str(np.datetime64(int(midnight), "D"))
    note = Note("days_since", {"column": label, "origin": origin})
    days = (values - midnight * SECONDS_A_DAY) / SECONDS_A_DAY
    return f"{name} (days since {origin})", days, [*reading.notes, note]
