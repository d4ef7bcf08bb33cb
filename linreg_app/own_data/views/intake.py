"""Where a file is chosen or dropped, or text is pasted.

Streamlit's uploader speaks only English, states one limit for all files, and keeps its own copy of each.
"""

import base64

import streamlit as st

from linreg_app.player.component import component
from linreg_app.session import Session
from linreg_core.data.limits import MAX_BYTES, MEGABYTE
from linreg_core.share import MAX_LAB_FILE, SUFFIX

_KEY = "intake"
_WORDS = ("choose", "paste", "paste_hint", "read", "reading", "unreadable")


def show(session: Session) -> None:
    t = session.t

    def arrived() -> None:
        match st.session_state[_KEY]["arrival"]:
            case {"name": name, "base64": encoded}:
                session.own.receive(name, base64.b64decode(encoded))
            case {"text": text}:
                session.own.receive("", text)
            case {"name": name}:
                session.own.refuse_as_too_large(name)
        st.session_state["arrivals"] = st.session_state.get("arrivals", 0) + 1

    words = {name: t(f"own_data.{name}") for name in _WORDS}
    words["formats"] = t("own_data.formats", megabytes=MAX_BYTES // MEGABYTE)
    words["outcome"] = t("own_data.not_read" if session.own.waiting else "own_data.was_read")
    component("intake")(
        key=_KEY,
        data={
            "words": words,
            "limits": {"table": MAX_BYTES, "lab": MAX_LAB_FILE, "labSuffix": SUFFIX},
            "arrivals": st.session_state.get("arrivals", 0),
        },
        on_arrival_change=arrived,
    )
