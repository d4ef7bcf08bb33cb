"""The rows of a file or a sheet, before anything is known of what they mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from linreg_core.numerals.shapes import STORED

# Joins the cells of a row wherever the file's own separator may also be inside a cell.
JOINER = "\x1f"


@dataclass(frozen=True)
class Grid:
    """Each of `rows` is one string, which takes a fraction of the memory of a list of cells."""

    rows: list[str]
    # The line of the file on which each row starts.
    lines: Sequence[int]
    joiner: str = JOINER
    # What separated the cells in the file: a word of `ReadOptions.separator`, or "" in a sheet.
    separator: str = ""
    quoted: bool = False
    # The lines that the spreadsheet hides, by hand or by a filter.
    hidden: frozenset[int] = frozenset()
    # The first and last lines of each quoted cell that holds what look like rows of numbers.
    swallowed: tuple[tuple[int, int], ...] = ()
    # The lines of quote marks that were not let open such a cell.
    stray_quotes: tuple[int, ...] = ()

    def cells(self, row: int) -> list[str]:
        return self.rows[row].split(self.joiner)


class Fault(NamedTuple):
    """Why a row is no reading, and the column that shows it if one does."""

    reason: str
    place: int | None = None


def without_controls(text: str) -> str:
    """`text` without the characters to which the reader gives a meaning of its own."""
    return text.replace("\0", "").replace(JOINER, " ").replace(STORED, " ")


def filled_width(cells: Sequence[str]) -> int:
    """The number of cells up to the last that holds anything."""
    return next((place for place in range(len(cells), 0, -1) if cells[place - 1].strip()), 0)
