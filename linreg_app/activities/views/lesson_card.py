"""One question of a lesson: predict, try, and see why."""

import re
from dataclasses import replace
from functools import partial

import streamlit as st

from linreg_app.activities.views import goal
from linreg_app.lessons import Place, lesson_names
from linreg_app.lessons.facts import filled, right_choice
from linreg_app.lessons.lesson import Trial, Words
from linreg_app.page import markup, widgets
from linreg_app.player.component import component
from linreg_app.session import Session
from linreg_app.wording.text import number


def show(session: Session) -> None:
    """The style sheet puts this one card beside the charts, under them on a phone, or on the projector."""
    t, place = session.t, Place.of(session.lab)
    lesson = place.lesson
    counts = {"question": place.index + 1, "questions": len(lesson.questions)}
    with st.container(key="lesson-top", gap=None):
        markup.text(t("lessons.place", lesson=lesson_names().index(lesson.name) + 1, **counts), "note")
        markup.text(lesson.title[t.language], "heading")
    # A trial that holds one step still has no ending to wait for.
    waits = place.done and place.question.trials[0].lab.step == "play"
    with st.container(key="lesson-now", gap="xsmall"):
        if place.done:
            _watch(session, place)
            with st.container(key="lesson-why", gap="xsmall"):
                _explain(session, place)
        elif place.prediction is None:
            _predict(session, place)
        else:
            _try(session, place, place.prediction)
    widgets.button(session, t("lessons.leave"), "lesson-leave", session.classroom.leave, type="tertiary")
    on_paper = place.prediction is not None and place.step_on_paper is not None
    state = {"place": str(place), "waits": waits, "cue": session.cue, "on_paper": on_paper}
    component("lesson")(key="lesson-state", data=state)


def _said(session: Session, place: Place, words: Words) -> str:
    # The card is narrow, and a line should not end in the middle of "α = 0.1".
    return re.sub(" ([=÷×]) ", "\u00a0\\1\u00a0", filled(place.lesson, words[session.t.language]))


def _teach(session: Session, place: Place, words: Words) -> None:
    markup.teaching(_said(session, place, words), session.t)


def _predict(session: Session, place: Place) -> None:
    t, voting = session.t, session.lab.view.present
    _teach(session, place, place.question.ask)
    markup.text(t("lessons.vote" if voting else "lessons.predict"), "note")
    with st.container(key="lesson-choices", gap="xsmall"):
        for index, choice in enumerate(place.question.choices):
            predict = partial(session.classroom.go_to, replace(place, prediction=index))
            widgets.button(
                session, _said(session, place, choice.words), f"predict-{index}", predict, width="stretch"
            )
    if voting:
        reveal = partial(session.classroom.try_out, place.question.trials[0])
        widgets.button(session, t("lessons.reveal"), "lesson-reveal", reveal, type="primary", width="stretch")


def _try(session: Session, place: Place, prediction: int) -> None:
    t, question, run = session.t, place.question, session.run
    markup.text(
        t("lessons.predicted", choice=_said(session, place, question.choices[prediction].words)), "note"
    )
    _teach(session, place, question.do)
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


def _watch(session: Session, place: Place) -> None:
    """What stands in the explanation's place until the run has played: see assets/lesson.js."""
    t, last = session.t, max((run.steps for run in session.runner.runs), default=0)
    with st.container(key="lesson-watch", gap="xsmall"):
        _teach(session, place, place.question.ask)
        markup.text(t("lessons.watch"), "note")
        skip = partial(session.change, step=last)
        widgets.button(session, t("lessons.skip"), "lesson-skip", skip, width="stretch")


def _explain(session: Session, place: Place) -> None:
    t, question = session.t, place.question
    right = right_choice(place.lesson, question)
    answer = _said(session, place, question.choices[right].words)
    if place.prediction is None:
        goal.status(t("lessons.answer", answer=answer), True)
    else:
        guess, good = (
            _said(session, place, question.choices[place.prediction].words),
            place.prediction == right,
        )
        goal.status(t("lessons.right" if good else "lessons.wrong", answer=answer, guess=guess), good)
    _teach(session, place, question.why)
    with st.container(key="lesson-onward", gap="xsmall"):
        for index in range(len(question.trials)) if len(question.trials) > 1 else ():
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
