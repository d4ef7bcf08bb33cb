"""From the bytes of a file, or pasted text, to a table."""

from bisect import bisect_left
from collections import Counter
from dataclasses import replace

import numpy as np

from linreg_core.data.dataset import MAX_ROWS
from linreg_core.data.limits import MAX_BYTES, MAX_COLUMNS, MEGABYTE, too_many_rows
from linreg_core.data.names import find_name, listed, shorten
from linreg_core.data.parsing.body import Body, filled_rows, find_body
from linreg_core.data.parsing.decoding import decode
from linreg_core.data.parsing.delimited import split_text
from linreg_core.data.parsing.grid import JOINER, Grid, filled_width
from linreg_core.data.parsing.header import Header, Pattern, find_header, find_pattern
from linreg_core.data.parsing.kinds import VALUES, Kind, are_years, kind_of
from linreg_core.data.read_options import AUTOMATIC, AmbiguityError, ReadOptions
from linreg_core.data.table import MOST_KEPT, LeftOut, Table
from linreg_core.errors import InputError

# How a zip archive (xlsx, ods) and an xls file begin.
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOT_A_TABLE = ("data.empty", "data.no_numbers", "data.one_row", "data.one_column")
_LONGEST_NAME = 120
_CELLS_AT_ONCE = 100_000


