"""The first guess at which column is x and which is y."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_core.data.parsing.kinds import Kind, are_years, counts_up, kind_of

_INDEX = re.compile(
    r"unnamed.*|index|idx|rank|rownames?|row|obs|observation|#|№|n[or]\.?|s/n|(s|sr|sl|serial|row)\W*no\.?"
    r"|(.*[\W_])?id|(?-i:.*[a-z]I[dD])|.*(序号|编号|学号)\W?|排名"
    r"|trial( no\.?| #| number)?|participant|实验次数",
    re.IGNORECASE,
)
_OUTCOME = re.compile(
    r"target|label|output|response|price|salary|sales|score|marks|grade|revenue|profit|gross|charges|mpg|yield"
    r"|价格|房价|销量|销售额|成绩|工资|产量",
    re.IGNORECASE,
)
_TIME = re.compile(
    r"((?-i:t)|(elapsed )?time|zeit|temps|tiempo|tempo|czas|время|时间|時間|시간)( ?[(\[（/_].*| in .*)?",
    re.IGNORECASE,
)
_STAMP = re.compile(r"time.?stamp.*|时间戳", re.IGNORECASE)
_UNCERTAINTY = re.compile(r"unc|uncertainty|err|error|sd|se|std|stdev|sigma|误差", re.IGNORECASE)


@dataclass(frozen=True)
class Candidate:
    """A usable column. `first` are its first cells, and `sample` comes from all along it."""

    place: int
    # Empty where the file gave none.
    name: str
    kind: Kind
    first: Sequence[str]
    sample: Sequence[str]
    # The header has no name for this column, though it has for others.
    left_blank: bool
    # The share of the rows that have a value in it.
    filled: float
    # Columns with the same word here were measured together.
    group: str

    @property
    def is_named_index(self) -> bool:
        return bool(_INDEX.fullmatch(self.name)) or (
            self.left_blank and self.place == 0 and self.kind is Kind.NUMBER and not are_years(self.sample)
        )

    @property
    def counts_rows(self) -> bool:
        return (
            counts_up(self.first) and self.name.lower() not in ("x", "y") and not _TIME.fullmatch(self.name)
        )

    @property
    def is_time(self) -> bool:
        return self.kind is Kind.DATE or are_years(self.sample)

    @property
    def is_stamp(self) -> bool:
        """Whether it tells when each row was entered, to the minute."""
        dated = self.kind is Kind.DATE and all(
            len(cell) > 12 and re.search(":|[0-9]T", cell) for cell in self.sample
        )
        return dated or bool(_STAMP.fullmatch(self.name))

    @property
    def is_duration(self) -> bool:
        """Whether its times are none that a logger would write: they pass 24, or do not rise steadily."""
        found = [match for cell in self.first if (match := re.fullmatch(r"\s*(\d+):(\d\d)[:.,\d]*\s*", cell))]
        minutes = [60 * int(match[1][:4]) + int(match[2]) for match in found]
        return len(minutes) > 1 and (max(minutes) > 24 * 60 or len(set(np.diff(minutes) % 720)) > 2)

    @property
    def is_evenly_spaced(self) -> bool:
        try:
            steps = np.diff([float(cell.replace(",", ".")) for cell in self.first])
        except ValueError:
            return False
        return len(steps) > 1 and bool(0 < steps.max() < 1.05 * steps.min())

    @property
    def variety(self) -> int:
        return len(set(self.sample))


def guess_columns(
    candidates: Sequence[Candidate], x: list[int], y: int | None
) -> tuple[list[int], int] | None:
    """Fill in whichever of `x` and `y` is open. None if there are too few columns for that."""
    free = [column for column in candidates if column.place not in (*x, y)]
    needed = (not x) + (y is None)
    if len(free) < needed:
        return None
    fullest = max((column.filled for column in candidates), default=0)
    # The least promising are set aside first, for as long as enough columns remain.
    for unpromising in (
        lambda column: column.is_named_index,
        lambda column: column.variety < 2,
        lambda column: 2 * column.filled < fullest,
        lambda column: 2 * sum(kind_of(cell) is Kind.TEXT for cell in column.sample) > len(column.sample),
        lambda column: bool(_UNCERTAINTY.fullmatch(column.name)),
        lambda column: column.is_stamp,
        lambda column: column.counts_rows,
    ):
        for column in list(filter(unpromising, free)):
            if len(free) > needed:
                free.remove(column)
    chosen = [column for column in candidates if column.place in (*x, y)]
    sizes = Counter(column.group for column in candidates)
    # One group alone holds the repeats of a reading, and x is outside it.
    parallel = sum(size > 1 for size in sizes.values()) > 1
    for group in (column.group for column in chosen or free if parallel):
        if len(together := [column for column in free if column.group == group]) >= needed:
            free = together
            break
    if not x and (time := _elapsed_time(free, [*free, *chosen])):
        x = [time.place]
        free.remove(time)
    if y is None:
        y = max(free, key=_promise_as_y).place
    return x or [max((column for column in free if column.place != y), key=_promise_as_x).place], y


def _elapsed_time(free: list[Candidate], rivals: list[Candidate]) -> Candidate | None:
    """A time at which readings were taken, as against a time that was itself measured."""
    names = {column.name.lower() for column in rivals}
    for column in free:
        if _TIME.fullmatch(column.name) and not {"x", "y"} <= names:
            earlier = [other for other in rivals if other.place < column.place]
            steady = column.is_evenly_spaced and not any(other.is_evenly_spaced for other in earlier)
            if steady or (column.kind is not Kind.DATE and (not earlier or "x" in names)):
                return column
    return None


def _promise_as_y(column: Candidate) -> tuple[int, ...]:
    name = column.name.lower()
    return (
        name == "y",
        name != "x" and not column.is_named_index,
        column.kind is not Kind.DATE or column.is_duration,
        bool(_OUTCOME.search(name)),
        not (column.is_time and re.search("year|yr|年", name)),
        _is_varied(column),
        column.place,
    )


def _promise_as_x(column: Candidate) -> tuple[int, ...]:
    return (column.name.lower() == "x", _is_varied(column), column.kind is not Kind.DATE, -column.place)


def _is_varied(column: Candidate) -> bool:
    """Whether it is more than a few codes or counts."""
    return column.variety > len(column.sample) // 6
