"""The two libraries that open workbooks, behind one interface. The static site fetches each on first use."""

import datetime
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from linreg_core.data.limits import MAX_SHEET_CELLS, too_large
from linreg_core.data.parsing.workbook_survey import Layout, survey
from linreg_core.errors import InputError


@dataclass(frozen=True)
class Sheet:
    """`rows` begin with the sheet's first, and each with the column `left`."""

    rows: Iterable[Sequence[object]]
    layout: Layout
    left: int = 0


class XlsxOrOds:
    def __init__(self, content: bytes) -> None:
        from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

        self._layouts = survey(content)
        try:
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        except PasswordError:
            raise InputError("data.password") from None
        # Each sheet's name, and whether it is on show.
        self.sheets = {
            sheet.name: sheet.visible == SheetVisibleEnum.Visible
            for sheet in self._book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        }

    def sheet(self, name: str) -> Sheet:
        layout = self._layouts.get(name, Layout())
        sheet = self._book.get_sheet_by_name(name, load_merged_cells=layout.merged is None)
        if sheet.start is None:
            return Sheet([], layout)
        if layout.merged is None:
            merged = [(top, left, bottom) for (top, left), (bottom, _) in sheet.merged_cell_ranges]
            layout = replace(layout, merged=merged)
        return Sheet(sheet.iter_rows(), layout, sheet.start[1])


class Xls:
    """python-calamine refuses the xls files of some programs, and cannot tell which rows are hidden."""

    def __init__(self, content: bytes) -> None:
        import xlrd

        try:
            self._book = xlrd.open_workbook(
                file_contents=content,
                logfile=io.StringIO(),
                formatting_info=True,
                on_demand=True,
                ragged_rows=True,
            )
        except xlrd.XLRDError as error:
            # An xlsx file with a password is wrapped as an xls file is.
            if "encrypted" in str(error) or "EncryptedPackage".encode("utf-16-le") in content:
                raise InputError("data.password") from None
            raise
        names = self._book.sheet_names()
        self.sheets = {name: not self._book._sheet_visibility[place] for place, name in enumerate(names)}
        self._cells = 0

    def sheet(self, name: str) -> Sheet:
        import xlrd

        sheet = self._book.sheet_by_name(name)
        self._book.unload_sheet(name)
        rows = [sheet.row_values(row) for row in range(sheet.nrows)]
        # Cells that have only a colour count for nothing.
        widths = [next((end for end in range(len(row), 0, -1) if row[end - 1] != ""), 0) for row in rows]
        height = next((end for end in range(len(rows), 0, -1) if widths[end - 1]), 0)
        width = max(widths, default=0)
        self._cells += height * width
        if self._cells > MAX_SHEET_CELLS:
            raise too_large()
        for row, cells in enumerate(rows[:height]):
            for column, kind in enumerate(sheet.row_types(row)):
                if kind == xlrd.XL_CELL_DATE:
                    cells[column] = self._time(cells[column], sheet.cell_xf_index(row, column))
                elif kind in (xlrd.XL_CELL_BOOLEAN, xlrd.XL_CELL_ERROR):
                    cells[column] = bool(cells[column]) if kind == xlrd.XL_CELL_BOOLEAN else ""
            cells[width:] = []
            cells += [""] * (width - len(cells))
        hidden = {row for row, look in sheet.rowinfo_map.items() if look.hidden}
        merged = [(top, left, below - 1) for top, below, left, _ in sheet.merged_cells]
        return Sheet(rows[:height], Layout(hidden, merged))

    def _time(self, days: float, look: int) -> object:
        """A date, a time of day or a duration, as python-calamine gives them."""
        import xlrd

        written = self._book.format_map[self._book.xf_list[look].format_key].format_str or ""
        if any(elapsed in written.lower() for elapsed in ("[h", "[m]", "[mm]", "[s]", "[ss]")):
            return datetime.timedelta(days=days)
        try:
            moment = xlrd.xldate_as_datetime(days, self._book.datemode)
        except OverflowError:
            return days
        return moment.time() if 0 <= days < 1 else moment.date() if days.is_integer() else moment
