"""Dialogs. Which one is open is part of the session, so that it outlasts any rerun."""

from importlib import import_module
from typing import Any

import streamlit as st

from linreg_app.session import Session
from linreg_app.views import widgets


def opener(session: Session, name: str, label: str, key: str = "", **look: Any) -> None:
    """A button that opens `views/<name>.py`, under the title `<name>.title` of the locale."""
    widgets.button(session, label, key or f"open-{name}", lambda: setattr(session, "dialog", name), **look)


def show(session: Session) -> None:
    name = session.dialog
    if name is None:
        return
    view = import_module(f"linreg_app.views.{name}")
    drawn = False

    @st.dialog(
        session.t(f"{name}.title"), width="medium", on_dismiss=lambda: setattr(session, "dialog", None)
    )
    def dialog() -> None:
        nonlocal drawn
        # Streamlit reruns a dialog by itself; what was done in it concerns the whole page.
        if drawn:
            st.rerun()
        drawn = True
        with widgets.downloading(session, "dialog"):
            view.show(session)

    dialog()
