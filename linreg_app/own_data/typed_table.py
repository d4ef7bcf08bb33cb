"""A small table as it is being typed. Its cells stay text, so a half-typed row is never lost."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg_app.own_data.drawing import MAX_DRAWN
from linreg_core.data.dataset import Dataset
from linreg_core.data.names import shorten
from linreg_core.numerals.typed import Typed, decimal_among, parse_number
from linreg_core.options import to_text

# Room for the longest name that a file can give, and the origin of its dates.
_LONGEST_NAME = 160
_MOST_CELLS = 3000

Row = tuple[str, ...]


def most_rows(columns: int) -> int:
    """Past this a table is too long to edit by hand, and slow to draw."""
    return min(MAX_DRAWN, _MOST_CELLS // columns)


def written_rows(dataset: Dataset, count: int | None = None) -> tuple[Row, ...]:
    """With every digit, so that a cell left alone keeps its value."""
    values = np.column_stack([dataset.x[:count], dataset.y[:count]])
    return tuple(tuple(map(to_text, row)) for row in values.tolist())


@dataclass(frozen=True)
class TypedTable:
    names: Row = ("x", "y")
    rows: tuple[Row, ...] = ()
    # Rows of a file that were left out before it came here.
    dropped_before: int = 0

    @classmethod
    def of(cls, dataset: Dataset) -> "TypedTable":
        return cls((*dataset.x_names, dataset.y_name), written_rows(dataset), dataset.rows_dropped)

    @cached_property
    def cells(self) -> dict[int, list[Typed]]:
        """The rows that are not blank, by their place."""
        decimal = decimal_among(text for row in self.rows for text in row)
        return {
            place: [parse_number(text, decimal, units=True) for text in row]
            for place, row in enumerate(self.rows)
            if "".join(row).strip()
        }

    @cached_property
    def left_out(self) -> list[int]:
        return [place for place, row in self.cells.items() if not _complete(row)]

    @property
    def starts_with_names(self) -> bool:
        """As when a table is pasted along with its header."""
        return 0 in self.cells and all(cell.remark == "not_number" for cell in self.cells[0])

    def dataset(self) -> Dataset | None:
        """The complete rows, once there are enough for a line."""
        values = np.array([[cell.value for cell in row] for row in self.cells.values() if _complete(row)])
        if len(values) < 2:
            return None
        *x_names, y_name = self.shown_names
        dropped = self.dropped_before + len(self.left_out)
        return Dataset(values[:, :-1].copy(), values[:, -1].copy(), tuple(x_names), y_name, dropped)

    @property
    def roles(self) -> Row:
        features = len(self.names) - 1
        return (*(f"x{place + 1}" if features > 1 else "x" for place in range(features)), "y")

    @property
    def shown_names(self) -> Row:
        pairs = zip(self.names, self.roles, strict=True)
        return tuple(shorten(name, _LONGEST_NAME) or role for name, role in pairs)


def _complete(row: Iterable[Typed]) -> bool:
    return all(cell.value is not None for cell in row)
