"""Where the data start, and what their columns are called."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from linreg_core.data.limits import MAX_COLUMNS
from linreg_core.data.parsing.grid import Grid, filled_width
from linreg_core.data.parsing.kinds import VALUES, Kind, are_years, kind_of, kind_of_column, spread
from linreg_core.data.read_options import AmbiguityError
from linreg_core.errors import InputError

_COMMENT_MARK = re.compile(r"\s*(#+(?! of )|//|%)")
_UNIT = re.compile(
    r"[(\[（].*[)\]）]|[%$€£¥°℃].{0,3}|\w{1,4}/\w{1,4}|[kcmµμn]?(m[²³23]?|g|s|l|v|a|w|j|n|pa|hz|wh|mol)|units?"
    r"|h|k|min|sec|in|ft|lbs?|pp[mb]|usd|eur|(year|day|hour|minute|second|meter|metre|dollar)s|[万亿]?元|[千厘毫]?[米克]",
    re.IGNORECASE,
)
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
    # The other rows of a header that has several, such as groups above the names or units below.
    others: list[list[str]] = field(default_factory=list)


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
        return Header(row + 1, row, _names_in(grid, row, pattern) or grid.cells(row))
    first = _first_full_row(grid, rows, pattern)
    above = list(rows[:first])
    if wanted == "auto":
        if len(rows) > first + 1 and _is_numbered_header(grid.cells(rows[first]), pattern):
            return Header(rows[first] + 1, rows[first], grid.cells(rows[first]))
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
            if fitting >= needed and fitting > 2 * foreign:
                return place
            partial = place if partial is None and fitting > foreign else partial
    return min(_MOST_ROWS_ABOVE, len(rows) - 1) if partial is None else partial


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
    units = [row for row in block[1:] if row - 1 in found and _are_units(found[row])]
    row = max(
        (row for row in block if row not in units),
        key=lambda row: (len({name.strip() for name in found[row]} - {""}), row),
    )
    units = [other for other in units if row < other <= row + 2]
    others = [found[other] for other in block if other in (row - 1, row + 1, *units)]
    return Header(max([row, *units]) + 1, row, found[row], others)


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


def _are_units(names: list[str]) -> bool:
    filled = [name.strip() for name in names if name.strip(" -")]
    units = [name for name in filled if _UNIT.fullmatch(name[:40])]
    # One letter proves little: "t,s" may be the names themselves.
    return len(units) + sum(len(unit) > 1 for unit in units) >= len(filled)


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
