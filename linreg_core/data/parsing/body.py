"""Sorting the rows under the header into data, notes and malformed lines."""

import re
from dataclasses import dataclass
from itertools import compress, repeat

import numpy as np

from linreg_core.data.parsing.grid import Grid, filled_width
from linreg_core.data.parsing.header import Header, Pattern
from linreg_core.data.parsing.kinds import VALUES, Kind, kind_of

_COMMENT = re.compile(r"#(\s|#|\x1f|$)|//")
_NOTE = re.compile(r"\s*(sources?|notes?|注|备注|(数据|资料)来源) ?[:：]", re.IGNORECASE)
_RULE = re.compile(r"[-=+|:_\s,;]*")
_SUMMARY = re.compile(
    r"(grand |overall )?(totals?|totale|totaal|sum|summe|gesamt|suma|mean|average|avg|median"
    r"|mittelwert|moyenne|std|sd|st\.? ?dev|std\.? dev|standard deviation|variance"
    r"|(?P<weak>min|max|minimum|maximum|count)"
    r"|合 *计|总 *计|总和|共计|平均[值数分]?|均值|标准差|Σ)( ?\(.*\))?[.:：]?",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"total|计", re.IGNORECASE)
_SUBTOTAL = re.compile(r"sub-?total|小计", re.IGNORECASE)
_MOST_SUMMARY_ROWS = 10
_MOST_GAPS = 50


@dataclass(frozen=True)
class Body:
    """Rows of the grid, by what they turned out to be."""

    data: list[int]
    # Each data row's text, with exactly `width` cells.
    texts: list[str]
    width: int
    # Rows with numbers that cannot be used, and why.
    rejected: dict[int, str]
    # Comments among the data, and notes under them.
    remarks: list[int]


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
    end = _next_table(grid, rows, pattern, header)
    rows, rejected = rows[:end], dict.fromkeys(rows[end:], "other_table")
    while rows and _is_footnote(grid, rows[-1], pattern):
        remarks.append(rows.pop())
    texts = list(map(grid.rows.__getitem__, rows))
    widths = np.fromiter(map(str.count, texts, repeat(grid.joiner)), np.intp, len(texts)) + 1
    marked = np.fromiter(map(str.startswith, texts, repeat(("#", "//"))), bool, len(texts))
    kept = np.ones(len(rows), bool)
    for place in np.flatnonzero(marked | (widths != width)).tolist():
        cells = texts[place].split(grid.joiner)
        if marked[place] and _is_comment(texts[place], cells, pattern):
            remarks.append(rows[place])
            kept[place] = False
        # With a cell too many or too few, there is no telling which number belongs to which column.
        elif len(cells) < min(pattern.width, used) or (len(cells) != width and filled_width(cells) > used):
            rejected[rows[place]] = "too_few_cells" if len(cells) < used else "too_many_cells"
            kept[place] = False
        else:
            texts[place] = grid.joiner.join(cells[:width]) + grid.joiner * (width - len(cells))
    for place in _summary_rows(texts, grid.joiner, pattern):
        if kept[place]:
            rejected[rows[place]] = "total"
            kept[place] = False
    keep = kept.tolist()
    return Body(list(compress(rows, keep)), list(compress(texts, keep)), width, rejected, sorted(remarks))


def _next_table(grid: Grid, rows: list[int], pattern: Pattern, header: Header) -> int:
    """Where, after an empty line, a row of different names starts a second table."""
    columns = sum(kind in VALUES for kind in pattern.kinds)
    own = {name.strip().casefold() for name in header.names}
    for gap in (np.flatnonzero(np.diff(rows) > 1)[:_MOST_GAPS] + 1).tolist():
        # The names may have a title above them.
        for row in rows[gap : min(gap + 2, len(rows) - 1)]:
            cells = grid.cells(row)
            names = {cell.strip().casefold() for cell in cells}
            if gap > 1 and own and names != own and _all_text(cells, pattern) and len(names) >= columns > 1:
                return int(gap)
            if filled_width(cells) > 1:
                break
    return len(rows)


def _all_text(cells: list[str], pattern: Pattern) -> bool:
    places = [place for place, kind in enumerate(pattern.kinds) if kind in VALUES]
    return all(place < len(cells) and kind_of(cells[place]) is Kind.TEXT for place in places)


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


def _summary_rows(texts: list[str], joiner: str, pattern: Pattern) -> list[int]:
    """Totals and averages at either end of the data, and subtotals anywhere."""
    everything = "\n".join(texts)

    def summary(place: int) -> re.Match[str] | None:
        cells = (cell.strip() for cell in texts[place].split(joiner, 20))
        label = next((cell for cell in cells if kind_of(cell) is Kind.TEXT), "")
        found = _SUMMARY.fullmatch(label) if len(label) < 60 else None
        # A word that many rows use, such as the grade "Average", is data.
        return found if found and everything.count(label) <= (2 if _TOTAL.search(label) else 1) else None

    last: dict[int, re.Match[str]] = {}
    for place in range(len(texts) - 1, max(1, len(texts) - 1 - _MOST_SUMMARY_ROWS), -1):
        if not (found := summary(place)):
            break
        last[place] = found
    # "Max" on its own may be a pupil.
    named = pattern.kinds[0] is Kind.TEXT and all(found["weak"] for found in last.values()) and len(last) < 2
    places = [] if named else list(last)
    if len(texts) > 2 and (found := summary(0)) and _TOTAL.search(found[0]):
        places.append(0)
    if any(word in everything for word in ("ubtotal", "ub-total", "UBTOTAL", "小计")):
        for place, text in enumerate(texts):
            if any(_SUBTOTAL.fullmatch(cell.strip()) for cell in text.split(joiner, 3)[:3]):
                places.append(place)
    return places
