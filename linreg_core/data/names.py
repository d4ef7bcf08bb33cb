"""Finding a column by what a person calls it."""

import unicodedata
from bisect import bisect_left
from collections.abc import Sequence

from linreg_core.errors import InputError

_MOST_LISTED = 30
_NARROW = 40


def find_columns(names: Sequence[str], x: Sequence[str], y: str | None) -> tuple[list[int], int | None]:
    """The places, from 0, of the columns asked for. Those not asked for are left open."""
    across = [find_column(names, wanted) for wanted in ([x] if isinstance(x, str) else x)]
    up = find_column(names, y) if y else None
    for column in across:
        if column == up or across.count(column) > 1:
            raise InputError("data.chosen_twice", column=names[column])
    if len(across) == len(names):
        raise InputError("data.none_left_for_y")
    return across, up


def find_column(names: Sequence[str], wanted: str) -> int:
    place = find_name(names, wanted)
    if place is None:
        raise InputError("data.no_such_column", column=shorten(str(wanted)), names=listed(names))
    return place


def find_name(names: Sequence[str], wanted: str) -> int | None:
    """An exact name wins, then one that differs in case, spacing or width, then a position from 1."""
    if wanted in names:
        return names.index(wanted)
    key = _loosely(str(wanted))
    for known in ([_loosely(name) for name in names], [str(place + 1) for place in range(len(names))]):
        if key in known:
            return known.index(key)
    return None


def listed(names: Sequence[str]) -> str:
    return ", ".join(short_names(names[:_MOST_LISTED])) + (", …" if len(names) > _MOST_LISTED else "")


def short_names(names: Sequence[str], most: int = 60) -> list[str]:
    """Each in `most` characters. Those that begin alike give up their middle, and show where they differ."""
    whole = [shorten(name, 2000) for name in names]
    short = []
    for name in whole:
        rivals = [other for other in whole if other != name] if len(name) > most else []
        shared = max((_shared_start(name, other) for other in rivals), default=0)
        if shared < most // 2:
            short.append(shorten(name, most))
            continue
        head = most // 3
        # From the start of the word that differs, or from earlier if there is room to spare.
        word = name.rfind(" ", max(0, shared - most // 3), shared) + 1 or shared - most // 8
        start = min(word, len(name) - (most - head - 1)) if most > _NARROW else word
        short.append(shorten(f"{name[:head].rstrip()}…{name[start:]}", most))
    alike = {one for one, name in zip(short, whole, strict=True) if whole[short.index(one)] != name}
    return [f"{place}: {one}" if one in alike else one for place, one in enumerate(short, 1)]


def telling_names(names: Sequence[str], most: int) -> list[str]:
    """For a box that cuts off a name's end: a short form of each name that this would confuse, else ""."""
    pairs = zip(names, short_names(names, most), strict=True)
    return ["" if shorten(name, 2000).startswith(short.removesuffix("…")) else short for name, short in pairs]


def shorten(text: str, most: int = 60) -> str:
    """`text` on one line and free of control characters, short enough to quote in a message."""
    line = "".join(filter(str.isprintable, " ".join(text[: 20 * most].split())))
    return line if len(line) <= most else line[: most - 1] + "…"


def _shared_start(one: str, other: str) -> int:
    return bisect_left(range(len(one)), True, key=lambda place: one[: place + 1] != other[: place + 1])


def _loosely(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())
