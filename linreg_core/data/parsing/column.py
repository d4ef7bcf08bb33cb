"""A column to be read, and what reading it gives."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, repeat

import numpy as np
from numpy.typing import NDArray

from linreg_core.data.names import shorten
from linreg_core.numerals.shapes import is_missing, plain_forms, shape_of


@dataclass(frozen=True)
class Note:
    """Something to tell the reader about how the data were read."""

    code: str
    details: dict[str, object] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Column:
    # Short enough for a message.
    name: str
    # One cell on each line.
    text: str
    # Where in the file each cell is.
    lines: NDArray[np.intp]

    @cached_property
    def cells(self) -> list[str]:
        return self._plain.split("\n")

    @cached_property
    def shapes(self) -> list[str]:
        return shape_of(self._plain).split("\n")

    @cached_property
    def shape_counts(self) -> Counter[str]:
        return Counter(self.shapes)

    @cached_property
    def _plain(self) -> str:
        return plain_forms(self.text)

    def rows_by_shape(self, wanted: Collection[str]) -> dict[str, NDArray[np.intp]]:
        numbering = {shape: number for number, shape in enumerate(wanted)}
        numbers = np.fromiter(map(numbering.get, self.shapes, repeat(len(wanted))), np.intp, len(self.shapes))
        ends = list(accumulate(self.shape_counts[shape] for shape in wanted))
        return dict(zip(wanted, np.split(np.argsort(numbers, kind="stable"), ends), strict=False))

    def cells_at(self, rows: NDArray[np.intp]) -> Iterator[str]:
        return map(self.cells.__getitem__, rows.tolist())

    def place(self, row: int) -> dict[str, object]:
        """What a message needs to point at one cell."""
        return {"column": self.name, "line": int(self.lines[row]), "value": shorten(self.cells[row])}

    def read_as(self, row: int, value: float) -> Note:
        return Note("read_as", self.place(row) | {"number": f"{value:.12g}"})


@dataclass(frozen=True, eq=False)
class Reading:
    """`values` is NaN where a cell could not be used. Dates are in seconds since 1970."""

    values: NDArray[np.float64]
    notes: tuple[Note, ...] = ()
    is_date: bool = False
    # What times are counted in, if that is known.
    unit: str = ""
    # The rows whose number is not to be trusted, by the reason.
    suspect: dict[str, NDArray[np.bool_]] = field(default_factory=dict)

    def reason(self, shape: str) -> str:
        """Why a cell of this shape has no value."""
        return "missing" if is_missing(shape) else "not_date" if self.is_date else "not_number"
