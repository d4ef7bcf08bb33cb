"""Every row of a file or a sheet as it was written, kept so that it can be shown."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linreg_core.data.limits import MAX_COLUMNS
from linreg_core.data.names import shorten
from linreg_core.data.parsing.grid import Grid, filled_width

_SEPARATORS = {"comma": ",", "semicolon": ";", "bar": "|", "space": " "}


@dataclass(frozen=True, eq=False)
class Sheet:
    """One string holds all the rows, in a fraction of the memory that a string for each would take."""

    text: str
    # Where in `text` each row starts, and then where it ends.
    starts: NDArray[np.intp]
    # The line of the file that each row starts on. In a turned table, its column.
    lines: NDArray[np.intp]
    joiner: str
    separator: str
    # Which of a row's cells are in the table's columns.
    places: Sequence[int]

    @classmethod
    def of(cls, grid: Grid, places: Sequence[int]) -> "Sheet":
        starts = np.zeros(len(grid.rows) + 1, np.intp)
        np.cumsum(np.fromiter(map(len, grid.rows), np.intp, len(grid.rows)), out=starts[1:])
        lines = grid.lines
        numbers = np.arange(lines.start, lines.stop) if isinstance(lines, range) else np.array(lines)
        return cls("".join(grid.rows), starts, numbers, grid.joiner, grid.separator, places)

    def cells(self, line: int) -> list[str]:
        """One for each of the table's columns."""
        cells = self._written(line)
        return [cells[place] if place < len(cells) else "" for place in self.places]

    def quote(self, line: int, most: int = 60) -> str:
        """The whole line, short enough for a message."""
        cells = self._written(line)
        if self.separator not in _SEPARATORS:
            return shorten(" | ".join(filter(None, cells)), most)
        return shorten(_SEPARATORS[self.separator].join(cells[: filled_width(cells)]), most)

    def _written(self, line: int) -> list[str]:
        row = int(np.searchsorted(self.lines, line))
        text = self.text[self.starts[row] : self.starts[row + 1]]
        return [cell.strip() for cell in text.split(self.joiner, MAX_COLUMNS)]
