"""From the bytes of a file, or pasted text, to a table."""

from bisect import bisect_left
from dataclasses import replace

from linreg_core.data.dataset import MAX_ROWS
from linreg_core.data.limits import MAX_BYTES, MAX_COLUMNS, MEGABYTE, too_many_rows
from linreg_core.data.line_ranges import write_lines
from linreg_core.data.names import find_name, listed, short_names, shorten
from linreg_core.data.parsing.body import Body, filled_rows, find_body
from linreg_core.data.parsing.column import Note
from linreg_core.data.parsing.decoding import decode
from linreg_core.data.parsing.delimited import split_text
from linreg_core.data.parsing.grid import JOINER, Fault, Grid, filled_width
from linreg_core.data.parsing.header import Header, Pattern, find_header, find_pattern, refuse_single_column
from linreg_core.data.parsing.kinds import VALUES, Kind, are_years, kind_of
from linreg_core.data.parsing.overruling import holds_values, overruled
from linreg_core.data.read_options import AUTOMATIC, AmbiguityError, ReadOptions
from linreg_core.data.sheet import Sheet
from linreg_core.data.table import Table, Why
from linreg_core.errors import InputError

# How a zip archive (xlsx, ods) and an xls file begin.
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOT_A_TABLE = ("data.empty", "data.no_numbers", "data.one_row", "data.one_column")
_LONGEST_NAME = 120
_CELLS_AT_ONCE = 100_000
_OPENING_ROWS = 30
_MISFITS = ("too_few_cells", "too_many_cells", "other_table")


