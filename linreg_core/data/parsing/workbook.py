"""The sheets of an xlsx, xls or ods workbook, as rows of text."""

import datetime
import io
from collections.abc import Iterator
from contextlib import contextmanager

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from linreg_core.data.limits import MAX_LINES, MAX_UNPACKED_BYTES, too_many_rows
from linreg_core.data.parsing.grid import JOINER, Grid, without_controls
from linreg_core.data.parsing.workbook_size import check_size, too_large
from linreg_core.errors import InputError
from linreg_core.numerals.shapes import STORED


class Workbook:
    def __init__(self, content: bytes) -> None:
        with _refusing_damage():
            check_size(content)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
            sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.sheets = tuple(sheet.name for sheet in sheets)
        self.visible = tuple(sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible)

    def grid(self, name: str) -> Grid:
        with _refusing_damage():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.end is None:
                return Grid([], [])
            if sheet.end[0] >= MAX_LINES:
                raise too_many_rows()
            rows, length = [], 0
            for cells in sheet.iter_rows():
                rows.append(JOINER.join(map(_as_text, cells)))
                length += len(rows[-1])
                if length > MAX_UNPACKED_BYTES:
                    raise too_large()
            return Grid(rows, range(sheet.end[0] + 2 - len(rows), sheet.end[0] + 2))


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
    except PasswordError:
        raise InputError("data.password") from None
    # A panic in the library's Rust code is not an Exception, and its class cannot be imported.
    except BaseException as error:
        raise InputError("data.damaged_workbook") from error
