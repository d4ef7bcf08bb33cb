"""The sheets of an xlsx, xls or ods workbook, as rows of text."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from linreg_core.data.limits import MAX_LINES, MAX_UNPACKED_BYTES, too_large, too_many_rows
from linreg_core.data.parsing.grid import JOINER, Grid, without_controls
from linreg_core.data.parsing.workbook_formats import Sheet, Xls, XlsxOrOds
from linreg_core.errors import InputError
from linreg_core.numerals.shapes import STORED


class Workbook:
    def __init__(self, content: bytes) -> None:
        with _refusing_damage():
            self._book = XlsxOrOds(content) if content.startswith(b"PK") else Xls(content)
        self.sheets = tuple(self._book.sheets)
        self.visible = tuple(name for name, shown in self._book.sheets.items() if shown)
        # Of all the text that has been read from it.
        self._length = 0

    def grid(self, name: str) -> Grid:
        rows = []
        with _refusing_damage():
            sheet = self._book.sheet(name)
            for cells in _unmerged(sheet):
                rows.append(JOINER.join(cells))
                self._length += len(rows[-1])
                if len(rows) > MAX_LINES:
                    raise too_many_rows()
                if self._length > MAX_UNPACKED_BYTES:
                    raise too_large()
        hidden = frozenset(row + 1 for row in sheet.layout.hidden if 0 <= row < len(rows))
        return Grid(rows, range(1, len(rows) + 1), hidden=hidden)


def _unmerged(sheet: Sheet) -> Iterator[list[str]]:
    """A cell that is merged over several rows holds its value for each of them."""
    starting = defaultdict(list)
    for top, column, bottom in sheet.layout.merged or ():
        starting[top].append((column - sheet.left, bottom))
    spanning: dict[int, tuple[int, str]] = {}
    for row, values in enumerate(sheet.rows):
        cells = list(map(_as_text, values))
        if spanning or row in starting:
            spanning = {column: span for column, span in spanning.items() if span[0] >= row}
            spanning |= {at: (bottom, cells[at]) for at, bottom in starting[row] if 0 <= at < len(cells)}
            for column, (_, text) in spanning.items():
                cells[column] = text
        yield cells


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        return STORED + repr(cell).removesuffix(".0")
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(cell.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    return without_controls(str(cell)).replace("\n", " ").replace("\r", "")


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    # A panic in python-calamine's Rust code is not an Exception, and its class cannot be imported.
    except BaseException as error:
        raise InputError("data.damaged_workbook") from error
