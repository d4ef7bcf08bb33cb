"""Rows that hold numbers but are no readings: totals, averages, uncertainties and results."""

import re
from collections.abc import Collection
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from linreg_core.data.limits import MAX_COLUMNS
from linreg_core.data.parsing.column import Column
from linreg_core.data.parsing.grid import Fault
from linreg_core.data.parsing.kinds import VALUES, Kind, counts_up, kind_of, spread
from linreg_core.data.parsing.number_column import rough_numbers

# Needed only where every row has a label, so that a word alone sets no row apart.
_SUMMARY = re.compile(
    r"(grand |overall )?(totals?|totale|totaal|sum|summe|gesamt|suma|mean|average|avg|median"
    r"|mittelwert|moyenne|std|sd|st\.? ?dev|std\.? dev(iation)?|standard deviation|variance|uncertainty"
    r"|(?P<weak>min|max|minimum|maximum|count)"
    r"|合 *计|总 *计|总和|共计|平均[值数分]?|均值|标准差|Σ)( ?\(.*\))?[.:：]?",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"total|计", re.IGNORECASE)
_SUBTOTAL = re.compile(r"sub-?total|小计", re.IGNORECASE)
_WORD = re.compile(r"\W*[^\W\d_]")
_CODE = re.compile(r"[0-9]")
_LAST_ROWS = 12
_FEW_ROWS = 3
_MOST_DOUBTS = 20
# Past this many rows, columns are added up only for a row that is large enough to be their sum.
_SHORT_TABLE = 1000
_SAMPLE_ROWS = 60

Faults = dict[int, Fault]


def find_summaries(
    texts: list[str], joiner: str, kinds: list[Kind], gaps: Collection[int]
) -> tuple[Faults, Faults]:
    """The rows that are no readings, and those that may not be. `gaps` are the rows under an empty line."""
    if len(texts) < 3 or set(kinds[:MAX_COLUMNS]).isdisjoint(VALUES):
        return {}, {}
    rows = _Rows(texts, joiner, kinds, gaps)
    faults, doubts = rows.labelled()
    faults |= rows.subtotals() | rows.ending()
    doubts = (doubts if len(doubts) <= _MOST_DOUBTS else {}) | rows.doubtful_ending(faults)
    return faults, {row: doubt for row, doubt in doubts.items() if row not in faults}


