"""Text to rows of cells: finding the separator, and minding quotes."""

import contextlib
import csv
import re
from collections import Counter
from itertools import islice

from linreg_core.data.limits import MAX_COLUMNS, MAX_LINES, too_many_rows
from linreg_core.data.parsing.grid import JOINER, Grid, without_controls
from linreg_core.data.parsing.kinds import VALUES, Kind, kind_of, spread
from linreg_core.errors import InputError

_SPACE = " "
# Two or more spaces, which keeps "Hours studied" whole in a table that is laid out in columns.
_GAP = "  "
# In order of preference: a tab or semicolon between numbers is seldom there by chance.
_SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", _SPACE: "space", _GAP: "space"}
_FULL_WIDTH = {",": "，", ";": "；"}
_WORD = re.compile(r'"([^"]*)"(?!\S)|(\S+)')
_GAPS = re.compile(r"\s{2,}|\t")
_INNER_SPACES = re.compile(r"(?<=[0-9]) (±|\+/-|/) (?=[0-9])")
_DECLARED = re.compile(r'"?sep=([^\w\n])"?[,;\t]*\n', re.IGNORECASE)
_RUN_TOGETHER = re.compile(r"[-+.,0-9]*[0-9][,;|\s，；]+[-+0-9][-+.,0-9;|\s，；]*|[-+.0-9]+[,;，；]")
# PDF, RTF, HTML, XML and JSON have lines with numbers in them, but are no tables.
_DOCUMENT = re.compile(r'\s*(%PDF-|\{\\rtf|<(!doctype|html|\?xml|table)\b|(\[\s*)?\{\s*")', re.IGNORECASE)
# A point as it is written in class: (1, 2).
_POINT = re.compile(r"^ ?\(([^()\n,;]{1,40}[,;] ?[^()\n]{1,40})\),? ?$", re.MULTILINE)
# How much of the text is looked at to find the separator.
_SAMPLE_LINES = 80
_SAMPLE_LENGTH = 2000


def split_text(text: str, separator: str = "auto") -> Grid:
    text = without_controls(text).lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n")
    text = text.replace("\r", "\n").replace("\x1a", "")
    # Spreadsheets can write a million rows of bare separators under the data.
    end = text.find("\n", len(text.rstrip("\n\t ,;")))
    text = text if end < 0 else text[:end]
    if text.count("\n") >= MAX_LINES:
        raise too_many_rows()
    if _DOCUMENT.match(text):
        raise InputError("data.binary")
    if _POINT.fullmatch(text[text.rfind("\n") + 1 :]):
        text = _POINT.sub(r"\1", text)
    lines = text.split("\n")
    marks = [mark for mark, name in _SEPARATORS.items() if separator in ("auto", name)]
    if declared := _DECLARED.match(text):
        lines[0] = ""
        marks = [declared[1]] if separator == "auto" else marks
    mark, full_width = _find_separator(lines, marks)
    name = _SEPARATORS.get(mark, "bar")
    numbers = range(1, len(lines) + 1)
    if full_width:
        lines = [line.replace(full_width, mark) for line in lines]
    if mark == _SPACE and ("±" in text or "/" in text):
        lines = [_INNER_SPACES.sub(r"\1", line) for line in lines]
    if mark == _SPACE and '"' not in text:
        return Grid(list(map(JOINER.join, map(str.split, lines))), numbers, JOINER, name)
    if mark in (_SPACE, _GAP):
        return Grid([JOINER.join(_split_line(line, mark)) for line in lines], numbers, JOINER, name)
    if '"' not in text:
        return Grid(lines, numbers, mark, name)
    with contextlib.suppress(csv.Error):
        rows = list(map(JOINER.join, csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True)))
        if len(rows) == len(lines):
            return Grid(rows, numbers, JOINER, name, quoted=True)
    return _read_records(lines, mark, name)


