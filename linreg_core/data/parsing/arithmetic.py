"""Whether a row's numbers were worked out from the rows above it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from linreg_core.data.parsing.column import Column
from linreg_core.data.parsing.kinds import Kind, kind_of, spread
from linreg_core.data.parsing.number_column import rough_numbers

# Past this many rows, columns are added up only for a row that is large enough to be their sum.
_SHORT_TABLE = 1000
_SAMPLE_ROWS = 60
_MOST_COLUMNS = 20

_Values = NDArray[np.float64]


class Arithmetic:
    """Over the rows `texts`, whose cells at the places `numeric` hold numbers or dates."""

    def __init__(self, texts: Sequence[str], joiner: str, numeric: Sequence[int]) -> None:
        self._texts, self._joiner, self._numeric = texts, joiner, numeric[:_MOST_COLUMNS]
        self._columns: dict[int, _Values] = {}

    def statistic(self, row: int, start: int) -> str:
        """What each of the row's numbers is of its column above `start`, if all are the same thing."""
        places = self._filled(row)
        if len(places) < 2 or (len(self._texts) > _SHORT_TABLE and not self._is_huge(row, places[0])):
            return ""
        common = ["sum", "mean", "spread", "rank"]
        for place in places:
            found = _statistics(self._column(place), row, start)
            if not (common := [name for name in common if name in found]):
                return ""
        return common[0]

    def is_proportional(self, row: int) -> bool:
        """Where y is a multiple of x, a true reading at the sum of the x has the sum of the y too."""
        with np.errstate(all="ignore"):
            shares = [column[:row] / column[row] for column in map(self._column, self._filled(row))]
            return not any((np.abs(share - shares[0]) > 1e-9).any() for share in shares)

    def has_more_decimals(self, row: int) -> bool:
        columns = map(self._column, self._filled(row))
        return any(_decimals(column[row : row + 1]) > _decimals(column[:row]) for column in columns)

    def _filled(self, row: int) -> list[int]:
        cells = self._texts[row].split(self._joiner, self._numeric[-1] + 1)
        return [place for place in self._numeric if kind_of(cells[place]) in (Kind.NUMBER, Kind.MEASURE)]

    def _column(self, place: int) -> _Values:
        if place not in self._columns:
            self._columns[place] = self._read(self._texts, place)
        return self._columns[place]

    def _read(self, texts: Sequence[str], place: int) -> _Values:
        cells = "\n".join(text.split(self._joiner, place + 1)[place] for text in texts)
        return rough_numbers(Column("", cells, np.arange(len(texts))))

    def _is_huge(self, row: int, place: int) -> bool:
        some = [*spread(self._texts[:_SHORT_TABLE], _SAMPLE_ROWS), self._texts[row - 1], self._texts[row]]
        sizes = np.abs(self._read(some, place))
        return bool(sizes[-1] / 10 > np.fmax.reduce(sizes[:-1]))


def _statistics(column: _Values, row: int, start: int) -> list[str]:
    value, above = column[row], column[:start]
    above = np.sort(above[~np.isnan(above)])
    count = len(above)
    if count < 2 or above[0] == above[-1] or np.isnan(value):
        return []
    rounding = 0.51 * 10.0 ** -(_decimals(column[row : row + 1]) or _decimals(above))
    with np.errstate(all="ignore"):
        deviation = above.std(ddof=1)
        known = {
            "mean": [above.mean()],
            "spread": [deviation, above.std(), deviation**2, deviation / count**0.5],
            "rank": [above[0], (above[count // 2] + above[(count - 1) // 2]) / 2, above[-1]],
        }
        rounded = [name for name, ways in known.items() if any(abs(way - value) < rounding for way in ways)]
        return ["sum", *rounded] if abs(above.sum() - value) < 1e-9 * abs(value) else rounded


def _decimals(values: _Values) -> int:
    return max(len(f"{value:.12g}".partition(".")[2]) for value in values[:_SAMPLE_ROWS].tolist())