def read_table(content: bytes | str, options: ReadOptions = AUTOMATIC) -> Table:
    """Read a file's bytes, or pasted text. The format is known by the content."""
    if len(content) > MAX_BYTES:
        raise InputError("data.too_large", megabytes=MAX_BYTES // MEGABYTE)
    if isinstance(content, bytes) and content.startswith(_WORKBOOK_STARTS):
        return _read_workbook(content, options)
    text = content if isinstance(content, str) else decode(content)
    return _read_grid(split_text(text, options.separator), options)


def _read_workbook(content: bytes, options: ReadOptions) -> Table:
    from linreg_core.data.parsing.workbook import Workbook

    book = Workbook(content)
    sheets = book.visible
    if options.sheet:
        place = find_name(book.sheets, options.sheet)
        if place is None:
            raise InputError("data.no_such_sheet", sheet=shorten(options.sheet), names=listed(book.sheets))
        sheets = (book.sheets[place],)
    refusals = [InputError("data.empty")]
    for sheet in sheets:
        try:
            return replace(_read_grid(book.grid(sheet), options), sheets=book.sheets, sheet=sheet)
        except InputError as refusal:
            if refusal.code not in _NOT_A_TABLE:
                raise
            refusals.append(refusal)
    # The sheet that came closest to being a table says most about what is wrong.
    raise max(refusals, key=lambda refusal: _NOT_A_TABLE.index(refusal.code))


def _read_grid(grid: Grid, options: ReadOptions) -> Table:
    pattern, header, body, skipped = _lay_out(grid, options.header)
    sideways = not options.transpose and _looks_sideways(pattern, header, body)
    if options.transpose:
        grid = _turned(grid, header, body)
        pattern, header, body, _ = _lay_out(grid, "auto")
    if len(body.data) > MAX_ROWS:
        raise too_many_rows()
    used = max(pattern.filled, filled_width(header.names))
    if used > MAX_COLUMNS:
        if sideways:
            raise AmbiguityError("data.sideways", "transpose", ())
        raise InputError("data.too_many_columns", most=MAX_COLUMNS)
    columns = _columns(body, grid.joiner)
    written = _written_names(header, len(columns))
    # Columns with neither a name nor a cell are only the margin around the table.
    places = [place for place, column in enumerate(columns) if written[place] or column.strip()]
    columns, written = [columns[place] for place in places], [written[place] for place in places]
    aliases = [(row[at], to) for row in header.others for to, at in enumerate(places) if at < len(row)]
    if options.transpose and columns and are_years(columns[0].split("\n")):
        # The corner cell, such as "Indicator", described the other labels and not the years.
        aliases.append((written[0], 0))
        written[0] = "year"
    names = _distinct(written)
    rejected, counts = _rejected(grid, body)
    table = Table(
        names=names,
        written_names=tuple(written),
        aliases={alias.strip(): names[place] for alias, place in reversed(aliases) if alias.strip()},
        columns=tuple(columns),
        lines=np.fromiter(map(grid.lines.__getitem__, body.data), np.intp, len(body.data)),
        header_line=None if header.row is None else grid.lines[header.row],
        skipped_lines=skipped,
        rejected=rejected,
        rejected_counts=counts,
        looks_sideways=sideways,
        separator=grid.separator,
        options=options,
    )
    _require_data(table)
    return table


def _lay_out(grid: Grid, wanted: int | str) -> tuple[Pattern, Header, Body, tuple[int, ...]]:
    rows = filled_rows(grid)
    below = [row for row in rows if grid.lines[row] > wanted] if isinstance(wanted, int) else rows
    pattern = find_pattern(grid, below or rows)
    header = find_header(grid, rows, pattern, wanted)
    start = bisect_left(rows, header.start)
    body = find_body(grid, rows[start:], pattern, header)
    skipped = tuple(grid.lines[row] for row in rows[:start] + body.remarks if row != header.row)
    return pattern, header, body, skipped


def _looks_sideways(pattern: Pattern, header: Header, body: Body) -> bool:
    """Labels down the left, and years, dates or nothing at all along the top."""
    kinds = [kind for kind in pattern.kinds if kind is not Kind.BLANK]
    values = sum(kind in VALUES for kind in kinds)
    rows = len(body.data)
    if values < 3 or not 0 < rows < MAX_COLUMNS:
        return False
    if header.row is None:
        return rows > 1 and (values > rows if kinds[0] is Kind.TEXT else rows == 2 and values > 4)
    across = sum(kind_of(name) in VALUES for name in header.names[:MAX_COLUMNS])
    return kinds[0] is Kind.TEXT and across >= min(values, MAX_COLUMNS) - 1


def _turned(grid: Grid, header: Header, body: Body) -> Grid:
    for row, reason in body.rejected.items():
        if reason != "total":
            raise InputError("data.cannot_turn", line=grid.lines[row])
    if len(body.data) + len(body.rejected) > MAX_COLUMNS:
        raise InputError("data.too_many_columns", most=MAX_COLUMNS)
    if body.width > 2 * MAX_ROWS:
        raise too_many_rows()
    # A row of totals is a series like any other once it is turned.
    texts = dict(zip(body.data, body.texts, strict=True)) | {row: grid.rows[row] for row in body.rejected}
    rows = [texts[row].split(grid.joiner) for row in sorted(texts)]
    if header.names:
        rows.insert(0, header.names)
    turned = zip(*(row[: body.width] + [""] * (body.width - len(row)) for row in rows), strict=True)
    return Grid(list(map(JOINER.join, turned)), range(1, body.width + 1), JOINER, grid.separator)


def _columns(body: Body, joiner: str) -> list[str]:
    """Split a stretch of rows at a time, so that only a few cells are ever separate objects."""
    pieces: list[list[str]] = [[] for _ in range(min(body.width, MAX_COLUMNS))]
    stretch = max(1, _CELLS_AT_ONCE // body.width)
    for start in range(0, len(body.texts), stretch):
        cells = joiner.join(body.texts[start : start + stretch]).split(joiner)
        for place, column in enumerate(pieces):
            column.append("\n".join(cells[place :: body.width]))
    return list(map("\n".join, pieces))


def _written_names(header: Header, width: int) -> list[str]:
    """A name that is blank comes from another row of the header, as under a merged cell."""
    rows = [header.names, *header.others]
    names = (next((row[at] for row in rows if at < len(row) and row[at].strip()), "") for at in range(width))
    return [shorten(name, _LONGEST_NAME) for name in names]


def _distinct(written: list[str]) -> tuple[str, ...]:
    names: dict[str, None] = {}
    for place, given in enumerate(written):
        name = base = given or f"col{place + 1}"
        repeat = 1
        while name in names or (name != given and name in written):
            repeat += 1
            name = f"{base} ({repeat})"
        names[name] = None
    return tuple(names)


def _rejected(grid: Grid, body: Body) -> tuple[tuple[LeftOut, ...], dict[str, int]]:
    counts: Counter[str] = Counter()
    kept = []
    shown = {"comma": ",", "semicolon": ";", "bar": "|"}.get(grid.separator, " ")
    for row, reason in sorted(body.rejected.items()):
        counts[reason] += 1
        if counts[reason] <= MOST_KEPT:
            kept.append(
                LeftOut(grid.lines[row], reason, "", shorten(grid.rows[row].replace(grid.joiner, shown)))
            )
    return tuple(kept), dict(counts)


def _require_data(table: Table) -> None:
    if table.looks_sideways:
        return
    if not table.row_count or not table.usable:
        raise InputError("data.no_numbers")
    if table.row_count == 1:
        if table.rejected:
            raise InputError("data.malformed", line=table.rejected[0].line, value=table.rejected[0].cell)
        raise InputError("data.one_row")
    if len(table.usable) == 1:
        raise InputError("data.one_column", names=listed(table.usable))