def _read_records(lines: list[str], mark: str, separator: str) -> Grid:
    """A quoted cell may run over several lines, but a stray quote must not swallow the rows after it."""
    reader = csv.reader((line + "\n" for line in lines), delimiter=mark, skipinitialspace=True, strict=True)
    rows: dict[int, str] = {}
    swallowed, stray = [], []
    while (start := reader.line_num) < len(lines):
        cells = None
        with contextlib.suppress(csv.Error):
            cells = next(reader)
        spanned = lines[start : reader.line_num]
        if cells is not None and len(spanned) > 1:
            first, *others = (_numbers_in(line, mark) for line in spanned if line.strip())
            if all(width == first[0] and places & first[1] for width, places in others):
                stray.append(start + 1)
                rows |= {
                    at: JOINER.join(_split_alone(line, mark)) for at, line in enumerate(spanned, start + 1)
                }
                continue
            if any(len(places) > 1 for _, places in (others if len(first[1]) > 1 else others[:-1])):
                swallowed.append((start + 1, reader.line_num))
        if cells is not None:
            rows[start + 1] = JOINER.join(cells).replace("\n", " ")
            continue
        for at, line in enumerate(spanned, start + 1):
            ditto = '"' in map(str.strip, line.split(mark))
            rows[at] = JOINER.join(_split_alone(line, mark) if ditto else _split_line(line, mark))
    return Grid(
        list(rows.values()),
        list(rows),
        JOINER,
        separator,
        True,
        swallowed=tuple(swallowed),
        stray_quotes=tuple(stray),
    )


def _numbers_in(line: str, mark: str) -> tuple[int, set[int]]:
    """How many cells the line has on its own, and which of them are numbers or dates."""
    cells = _split_alone(line, mark)
    return len(cells), {place for place, cell in enumerate(cells[:20]) if kind_of(cell) in VALUES}


def _split_alone(line: str, mark: str) -> list[str]:
    """With a quote that has no partner on the line as an ordinary character, such as a ditto mark."""
    return line.split(mark) if line.count('"') % 2 else _split_line(line, mark)


def _split_line(line: str, mark: str) -> list[str]:
    if mark == _SPACE:
        return [quoted or bare for quoted, bare in _WORD.findall(line)]
    if mark == _GAP:
        return [cell.strip('"') for cell in _GAPS.split(line.strip())]
    try:
        return next(csv.reader([line], delimiter=mark, skipinitialspace=True))
    except csv.Error:
        return [line]


def _find_separator(lines: list[str], marks: list[str]) -> tuple[str, str]:
    """The separator, and its full-width twin if that separates cells too."""
    filled = list(filter(_is_telling, spread(lines, 20 * _SAMPLE_LINES)))
    top = islice(filter(_is_telling, lines), 10)
    sample = [line[:_SAMPLE_LENGTH] for line in (*top, *spread(filled[10:], _SAMPLE_LINES))]
    # The spaces in "2.1 ± 0.1" and "7 / 10" part no cells.
    sample = [_INNER_SPACES.sub(r"\1", line) for line in sample]
    everything = "".join(sample)
    best, best_score = (marks[0], ""), 0.0
    for mark in marks:
        for twin in ("", _FULL_WIDTH.get(mark, "")):
            if (twin or mark) in everything or (mark == _SPACE and not twin):
                rows = [_split_line(line.replace(twin, mark) if twin else line, mark) for line in sample]
                score = _score([row[:MAX_COLUMNS] for row in rows], mark)
                if score > best_score * (1 if twin else 1.25):
                    best, best_score = (mark, twin), score
            if mark not in _FULL_WIDTH:
                break
    return best


def _is_telling(line: str) -> bool:
    return bool(line.strip("\t ,;#")) and not line.startswith(("# ", "##"))


def _score(rows: list[list[str]], mark: str) -> float:
    """How much like a table the rows look: one width, whole numbers, and names to match."""
    by_width: Counter[int] = Counter()
    headers = set()
    for row in rows:
        kinds = list(map(kind_of, row[:20]))
        if len(row) < 2:
            continue
        if any(kind in VALUES for kind in kinds):
            # Cutting "1,5;2,5" at its commas leaves "5;2".
            cut_badly = any(
                _RUN_TOGETHER.fullmatch(cell.strip()[:60]) and (kind is Kind.TEXT or _spaced(cell, mark))
                for cell, kind in zip(row, kinds, strict=False)
            )
            by_width[len(row)] += 2 if cut_badly else 5
        elif Kind.TEXT in kinds:
            headers.add(len(row))
    return max((score * (2 if width in headers else 1) for width, score in by_width.items()), default=0)


def _spaced(cell: str, mark: str) -> bool:
    """Whether "5 200" is more likely the middle of "1,5 200,5" than a number with its thousands apart."""
    return mark in (",", _GAP) and " " in cell.strip()
