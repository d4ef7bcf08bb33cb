"""The dialog for a student's own data: upload, paste, type or draw."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from linreg_app.own_data.drawing import can_draw
from linreg_app.own_data.views import imported, intake
from linreg_app.page import source, widgets
from linreg_app.session import Session


def show(session: Session) -> None:
    t, waiting, used = session.t, session.own.waiting, session.own.used
    intake.show(session)
    _by_hand(session)
    # A file that is no table at all does not take the place of one that is.
    both = bool(used and waiting and not waiting.table and not waiting.is_of(used))
    with st.container(gap="xsmall"):
        source.not_kept(session, "dialog")
    with st.container(key="imports"):
        if waiting:
            imported.show(session, waiting, "waiting" if both else "import")
        if used and (both or not waiting):
            imported.show(session, used, "import")
    if used or waiting:
        with st.container(key="own-done", horizontal=True, horizontal_alignment="right"):
            look = "secondary" if waiting else "primary"
            widgets.button(session, t("own_data.done"), "done", session.own.finish, type=look)


def _by_hand(session: Session) -> None:
    t, own = session.t, session.own
    ways: dict[str, Callable[[], None]] = {"type": own.type_afresh, "draw": partial(own.draw, afresh=True)}
    if can_draw(session.dataset):
        ways["edit"] = own.draw
    if earlier := own.earlier:
        ways["earlier"] = partial(own.start_with, earlier)
    with st.container(horizontal=True, gap="xsmall"):
        for name, action in ways.items():
            widgets.button(session, t(f"own_data.{name}"), f"own-{name}", action)
