"""From a table and a choice of columns to a dataset, with an account of every row left out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linreg_core.data.dataset import Dataset
from linreg_core.data.names import listed, shorten
from linreg_core.data.parsing.column import Column, Note, Reading
from linreg_core.data.parsing.date_column import SECONDS_A_DAY, read_dates
from linreg_core.data.parsing.kinds import Kind
from linreg_core.data.parsing.number_column import Habits, read_numbers
from linreg_core.data.table import MOST_KEPT, LeftOut, Table
from linreg_core.errors import InputError
from linreg_core.numerals.shapes import plain_forms, shape_of
from linreg_core.numerals.written import decimal_votes


@dataclass(frozen=True, eq=False)
class Selection:
    dataset: Dataset
    # The chosen columns, by their names in the table.
    x: tuple[str, ...]
    y: str
    # The first few rows left out for each reason and column, in the order of the file.
    left_out: tuple[LeftOut, ...]
    # How many were left out in all, by (reason, column).
    left_out_counts: dict[tuple[str, str], int]
    notes: tuple[Note, ...]


def select(table: Table, x: Sequence[str] = (), y: str | None = None) -> Selection:
    """Read the chosen columns. Each is a name or a position from 1, and what is left open is guessed."""
    across, up = table.choose(x, y)
    places = [*across, up]
    habits = _habits(table)
    used = np.ones(table.row_count, bool)
    left_out = list(table.rejected)
    counts = Counter({(reason, ""): count for reason, count in table.rejected_counts.items()})
    readings = []
    for place in places:
        column = Column(table.names[place], table.columns[place], table.lines)
        readings.append(reading := _read(table, place, column, habits))
        unread = np.isnan(reading.values)
        for row in np.flatnonzero(unread & used).tolist():
            reason = reading.reason(column.shapes[row])
            counts[reason, column.name] += 1
            if counts[reason, column.name] <= MOST_KEPT:
                left_out.append(
                    LeftOut(int(table.lines[row]), reason, column.name, shorten(column.cells[row]))
                )
        used &= ~unread
    if all(_ends_in_its_sum(reading.values) for reading in readings) and used[-1]:
        used[-1] = False
        counts["total", ""] += 1
        sums = " ".join(f"{reading.values[-1]:g}" for reading in readings)
        left_out.append(LeftOut(int(table.lines[-1]), "total", "", shorten(sums)))
    chosen = [table.names[place] for place in places]
    if used.sum() < 2:
        raise InputError("data.too_few_rows", names=listed(chosen))
    names, values, notes = zip(
        *(_finish(name, reading, used) for name, reading in zip(chosen, readings, strict=True)), strict=True
    )
    return Selection(
        dataset=Dataset(np.column_stack(values[:-1]), values[-1], names[:-1], names[-1], counts.total()),
        x=tuple(chosen[:-1]),
        y=chosen[-1],
        left_out=tuple(sorted(left_out, key=lambda row: row.line)),
        left_out_counts=dict(counts),
        notes=tuple(note for some in notes for note in some),
    )


def _habits(table: Table) -> Habits:
    samples = zip(table.samples, table.kinds, strict=True)
    cells = "\n".join(cell for sample, kind in samples if kind is not Kind.TEXT for cell in sample)
    votes = decimal_votes(shape_of(plain_forms(cells)).split("\n"))
    return Habits(votes, semicolons=table.separator == "semicolon")


def _read(table: Table, place: int, column: Column, habits: Habits) -> Reading:
    if table.kinds[place] is Kind.DATE:
        reading = read_dates(column, table.options.date_order)
    else:
        reading = read_numbers(column, table.options.decimal, habits)
    if np.isnan(reading.values).all():
        examples = table.samples[place]
        details = {"column": shorten(column.name), "names": listed(table.usable)}
        if not examples:
            raise InputError("data.empty_column", **details)
        raise InputError("data.text_column", value=shorten(examples[0]), **details)
    return reading


def _ends_in_its_sum(values: NDArray[np.float64]) -> bool:
    """Whether the last value is a total that has no label. In a short column that could be chance."""
    if len(values) < 6:
        return False
    with np.errstate(all="ignore"):
        return bool(abs(np.nansum(values[:-1]) - values[-1]) < 1e-9 * abs(values[-1]))


def _finish(
    name: str, reading: Reading, used: NDArray[np.bool_]
) -> tuple[str, NDArray[np.float64], list[Note]]:
    values = reading.values[used]
    if not reading.is_date:
        return name, values, list(reading.notes)
    midnight = values.min() // SECONDS_A_DAY
    origin = str(np.datetime64(int(midnight), "D"))
    note = Note("days_since", {"column": shorten(name), "origin": origin})
    days = (values - midnight * SECONDS_A_DAY) / SECONDS_A_DAY
    return f"{name} (days since {origin})", days, [*reading.notes, note]
