"""Check on paper: the step on show as a student would work it, beside the best fit by formula."""

from functools import partial

import streamlit as st

from linreg_app.lessons import Place
from linreg_app.page import course, markup, widgets
from linreg_app.paper.views import paper_check, paper_formula
from linreg_app.paper.working import Working
from linreg_app.session import Session
from linreg_app.wording.notation import Notation
from linreg_core.paper import worked_step
from linreg_core.run import Run


def show(session: Session, run: Run) -> None:
    notation = Notation.of(run, session.lab.view.notation)
    asked = Place.of(session.lab).step_on_paper if session.lab.lesson else None
    worked = session.remembered(worked_step, run, session.step if asked is None else asked)
    working = Working(worked, notation, run.settings)
    with st.container(key="paper", gap="xsmall"):
        by_hand, by_formula = st.columns([5, 3], gap="medium")
        with by_hand, st.container(key="by-hand", gap="xsmall"):
            _question(session, run, working, playing=session.lab.step == "play" and asked is None)
            _answer(session, working, tried=paper_check.show(session, run, working))
        with by_formula, st.container(gap="xsmall"):
            course.show(session, "paper-course")
            markup.text(session.t(f"paper.about_loss.{run.settings.loss}"), "note")
            paper_formula.show(session, run, notation)


def _question(session: Session, run: Run, working: Working, playing: bool) -> None:
    t, worked = session.t, working.worked
    markup.text(t("paper.heading", step=f"{worked.step:,}", next=f"{worked.step + 1:,}"), "heading")
    if playing:
        markup.text(t("paper.playing"), "note")
    _caveats(session, run, working)
    rule, numbers = st.columns(2, gap="xsmall")
    with rule, st.container(gap="xxsmall"):
        for formula in working.rule():
            st.latex(formula)
    with numbers, st.container(gap="xxsmall"):
        for formula in (working.given(), *working.scaling()):
            st.latex(formula)
        if not working.few:
            markup.table(t("paper.parameter"), *working.parameters(t, answers=False))
        _rows(session, working, answers=False)


def _caveats(session: Session, run: Run, working: Working) -> None:
    """Each way in which this step is not the textbook's, with a button that makes it so."""
    t, worked = session.t, working.worked
    optimizer = t(f"settings.optimizer.{run.settings.optimizer}")
    caveats = {
        "standardised": (worked.standardised, "scale", "none"),
        "batch": (worked.is_batch, "batch_size", "all"),
        "optimizer": (not worked.plain, "optimizer", "gd"),
        "searched": (run.settings.optimizer == "line-search", "optimizer", "gd"),
        "decayed": (run.settings.decay > 0 and worked.rate != run.learning_rate, "decay", 0),
        "held_out": (run.settings.holdout > 0, "holdout", 0),
    }
    for name, (applies, setting, textbook) in caveats.items():
        if applies:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                markup.text(t(f"paper.caveat.{name}", optimizer=optimizer), "note")
                if session.may_set([setting]):
                    change = partial(session.set, 0, **{setting: textbook})
                    widgets.button(session, t(f"paper.undo.{setting}"), f"paper-{name}", change)


def _rows(session: Session, working: Working, answers: bool) -> None:
    t, count = session.t, working.worked.count
    with st.container(key="paper-sums" if answers else "paper-rows"):
        markup.table(t("paper.worked_rows" if answers else "paper.rows"), *working.rows(t, answers))
    if working.rows_listed < count:
        markup.text(t("paper.first_rows", shown=working.rows_listed, rows=f"{count:,}"), "note")


def _answer(session: Session, working: Working, tried: bool) -> None:
    t = session.t
    if session.answer_hidden and not tried:
        markup.text(t("paper.try_first"), "note")
        return
    shown = widgets.mirror(
        session, "working", session.work.show_working, lambda on: session.note(show_working=on)
    )
    if not st.toggle(t("paper.show_working"), **shown):
        return
    _rows(session, working, answers=True)
    if not working.few:
        markup.table(t("paper.next"), *working.parameters(t, answers=True))
    for formula in filter(None, (*working.steps(), working.vector_step())):
        st.latex(formula)
    if own_units := working.in_own_units():
        markup.text(t("paper.own_units"), "note")
        st.latex(own_units)