def read_table(content: bytes | str, options: ReadOptions = AUTOMATIC) -> Table:
    """Read a file's bytes, or pasted text. The format is known by the content."""
    if len(content) > MAX_BYTES:
        raise InputError("data.too_large", megabytes=MAX_BYTES // MEGABYTE)
    if isinstance(content, bytes) and content.startswith(_WORKBOOK_STARTS):
        return _read_workbook(content, options)
    text, encoding = (content, "") if isinstance(content, str) else decode(content, options.encoding)
    return _read_grid(split_text(text, options.separator), options, encoding=encoding)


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


def _read_grid(grid: Grid, options: ReadOptions, encoding: str = "") -> Table:
    notes = [Note("swallowed", {"first": first, "last": last}) for first, last in grid.swallowed]
    notes += [Note("stray_quote", {"line": line}) for line in grid.stray_quotes]
    pattern, header, found = _lay_out(
        grid, ReadOptions(header=options.header) if options.transpose else options
    )
    if (
        grid.separator == "comma"
        and (options.separator, options.header) == ("auto", "auto")
        and options.decimal != "point"
    ):
        refuse_single_column(grid, header, pattern)
    sideways = not options.transpose and _looks_sideways(pattern, header, found)
    if options.transpose:
        if unturned := [grid.lines[row] for row in found.remarks]:
            notes.append(Note("not_turned", {"lines": shorten(write_lines(unturned))}))
        grid = _turned(grid, header, found)
        pattern, header, found = _lay_out(grid, replace(options, header="auto"))
    if max(pattern.filled, filled_width(header.names)) > MAX_COLUMNS:
        if sideways:
            raise AmbiguityError("data.sideways", "transpose", ())
        raise InputError("data.too_many_columns", most=MAX_COLUMNS)
    if found.parted and not options.transpose:
        notes.append(Note("parted", {"line": grid.lines[found.parted[0]]}))
    body = overruled(grid, found, pattern, options)
    if len(body.data) > MAX_ROWS:
        raise too_many_rows()
    columns = _columns(body, grid.joiner)
    opening = [text.split(grid.joiner, MAX_COLUMNS) for text in found.texts[:_OPENING_ROWS]]
    given = _padded(header.names, len(columns))
    # Columns with neither a name nor a cell are only the margin around the table.
    places = [
        place
        for place, column in enumerate(columns)
        if given[place].strip() or column.strip() or any(row[place].strip() for row in opening)
    ]
    written = short_names([given[place] for place in places], _LONGEST_NAME)
    aliases = [
        (row[at], to) for row in (given, *header.others) for to, at in enumerate(places) if at < len(row)
    ]
    if options.transpose and places and are_years(columns[places[0]].split("\n")):
        # The corner cell, such as "Indicator", described the other labels and not the years.
        written[0] = "year"
    names = _distinct(written)
    named: dict[int | None, str] = dict(zip(places, names, strict=True))

    def explained(faults: dict[int, Fault]) -> dict[int, Why]:
        return {grid.lines[row]: (why, named.get(at, "")) for row, (why, at) in sorted(faults.items())}

    sheet = Sheet.of(grid, places)
    parts = {} if header.row is None else {header.row: "names"} | header.parts
    table = Table(
        names=names,
        written_names=tuple(written),
        aliases={alias.strip(): names[place] for alias, place in reversed(aliases) if alias.strip()},
        groups=_groups(header, written, places),
        columns=tuple(columns[place] for place in places),
        lines=sheet.lines[body.data],
        opening=tuple([row[place] for row in opening] for place in places),
        written=sheet,
        header_line=None if header.row is None else grid.lines[header.row],
        header_lines={grid.lines[row]: part for row, part in parts.items() if row not in body.data[:5]},
        skipped_lines=tuple(grid.lines[row] for row in body.remarks),
        rejected=explained(body.rejected),
        doubts=explained(body.doubts),
        has_hidden_rows=bool(grid.hidden) and any(grid.lines[row] in grid.hidden for row in found.data),
        notes=tuple(notes),
        looks_sideways=sideways,
        separator=grid.separator,
        options=options,
        encoding=encoding,
    )
    _require_data(table, max(len(found.data), len(body.data)))
    return table


def _lay_out(grid: Grid, options: ReadOptions) -> tuple[Pattern, Header, Body]:
    rows, wanted = filled_rows(grid), options.header
    below = [row for row in rows if grid.lines[row] > wanted] if isinstance(wanted, int) else rows
    pattern = find_pattern(grid, below or rows)
    header = find_header(grid, rows, pattern, wanted)
    if header.row is not None and len(rows) > 1:
        line = grid.lines[header.row]
        if line in options.ticked_out or (
            line in options.ticked_in and holds_values(grid, header.row, pattern)
        ):
            others = [row for row in rows if row != header.row]
            header = find_header(grid, others, pattern, "auto")
    start = bisect_left(rows, header.start)
    body = find_body(grid, rows[start:], pattern, header)
    others = [row for row, fault in body.rejected.items() if fault.reason == "other_table"]
    if wanted == "auto" and len(body.data) < 3 and len(others) > 2 * len(body.data):
        # A row or two of constants stand above the table proper.
        header = find_header(grid, others, pattern, wanted)
        start = bisect_left(rows, header.start)
        body = find_body(grid, rows[start:], pattern, header)
    titles = [row for row in rows[:start] if row != header.row and row not in header.parts]
    return pattern, header, replace(body, remarks=titles + body.remarks)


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
    for row, fault in body.rejected.items():
        if fault.reason in _MISFITS:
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


def _padded(cells: list[str], width: int) -> list[str]:
    return cells[:width] + [""] * (width - len(cells))


def _groups(header: Header, written: list[str], places: list[int]) -> tuple[str, ...]:
    """With no row of groups, the second U of "U,I,U,I" goes with the second I."""
    if header.groups:
        return tuple(map(_padded(header.groups, MAX_COLUMNS).__getitem__, places))
    return tuple(str(written[:place].count(name) if name else 0) for place, name in enumerate(written))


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


def _require_data(table: Table, rows: int) -> None:
    """`rows` counts those that are hidden or ticked out too, since they can be brought back."""
    if table.looks_sideways:
        return
    if not rows or not table.usable:
        raise InputError("data.no_numbers")
    if rows == 1:
        if table.rejected:
            line = min(table.rejected)
            raise InputError("data.malformed", line=line, value=table.written.quote(line))
        raise InputError("data.one_row")
    if len(table.usable) == 1:
        raise InputError("data.one_column", names=listed(table.usable))
