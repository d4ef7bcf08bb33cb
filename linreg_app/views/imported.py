"""What was read from a file or pasted text, and the choices about it. Each applies at once."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from linreg_app.own_data.importing import Import
from linreg_app.own_data.reading_notes import describe
from linreg_app.session import Session
from linreg_app.text import Text
from linreg_app.views import markup, widgets
from linreg_core.data.names import shorten
from linreg_core.data.read_options import ReadOptions
from linreg_core.data.table import Table
from linreg_core.options import options_of

_PREVIEW_ROWS = 5
# No way of reading helps with these.
_BEYOND_OPTIONS = ("empty", "binary", "too_large", "too_many_rows", "damaged_workbook", "password")


def show(session: Session, attempt: Import, key: str) -> None:
    t, table, selection = session.t, attempt.table, attempt.selection

    def read(**changes: Any) -> None:
        session.own.use(attempt.read(**changes))

    summary, *notes = describe(table, selection, t) if table and selection else [""]
    # Each part has its place whether or not it is empty, so that the keyboard stays where it was.
    with st.container(key=f"read-{key}", gap="xsmall"):
        markup.text(shorten(attempt.name) or t("own_data.pasted"), "heading")
        with st.container(gap="xsmall"):
            _outcome(session, attempt, summary, key, read)
        with st.container(horizontal=True, gap="xsmall"):
            if len(attempt.sheets) > 1:
                _choice(session, "sheet", key, attempt.sheet, attempt.sheets, lambda name: read(sheet=name))
            if table and attempt.y:
                _columns(session, attempt, table, key)
        with st.container(gap="xsmall"):
            if table:
                _preview(t, attempt, table)
            if notes:
                st.html(f'<ul class="lab-notes">{"".join(f"<li>{escape(note)}</li>" for note in notes)}</ul>')
        cause = attempt.problem.code.removeprefix("data.") if attempt.problem else ""
        if attempt.content and cause not in _BEYOND_OPTIONS:
            with st.expander(t("own_data.options")):
                _options(session, attempt, key, read)


def _outcome(session: Session, attempt: Import, summary: str, key: str, read: Callable[..., None]) -> None:
    t, question = session.t, attempt.question
    if question:
        markup.text(question.message(t.language), "warn")
        with st.container(horizontal=True, gap="xsmall"):
            for answer in question.choices or (True,):
                label = t(f"own_data.{question.option}.{'label' if answer is True else answer}")
                settle = partial(read, **{question.option: answer})
                widgets.button(session, label, f"{key}-answer-{answer}", settle, type="primary")
            if question.option == "transpose" and attempt.table and len(usable := attempt.table.usable) > 1:
                keep = partial(_choose, session, attempt.choose, usable[:1], usable[-1])
                widgets.button(session, t("own_data.transpose.keep"), f"{key}-keep", keep)
    elif attempt.problem:
        markup.text(f"{attempt.problem.message(t.language)} {t('own_data.unchanged')}", "bad")
    elif attempt.selection and attempt.selection.dataset == session.dataset:
        markup.text(summary, "warn" if session.dataset.rows_dropped else "good")
    else:
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.text(t("own_data.not_on_chart"))
            widgets.button(session, t("own_data.use"), f"{key}-use", partial(session.own.use, attempt))


def _choose(session: Session, choose: Callable[..., Import], *columns: object) -> None:
    session.own.use(choose(*columns))


def _choice(
    session: Session, name: str, key: str, value: str, names: tuple[str, ...], apply: Callable[[str], None]
) -> None:
    label = session.t(f"own_data.{name}")
    widgets.choice(session, label, f"{key}-{name}", value, {name: name for name in names}, apply)


def _columns(session: Session, attempt: Import, table: Table, key: str) -> None:
    t, first = session.t, attempt.x[0]
    _choice(session, "x", key, first, table.usable, partial(_choose, session, attempt.choose_x))
    _choice(session, "y", key, attempt.y, table.usable, partial(_choose, session, attempt.choose_y))
    if others := [name for name in table.usable if name not in (first, attempt.y)]:

        def add(names: list[str]) -> None:
            _choose(session, attempt.choose, (first, *names), attempt.y)

        bound = widgets.mirror(session, f"{key}-more", list(attempt.x[1:]), add)
        st.multiselect(t("own_data.more_x"), others, placeholder=t("own_data.none"), **bound)


def _preview(t: Text, attempt: Import, table: Table) -> None:
    """The chosen columns come first, where they are seen without scrolling."""
    roles = dict.fromkeys(attempt.x, "x") | ({attempt.y: "y"} if attempt.y else {})
    names = [*roles, *(name for name in table.names if name not in roles)]
    places = [table.names.index(name) for name in names]
    heads = [f"{roles[name]}: {shorten(name, 30)}" if name in roles else shorten(name, 30) for name in names]
    rows = [
        (str(line), *(shorten(row[place], 30) for place in places))
        for line, row in zip(table.lines, table.preview(_PREVIEW_ROWS), strict=False)
    ]
    corner = t("own_data.column" if table.options.transpose else "own_data.line")
    markup.table(t("own_data.preview"), (corner, *heads), rows)
    if table.row_count > _PREVIEW_ROWS:
        markup.text(t("own_data.first_rows", shown=_PREVIEW_ROWS, rows=f"{table.row_count:,}"), "note")


def _options(session: Session, attempt: Import, key: str, read: Callable[..., None]) -> None:
    t, options = session.t, attempt.options

    def apply(name: str, value: object) -> None:
        read(**{name: int(value) if isinstance(value, str) and value.isdigit() else value})

    with st.container(horizontal=True, gap="xsmall"):
        for name in ("separator", "header", "decimal", "date_order")[bool(attempt.sheets) :]:
            choices = {word: t(f"own_data.{name}.{word}") for word in options_of(ReadOptions)[name].words}
            if name == "header":
                choices |= {str(line): t("own_data.header.line", line=line) for line in _first_lines(attempt)}
            label, value = t(f"own_data.{name}.label"), str(getattr(options, name))
            widgets.choice(session, label, f"{key}-{name}", value, choices, partial(apply, name))
    bound = widgets.mirror(session, f"{key}-transpose", options.transpose, partial(apply, "transpose"))
    st.checkbox(t("own_data.transpose.switch"), **bound)


def _first_lines(attempt: Import) -> range:
    """The lines that could hold the names: those above the data, and some more."""
    table, chosen = attempt.table, attempt.options.header
    known = max((table and table.header_line) or 0, chosen if isinstance(chosen, int) else 0)
    return range(max(1, known - 100), known + 31)