class _Rows:
    def __init__(self, texts: list[str], joiner: str, kinds: list[Kind], gaps: Collection[int]) -> None:
        self.texts, self.joiner, self.kinds, self.gaps = texts, joiner, kinds[:MAX_COLUMNS], gaps
        self.numeric = [place for place, kind in enumerate(self.kinds) if kind in VALUES]
        self.last = range(max(2, len(texts) - _LAST_ROWS), len(texts))
        self.everything = "\n" + "\n".join(texts)
        self._numbers: dict[int, NDArray[np.float64]] = {}

    # The rules.

    def labelled(self) -> tuple[Faults, Faults]:
        """A word in place of a row's first number. In place of the row's own number, it is proof."""
        faults: Faults = {}
        doubts: Faults = {}
        for row, place in self.leading_words.items():
            if _SUMMARY.fullmatch(self.cells(row)[place]):
                faults[row] = Fault("total")
            else:
                (faults if self.counts(place) else doubts)[row] = Fault("words", place)
        return faults, doubts

    def subtotals(self) -> Faults:
        rows = [0] if (found := self.keyword(0)) and _TOTAL.search(found[0]) else []
        if any(word in self.everything for word in ("ubtotal", "ub-total", "UBTOTAL", "小计")):
            for row, text in enumerate(self.texts):
                if any(_SUBTOTAL.fullmatch(cell.strip()) for cell in text.split(self.joiner, 3)[:3]):
                    rows.append(row)
        rows += [
            row for row in self.last if self.keyword(row) and self.statistic(row, row) in ("sum", "mean")
        ]
        return dict.fromkeys(rows, Fault("total"))

    def ending(self) -> Faults:
        """The readings end at a row that is plainly none, unless ordinary rows follow it."""
        for start in self.last:
            if self.ends_readings(start):
                faults = {row: self.fault_below(row, start) for row in range(start, len(self.texts))}
                if all(faults.values()):
                    return {row: fault for row, fault in faults.items() if fault}
        return {}

    def doubtful_ending(self, faults: Faults) -> Faults:
        """The last few rows, where there is just one sign that they are no readings."""
        left = [row for row in self.last if row not in faults]
        doubts: Faults = {}
        for count, row in enumerate(reversed(left[-_FEW_ROWS:]), 1):
            under_summary = row - 1 in faults and not self.counts(self.numeric[0])
            if row >= max(3, 2 * count) and (under_summary or self.stands_apart(row)):
                doubts |= dict.fromkeys(left[-count:], Fault("apart"))
        for row in left[-1:]:
            if (place := self.word(row)) is not None and self.is_clean(place, row):
                doubts[row] = Fault("words", place)
            elif row >= 3 and self.statistic(row, row) == "sum":
                doubts[row] = Fault("total")
        return doubts

    def ends_readings(self, row: int) -> bool:
        if found := self.keyword(row):
            # "Max" on its own may be a pupil.
            return not found["weak"] or self.kinds[0] is not Kind.TEXT or row < self.last[-1]
        place = self.word(row)
        if place is not None and (
            self.counts(place) or (self.leads(row, place) and self.is_clean(place, row))
        ):
            return True
        signs = (row in self.gaps) + (self.starts_oddly(row) or place is not None)
        statistic = self.statistic(row, row)
        if signs:
            return (
                signs == 2 or statistic in ("mean", "spread") or (statistic == "sum" and self.is_proof(row))
            )
        named = Kind.TEXT in self.kinds
        if statistic == "sum":
            return row >= (3 if named else 5) and self.is_proof(row)
        return statistic == "mean" and named and row >= 3 and self.has_more_decimals(row)

    def fault_below(self, row: int, start: int) -> Fault | None:
        if self.keyword(row) or self.statistic(row, start):
            return Fault("total")
        if (place := self.word(row)) is not None:
            return Fault("words", place)
        cells = self.cells(row)
        whole = all(kind_of(cells[place]) in VALUES for place in self.numeric)
        return Fault("apart") if self.starts_oddly(row, start) or not whole else None

    # Words.

    def cells(self, row: int) -> list[str]:
        return [cell.strip() for cell in self.texts[row].split(self.joiner, MAX_COLUMNS)]

    def above(self, row: int, place: int) -> list[str]:
        texts = map(self.texts.__getitem__, spread(range(row), _SAMPLE_ROWS))
        return [text.split(self.joiner, place + 1)[place].strip() for text in texts]

    def keyword(self, row: int) -> re.Match[str] | None:
        label = next((cell for cell in self.cells(row)[:20] if kind_of(cell) is Kind.TEXT), "")
        found = _SUMMARY.fullmatch(label) if len(label) < 60 else None
        # A word that many rows use, such as the grade "Average", is data.
        return found if found and self.everything.count(label) <= (2 if _TOTAL.search(label) else 1) else None

    def word(self, row: int) -> int | None:
        """The first column of numbers in which the row has a word, if it has numbers too."""
        cells = self.cells(row)
        if not any(kind_of(cells[place]) in VALUES for place in self.numeric):
            return None
        return next((place for place in self.numeric if _is_word(cells[place])), None)

    def leads(self, row: int, place: int) -> bool:
        return not any(self.cells(row)[:place])

    def stands_apart(self, row: int) -> bool:
        """Under a gap or a line of words, or with a word where all above have a code such as A1, or nothing."""
        if row in self.gaps or all(
            kind_of(self.cells(row - 1)[place]) not in VALUES for place in self.numeric
        ):
            return True
        worded = [
            place
            for place, cell in enumerate(self.cells(row)[:20])
            if _is_word(cell) and not _CODE.search(cell)
        ]
        labels = (self.above(row, place) for place in worded if place not in self.numeric)
        return row == self.last[-1] and any(
            not any(cells) or all(map(_CODE.search, cells)) for cells in labels
        )

    def is_clean(self, place: int, row: int) -> bool:
        """Whether the column has no words above `row`, other than in the first row."""
        return not any(map(_is_word, self.above(row, place)[1:]))

    def counts(self, place: int) -> bool:
        cells = (text.split(self.joiner, place + 1)[place] for text in self.texts[:30])
        return counts_up([cell for cell in cells if kind_of(cell) in VALUES])

    def starts_oddly(self, row: int, start: int | None = None) -> bool:
        """Whether its first cell is empty where those above are filled, or the other way round."""
        place = next(place for place, kind in enumerate(self.kinds) if kind is not Kind.BLANK)
        filled = {bool(cell) for cell in self.above(start or row, place)}
        return bool(self.cells(row)[place]) not in filled

    @cached_property
    def leading_words(self) -> dict[int, int]:
        if self.kinds[place := self.numeric[0]] is Kind.DATE:
            return {}
        joiner = re.escape(self.joiner)
        found = re.finditer(rf"\n(?:[^\n{joiner}]*{joiner}){{{place}}} ?[^\W\d]", self.everything)
        words, row, seen = {}, 0, 0
        for match in islice(found, _SHORT_TABLE):
            row, seen = row + self.everything.count("\n", seen, match.start()), match.start()
            if self.word(row) == place and (self.leads(row, place) or self.counts(place)):
                words[row] = place
        return words

    # Arithmetic.

    def numbers(self, place: int) -> NDArray[np.float64]:
        if place not in self._numbers:
            text = "\n".join(text.split(self.joiner, place + 1)[place] for text in self.texts)
            self._numbers[place] = rough_numbers(Column("", text, np.arange(len(self.texts))))
        return self._numbers[place]

    def filled(self, row: int) -> list[int]:
        cells = self.cells(row)
        return [place for place in self.numeric if kind_of(cells[place]) in (Kind.NUMBER, Kind.MEASURE)][:20]

    def statistic(self, row: int, start: int) -> str:
        """What each of the row's numbers is of its column above `start`, if they all are the same thing."""
        places = self.filled(row)
        if len(places) < 2 or (len(self.texts) > _SHORT_TABLE and not self.is_huge(row, places[0])):
            return ""
        common = _statistics(self.numbers(places[0]), row, start)
        for place in places[1:]:
            common = common and [
                name for name in common if name in _statistics(self.numbers(place), row, start)
            ]
        return common[0] if common else ""

    def is_huge(self, row: int, place: int) -> bool:
        cells = [*self.above(self.last[0], place), self.cells(row)[place]]
        sizes = np.abs(rough_numbers(Column("", "\n".join(cells), np.arange(len(cells)))))
        return bool(sizes[-1] > 10 * np.fmax.reduce(sizes[:-1]))

    def is_proof(self, row: int) -> bool:
        """Where y is a multiple of x, a reading at the sum of the x has the sum of the y too."""
        with np.errstate(all="ignore"):
            shares = [self.numbers(place)[:row] / self.numbers(place)[row] for place in self.filled(row)]
            return any((np.abs(share - shares[0]) > 1e-9).any() for share in shares) or self.starts_oddly(row)

    def has_more_decimals(self, row: int) -> bool:
        columns = map(self.numbers, self.filled(row))
        return any(_decimals(column[row : row + 1]) > _decimals(column[:row]) for column in columns)


