"""Dialogs. Which one is open is part of the session, so that it outlasts a rerun and a reload."""

from collections.abc import Callable

import streamlit as st

from linreg_app.session import Session
from linreg_app.session.work import Dialog
from linreg_app.views import widgets


def _view(name: Dialog) -> Callable[[Session], None]:
    """Imported here, so that the static site's snapshot need not hold them."""
    from linreg_app.views import assignment, hand_in, lessons, own_data, saving, sharing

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
    name = session.work.dialog
    if name is None:
        return
    drawn = False

    @st.dialog(session.t(f"{name}.title"), width="medium", on_dismiss=lambda: session.show_dialog(None))
    def dialog() -> None:
        nonlocal drawn
        # Streamlit reruns a dialog by itself; what was done in it concerns the whole page.
        if drawn:
            st.rerun()
        drawn = True
        with widgets.downloading(session, "dialog"):
            _view(name)(session)

    dialog()
