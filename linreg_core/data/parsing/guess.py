"""The first guess at which column is x and which is y."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from linreg_core.data.parsing.kinds import Kind, are_years, kind_of

_INDEX = re.compile(
    r"unnamed.*|index|idx|rank|rownames?|row|obs|observation|#|№|n[or]\.?|s/n|(s|sr|sl|serial|row)\W*no\.?"
    r"|(.*[\W_])?id|(?-i:.*[a-z]I[dD])|.*(序号|编号|学号)\W?|排名",
    re.IGNORECASE,
)
_OUTCOME = re.compile(
    r"target|label|output|response|price|salary|sales|score|marks|grade|revenue|profit|gross|charges|mpg|yield"
    r"|价格|房价|销量|销售额|成绩|工资|产量",
    re.IGNORECASE,
)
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

    @property
    def is_named_index(self) -> bool:
        return bool(_INDEX.fullmatch(self.name)) or (
            self.left_blank and self.place == 0 and self.kind is Kind.NUMBER and not are_years(self.sample)
        )

    @property
    def counts_rows(self) -> bool:
        cells = [cell.strip().removesuffix(".0") for cell in self.first]
        return any(cells == [str(start + row) for row in range(len(cells))] for start in (0, 1))

    @property
    def is_time(self) -> bool:
        return self.kind is Kind.DATE or are_years(self.sample)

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
    # The least promising are set aside first, for as long as enough columns remain.
    for unpromising in (
        lambda column: column.is_named_index,
        lambda column: column.variety < 2,
        lambda column: 2 * sum(kind_of(cell) is Kind.TEXT for cell in column.sample) > len(column.sample),
        lambda column: bool(_UNCERTAINTY.fullmatch(column.name)),
        lambda column: column.counts_rows and column.name.lower() not in ("x", "y"),
    ):
        for column in list(filter(unpromising, free)):
            if len(free) > needed:
                free.remove(column)
    if y is None:
        y = max(free, key=_promise_as_y).place
    return x or [max((column for column in free if column.place != y), key=_promise_as_x).place], y


def _promise_as_y(column: Candidate) -> tuple[int, ...]:
    name = column.name.lower()
    return (
        name == "y",
        name != "x" and not column.is_named_index,
        column.kind is not Kind.DATE,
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
