"""The data as a table: small data can be edited there, and of large data the first rows are shown."""

from functools import partial
from typing import Any

import streamlit as st

from linreg_app.own_data.typed_table import TypedTable, most_rows, written_rows
from linreg_app.page import markup, widgets
from linreg_app.player.component import component
from linreg_app.session import Session
from linreg_app.session.own_data import Draft
from linreg_app.wording.text import Text, number
from linreg_core.data.names import short_names, shorten, telling_names

_KEY = "grid"
_FIRST_PAGE = 100
_MOST_REMARKS = 3
_NAME_IN_VIEW = 21
_WORDS = ("label", "row", "cell", "name", "remove", "add", "undo", "use_names", "keys")


def show(session: Session) -> None:
    t, dataset, new = session.t, session.dataset, session.work.new_table
    most = most_rows(dataset.x.shape[1] + 1)
    if session.allows("data") and (new or len(dataset.y) <= most):
        _grid(session, session.own.draft)
        if new:
            widgets.button(session, t("table.cancel"), "cancel-table", partial(session.note, new_table=False))
        return
    # Small data that are locked are shown whole, since a student may need them on paper.
    rows = written_rows(dataset, most if len(dataset.y) <= most else min(most, _FIRST_PAGE))
    if len(rows) < len(dataset.y):
        first = "table.first_used" if dataset.rows_dropped else "table.first_rows"
        markup.text(t(first, shown=len(rows), rows=f"{len(dataset.y):,}"), "note")
    if dropped := dataset.rows_dropped:
        used = t("table.used_some", used=f"{len(dataset.y):,}", rows=f"{len(dataset.y) + dropped:,}")
        markup.text(used, "note")
        markup.text(t("table.not_shown", count=f"{dropped:,}"), "note")
    markup.text(t("table.too_long", most=most) if session.allows("data") else t("table.locked"), "note")
    heads = (t("table.row"), *dataset.x_names, dataset.y_name)
    markup.table(t("table.label"), heads, [(str(place + 1), *row) for place, row in enumerate(rows)])


def _grid(session: Session, draft: Draft) -> None:
    t, table = session.t, draft.table

    def typed() -> None:
        sent = st.session_state[_KEY]["typed"]
        # What was typed beside other data must not be written over these.
        if sent and sent["edition"] == session.own.draft.edition:
            session.own.retype(sent["names"], sent["rows"], sent["change"])

    def overflowed() -> None:
        session.own.receive("", st.session_state[_KEY]["overflow"])
        session.show_dialog("own_data")

    remarks = _remarks(table, t)
    component("grid")(
        key=_KEY,
        data={
            "words": {name: t.topic("table")[name] for name in _WORDS},
            "edition": draft.edition,
            "receipt": draft.receipt,
            "new": draft.new,
            "key": draft.key,
            "most": most_rows(len(table.names)),
            "names": table.names,
            "roles": table.roles,
            "captions": telling_names(table.names, _NAME_IN_VIEW),
            "rows": table.rows,
            "leftOut": table.left_out,
            "remarks": remarks,
            "startsWithNames": table.starts_with_names,
            "status": _status(draft, [remark["sentence"] for remark in remarks], t),
        },
        on_typed_change=typed,
        on_overflow_change=overflowed,
    )


def _remarks(table: TypedTable, t: Text) -> list[dict[str, Any]]:
    """One for each cell that is not plainly a number, those that cannot be used first."""
    names = short_names(table.shown_names, 30)
    remarks = [
        {
            "row": row,
            "column": column,
            "kind": cell.remark,
            "sentence": t(
                f"table.remark.{cell.remark}",
                row=row + 1,
                column=names[column],
                cell=shorten(table.rows[row][column], 30),
                number=number(cell.value or 0, 15),
                **dict(zip(("whole", "fraction"), cell.spellings, strict=False)),
            ),
        }
        for row, cells in table.cells.items()
        for column, cell in enumerate(cells)
        if cell.remark
    ]
    return sorted(remarks, key=lambda remark: remark["kind"] == "read_as")


def _status(draft: Draft, remarks: list[str], t: Text) -> dict[str, Any]:
    rows, left_out = len(draft.table.cells), len(draft.table.left_out)
    before = draft.table.dropped_before
    if draft.problem:
        tone, summary = "bad", f"{draft.problem.message(t.language)} {t('own_data.unchanged')}"
    elif rows - left_out < 2:
        tone, summary = "warn", t("table.too_few")
    elif left_out or before:
        tone, summary = "warn", t("table.used_some", used=rows - left_out, rows=f"{rows + before:,}")
    else:
        tone, summary = "good", t("table.used_all", rows=rows)
    if len(remarks) > _MOST_REMARKS + 1:
        remarks = [*remarks[:_MOST_REMARKS], t("reading.more", count=len(remarks) - _MOST_REMARKS)]
    full = [t("table.full", most=rows)] if rows >= most_rows(len(draft.table.names)) else []
    earlier = [t("table.not_shown", count=f"{before:,}")] if before else []
    return {"tone": tone, "sentences": [summary, *earlier, *remarks, *full]}
