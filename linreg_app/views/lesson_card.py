"""One question of a lesson: predict, try, and see why."""

import re
from dataclasses import replace
from functools import partial

import streamlit as st

from linreg_app.lessons import Place, lesson_names
from linreg_app.lessons.facts import filled, right_choice
from linreg_app.lessons.lesson import Trial, Words
from linreg_app.session import Session
from linreg_app.text import number
from linreg_app.views import goal, markup, widgets


def show(session: Session) -> None:
    t, place = session.t, Place.of(session.lab)
    lesson = place.lesson
    counts = {"question": place.index + 1, "questions": len(lesson.questions)}
    markup.text(t("lessons.place", lesson=lesson_names().index(lesson.name) + 1, **counts), "note")
    markup.text(lesson.title[t.language], "heading")
    if place.prediction is None:
        _predict(session, place)
    elif place.done:
        _explain(session, place, place.prediction)
    else:
        _try(session, place, place.prediction)
    widgets.button(session, t("lessons.leave"), "lesson-leave", session.classroom.leave, type="tertiary")


def _said(session: Session, place: Place, words: Words) -> str:
    # The card is narrow, and a line should not end in the middle of "α = 0.1".
    return re.sub(" ([=÷×]) ", "\u00a0\\1\u00a0", filled(place.lesson, words[session.t.language]))


def _predict(session: Session, place: Place) -> None:
    markup.text(_said(session, place, place.question.ask))
    markup.text(session.t("lessons.predict"), "note")
    for index, choice in enumerate(place.question.choices):
        predict = partial(session.classroom.go_to, replace(place, prediction=index))
        widgets.button(
            session, _said(session, place, choice.words), f"predict-{index}", predict, width="stretch"
        )


def _try(session: Session, place: Place, prediction: int) -> None:
    t, question, run = session.t, place.question, session.run
    markup.text(
        t("lessons.predicted", choice=_said(session, place, question.choices[prediction].words)), "note"
    )
    markup.text(_said(session, place, question.do))
    # While there is something to do by hand, the button that does it for the student stays quiet.
    ready = question.trying.view.section != "paper" or session.work.worked
    if run and question.goal.goal != "none":
        ready = goal.result_of(session, question.goal, run).met
        if question.goal.goal == "loss":
            sentence = t("lessons.loss_met" if ready else "lessons.loss_now", loss=number(run.loss, 3))
        else:
            sentence = t(f"lessons.run_{'met' if ready else run.outcome}", steps=f"{run.steps:,}")
        goal.status(sentence, ready)
    _trial_button(session, place, 0, "primary" if ready else "secondary")


def _explain(session: Session, place: Place, prediction: int) -> None:
    t, question = session.t, place.question
    right = right_choice(place.lesson, question)
    answer, guess = (_said(session, place, question.choices[index].words) for index in (right, prediction))
    goal.status(
        t("lessons.right" if prediction == right else "lessons.wrong", answer=answer, guess=guess),
        prediction == right,
    )
    markup.text(_said(session, place, question.why))
    if len(question.trials) > 1:
        with st.container(gap="xxsmall"):
            for index in range(len(question.trials)):
                _trial_button(session, place, index, "secondary")
    if following := place.following:
        label = t("lessons.next_question" if following.index else "lessons.next_lesson")
        onward = partial(session.classroom.go_to, following)
        widgets.button(session, label, "lesson-next", onward, type="primary", width="stretch")
    else:
        markup.text(t("lessons.finished"), "note")


def _trial_button(session: Session, place: Place, index: int, look: str) -> None:
    trial: Trial = place.question.trials[index]
    widgets.button(
        session,
        _said(session, place, trial.words),
        f"trial-{index}",
        partial(session.classroom.try_out, trial),
        type=look,
        width="stretch",
    )
