"""The Save dialog: pictures, the animation, the steps and a script."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from linreg_app.exports.script import numpy_script
from linreg_app.exports.table import steps_csv
from linreg_app.page import markup, widgets
from linreg_app.races import LETTERS
from linreg_app.session import Session
from linreg_app.style import PAGE_STYLE


def show(session: Session) -> None:
    t, run = session.t, session.run
    if not session.browser.saves_files:
        markup.text(t("saving.not_here"), "warn")
        return
    if run is None or session.answer_hidden:
        markup.text(session.why_hidden or t("saving.wait"))
        return
    if pinned := session.lab.pinned:
        markup.text(t("race.export_owner", run=LETTERS[len(pinned)]), "note")
    ways: dict[str, Callable[[], None]] = {
        "png": partial(session.hand_over, "png", "regression.png"),
        "svg": partial(session.hand_over, "svg", "regression.svg"),
        "page": partial(session.hand_over, "page", "regression.html", PAGE_STYLE),
        "csv": lambda: session.save("steps.csv", steps_csv(run, t)),
        "script": lambda: session.save("descent.py", numpy_script(run, t).encode()),
    }
    for name, action in ways.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            widgets.button(session, t(f"saving.{name}.label"), f"save-{name}", action, width=170)
            markup.text(t(f"saving.{name}.about"), "note")
