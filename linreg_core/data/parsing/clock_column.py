"""A column of times with no date: durations such as 1:15:00 and 58.20, or times of day."""

import numpy as np
from numpy.typing import NDArray

from linreg_core.data.parsing.column import Column, Note, Reading
from linreg_core.data.parsing.date_column import parts_of, seconds_of
from linreg_core.data.parsing.dates import DateShape, date_shape
from linreg_core.data.read_options import AmbiguityError, ReadOptions

_SECONDS = {"hours": 3600, "minutes": 60, "seconds": 1}
# A bare number belongs among the times only if it is within this factor of their size.
_ALIKE = 7

_Values = NDArray[np.float64]


def clock_shapes(column: Column) -> dict[str, DateShape]:
    dates = ((shape, date_shape(shape)) for shape in column.shape_counts)
    return {shape: date for shape, date in dates if date and date.clock_only}


def read_clock(column: Column, bare: _Values, options: ReadOptions) -> Reading | None:
    """All in one unit, that of the shortest spelling. None if the times are strays among `bare` numbers."""
    shapes = clock_shapes(column)
    parts = parts_of(column, shapes)
    timed = ~np.isnan(parts["hour"])
    short = timed & np.isnan(parts["whole"])
    twelve_hours = any(date.half for date in shapes.values())
    unit = "hours" if twelve_hours or not short.any() else _unit_of_pairs(column, parts, short, options.clock)
    # Where the unit is unknown, the numbers come out the same in either.
    first = _SECONDS[unit or "hours"]
    seconds = np.where(timed, seconds_of(parts), np.nan)
    seconds[short] = (seconds + 59 * np.nan_to_num(parts["fraction"]))[short] * first / 3600
    if np.isnan(seconds).all():
        return None
    values = seconds / first
    row = int(np.argmax(~np.isnan(values)))
    if (bare > 0).any() and (values > 0).any():
        ratio = _middle(bare) / _middle(values)
        if 1 / _ALIKE < ratio / 60 < _ALIKE:
            values, unit = seconds / (first / 60), {"hours": "minutes", "minutes": "seconds"}.get(unit, "")
        elif not short.any() and 1 / _ALIKE < ratio / 3600 < _ALIKE:
            values, unit = seconds, "seconds"
        elif not 1 / _ALIKE < ratio < _ALIKE or twelve_hours:
            if (~np.isnan(bare)).sum() > timed.sum():
                return None
            bare = values
        values = np.where(timed, values, bare)
    elif (later := _running_on(column, values, unit, twelve_hours, options.run_on)) is not None:
        row, values = int(np.argmax(later > values)), later
    else:
        values = np.where(bare == 0, 0, values)
    example = column.read_as(row, values[row])
    return Reading(values, (Note(f"time_in_{unit or 'either'}", example.details),), unit=unit)


def _middle(values: _Values) -> float:
    positive = np.sort(values[values > 0])
    return float(positive[len(positive) // 2])


def _unit_of_pairs(column: Column, parts: dict[str, _Values], short: NDArray[np.bool_], chosen: str) -> str:
    """What the 25 of 25:00 counts. Empty where nothing shows it, and nothing depends on it."""
    if chosen != "auto":
        return chosen
    if not np.isnan(parts["fraction"][short]).all():
        return "minutes"
    if np.isnan(parts["whole"]).all():
        return ""
    # Beside 1:15:00, 50:00 is no time of day.
    if parts["hour"][short].max() > 24:
        return "minutes"
    place = column.place(int(np.argmax(short)))
    raise AmbiguityError("data.ambiguous_clock", "clock", ("hours", "minutes"), **place)


def _running_on(
    column: Column, values: _Values, unit: str, twelve_hours: bool, chosen: str
) -> _Values | None:
    """The times carried on past the point where the clock starts again, if it does."""
    rows = np.flatnonzero(~np.isnan(values))
    times, steps = values[rows], np.diff(values[rows])
    if chosen == "no" or (steps >= 0).all() or (len(steps) > 1 and (steps <= 0).all()) or times.max() >= 60:
        return None
    dial = 12 if times.min() >= 1 and times.max() < 13 and not twelve_hours else 24
    dial = 60 if unit == "minutes" or times.max() > 24 else dial
    turns = _turns_in_order(steps, dial)
    if turns is None and (dial == 24 or chosen == "yes"):
        turns = _turns_in_a_huddle(times, dial)
    if turns is None and chosen == "yes":
        turns = np.cumsum([0, *(steps < 0)])
    if turns is None:
        return None
    if chosen == "auto":
        place = column.place(int(rows[np.argmax(turns > 0)]))
        raise AmbiguityError("data.clock_starts_again", "run_on", ("yes", "no"), **place)
    later = values.copy()
    later[rows] += dial * turns
    return later


def _turns_in_order(steps: _Values, dial: int) -> NDArray[np.intp] | None:
    """How often the clock has gone round, if every step back is really a short step on. Or newest first."""
    for way in (1, -1):
        back, onward = way * steps < 0, way * steps % dial
        if back.any() and onward.max() < dial / 2 and onward[back].max() <= dial / 3:
            turns: NDArray[np.intp] = way * np.cumsum(np.concatenate([[0], back]))
            return turns - int(turns.min())
    return None


def _turns_in_a_huddle(times: _Values, dial: int) -> NDArray[np.intp] | None:
    """For times in no order that lie on both sides of midnight, as bedtimes do."""
    ordered = np.sort(times)
    widest = int(np.argmax(gaps := np.diff(ordered)))
    if gaps[widest] < max(dial / 3, 2 * (ordered[0] + dial - ordered[-1])):
        return None
    return np.where(times <= ordered[widest], 1, 0)
