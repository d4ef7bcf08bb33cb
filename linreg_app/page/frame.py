"""The page: a title, the player, and the controls and sections around it."""

import json
import os
from collections.abc import Mapping
from typing import Any

import streamlit as st

from linreg_app.browser import Browser
from linreg_app.page import actions, controls, dialogs, markup, sections
from linreg_app.player.component import listen_for_page, show_player
from linreg_app.player.events import handle
from linreg_app.player.exchange import Messenger
from linreg_app.player.message import title_of
from linreg_app.session import Session
from linreg_app.style import CLASSROOM_STYLE, PAGE_STYLE


def main() -> None:
    state = st.session_state
    if "messenger" not in state:
        state.messenger = Messenger()
        # The static site passes its address along as it starts Python, which saves a round trip.
        opening = json.loads(os.environ.get("LINREG_OPENING", "null"))
        state.session = opening and _opened(opening)
    state.page_stale = False
    session: Session | None = state.session
    st.set_page_config(
        page_title=title_of(session) if session else None, page_icon=markup.ICON, layout="wide"
    )
    st.html(f"<style>{PAGE_STYLE}{CLASSROOM_STYLE}</style>")
    with st.container(key="lab"):
        title = st.container(key="title")
        with st.container(key="stage"):
            _player()
            listen_for_page(_on_batch)
        if session:
            with title:
                markup.title(session.t("page.title"))
        if session and not session.refusal:
            controls.show(session)
            sections.show(session)
            actions.show(session)
    if session:
        dialogs.show(session)


@st.fragment
def _player() -> None:
    """A quick gesture reruns this alone, and leaves the rest of the page stale until the player asks."""
    state = st.session_state
    if state.session:
        show_player(state.messenger.answer(state.session, state.page_stale), _on_batch)
    else:
        # A server cannot see the part of an address after "#", so at first it asks the player for it.
        show_player({"closed": True}, _on_batch)


def answer_quickly(state: Mapping[str, Any], batch: str) -> str:
    """On the static site Python is in the browser, so a quick batch need not go through Streamlit at all."""
    state["messenger"].hear(state["session"], json.loads(batch))
    return json.dumps(state["messenger"].answer(state["session"], page_stale=True))


def _opened(opening: dict[str, Any]) -> Session:
    """`opening` is the player's event for the address that the page was loaded at."""
    session = Session(
        opening["link"], Browser(**opening["browser"]), opening.get("kept"), opening.get("entry", "")
    )
    if opening.get("entry") == session.work.id:
        # The address has the step, which changes too often to be stored, and the history has the dialog.
        session.pause_at(opening["step"])
        handle(session, opening)
    for typed in opening.get("typed", ()):
        handle(session, typed)
    return session


def _on_batch(batch: dict[str, Any]) -> None:
    state, (first, *others) = st.session_state, batch["events"]
    state.page_stale = True
    if state.session:
        state.messenger.hear(state.session, batch)
    elif "kept" in first:
        state.session = _opened(first)
        state.messenger.hear(state.session, batch | {"events": others})
