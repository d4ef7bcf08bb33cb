"""The row of buttons beside the title."""

from functools import partial

import streamlit as st

from linreg_app.page import markup, widgets
from linreg_app.session import Session
from linreg_app.wording.text import Text
from linreg_core.catalog import LANGUAGES


def show(session: Session) -> None:
    t = session.t
    with st.container(key="actions", horizontal=True, gap="xsmall", vertical_alignment="center"):
        with st.container(key="offline", width="content"):
            markup.text(t("network.offline"), "offline")
        for language in LANGUAGES:
            if language != t.language:
                speak = partial(session.change, language=language)
                widgets.button(session, Text(language)("page.language"), f"language-{language}", speak)
        widgets.opener(session, "lessons", t("page.lessons"))
        widgets.button(session, t("page.present"), "present", partial(session.look, present=True))
        widgets.opener(session, "saving", t("page.save"))
        widgets.opener(session, "sharing", t("page.share"), type="primary")
