"""A look through an xlsx or ods file before the library opens it: its size, and what the library omits.

The library holds the whole rectangle around a sheet's cells, with a copy of the text in each, and running
out of memory there ends the process. Two cells far apart are enough, in a file of a few kilobytes.
"""

import html
import io
import posixpath
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from linreg_core.data.limits import MAX_LINES, MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, MEGABYTE, too_large

# The address of an xlsx cell that holds something. An empty one, there for its colour, ends in "/>".
_ADDRESS = re.compile(rb"""\sr=["']([A-Za-z]+)([0-9]+)["'][^<>/]{0,200}>""")
# An xlsx cell whose text is in the list that all sheets share, and its place there.
_SHARED = re.compile(rb"""t=["']s["'][^<>/]{0,200}>(?:\s*<(?:\w+:)?v>([0-9]{1,9})<)?""")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[\s/>]")
_HIDDEN_ROW = re.compile(rb"""<(?:\w+:)?row(\s[^<>]{0,400}?(?<=\s)hidden=["'][1t][^<>]*)""")
_ODS_TAG = re.compile(rb"<(text:s|table:(?:table|table-row|(?:covered-)?table-cell))(?=[\s/>])([^<>]*)")
_ODS_COUNT = re.compile(rb"""(?:-repeated|text:c)\s*=\s*["']\+?([0-9]+)""")
_ATTRIBUTE = re.compile(rb"""([\w-]+)\s*=\s*(["'])(.*?)\2""")


@dataclass
class Layout:
    """How a sheet is shown. Rows and columns count from 0."""

    hidden: set[int] = field(default_factory=set)
    # The top row, the column and the bottom row of each merged cell; None where the library knows them.
    merged: list[tuple[int, int, int]] | None = None


def survey(content: bytes) -> dict[str, Layout]:
    """Each sheet's layout, by its name. Refuses a workbook that would unpack to too much."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise too_large()
        if "content.xml" in archive.namelist():
            return _survey_ods(archive.read("content.xml"))
        return _survey_xlsx(archive)


def _attributes(tag: bytes) -> dict[str, str]:
    return {name.decode(): _unescaped(value.decode()) for name, _, value in _ATTRIBUTE.findall(tag)}


def _unescaped(text: str) -> str:
    """The static site has no table of HTML's named characters, so XML's five become numbered ones."""
    for name, character in {"lt": "<", "gt": ">", "quot": '"', "apos": "'", "amp": "&"}.items():
        text = text.replace(f"&{name};", f"&#{ord(character)};")
    return html.unescape(text)


def _survey_xlsx(archive: zipfile.ZipFile) -> dict[str, Layout]:
    cells, uses, lengths, layouts = 0, Counter[bytes](), [0], {}
    for member in archive.infolist():
        height = width = 0
        layout = layouts[member.filename.lower()] = Layout()
        for piece in _pieces(archive, member):
            if addresses := _ADDRESS.findall(piece):
                columns, rows = zip(*addresses, strict=True)
                height = max(height, *map(int, set(rows)))
                width = max(width, *map(_column_number, set(columns)))
            uses.update(_SHARED.findall(piece))
            rest, *texts = map(len, _SHARED_TEXT.split(piece)) if "string" in member.filename.lower() else [0]
            lengths[-1] += rest
            lengths += texts
            if b"hidden=" in piece:
                layout.hidden.update(
                    int(_attributes(row).get("r", 0)) - 1 for row in _HIDDEN_ROW.findall(piece)
                )
        cells += height * width
    del lengths[0]
    # A place that is written in any unusual way counts as that of the longest text.
    text = uses.pop(b"", 0) * max(lengths, default=0)
    text += sum(lengths[int(place)] * times for place, times in uses.items() if int(place) < len(lengths))
    if cells > MAX_SHEET_CELLS or text > MAX_UNPACKED_BYTES:
        raise too_large()
    return {name: layouts.get(part, Layout()) for name, part in _xlsx_parts(archive)}


def _pieces(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """Cut between cells. Reading to the end proves the stated size: the checksum fails if there is more."""
    with archive.open(member) as part:
        rest = b""
        while chunk := part.read(MEGABYTE):
            before, cut, after = (rest + chunk).rpartition(b"</")
            piece, rest = (before, cut + after) if before else (cut + after, b"")
            yield piece
        yield rest


def _xlsx_parts(archive: zipfile.ZipFile) -> Iterator[tuple[str, str]]:
    """Each sheet's name, and the file in the archive that holds it."""

    def tags(name: bytes, file: str) -> Iterator[dict[str, str]]:
        [path, *_] = (path for path in archive.namelist() if posixpath.basename(path).lower() == file)
        return map(_attributes, re.findall(rb"<(?:\w+:)?%s\s([^<]*)" % name, archive.read(path)))

    targets = {link["Id"]: link["Target"] for link in tags(b"Relationship", "workbook.xml.rels")}
    for sheet in tags(b"sheet", "workbook.xml"):
        yield sheet["name"], posixpath.join("/xl", targets.get(sheet.get("id", ""), ""))[1:].lower()


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters.upper()[:-9:-1]))


def _survey_ods(content: bytes) -> dict[str, Layout]:
    """An ods file can say "repeat this a million times", and all its sheets are unpacked at once."""
    earlier = row = height = column = width = 0
    row_repeats = repeats = 1
    unpacked = last = 0
    layouts, layout, hidden = {}, Layout(), False
    merged: list[tuple[int, int, int]] = []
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
            layout = layouts[_attributes(attributes).get("name", "")] = Layout(merged=(merged := []))
        elif name == b"table:table-row":
            row, row_repeats, column, repeats = row + times, times, 0, 1
            hidden = b"visibility" in attributes and _attributes(attributes).get("visibility") != "visible"
        else:
            if b"rows-spanned" in attributes:
                rows = int(_attributes(attributes)["number-rows-spanned"])
                merged.append((row - 1, column, row - 2 + rows))
            column, repeats = column + times, 1
            if b"office:" in attributes:
                height, width, repeats = row, max(width, column), times * row_repeats
                if earlier + height * width > MAX_SHEET_CELLS:
                    raise too_large()
                if hidden:
                    layout.hidden.update(range(row - row_repeats, min(row, MAX_LINES)))
                    hidden = False
    if unpacked + (len(content) - last) * repeats > 2 * MAX_UNPACKED_BYTES:
        raise too_large()
    return layouts
