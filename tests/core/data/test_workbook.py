import datetime
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt
from odf import opendocument
from odf import table as odf_table

from linreg_core.data.parsing.workbook import Workbook
from linreg_core.data.read_options import ReadOptions
from linreg_core.data.reader import read_table
from linreg_core.data.selection import select
from linreg_core.errors import InputError
from linreg_core.numerals.shapes import STORED

ROWS = [["a", "b"], [1.234, 2], [2.345, 3], [3.456, 7]]


def xlsx(top=1, left=1, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                sheet.cell(top + row, left + column, cell)
    book.save(file := io.BytesIO())
    return file.getvalue()


def xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(rows):
    pd.DataFrame(rows).to_excel(file := io.BytesIO(), engine="odf", header=False, index=False)
    return file.getvalue()


def edited(content, part, old, new):
    with (
        zipfile.ZipFile(io.BytesIO(content)) as source,
        zipfile.ZipFile(file := io.BytesIO(), "w", 8) as target,
    ):
        assert old in source.read(part)
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new) if name == part else source.read(name))
    return file.getvalue()


@pytest.mark.parametrize("write", [lambda rows: xlsx(data=rows), xls, ods], ids=["xlsx", "xls", "ods"])
@pytest.mark.parametrize("decimal", ["auto", "comma"])
def test_stored_numbers_are_never_in_doubt(write, decimal):
    table = read_table(write(ROWS), ReadOptions(decimal=decimal))
    assert table.preview(2) == [["1.234", "2"], ["2.345", "3"]]
    assert select(table).dataset.x[:, 0].tolist() == [1.234, 2.345, 3.456]


def test_text_cells_are_read_beside_stored_numbers():
    rows = [
        ["a", "b"],
        [1.234, 1e-7],
        ["2,5", "$3"],
        ["1.234,5", 1e22],
        ["#DIV/0!", 4],
        [True, 5],
        [0.5, -0.25],
    ]
    dataset = select(read_table(xlsx(data=rows)), ["a"], "b").dataset
    assert dataset.x[:, 0].tolist() == [1.234, 2.5, 1234.5, 0.5]
    assert dataset.y.tolist() == [1e-7, 3, 1e22, -0.25]
    assert dataset.rows_dropped == 2


def test_lines_are_the_sheets_own_row_numbers():
    table = read_table(
        xlsx(top=4, left=3, data=[["Title"], [], *ROWS, [4, None], [5, 6, None, "a side note"]])
    )
    selection = select(table, ["1"], "2")
    assert (table.header_line, selection.x, selection.y) == (6, ("a",), "b")
    assert [row.line for row in selection.left_out] == [10]
    assert selection.dataset.y.tolist() == [2, 3, 7, 6]


def test_the_first_sheet_with_a_table_is_read_unless_another_is_chosen():
    notes = [["About"], ["Made", datetime.date(2024, 1, 5)], ["Rows", 3]]
    content = xlsx(empty=[], notes=notes, first=ROWS, second=[["c", "d"], [1, 2], [3, 5]])
    table = read_table(content)
    assert (table.sheet, table.sheets) == ("first", ("empty", "notes", "first", "second"))
    for sheet in ("Second ", "4"):
        assert read_table(content, ReadOptions(sheet=sheet)).names == ("c", "d")
    with pytest.raises(InputError, match="The sheets are: empty, notes"):
        read_table(content, ReadOptions(sheet="third"))


def test_stored_dates_and_durations():
    rows = [
        ["day", "took"],
        [datetime.date(2020, 3, 4), datetime.timedelta(hours=25, minutes=30)],
        [datetime.datetime(2020, 4, 3, 12), datetime.time(0, 45)],
    ]
    dataset = select(read_table(xlsx(data=rows)), ["day"], "took").dataset
    assert (dataset.x[:, 0].tolist(), dataset.y.tolist()) == ([0, 30.5], [25.5, 0.75])


def with_shared_texts(texts, places):
    """A table whose third column shows the texts at `places` in the list that Excel keeps of them."""
    spreadsheet = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    rows = "".join(
        f'<row r="{n}"><c r="A{n}"><v>{n}</v></c><c r="B{n}"><v>{n % 7}</v></c>'
        f'<c r="C{n}" t="s"><v>{place}</v></c></row>'
        for n, place in enumerate(places, 1)
    )
    listed = "".join(f"<si><t>{text}</t></si>" for text in texts)
    parts = {
        SHEET: f"<worksheet {spreadsheet}><sheetData>{rows}</sheetData></worksheet>",
        "xl/sharedStrings.xml": f"<sst {spreadsheet}>{listed}</sst>",
    }
    with (
        zipfile.ZipFile(io.BytesIO(xlsx(data=ROWS))) as source,
        zipfile.ZipFile(file := io.BytesIO(), "w", 8) as target,
    ):
        for name, part in ({name: source.read(name) for name in source.namelist()} | parts).items():
            target.writestr(name, part)
    return file.getvalue()


SHEET = "xl/worksheets/sheet1.xml"
ODS_ROW = b"<table:table-row>"
ODS_CELL = b"<table:table-cell "
TOO_LARGE = {
    "far corner": lambda: edited(xlsx(data=ROWS), SHEET, b'r="B4"', b'r="XFD1048576"'),
    "far corner of an xls": lambda: xls([*ROWS, [None] * 255 + [1]]).replace(
        b"\4\0\xff\0", b"\xff\xff\xff\0"
    ),
    "many sparse sheets": lambda: xlsx(top=24_000, left=200, one=[["a"]], two=[["a"]]),
    "one long text in many cells": lambda: with_shared_texts(["long " * 6000], [0] * 6000),
    "padding": lambda: edited(xlsx(data=ROWS), SHEET, b"<sheetData>", b"<sheetData>" + b" " * 160_000_000),
    "repeated cells": lambda: edited(
        edited(ods(ROWS), "content.xml", ODS_ROW, ODS_ROW[:-1] + b' table:number-rows-repeated="9000">'),
        "content.xml",
        ODS_CELL,
        ODS_CELL + b'table:number-columns-repeated="1000" ',
    ),
}


