"""Where the data start, and what their columns are called."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from linreg_core.data.limits import MAX_COLUMNS
from linreg_core.data.names import shorten
from linreg_core.data.parsing.grid import Grid, filled_width
from linreg_core.data.parsing.kinds import VALUES, Kind, are_years, kind_of, kind_of_column, spread
from linreg_core.data.parsing.naming import are_units, joined, spanning, variety, with_units
from linreg_core.data.read_options import AmbiguityError
from linreg_core.errors import InputError

_COMMENT_MARK = re.compile(r"\s*(#+(?! of )|//|%)")
_SAMPLE_ROWS = 120
# How far down the first full row of data is looked for.
_MOST_ROWS_ABOVE = 2000


@dataclass(frozen=True)
class Pattern:
    """What an ordinary row of the data looks like."""

    width: int
    # The width without the empty cells that end every row.
    filled: int
    kinds: list[Kind]
    sample: list[list[str]]

    def tally(self, cells: Sequence[str]) -> tuple[int, int]:
        """How many of a row's cells, in the columns of numbers and dates, are such, and how many are not."""
        fitting = foreign = 0
        for cell, expected in zip(cells, self.kinds, strict=False):
            if expected in VALUES and (kind := kind_of(cell)) is not Kind.BLANK:
                fits = kind is expected or (kind is Kind.NUMBER and expected is Kind.MEASURE)
                fitting, foreign = fitting + fits, foreign + (not fits)
        return fitting, foreign


@dataclass(frozen=True)
class Header:
    """`row` holds the names, if any does, and the data begin at row `start`."""

    start: int
    row: int | None = None
    names: list[str] = field(default_factory=list)
    # Other words by which the columns can be chosen, such as their names without the units.
    others: list[list[str]] = field(default_factory=list)
    # The group that each column is in, if a row above the names puts them in groups.
    groups: list[str] = field(default_factory=list)
    # The rows besides `row` that went into the names, each as "names" or "units".
    parts: dict[int, str] = field(default_factory=dict)


def find_pattern(grid: Grid, rows: Sequence[int]) -> Pattern:
    """The pattern of the width that holds most of the numbers among `rows`."""
    candidates = [row for row in spread(rows, 10 * _SAMPLE_ROWS) if not grid.rows[row].startswith("# ")]
    sample, weights = [], Counter[int]()
    for row in spread(candidates, _SAMPLE_ROWS):
        width = grid.rows[row].count(grid.joiner) + 1
        cells = grid.rows[row].split(grid.joiner, MAX_COLUMNS + 1)[: MAX_COLUMNS + 1]
        if values := sum(kind_of(cell) in VALUES for cell in cells):
            sample.append((width, cells))
            weights[width] += min(values, 2)
    if not weights:
        raise InputError("data.no_numbers" if rows else "data.empty")
    width = max(weights, key=lambda width: (weights[width], -width))
    typical = [cells for found, cells in sample if found == width]
    kinds = list(map(kind_of_column, zip(*typical, strict=True)))
    filled = max(map(filled_width, typical))
    return Pattern(width, width if filled > MAX_COLUMNS else filled, kinds, typical)


def find_header(grid: Grid, rows: Sequence[int], pattern: Pattern, wanted: int | str) -> Header:
    """`rows` are the grid's rows that are not empty, and `wanted` is `ReadOptions.header`."""
    if isinstance(wanted, int):
        row = next((row for row in rows if grid.lines[row] == wanted), None)
        if row is None:
            raise InputError("data.no_such_line", line=wanted)
        names = _names_in(grid, row, pattern) or grid.cells(row)
        return _whole_header(grid, row, {row: names}, range(row + 1, min(row + 3, rows[-1])), pattern)
    first = _first_full_row(grid, rows, pattern)
    above = list(rows[:first])
    if wanted == "auto":
        if len(rows) > first + 1 and _is_numbered_header(grid.cells(rows[first]), pattern):
            return Header(rows[first] + 1, rows[first], grid.cells(rows[first]))
        if header := _header_of_repeats(grid, rows[first], pattern):
            return header
        if header := _named_header(grid, above, pattern):
            return header
    # Without names, the data begin with the first of the rows that hold any value of theirs.
    while above and not _is_comment(grid, above[-1]) and _may_be_data(grid, above[-1], pattern):
        above.pop()
    if wanted == "auto" and above and grid.separator in ("comma", "semicolon"):
        _refuse_misfit_names(grid, above[-1], pattern)
    return Header(rows[len(above)])


