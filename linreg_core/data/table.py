"""Named columns of cells, as they stand in the file."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from linreg_core.data.names import find_columns, find_name, listed
from linreg_core.data.parsing.guess import Candidate, guess_columns
from linreg_core.data.parsing.kinds import VALUES, Kind, are_compact_dates, kind_of, kind_of_column, spread
from linreg_core.data.read_options import AmbiguityError, ReadOptions
from linreg_core.errors import InputError

# How many rows left out for one reason are kept to be shown. All are counted.
MOST_KEPT = 20
_SAMPLE_CELLS = 100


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
    # Each column as one string, with a cell on each line.
    columns: tuple[str, ...]
    # The line of the file that each row is on. In a turned table, its column.
    lines: NDArray[np.intp]
    header_line: int | None
    # Titles, comments and notes: lines that hold something, but no data.
    skipped_lines: tuple[int, ...]
    # Malformed lines and totals: the first few of each reason, and how many there are.
    rejected: tuple[LeftOut, ...]
    rejected_counts: dict[str, int]
    looks_sideways: bool
    separator: str
    options: ReadOptions
    sheets: tuple[str, ...] = ()
    sheet: str = ""

    @property
    def row_count(self) -> int:
        return len(self.lines)

    def preview(self, rows: int = 5) -> list[list[str]]:
        """The first rows, as they are written."""
        columns = (column.split("\n", rows)[: min(rows, self.row_count)] for column in self.columns)
        return [[cell.strip() for cell in row] for row in zip(*columns, strict=True)]

    @cached_property
    def samples(self) -> tuple[Sequence[str], ...]:
        """Some cells from all along each column, none of them missing."""
        return tuple(map(_sample, self.columns))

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
        wanted = [self._unalias(name) for name in ([x] if isinstance(x, str) else x)]
        named = [name for name in (*wanted, y) if name]
        if self.looks_sideways and (not named or any(find_name(self.names, name) is None for name in named)):
            raise AmbiguityError("data.sideways", "transpose", ())
        across, up = find_columns(self.names, wanted, self._unalias(y) if y else None)
        return (across, up) if across and up is not None else self._complete(across, up)

    def _unalias(self, wanted: str) -> str:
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
                first=self.columns[place][:2000].split("\n")[:30],
                sample=self.samples[place],
                left_blank=self.header_line is not None and not self.written_names[place],
            )
            for place, kind in enumerate(self.kinds)
            if kind in VALUES
        ]
        if guessed := guess_columns(candidates, x, y):
            return guessed
        raise InputError("data.one_column", names=listed(self.usable))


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
