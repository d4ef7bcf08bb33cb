"""The Lessons dialog."""

from functools import partial

import streamlit as st

from linreg_app.lessons import Place, lesson_names, read_lesson
from linreg_app.page import markup, widgets
from linreg_app.session import Session


def show(session: Session) -> None:
    t = session.t
    markup.text(t("lessons.about"), "note")
    with st.container(key="lessons", gap="xsmall"):
        for count, lesson in enumerate(map(read_lesson, lesson_names()), 1):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                label = t("lessons.numbered", count=count, title=lesson.title[t.language])
                begin = partial(session.classroom.go_to, Place(lesson))
                widgets.button(session, label, f"lesson-{lesson.name}", begin, width=290)
                markup.text(lesson.about[t.language], "note")