def _first_full_row(grid: Grid, rows: Sequence[int], pattern: Pattern) -> int:
    needed = min(2, sum(kind in VALUES for kind in pattern.kinds))
    partial = None
    for place, row in enumerate(rows[:_MOST_ROWS_ABOVE]):
        width = grid.rows[row].count(grid.joiner) + 1
        if pattern.filled <= width <= pattern.width + 1 and not grid.rows[row].startswith("# "):
            fitting, foreign = pattern.tally(grid.cells(row))
            if fitting >= needed and fitting > 2 * foreign and not _heads_names(grid, row, pattern):
                return place
            partial = place if partial is None and fitting > foreign else partial
    return min(_MOST_ROWS_ABOVE, len(rows) - 1) if partial is None else partial


def _heads_names(grid: Grid, row: int, pattern: Pattern) -> bool:
    """Whether its numbers only label groups, as "1,,2," does above "U,I,U,I"."""
    if row + 1 == len(grid.rows):
        return False
    fitting, foreign = pattern.tally(grid.cells(row + 1))
    return (
        not fitting and foreign >= 2 * pattern.tally(grid.cells(row))[0] and variety(grid.cells(row + 1)) > 1
    )


def _is_numbered_header(cells: list[str], pattern: Pattern) -> bool:
    """Whether a row of numbers is really names: a run of years, or the ",0,1" that pandas writes."""
    cells = [cell.strip() for cell in cells[: filled_width(cells)]]
    if len(cells) > 2 and cells == ["", *map(str, range(len(cells) - 1))]:
        return True
    years = {place: int(cell[:4]) for place, cell in enumerate(cells[:MAX_COLUMNS]) if are_years([cell])}
    numbers = [place for place, cell in enumerate(cells[:MAX_COLUMNS]) if kind_of(cell) in VALUES]
    if len(years) < 2 or list(years) != numbers:
        return False
    ordered = sorted(set(years.values()))
    below = [row[place] for row in pattern.sample[1:] for place in years if place < len(row)]
    return (
        list(years.values()) in (ordered, ordered[::-1])
        and ordered[-1] - ordered[0] <= 10 * (len(ordered) - 1)
        and 2 * sum(are_years([cell]) for cell in below) < len(below)
    )


def _header_of_repeats(grid: Grid, row: int, pattern: Pattern) -> Header | None:
    """ "Mass,1,2,3" numbers the repeats of a reading, whose name may stand above the 1."""
    cells = [cell.strip() for cell in grid.cells(row)[: pattern.filled]]
    if len(cells) < 4 or cells[1:] != list(map(str, range(1, len(cells)))):
        return None
    if pattern.kinds[0] not in VALUES or kind_of(cells[0]) in VALUES:
        return None
    above = grid.cells(row - 1)[: len(cells)] if row else []
    if filled_width(above) != 2:
        return Header(row + 1, row, cells) if cells[0] else None
    return Header(row + 1, row, joined(spanning(above, cells), cells), parts={row - 1: "names"})


def _named_header(grid: Grid, above: list[int], pattern: Pattern) -> Header | None:
    found = {row: names for row in above if (names := _names_in(grid, row, pattern))}
    found = {row: names for row, names in found.items() if _reads_as_names(names, pattern)}
    # Prose in a comment can have the right number of words by chance, so only the last two lines count.
    found = {row: names for row, names in found.items() if not _is_comment(grid, row)} or {
        row: found[row] for row in above[-2:] if row in found and filled_width(found[row]) <= pattern.width
    }
    if not found:
        return None
    block = list(found)[-4:]
    neighbours = [pair for pair in pairwise(above) if pair[0] in found and pair[1] in block[1:]]
    units = [lower for upper, lower in neighbours if are_units(found[lower], found[upper])]
    row = max((row for row in block if row not in units), key=lambda row: (variety(found[row]), row))
    return _whole_header(
        grid, row, {at: found[at] for at in block if at == row or at not in units}, above, pattern
    )


def _whole_header(
    grid: Grid, row: int, found: dict[int, list[str]], free: Sequence[int], pattern: Pattern
) -> Header:
    """The names on `row`, with what the rows that touch it add. Only the `free` rows can be part of it."""
    names, groups, parts = found[row], [], {}
    others = [found[other] for other in (row, row - 1, row + 1) if other in found]
    for upper, lower in ((row - 1, row), (row, row + 1)):
        if upper in free and lower in found and not _is_comment(grid, upper):
            spans = spanning(found.get(upper) or grid.cells(upper)[: len(found[lower])], found[lower])
            if 1 < variety(spans) < sum(map(bool, spans)):
                groups, parts = spans, {upper: "names", lower: "names"}
                # A group's name is added only where it is needed to tell columns apart.
                both = joined(spans, found[lower])
                names = both if variety(both) > variety(_filled_in([found[lower], spans])) else found[lower]
                others.insert(0, found[lower])
                break
    names, last = _filled_in([names, *others]), max([row, *parts])
    others.insert(0, names)
    for below in [at for at in free if at > last][:2]:
        cells = _names_in(grid, below, pattern) or grid.cells(below)[: len(names)]
        if pattern.tally(cells)[0] or not are_units(cells, grid.cells(last)):
            break
        names = with_units(_filled_in([names, spanning(names, cells)]), cells)
        others.append(cells)
        last, parts[below] = below, "units"
    return Header(last + 1, row, names, others, groups, parts)


