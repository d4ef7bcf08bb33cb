"""Sorting the rows under the header into data, notes and malformed lines."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from itertools import compress, pairwise, repeat

import numpy as np

from linreg_core.data.limits import MAX_COLUMNS
from linreg_core.data.parsing.grid import Fault, Grid, filled_width
from linreg_core.data.parsing.header import Header, Pattern
from linreg_core.data.parsing.kinds import VALUES, Kind, kind_of
from linreg_core.data.parsing.summaries import find_summaries

_COMMENT = re.compile(r"#(\s|#|\x1f|$)|//")
_NOTE = re.compile(r"\s*(sources?|notes?|注|备注|(数据|资料)来源) ?[:：]", re.IGNORECASE)
_RULE = re.compile(r"[-=+|:_\s,;]*")
_MOST_GAPS = 50


@dataclass(frozen=True)
class Body:
    """Rows of the grid, by what they turned out to be."""

    data: list[int]
    # Each data row's text, with exactly `width` cells.
    texts: list[str]
    width: int
    # Rows with numbers that cannot be used, and why.
    rejected: dict[int, Fault]
    # Rows of `data` that may be no readings.
    doubts: dict[int, Fault]
    # Comments among the data, and notes under them.
    remarks: list[int]
    # Rows under an empty line, from which the data carry on.
    parted: list[int]


def filled_rows(grid: Grid) -> list[int]:
    """The rows that hold more than separators, spaces or a ruled line."""
    contents = map(str.strip, grid.rows, repeat(grid.joiner + " \t\u00a0\u3000"))
    rows = list(compress(range(len(grid.rows)), contents))
    ruled = {row for row in rows[:50] + rows[-50:] if _is_rule(grid.rows[row])}
    return [row for row in rows if row not in ruled] if ruled else rows


def _is_rule(text: str) -> bool:
    return ("---" in text or "===" in text) and bool(_RULE.fullmatch(text))


def find_body(grid: Grid, rows: list[int], pattern: Pattern, header: Header) -> Body:
    """Sort `rows`, which are the filled rows from the header's `start` on."""
    used = max(pattern.filled, filled_width(header.names))
    width = max(pattern.width, used)
    remarks = []
    gaps = _gaps(rows)
    end = _next_table(grid, rows, gaps[:_MOST_GAPS], pattern, header)
    under_gaps = [rows[gap] for gap in gaps if gap < end][-_MOST_GAPS:]
    rows, rejected = rows[:end], dict.fromkeys(rows[end:], Fault("other_table"))
    while rows and _is_footnote(grid, rows[-1], pattern):
        remarks.append(rows.pop())
    texts = list(map(grid.rows.__getitem__, rows))
    widths = np.fromiter(map(str.count, texts, repeat(grid.joiner)), np.intp, len(texts)) + 1
    marked = np.fromiter(map(str.startswith, texts, repeat(("#", "//"))), bool, len(texts))
    headings = []
    kept = np.ones(len(rows), bool)
    for place in np.flatnonzero(marked | (widths != width)).tolist():
        cells = texts[place].split(grid.joiner)
        if marked[place] and _is_comment(texts[place], cells, pattern):
            remarks.append(rows[place])
            kept[place] = False
        # With a cell too many or too few, there is no telling which number belongs to which column.
        elif len(cells) < min(pattern.width, used) or (len(cells) != width and filled_width(cells) > used):
            rejected[rows[place]] = Fault("too_few_cells" if len(cells) < used else "too_many_cells")
            kept[place] = False
            # A heading parts the rows as an empty line does.
            if place + _MOST_GAPS > len(rows) and not pattern.tally(cells)[0]:
                headings.append(rows[place])
        else:
            texts[place] = fitted(cells, grid.joiner, width)
    if not kept.all():
        keep = kept.tolist()
        rows, texts = list(compress(rows, keep)), list(compress(texts, keep))
    apart = {bisect_left(rows, row) for row in under_gaps + headings}
    faults, unsure = find_summaries(texts, grid.joiner, pattern.kinds, apart)
    doubts = {rows[place]: doubt for place, doubt in unsure.items()}
    rejected |= {rows[place]: fault for place, fault in faults.items()}
    if faults:
        keep = [place not in faults for place in range(len(rows))]
        rows, texts = list(compress(rows, keep)), list(compress(texts, keep))
    parted = [row for row in under_gaps if rows and rows[0] < row <= rows[-1] and row not in doubts]
    return Body(rows, texts, width, rejected, doubts, sorted(remarks), parted)


def fitted(cells: list[str], joiner: str, width: int) -> str:
    """A row's text with exactly `width` cells."""
    return joiner.join(cells[:width]) + joiner * (width - len(cells))


def _gaps(rows: list[int]) -> list[int]:
    """The places of the rows that have more empty lines above them than most rows have."""
    if len(rows) < 2 or rows[-1] - rows[0] < len(rows):
        return []
    steps = np.diff(rows)
    return [int(gap) + 1 for gap in np.flatnonzero(steps > np.sort(steps)[(len(steps) - 1) // 2])]


def _next_table(grid: Grid, rows: list[int], gaps: list[int], pattern: Pattern, header: Header) -> int:
    """Where, after an empty line, a row of different names starts a second table."""
    own = {name.strip().casefold() for names in (header.names, *header.others) for name in names}
    for gap in gaps:
        # The names may have a title above them.
        for row, below in pairwise(rows[gap : gap + 3]):
            cells = grid.cells(row)[:MAX_COLUMNS]
            names = {cell.strip().casefold() for cell in cells if kind_of(cell) is Kind.TEXT}
            if len(names) > 1 and not names <= own and _are_names(grid, row, below, pattern):
                return gap
            if filled_width(cells) > 1:
                break
    return len(rows)


def _are_names(grid: Grid, row: int, next_row: int, pattern: Pattern) -> bool:
    """No numbers, and not a sentence that the separator happens to cut, or a pupil who was absent."""
    cells, below = grid.cells(row)[:MAX_COLUMNS], grid.cells(next_row)[:MAX_COLUMNS]
    if any(kind_of(cell) in VALUES for cell in cells) or _COMMENT.match(grid.rows[row]):
        return False
    heads = {name.strip() for name, cell in zip(cells, below, strict=False) if kind_of(cell) in VALUES}
    labelled = len(cells) == pattern.width and pattern.kinds[0] is Kind.TEXT
    lined_up = len(cells) in (len(below), pattern.width)
    return lined_up and len(heads - {""}) > labelled


def _is_footnote(grid: Grid, row: int, pattern: Pattern) -> bool:
    if _NOTE.match(grid.rows[row]):
        return True
    cells = grid.cells(row)
    kinds = [kind_of(cell) for cell in cells[:20]]
    if cells[0].lstrip()[:1].isdigit() and not re.search(r"[^\W\d]{2}", cells[0]):
        return False
    if grid.separator == "space" and len(cells) != pattern.width:
        return kinds[0] is Kind.TEXT and not pattern.tally(cells)[0]
    lone = len(cells) != pattern.width or sum(bool(cell.strip()) for cell in cells) == 1
    return lone and Kind.TEXT in kinds and not any(kind in VALUES for kind in kinds)


def _is_comment(text: str, cells: list[str], pattern: Pattern) -> bool:
    """Not every "#" starts one: "#N/A" is a missing value, and "#12" may be a label."""
    if _COMMENT.match(text):
        return True
    return kind_of(cells[0]) is Kind.TEXT and (len(cells) != pattern.width or pattern.kinds[0] in VALUES)
