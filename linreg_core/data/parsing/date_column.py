"""A column of dates: which order its parts are in, and the moment that each cell names."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from linreg_core.data.parsing.column import Column, Note, Reading
from linreg_core.data.parsing.dates import DateShape, date_shape
from linreg_core.data.read_options import AmbiguityError

SECONDS_A_DAY = 86_400

# Each named part of every cell, NaN where a cell does not have it.
_Parts = defaultdict[str, NDArray[np.float64]]


def read_dates(column: Column, order: str) -> Reading:
    shapes = {shape: date for shape in column.shape_counts if (date := date_shape(shape))}
    parts = parts_of(column, shapes)
    name: dict[str, object] = {"column": column.name}
    if _are_seasons(parts, shapes):
        row = int(np.argmax(~np.isnan(parts["year"])))
        return Reading(parts["year"], (column.read_as(row, parts["year"][row]),))
    notes = []
    if not np.isnan(parts["first"]).all():
        if order == "auto":
            order = _settle_order(column, parts, dotted=any(date.dotted for date in shapes.values()))
        notes.append(Note(f"order_{order}", name))
    days = _days(parts, order)
    if (short := days[(parts["short"] == 1) & ~np.isnan(days)]).size:
        first, last = (str(np.datetime64(int(day), "D"))[:4] for day in (short.min(), short.max()))
        notes.append(Note("short_years", name | {"first": first, "last": last}))
    seconds = np.where(parts["hour"] > 24, np.nan, seconds_of(parts))
    return Reading(days * SECONDS_A_DAY + seconds, tuple(notes), is_date=True)


def _are_seasons(parts: _Parts, shapes: dict[str, DateShape]) -> bool:
    """Whether cells such as 2010-11 and 2011-12 are school years or seasons, not months."""
    if not shapes or any(date.parts.keys() != {"year", "month"} for date in shapes.values()):
        return False
    read = ~np.isnan(parts["year"])
    years = parts["year"][read]
    return bool(np.ptp(years) > 0 and ((years + 1) % 100 == parts["month"][read]).all())


def parts_of(column: Column, shapes: dict[str, DateShape]) -> _Parts:
    parts: _Parts = defaultdict(lambda: np.full(len(column.cells), np.nan))
    for shape, rows in column.rows_by_shape(shapes).items():
        date = shapes[shape]
        # Cells of one shape have their digits in the same places, so they stack into a matrix.
        stacked = "".join(column.cells_at(rows)).encode("ascii", "replace")
        digits = np.frombuffer(stacked, np.uint8).reshape(len(rows), -1) - ord("0")
        parts["month"][rows], parts["day"][rows] = date.month, 1
        for name, place in date.parts.items():
            length = place.stop - place.start
            number = digits[:, place] @ 10.0 ** np.arange(length - 1, -1, -1)
            parts[name][rows] = number / 10**length if name == "fraction" else number
            if name == "year":
                parts["short"][rows] = length == 2
        if "quarter" in date.parts:
            parts["month"][rows] = 3 * parts["quarter"][rows] - 2
        if date.half:
            parts["hour"][rows] = parts["hour"][rows] % 12 + (12 if date.half == "p" else 0)
        parts["zone_sign"][rows], parts["zone_ahead"][rows] = date.zone_sign, date.zone_ahead
    return parts


def seconds_of(parts: _Parts) -> NDArray[np.float64]:
    hour, minute, whole, fraction, sign, zone_hour, zone_minute = (
        np.nan_to_num(parts[name])
        for name in ("hour", "minute", "whole", "fraction", "zone_sign", "zone_hour", "zone_minute")
    )
    seconds = 3600 * hour + 60 * minute + whole + fraction - sign * (3600 * zone_hour + 60 * zone_minute)
    seconds -= 3600 * np.nan_to_num(parts["zone_ahead"])
    return np.where((minute < 60) & (whole <= 60), seconds, np.nan)


def _days(parts: _Parts, order: str) -> NDArray[np.float64]:
    """Days since 1970, NaN where there is no such date."""
    first, second, last = parts["first"], parts["second"], parts["year"]
    orders = {"mdy": (last, first, second), "ymd": (first, second, last)}
    year, month, day = (
        np.where(np.isnan(first), parts[name], ordered)
        for name, ordered in zip(
            ("year", "month", "day"), orders.get(order, (last, second, first)), strict=True
        )
    )
    if (short := parts["short"] == 1).any():
        year[short] = _full_years(year[short])
    valid = (year >= 1000) & (month >= 1) & (month <= 12) & (day >= 1)
    months = np.where(valid, 12 * (year - 1970) + month - 1, 0).astype(np.int64)
    start, end = ((months + ahead).astype("M8[M]").astype("M8[D]").astype(np.float64) for ahead in (0, 1))
    return np.where(valid & (start + day <= end), start + day - 1, np.nan)


def _full_years(years: NDArray[np.float64]) -> NDArray[np.float64]:
    """Two-digit years as the shortest stretch that holds them all (98, 99, 00), ending before 2050."""
    seen = np.array(sorted(set(years.tolist())))
    start = seen[np.argmax(np.diff(seen, prepend=seen[-1] - 100))]
    full: NDArray[np.float64] = 2000 + start + (years - start) % 100
    return full - 100 if full.max() >= 2050 else full


def _settle_order(column: Column, parts: _Parts, dotted: bool) -> str:
    open_rows = ~np.isnan(parts["first"])
    days = {order: _days(parts, order) for order in ("dmy", "mdy", "ymd")}
    valid = {order: ~np.isnan(found) for order, found in days.items()}
    best = max(valid, key=lambda order: valid[order].sum())
    # An order is ruled out by dates that it cannot read, unless it alone reads a fair number of others.
    orders = [
        order
        for order in valid
        if 10 * (valid[order] & ~valid[best]).sum() >= (valid[best] & ~valid[order]).sum()
        and (order == best or not np.array_equal(days[order], days[best], equal_nan=True))
    ]
    if dotted and "dmy" in orders:
        return "dmy"
    # In 14/03/21, 15/03/21, 16/03/21 it is the day that changes, not the year.
    firsts, lasts = (len(set(parts[name][open_rows].tolist())) for name in ("first", "year"))
    if len(orders) > 1 and "ymd" in orders and firsts > lasts:
        orders.remove("ymd")
    if len(orders) == 1:
        return orders[0]
    one, other = days[orders[0]], days[orders[1]]
    row = int(np.argmax(open_rows * (1 + (one != other) + (np.abs(one - other) > 0))))
    raise AmbiguityError("data.ambiguous_date", "date_order", tuple(orders), **column.place(row))
