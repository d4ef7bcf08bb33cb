"""Cells as text, and their shapes.

A column is one string with a cell on each line, which is compact and lets string methods work on
all of it at once. A cell's shape is the cell with its digits made alike: "$1,250" and "$3,999" are
both "$1,111". A long column has few shapes, so the slow, careful reading is done once a shape.
"""

import re

# Starts a number that a workbook stored as a number, whose point is therefore a decimal point.
# It is white space to `float` and `strip`, and is removed from everything that people wrote.
STORED = "\v"
# Longer cells are text without a second look, which bounds the work of every pattern.
LONGEST_VALUE = 80

_MISSING = frozenset(
    {"", "?", ".", "..", "...", "…", "-", "--", "---", "—", "——", "/", "*", "\\n"}
    | {"na", "n/a", "n.a.", "n.a", "<na>", "nan", "nat", "nd", "n.d.", "null", "none", "nil", "missing"}
    | {"#n/a", "#div/1!", "#value!", "#ref!", "#name?", "#num!", "#null!", "无", "缺失", "空", "暂无"}
)
_PLAIN_FORMS = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u3000\u00a0\u2007\u2009\u202f−–‐‑‒’。￥￡", "     -----'.¥£", "\u200b\u200e\u200f\u202a\u202c\ufeff"
)
# "0,125" cannot hold a thousands mark, so a lone zero before a mark stays in the shape.
_LONE_ZERO = re.compile(r"0(?<![0-9]0)(?=[.,])")
_DIGITS_ALIKE = bytes.maketrans(b"023456789\0", b"1111111110")


def plain_forms(text: str) -> str:
    """Full-width and typographic characters as ASCII. NFKC would also turn 10² into 102."""
    return text if text.isascii() else text.translate(_PLAIN_FORMS)


def shape_of(text: str) -> str:
    """The shape of a cell, or of each cell of a column. Every character keeps its place."""
    return _LONE_ZERO.sub("\0", text).encode(errors="replace").translate(_DIGITS_ALIKE).decode()


def is_missing(shape: str) -> bool:
    return shape.strip().lower() in _MISSING