def _filled_in(rows: list[list[str]]) -> list[str]:
    """The first row, with each blank cell taken from another, as under a merged cell."""
    return [next(filter(str.strip, cells), "") for cells in zip_longest(*rows, fillvalue="")]


def _names_in(grid: Grid, row: int, pattern: Pattern) -> list[str]:
    """The row's cells, each over the column that it would name. Empty if they cannot be lined up."""
    if grid.rows[row].count(grid.joiner) > 2 * pattern.width + MAX_COLUMNS:
        return []
    cells = grid.cells(row)
    spaced = grid.separator == "space"
    if mark := _COMMENT_MARK.match(cells[0]):
        rest = cells[0][mark.end() :]
        if not rest and len(cells) > pattern.width:
            cells = cells[1:]
        elif rest and mark[1] != "%":
            cells = [rest, *cells[1:]]
        elif spaced:
            return []
    if spaced and len(cells) > pattern.width:
        # "Data: y x", and "Height (cm) Weight (kg)".
        words = " ".join(cells[1:] if cells[0].endswith(":") else cells)
        cells = re.split(r" (?![(\[])", words)
    if len(cells) == pattern.width - 1 == pattern.filled - 1 and _has_row_names(grid, pattern):
        return ["", *cells]
    if spaced:
        return cells if len(cells) == pattern.width else []
    return cells if len(cells) >= pattern.filled else []


def _has_row_names(grid: Grid, pattern: Pattern) -> bool:
    """R writes a label before each row, and no name above the labels."""
    labels = [cells[0].strip() for cells in pattern.sample]
    if len(set(labels)) < len(labels) or pattern.width < 3:
        return False
    # Under "x,y", the row "1,2,5" is more likely to hold a decimal comma.
    counted = all(map(str.isdigit, labels)) and (grid.quoted or grid.separator != "comma")
    return counted or pattern.kinds[0] not in (Kind.NUMBER, Kind.MEASURE)


def _reads_as_names(names: list[str], pattern: Pattern) -> bool:
    # One cell on its own is a title.
    if filled_width(names) < 2:
        return False
    fitting, foreign = pattern.tally(names)
    # "dose,2020" names two columns, but "1O,5" is a row with a slip in it.
    worded = any(kind_of(name) is Kind.TEXT and not re.search("[0-9]", name) for name in names)
    return foreign > fitting or (foreign == fitting > 0 and worded and are_years(names[-1:]))


def refuse_single_column(grid: Grid, header: Header, pattern: Pattern) -> None:
    """Under one name, 1,5 may be one number as well as two."""
    lines = [line.strip() for line in spread(grid.rows[header.start :], _SAMPLE_ROWS)]
    numbers = [line for line in lines if kind_of(line) in VALUES]
    if header.row is not None or grid.quoted or pattern.width > 3 or not any("," in line for line in numbers):
        return
    if any("," in line for line in lines if kind_of(line) is Kind.TEXT):
        return
    above = [text.strip() for text in grid.rows[max(0, header.start - 2) : header.start]]
    # Across an empty line, only a word or two can be a name and not a title.
    name = above[-1] or (above[0] if above[0].count(" ") < 2 else "") if above else ""
    named = bool(name) and "," not in name and not name.startswith(("#", "//"))
    if named or any("," not in line or re.search(",0[0-9]", line) for line in numbers):
        row = next(row for row in range(header.start, len(grid.rows)) if "," in grid.rows[row])
        value = shorten(grid.rows[row])
        raise AmbiguityError("data.one_or_two", "separator", ("comma",), line=grid.lines[row], value=value)


def _is_comment(grid: Grid, row: int) -> bool:
    return grid.rows[row].lstrip().startswith(("#", "//")) and kind_of(grid.cells(row)[0]) is not Kind.BLANK


def _may_be_data(grid: Grid, row: int, pattern: Pattern) -> bool:
    cells = grid.cells(row)
    fitting, foreign = pattern.tally(cells)
    return fitting >= foreign if len(cells) == pattern.width else fitting > foreign


def _refuse_misfit_names(grid: Grid, row: int, pattern: Pattern) -> None:
    cells = grid.cells(row)
    names = filled_width(cells)
    if 1 < names < pattern.filled and not _is_comment(grid, row) and not pattern.tally(cells)[0]:
        raise AmbiguityError(
            "data.too_few_names", "header", ("none",), line=grid.lines[row], names=names, cells=pattern.filled
        )
