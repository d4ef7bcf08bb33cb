"""Each line of a file, with whether it is used and why not, for the dialog and the command line."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from linreg_app.own_data.reading_notes import why_doubted, why_left_out
from linreg_app.wording.text import Text
from linreg_core.data.parsing.kinds import VALUES, kind_of
from linreg_core.data.selection import Selection
from linreg_core.data.table import Table

# No tick gives these rows a number.
_NO_NUMBER = ("missing", "not_number", "not_date")


@dataclass(frozen=True)
class SheetRow:
    line: int
    # One of used, left_out, names, units and note.
    role: str
    cells: list[str]
    # Why it is not used, or why it might be better left out.
    why: str
    can_tick: bool


def filled_lines(table: Table, selection: Selection | None, only_unused: bool = False) -> list[int]:
    others = {*table.header_lines, *table.skipped_lines, *table.rejected}
    if only_unused:
        return sorted(others.union(selection.reasons, selection.doubts) if selection else others)
    lines: list[int] = np.sort(np.concatenate([table.lines, np.fromiter(others, np.intp)])).tolist()
    return lines


def sheet_rows(
    table: Table, selection: Selection | None, lines: Iterable[int], t: Text
) -> Iterator[SheetRow]:
    """Without a `selection`, as while a question is open, no row is yet left out for one of its cells."""
    reasons, doubts = (selection.reasons, selection.doubts) if selection else (table.rejected, {})
    chosen = [table.names.index(name) for name in (*selection.x, selection.y)] if selection else []
    roles = dict.fromkeys(table.skipped_lines, "note") | table.header_lines
    for line in lines:
        cells = table.written.cells(line)
        if line not in roles and line not in reasons:
            yield SheetRow(
                line, "used", cells, why_doubted(table, line, doubts[line], t) if line in doubts else "", True
            )
            continue
        numbers = [kind_of(cell) in VALUES for cell in cells]
        can_tick = all(numbers[place] for place in chosen) and sum(numbers) > 1
        if line in roles:
            yield SheetRow(line, roles[line], cells, t(f"reading.role.{roles[line]}"), can_tick)
        else:
            why = t("reading.role.left_out", why=why_left_out(table, line, reasons[line], t))
            yield SheetRow(line, "left_out", cells, why, can_tick and reasons[line][0] not in _NO_NUMBER)