def _is_word(cell: str) -> bool:
    return bool(_WORD.match(cell)) and kind_of(cell) is Kind.TEXT


def _statistics(column: NDArray[np.float64], row: int, start: int) -> list[str]:
    value, above = column[row], column[:start]
    above = np.sort(above[~np.isnan(above)])
    if len(above) < 2 or above[0] == above[-1] or np.isnan(value):
        return []
    rounding = 0.51 * 10.0 ** -(_decimals(column[row : row + 1]) or _decimals(above))
    with np.errstate(all="ignore"):
        middle = (above[len(above) // 2] + above[(len(above) - 1) // 2]) / 2
        known = {
            "mean": [above.mean()],
            "spread": [
                above.std(ddof=1),
                above.std(),
                above.var(ddof=1),
                above.std(ddof=1) / len(above) ** 0.5,
            ],
            "rank": [above[0], middle, above[-1]],
        }
        names = ["sum"] if abs(above.sum() - value) < 1e-9 * abs(value) else []
        return names + [
            name for name, ways in known.items() if any(abs(way - value) < rounding for way in ways)
        ]


def _decimals(values: NDArray[np.float64]) -> int:
    return max(len(f"{value:.12g}".partition(".")[2]) for value in values[:_SAMPLE_ROWS].tolist())
