"""One name for each column, from a header that may have groups above its names and units below."""

import re
from collections.abc import Sequence
from itertools import accumulate, zip_longest

_BRACKETED = re.compile(r"[(\[（](.*)[)\]）]")
_ONE_UNIT = (
    r"(?:[kcdmµμn]?(?:m|g|s|l|v|a|w|j|n|c|f|pa|hz|wh|mol|ω|ohms?|ev|cal|bar)|h|k|min|sec|hrs?|in|ft|lbs?|oz"
    r"|[mµμ]t|lu?x|deg|rad|psi|atm|mmhg|mph|rpm|db|pp[mb]|usd|eur|[кмс]?[мгслнва])(?:\^?[-⁻]?[123¹²³])?"
)
_UNIT = re.compile(
    rf"[(\[（].*[)\]）]|[%$€£¥°℃].{{0,3}}|\w{{1,4}}/\w{{1,4}}(\^2)?|{_ONE_UNIT}([ ·*]{_ONE_UNIT})?|units?"
    r"|(year|day|hour|minute|second|dollar|degree)s|inches|feet|celsius|kelvin|/ ?\w{1,4}"
    r"|((centi|milli|kilo)?(meter|metre|gram|litre|liter)|pound|newton|volt|amp|ampere|joule|watt)s?"
    r"|[万亿]?元|[千厘毫]?[米克秒升安]|分钟|小时|牛顿?|伏特?|欧姆",
    re.IGNORECASE,
)
_LONGEST_SYMBOL = 3
_UNCERTAINTY = re.compile(r"(?:±|\+/?-) ?[0-9][0-9.,]*%?")


def are_units(cells: Sequence[str], above: Sequence[str]) -> bool:
    """Whether the cells give the units, or the uncertainties, of the names above them."""
    filled = [cell.strip() for cell, name in zip_longest(cells, above, fillvalue="") if _adds(cell, name)]
    units = [cell for cell in filled if _UNIT.fullmatch(cell[:40]) or _UNCERTAINTY.search(cell[:40])]
    # One letter proves little: "t,s" may be the names themselves.
    short = 1 < max(map(len, filled), default=0) <= _LONGEST_SYMBOL
    return bool(units) and len(units) + sum(short or len(unit) > 1 for unit in units) >= len(filled)


def with_units(names: Sequence[str], cells: Sequence[str]) -> list[str]:
    """ "Force" over "N", "(N)" or "± 0.01 N" is "Force (N)"."""
    uncertain = any(map(_UNCERTAINTY.search, cells))
    named = []
    for name, cell in zip_longest(names, cells, fillvalue=""):
        unit = _unbracketed(_UNCERTAINTY.sub("", _unbracketed(cell))).lstrip("/ ")
        label = unit.lower() in ("unit", "units") or (uncertain and not _UNIT.fullmatch(unit[:40]))
        if label or not _adds(unit, name) or name.rstrip().endswith((f"({unit})", f"[{unit}]")):
            named.append(name)
        else:
            named.append(f"{name.strip()} ({unit})" if name.strip() else unit)
    return named


def spanning(groups: Sequence[str], below: Sequence[str]) -> list[str]:
    """A group's name stands over its first column, and holds for those after it, up to an empty one."""
    pairs = [(group.strip(), name.strip()) for group, name in zip_longest(groups, below, fillvalue="")]
    spans = accumulate(pairs, lambda last, pair: pair if pair[0] or not pair[1] else (last[0], pair[1]))
    return [group for group, _ in spans]


def joined(groups: Sequence[str], names: Sequence[str]) -> list[str]:
    pairs = zip_longest(groups, map(str.strip, names), fillvalue="")
    return [" ".join(filter(None, dict.fromkeys(pair))) for pair in pairs]


def variety(names: Sequence[str]) -> int:
    return len({name.strip() for name in names} - {""})


def _adds(cell: str, name: str) -> bool:
    """A cell that is merged with the one above only repeats it."""
    return bool(cell.strip(" -")) and cell.strip() != name.strip()


def _unbracketed(cell: str) -> str:
    found = _BRACKETED.fullmatch(cell.strip())
    return (found[1] if found else cell).strip()
