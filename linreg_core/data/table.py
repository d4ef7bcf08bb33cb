"""Named columns of cells, as they stand in the file."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from linreg_core.data.names import find_columns, find_name, listed, short_names, shorten
from linreg_core.data.parsing.column import Note
from linreg_core.data.parsing.guess import Candidate, guess_columns
from linreg_core.data.parsing.kinds import VALUES, Kind, are_compact_dates, kind_of, kind_of_column, spread
from linreg_core.data.read_options import AmbiguityError, ReadOptions
from linreg_core.data.sheet import Sheet
from linreg_core.errors import InputError

# How many rows left out for one reason are kept to be shown. All are counted.
MOST_KEPT = 20
_SAMPLE_CELLS = 100

# A reason for leaving a row out, and the column that gives it. That is empty if the whole line does.
Why = tuple[str, str]


@dataclass(frozen=True)
class LeftOut:
    """A row that is not fitted. If the whole line is at fault, `column` is empty and `cell` is the line."""

    line: int
    reason: str
    column: str
    cell: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Table:
    """Cells stay text until their column is chosen."""

    names: tuple[str, ...]
    # The names as the file has them, empty where it has none.
    written_names: tuple[str, ...]
    # Other words above a column, by which it can be chosen too.
    aliases: dict[str, str]
    # Columns with the same word here were measured together.
    groups: tuple[str, ...]
    # Each column as one string, with a cell on each line.
    columns: tuple[str, ...]
    # The line of the file that each row is on. In a turned table, its column.
    lines: NDArray[np.intp]
    # The first cells of each column, whichever rows are ticked or hidden.
    opening: tuple[Sequence[str], ...]
    # Every line, used or not.
    written: Sheet
    header_line: int | None
    # The lines that make up the header, each as "names" or "units".
    header_lines: dict[int, str]
    # Titles, comments and notes: lines that hold something, but no data.
    skipped_lines: tuple[int, ...]
    # The lines that are left out whichever columns are chosen.
    rejected: dict[int, Why]
    # Lines among `lines` that show one sign of being no readings.
    doubts: dict[int, Why]
    has_hidden_rows: bool
    notes: tuple[Note, ...]
    looks_sideways: bool
    separator: str
    options: ReadOptions
    sheets: tuple[str, ...] = ()
    sheet: str = ""
    # The encoding of a text file, unless it is Unicode.
    encoding: str = ""

    @property
    def row_count(self) -> int:
        return len(self.lines)

    def preview(self, rows: int = 5) -> list[list[str]]:
        """The first rows, as they are written."""
        columns = (column.split("\n", rows)[: min(rows, self.row_count)] for column in self.columns)
        return [[cell.strip() for cell in row] for row in zip(*columns, strict=True)]

    def left_out(self, line: int, why: Why) -> LeftOut:
        reason, column = why
        cell = self.written.cells(line)[self.names.index(column)] if column else self.written.quote(line)
        return LeftOut(line, reason, column, shorten(cell))

    @cached_property
    def labels(self) -> dict[str, str]:
        """Each name as a sentence quotes it."""
        return dict(zip(self.names, short_names(self.names), strict=True))

    @cached_property
    def samples(self) -> tuple[Sequence[str], ...]:
        """Some cells from all along each column, none of them missing."""
        return tuple(map(_sample, self.columns if self.row_count > 1 else map("\n".join, self.opening)))

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        return tuple(
            Kind.DATE if are_compact_dates(cells) else kind_of_column(cells) for cells in self.samples
        )

    @property
    def usable(self) -> tuple[str, ...]:
        """The names of the columns that hold numbers or dates."""
        return tuple(name for name, kind in zip(self.names, self.kinds, strict=True) if kind in VALUES)

    def guess(self) -> tuple[tuple[str, ...], str]:
        """The likeliest x and y. A column that numbers the rows is used only if there is no other."""
        x, y = self._complete([], None)
        return tuple(self.names[place] for place in x), self.names[y]

    def choose(self, x: Sequence[str], y: str | None) -> tuple[list[int], int]:
        """The places of the columns asked for, with a guess for whichever is left open."""
        wanted = [self.unalias(name) for name in ([x] if isinstance(x, str) else x)]
        named = [name for name in (*wanted, y) if name]
        if self.looks_sideways and (not named or any(find_name(self.names, name) is None for name in named)):
            raise AmbiguityError("data.sideways", "transpose", ())
        across, up = find_columns(self.names, wanted, self.unalias(y) if y else None)
        return (across, up) if across and up is not None else self._complete(across, up)

    def unalias(self, wanted: str) -> str:
        others = list(self.aliases)
        if find_name(self.names, wanted) is not None or str(wanted).strip().isdigit():
            return wanted
        place = find_name(others, wanted)
        return wanted if place is None else self.aliases[others[place]]

    def _complete(self, x: list[int], y: int | None) -> tuple[list[int], int]:
        candidates = [
            Candidate(
                place=place,
                name=self.written_names[place],
                kind=kind,
                first=self.opening[place],
                sample=self.samples[place],
                left_blank=self.header_line is not None and not self.written_names[place],
                filled=_share_filled(self.columns[place]),
                group=self.groups[place],
            )
            for place, kind in enumerate(self.kinds)
            if kind in VALUES
        ]
        if guessed := guess_columns(candidates, x, y):
            return guessed
        raise InputError("data.one_column", names=listed(self.usable))


def _share_filled(column: str) -> float:
    # Of a long column, some whole stretches from all along it.
    starts = range(0, len(column), max(2000, len(column) // 10))
    cells = spread("".join(column[start : start + 2000] for start in starts).split("\n"), _SAMPLE_CELLS)
    return sum(kind_of(cell) is not Kind.BLANK for cell in cells) / len(cells)


def _sample(column: str) -> Sequence[str]:
    if len(column) > 100 * _SAMPLE_CELLS:
        # Jumping into the text spares splitting all of it, unless the column is mostly empty.
        starts = {column.find("\n", place) + 1 for place in spread(range(len(column)), _SAMPLE_CELLS)}
        cells = [column[start : start + 200].partition("\n")[0] for start in sorted(starts)]
        filled = [cell for cell in cells if kind_of(cell) is not Kind.BLANK]
        if len(filled) > _SAMPLE_CELLS / 10:
            return filled
    cells = column.split("\n")
    blank = {cell for cell in spread(cells, _SAMPLE_CELLS) if kind_of(cell) is Kind.BLANK}
    some = spread([cell for cell in cells if cell not in blank], _SAMPLE_CELLS)
    return [cell for cell in some if kind_of(cell) is not Kind.BLANK]