@pytest.mark.parametrize("make", TOO_LARGE.values(), ids=TOO_LARGE)
def test_a_small_file_that_unpacks_to_too_much_is_refused(make):
    with pytest.raises(InputError, match="too large"):
        read_table(make())


def test_empty_rows_to_the_end_of_a_sheet_are_no_burden():
    filler = (
        b'<table:table-row table:number-rows-repeated="1048000">'
        b'<table:table-cell table:number-columns-repeated="16384"/></table:table-row></table:table>'
    )
    assert read_table(edited(ods(ROWS), "content.xml", b"</table:table>", filler)).row_count == 3
    coloured = b'<row r="900000"><c r="XFD900000" s="0"/></row></sheetData>'
    assert read_table(edited(xlsx(data=ROWS), SHEET, b"</sheetData>", coloured)).row_count == 3


@pytest.mark.parametrize("content", [xlsx(data=ROWS)[:900], xls(ROWS)[:900]], ids=["xlsx", "xls"])
def test_a_workbook_cut_short_is_refused(content):
    with pytest.raises(InputError, match="damaged"):
        read_table(content)


def test_one_long_note_among_many_short_texts_is_no_burden():
    content = with_shared_texts(["wet", "long " * 6000], [0] * 5999 + [1])
    assert Workbook(content).grid("data").cells(5998)[2] == "wet"


TRIALS = [["mass", "stretch"], [1, 0.2], [None, 0.3], [2, 0.5], [None, 0.5], [3, 0.7], [4, 1.0]]


def laid_out_xlsx():
    book = openpyxl.load_workbook(io.BytesIO(xlsx(other=[], top=2, left=2, **{"A & B": TRIALS})))
    sheet = book["A & B"]
    sheet.merge_cells("B3:B4")
    sheet.merge_cells("B5:B6")
    sheet.row_dimensions[7].hidden = book["other"].row_dimensions[3].hidden = True
    book.save(file := io.BytesIO())
    return file.getvalue()


def laid_out_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("A & B", cell_overwrite_ok=True)
    for row, cells in enumerate(TRIALS, 1):
        for column, cell in enumerate(cells, 1):
            sheet.write(row, column, cell)
    sheet.merge(2, 3, 1, 1)
    sheet.merge(4, 5, 1, 1)
    sheet.row(6).hidden = True
    book.save(file := io.BytesIO())
    return file.getvalue()


def laid_out_ods():
    document, table = opendocument.OpenDocumentSpreadsheet(), odf_table.Table(name="A & B")
    for line, cells in enumerate([[None], *TRIALS], 1):
        table.addElement(row := odf_table.TableRow(visibility="filter" if line == 7 else "visible"))
        row.addElement(odf_table.TableCell())
        for column, cell in enumerate(cells):
            span = {"numberrowsspanned": 2} if (line, column) in ((3, 0), (5, 0)) else {}
            kind = (
                {"valuetype": "string", "stringvalue": cell}
                if line == 2
                else {"valuetype": "float", "value": cell}
            )
            row.addElement(
                odf_table.CoveredTableCell() if cell is None else odf_table.TableCell(**kind, **span)
            )
    document.spreadsheet.addElement(table)
    document.write(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("make", [laid_out_xlsx, laid_out_xls, laid_out_ods])
def test_a_merged_cell_stands_for_each_of_its_rows_and_hidden_rows_are_known(make):
    grid = Workbook(make()).grid("A & B")
    masses = {line: grid.cells(row)[-2].lstrip(STORED) for row, line in enumerate(grid.lines) if line > 2}
    assert masses == {3: "1", 4: "1", 5: "2", 6: "2", 7: "3", 8: "4"}
    assert grid.hidden == {7}


def test_an_xls_and_an_xlsx_of_the_same_cells_give_the_same_rows():
    cells = {
        "yyyy-mm-dd": datetime.date(2020, 3, 4),
        "yyyy-mm-dd hh:mm": datetime.datetime(2020, 4, 3, 12, 30),
        "hh:mm": datetime.time(0, 45),
        "[h]:mm:ss": 1.0625,
        "0.00": 2.5,
        "General": True,
        "@": "text",
    }
    old, new = xlwt.Workbook(), openpyxl.Workbook()
    sheet = old.add_sheet("Sheet")
    for column, (look, cell) in enumerate(cells.items()):
        sheet.write(0, column, cell, xlwt.easyxf(num_format_str=look))
        new.active.cell(1, column + 1, cell).number_format = look
    sheet.write(500, 200, None, xlwt.easyxf("pattern: pattern solid"))
    old.save(one := io.BytesIO())
    new.save(other := io.BytesIO())
    assert Workbook(one.getvalue()).grid("Sheet") == Workbook(other.getvalue()).grid("Sheet")


def test_workbooks_that_people_reported(shared_data):
    def read(name):
        return read_table((shared_data / "faults" / name).read_bytes())

    merged = select(read("merged_cells.xlsx")).dataset
    assert (len(merged.y), np.polyfit(merged.x[:, 0], merged.y, 1)[0]) == (6, pytest.approx(0.25))
    assert select(read("unsorted_directory.xls")).dataset.y.size > 2
    for name in ("repeated_long_string.xlsx", "twenty_sparse_sheets.xlsx"):
        with pytest.raises(InputError, match="too large"):
            read(name)
