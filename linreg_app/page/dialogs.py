"""Dialogs. Which one is open is part of the session, so that it outlasts a rerun and a reload."""

from collections.abc import Callable

import streamlit as st

from linreg_app.page import widgets
from linreg_app.player.component import component
from linreg_app.session import Session
from linreg_app.session.work import Dialog


def _view(name: Dialog) -> Callable[[Session], None]:
    """Imported here, so that the static site's snapshot need not hold them."""
    from linreg_app.activities.views import assignment, hand_in, lessons
    from linreg_app.own_data.views import own_data
    from linreg_app.page import saving, sharing

    views = {
        "assignment": assignment.show,
        "hand_in": hand_in.show,
        "lessons": lessons.show,
        "own_data": own_data.show,
        "saving": saving.show,
        "sharing": sharing.show,
    }
    return views[name]


def show(session: Session) -> None:
    """Not `st.dialog`: that is taken off the page during a rerun, with whatever is being typed in it."""
    name, t = session.work.dialog, session.t
    if name is None:
        return
    with st.container(key="backdrop"), st.container(key="dialog"):
        component("dialog")(key="dialog-top", data={"title": t(f"{name}.title"), "close": t("player.close")})
        with widgets.downloading(session, "dialog"):
            _view(name)(session)
