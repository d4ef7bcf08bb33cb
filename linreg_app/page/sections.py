"""What opens under the charts, one section at a time."""

from functools import partial

import streamlit as st

from linreg_app.page import markup, widgets
from linreg_app.races import LETTERS
from linreg_app.session import Session

_SECTIONS = ("results", "paper", "code", "table")


def show(session: Session) -> None:
    t, section = session.t, session.lab.view.section
    with st.container(key="sections", gap="xsmall"):
        opened = section if section in _SECTIONS else None
        st.segmented_control(
            t("page.sections"),
            _SECTIONS,
            format_func=lambda name: t(f"page.section.{name}"),
            label_visibility="collapsed",
            **widgets.mirror(session, "opened", opened, partial(_open, session), "default"),
        )
        # The table stays through a long run, since someone may be typing in it.
        if opened and (session.run or opened == "table"):
            with st.container(key="section"), widgets.downloading(session, "section"):
                _section(session, opened)


def _section(session: Session, name: str) -> None:
    from linreg_app.own_data.views import table
    from linreg_app.page import results
    from linreg_app.paper.views import code, paper

    if name == "table":
        table.show(session)
    elif session.run:
        if pinned := session.lab.pinned:
            markup.text(session.t("race.section_owner", run=LETTERS[len(pinned)]), "note")
        {"paper": paper, "code": code, "results": results}[name].show(session, session.run)


def _open(session: Session, name: str | None) -> None:
    session.look(section=name or "none")
    if name in ("paper", "code") and session.lab.step == "play":
        session.change(step=int(name == "code"))
