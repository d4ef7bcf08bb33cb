"""Refusing a workbook that would unpack to too much, before the library opens it.

The library holds the whole rectangle around a sheet's cells, and running out of memory there ends
the process. Two cells far apart are enough, in a file of a few kilobytes.
"""

import io
import re
import zipfile
from typing import IO

from linreg_core.data.limits import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, MEGABYTE
from linreg_core.errors import InputError

# The address of an xlsx cell that holds something. An empty one, there for its colour, ends in "/>".
_ADDRESS = re.compile(rb"""\sr=["']([A-Za-z]+)([0-9]+)["'][^<>/]{0,200}>""")
_XLS_SHEET_START = b"\x09\x08\x10\x00"
# The row and column after the type and length of a NUMBER, RK, LABELSST or BOOLERR record.
_XLS_ADDRESS = re.compile(
    rb"(?:\x03\x02\x0e|\x7e\x02\x0a|\xfd\x00\x0a|\x05\x02\x08)\x00(..)(.)\x00", re.DOTALL
)
_ODS_TAG = re.compile(rb"<(text:s|table:(?:table|table-row|(?:covered-)?table-cell))(?=[\s/>])([^<>]*)")
_ODS_COUNT = re.compile(rb"""(?:-repeated|text:c)\s*=\s*["']\+?([0-9]+)""")


def too_large() -> InputError:
    return InputError(
        "data.workbook_too_large", megabytes=MAX_UNPACKED_BYTES // MEGABYTE, cells=f"{MAX_SHEET_CELLS:,}"
    )


def check_size(content: bytes) -> None:
    if content.startswith(b"PK"):
        _check_archive(content)
    elif sum(map(_xls_cells, content.split(_XLS_SHEET_START))) > MAX_SHEET_CELLS:
        raise too_large()


def _xls_cells(sheet: bytes) -> int:
    addresses = _XLS_ADDRESS.findall(sheet)
    height = max((int.from_bytes(row, "little") + 1 for row, _ in addresses), default=0)
    return height * max((ord(column) + 1 for _, column in addresses), default=0)


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise too_large()
        for member in archive.infolist():
            # Reading to the end also proves the stated size, since the checksum fails if there is more.
            with archive.open(member) as part:
                if _xlsx_cells(part) > MAX_SHEET_CELLS:
                    raise too_large()
        if "content.xml" in archive.namelist():
            _check_ods(archive.read("content.xml"))


def _check_ods(content: bytes) -> None:
    """An ods file can say "repeat this a million times", and all its sheets are unpacked at once."""
    earlier = row = height = column = width = 0
    row_repeats = repeats = 1
    unpacked = last = 0
    for tag in _ODS_TAG.finditer(content):
        name, attributes = tag.groups()
        count = _ODS_COUNT.search(attributes)
        times = int(count[1]) if count else 1
        unpacked += (tag.start() - last) * repeats
        last = tag.start()
        if name == b"text:s":
            unpacked += times * repeats
        elif name == b"table:table":
            earlier += height * width
            row = height = width = 0
            repeats = 1
        elif name == b"table:table-row":
            row, row_repeats, column, repeats = row + times, times, 0, 1
        else:
            column, repeats = column + times, 1
            if b"office:" in attributes:
                height, width, repeats = row, max(width, column), times * row_repeats
    unpacked += (len(content) - last) * repeats
    if earlier + height * width > MAX_SHEET_CELLS or unpacked > 2 * MAX_UNPACKED_BYTES:
        raise too_large()


def _xlsx_cells(part: IO[bytes]) -> int:
    height = width = 0
    tail = b""
    while chunk := part.read(MEGABYTE):
        if addresses := _ADDRESS.findall(tail + chunk):
            columns, rows = zip(*addresses, strict=True)
            height = max(height, *map(int, set(rows)))
            width = max(width, *map(_column_number, set(columns)))
        tail = chunk[-300:]
    return height * width


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters.upper()[:-9:-1]))
