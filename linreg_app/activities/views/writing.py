"""A box for a person's own words."""

from typing import Any

import streamlit as st

from linreg_app.page import widgets
from linreg_app.session import Session
from linreg_core.options import options_of


def box(session: Session, topic: str, owner: Any, name: str, lines: int = 1) -> None:
    """The box for the text option `name` of `owner`, labelled from the locale's `topic`."""
    t = session.t
    cls: type = type(owner)
    look = {
        "label": t(f"{topic}.{name}_label"),
        "placeholder": t.topic(topic).get(f"{name}_example"),
        "max_chars": int(options_of(cls)[name].high),
        **widgets.box(session, name, getattr(owner, name)),
    }
    if lines == 1:
        st.text_input(**look)
    else:
        st.text_area(height=50 + 24 * lines, **look)
