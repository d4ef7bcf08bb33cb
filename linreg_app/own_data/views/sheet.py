"""The whole of a file in the dialog, a page at a time, with a tick on each row that is used."""

from bisect import bisect_left
from typing import Any

import streamlit as st

from linreg_app.own_data.importing import Import
from linreg_app.own_data.sheet_rows import SheetRow, filled_lines, sheet_rows
from linreg_app.player.component import component
from linreg_app.session import Session
from linreg_core.data.names import short_names, shorten
from linreg_core.data.table import Table

_MOST_ROWS, _MOST_CELLS = 100, 2000
_LONGEST_CELL = 40
# With more columns than this, the chosen ones come first, where they are seen without scrolling.
_COLUMNS_IN_VIEW = 4
_ROWS_IN_VIEW = 8


def show(session: Session, attempt: Import, table: Table, key: str) -> None:
    t, key = session.t, f"sheet-{key}"
    # A line's number means the same line for as long as these stay the same.
    edition = f"{attempt.digest} {table.sheet} {table.options.transpose}"

    def asked() -> None:
        sent = st.session_state[key]["asked"]
        if sent and sent["edition"] == edition:
            st.session_state[f"{key}-heard"] = sent
            if sent["ticks"]:
                with session.reporting():
                    session.own.use(attempt.ticked(dict(sent["ticks"])))

    heard = st.session_state.get(f"{key}-heard", {})
    heard = heard if heard.get("edition") == edition else {}
    lines = filled_lines(table, attempt.selection, heard.get("onlyUnused", False))
    size = min(_MOST_ROWS, _MOST_CELLS // len(table.names))
    start = min(bisect_left(lines, heard.get("line", 0)), max(0, len(lines) - 1)) // size * size
    page = lines[start : start + size]
    roles = dict.fromkeys(attempt.x, "x") | ({attempt.y: "y"} if attempt.y else {})
    order = dict.fromkeys([*roles, *table.names]) if len(table.names) > _COLUMNS_IN_VIEW else table.names
    places = [table.names.index(name) for name in order]
    heads = short_names(table.names, _LONGEST_CELL)
    word = "column" if table.options.transpose else "line"
    words = {
        name: t(f"own_data.rows.{name}") for name in ("label", "hint", "only_unused", "previous", "next")
    }
    words |= {name: t.topic("own_data")[f"rows.{word}.{name}"] for name in ("head", "use", "go")}
    last = int(table.written.lines[-1])
    component("sheet")(
        key=key,
        data={
            "words": words,
            "edition": edition,
            "receipt": heard.get("id", ""),
            "onlyUnused": heard.get("onlyUnused", False),
            "heads": [{"name": heads[place], "role": roles.get(table.names[place], "")} for place in places],
            "rows": [_row(row, table, places) for row in sheet_rows(table, attempt.selection, page, t)],
            "long": len(lines) > _ROWS_IN_VIEW or heard.get("onlyUnused", False),
            "place": t(f"own_data.rows.{word}.place", first=page[0], last=page[-1], all=last) if page else "",
            "previous": lines[start - size] if start else None,
            "next": lines[start + size] if start + size < len(lines) else None,
        },
        on_asked_change=asked,
    )


def _row(row: SheetRow, table: Table, places: list[int]) -> dict[str, Any]:
    """A line that does not fit the columns is shown as it was written."""
    reason = table.rejected.get(row.line, ("",))[0]
    whole = row.role == "note" or reason in ("too_many_cells", "too_few_cells") or not any(row.cells)
    cells = [row.cells[place] for place in places]
    if row.role == "names":
        cells = short_names(cells, _LONGEST_CELL)
    else:
        cells = [shorten(cell, _LONGEST_CELL) for cell in cells]
    return {
        "line": row.line,
        "role": row.role,
        "cells": [table.written.quote(row.line, 120)] if whole else cells,
        "why": row.why,
        "canTick": row.can_tick,
    }
