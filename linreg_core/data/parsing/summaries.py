"""Rows that hold numbers but are no readings: totals, averages, uncertainties and results."""

import re
from collections.abc import Collection
from functools import cached_property
from itertools import islice

from linreg_core.data.limits import MAX_COLUMNS
from linreg_core.data.parsing.arithmetic import Arithmetic
from linreg_core.data.parsing.grid import Fault
from linreg_core.data.parsing.kinds import VALUES, Kind, counts_up, kind_of, spread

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
_MOST_WORDS = 1000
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
        self.sums = Arithmetic(texts, joiner, self.numeric)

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
        labelled = filter(self.keyword, self.last)
        rows += [row for row in labelled if self.sums.statistic(row, row) in ("sum", "mean")]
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
            elif row >= 3 and self.sums.statistic(row, row) == "sum":
                doubts[row] = Fault("total")
        return doubts

    def ends_readings(self, row: int) -> bool:
        if found := self.keyword(row):
            # "Max" on its own may be a pupil.
            followed = row < self.last[-1] and bool(self.keyword(row + 1))
            return not found["weak"] or self.kinds[0] is not Kind.TEXT or followed
        place = self.word(row)
        if place is not None and (self.counts(place) or self.is_heading(row, place)):
            return True
        odd, statistic = self.starts_oddly(row) or place is not None, self.sums.statistic(row, row)
        if odd and (row in self.gaps or statistic == "sum"):
            return True
        marked, named = odd or row in self.gaps, Kind.TEXT in self.kinds
        if statistic == "sum":
            return (marked or row >= (3 if named else 5)) and not self.sums.is_proportional(row)
        if marked:
            return statistic in ("mean", "spread")
        return statistic == "mean" and named and row >= 3 and self.sums.has_more_decimals(row)

    def fault_below(self, row: int, start: int) -> Fault | None:
        if self.keyword(row) or self.sums.statistic(row, start):
            return Fault("total")
        if (place := self.word(row)) is not None:
            return Fault("words", place)
        return Fault("apart") if self.starts_oddly(row, start) or self.count_values(row) < 2 else None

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
        found = next((place for place in self.numeric if _is_word(cells[place])), None)
        return found if self.count_values(row) else None

    def count_values(self, row: int) -> int:
        cells = self.cells(row)
        return sum(kind_of(cells[place]) in VALUES for place in self.numeric)

    def is_heading(self, row: int, place: int) -> bool:
        return self.leads(row, place) and self.is_clean(place, row)

    def leads(self, row: int, place: int) -> bool:
        return not any(self.cells(row)[:place])

    def stands_apart(self, row: int) -> bool:
        """Under a gap or a line of words; or last, with a word where all above have a code or nothing."""
        if row in self.gaps or not self.count_values(row - 1):
            return True
        for place, cell in enumerate(self.cells(row)[:20] if row == self.last[-1] else ()):
            if place not in self.numeric and _is_word(cell) and not _CODE.search(cell):
                above = self.above(row, place)
                if not any(above) or all(map(_CODE.search, above)):
                    return True
        return False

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
        place = self.numeric[0]
        if self.kinds[place] is Kind.DATE or (Kind.TEXT in self.kinds[:place] and not self.counts(place)):
            return {}
        joiner = re.escape(self.joiner)
        found = re.finditer(rf"\n(?:[^\n{joiner}]*{joiner}){{{place}}} ?[^\W\d]", self.everything)
        words, row, seen = {}, 0, 0
        for match in islice(found, _MOST_WORDS):
            row, seen = row + self.everything.count("\n", seen, match.start()), match.start()
            if self.word(row) == place and (self.leads(row, place) or self.counts(place)):
                words[row] = place
        return words


def _is_word(cell: str) -> bool:
    return bool(_WORD.match(cell)) and kind_of(cell) is Kind.TEXT
