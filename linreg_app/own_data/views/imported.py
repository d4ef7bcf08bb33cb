"""What was read from a file or pasted text, and the choices about it. Each applies at once."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from linreg_app.own_data.importing import Import
from linreg_app.own_data.reading_notes import describe
from linreg_app.own_data.views import sheet
from linreg_app.page import markup, widgets
from linreg_app.session import Session
from linreg_core.data.names import shorten, telling_names
from linreg_core.data.read_options import ReadOptions
from linreg_core.data.table import Table
from linreg_core.options import options_of

# Room for a name in a list that is a quarter of the dialog wide.
_LONGEST_CHOICE = 21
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
            if _is_legacy(attempt):
                _option(session, attempt, "encoding", key, read)
            if table and table.has_hidden_rows:
                _switch(session, attempt, "use_hidden", key, read)
        with st.container(gap="xsmall"):
            if table:
                sheet.show(session, attempt, table, key)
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
                if question.code == "data.one_or_two":
                    label = t("own_data.two_columns")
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
    widgets.choice(session, label, f"{key}-{name}", value, _labels(names), apply)


def _labels(names: tuple[str, ...]) -> dict[str, str]:
    return {
        name: short or name for name, short in zip(names, telling_names(names, _LONGEST_CHOICE), strict=True)
    }


def _columns(session: Session, attempt: Import, table: Table, key: str) -> None:
    t, first = session.t, attempt.x[0]
    _choice(session, "x", key, first, table.usable, partial(_choose, session, attempt.choose_x))
    _choice(session, "y", key, attempt.y, table.usable, partial(_choose, session, attempt.choose_y))
    if others := [name for name in table.usable if name not in (first, attempt.y)]:

        def add(names: list[str]) -> None:
            _choose(session, attempt.choose, (first, *names), attempt.y)

        bound = widgets.mirror(session, f"{key}-more", list(attempt.x[1:]), add)
        st.multiselect(
            t("own_data.more_x"),
            others,
            format_func=_labels(table.usable).__getitem__,
            placeholder=t("own_data.none"),
            **bound,
        )


def _is_legacy(attempt: Import) -> bool:
    """Whether the encoding is a guess or a choice, and so is offered where it will be seen."""
    return attempt.options.encoding != "auto" or bool(attempt.table and attempt.table.encoding)


def _options(session: Session, attempt: Import, key: str, read: Callable[..., None]) -> None:
    options, notes = attempt.options, attempt.selection.notes if attempt.selection else ()
    timed = any(note.code.startswith("time_in") for note in notes)
    offered = {
        "separator": not attempt.sheets,
        "header": True,
        "decimal": True,
        "date_order": True,
        "clock": timed or options.clock != "auto",
        "run_on": timed or options.run_on != "auto",
        "encoding": not (attempt.sheets or attempt.is_text or _is_legacy(attempt)),
    }
    with st.container(horizontal=True, gap="xsmall"):
        for name in filter(offered.__getitem__, offered):
            _option(session, attempt, name, key, read)
    _switch(session, attempt, "transpose", key, read)


def _option(session: Session, attempt: Import, name: str, key: str, read: Callable[..., None]) -> None:
    t = session.t

    def apply(value: str) -> None:
        read(**{name: int(value) if value.isdigit() else value})

    choices = {word: t(f"own_data.{name}.{word}") for word in options_of(ReadOptions)[name].words}
    if name == "header":
        choices |= {str(line): t("own_data.header.line", line=line) for line in _first_lines(attempt)}
    label, value = t(f"own_data.{name}.label"), str(getattr(attempt.options, name))
    if name == "encoding" and attempt.table:
        value = attempt.table.encoding or value
    widgets.choice(session, label, f"{key}-{name}", value, choices, apply)


def _switch(session: Session, attempt: Import, name: str, key: str, read: Callable[..., None]) -> None:
    bound = widgets.mirror(
        session, f"{key}-{name}", getattr(attempt.options, name), lambda on: read(**{name: on})
    )
    st.checkbox(session.t(f"own_data.{name}.switch"), **bound)


def _first_lines(attempt: Import) -> range:
    """The lines that could hold the names: those above the data, and some more."""
    table, chosen = attempt.table, attempt.options.header
    known = max((table and table.header_line) or 0, chosen if isinstance(chosen, int) else 0)
    return range(max(1, known - 100), known + 31)
