"""The dialog in which a teacher writes an assignment, and then shares it."""

from dataclasses import replace
from functools import partial

import streamlit as st

from linreg_app.activities.assignments import NEW_ASSIGNMENT, task_code, written_setting
from linreg_app.activities.feasibility import feasibility
from linreg_app.activities.goal_text import describe_goal
from linreg_app.activities.views import goal, writing
from linreg_app.page import markup, sharing, widgets
from linreg_app.session import Session
from linreg_app.wording.text import number
from linreg_core.goals import judged_on, loss_scale
from linreg_core.lab import CONTROLS, Assignment
from linreg_core.options import options_of, to_text


def show(session: Session) -> None:
    # Text reaches Python only as its box is left. A link beside the boxes could be copied without it.
    if session.editing and session.work.turned:
        _share(session, session.classroom.draft)
    else:
        with st.container(gap="xsmall"):
            _write(session, session.classroom.draft)


def _write(session: Session, draft: Assignment) -> None:
    t, edit = session.t, session.classroom.edit
    markup.text(t("assignment.about"), "note")
    writing.box(session, "assignment", draft, "title")
    writing.box(session, "assignment", draft, "instructions", lines=4)
    widgets.option(session, "assignment", draft, "hide_answer", edit)
    _controls(session, draft)
    _goal(session, draft)
    with st.container(horizontal=True, gap="xsmall"):
        widgets.button(
            session, t("assignment.share"), "share-task", partial(_turn, session, True), type="primary"
        )
        widgets.button(session, t("assignment.preview"), "preview-task", session.classroom.preview)
        widgets.button(session, t("assignment.to_lab"), "to-lab", partial(_to_lab, session))
        if session.lab.assignment and not session.lab.lesson:
            widgets.button(
                session, t("assignment.remove"), "remove-task", session.classroom.remove, type="tertiary"
            )


def _controls(session: Session, draft: Assignment) -> None:
    def allow(control: str, shown: bool) -> None:
        hidden = session.classroom.draft.hidden
        session.classroom.edit(hidden=hidden - {control} if shown else hidden | {control})

    markup.text(session.t("assignment.controls"), "note")
    with st.container(horizontal=True, gap="xxsmall"):
        for control in CONTROLS:
            shown = widgets.mirror(
                session, f"allow-{control}", control not in draft.hidden, partial(allow, control)
            )
            st.checkbox(session.t(f"assignment.control.{control}"), width=132, **shown)


def _goal(session: Session, draft: Assignment) -> None:
    t, edit, scale = session.t, session.classroom.edit, loss_scale(session.lab.settings)

    def choose(goal: str) -> None:
        # A loss a little above the best is within reach whatever the data's units.
        if goal == "loss" and draft.goal_loss == NEW_ASSIGNMENT.goal_loss and session.run:
            judge = judged_on(draft, session.run)
            near = judge.exact.loss * 1.2 or judge.loss_at(session.run.frames.points[0]) / 1000
            edit(goal=goal, goal_loss=float(f"{near:.2g}") / scale)
        else:
            edit(goal=goal)

    def type_loss(typed: str) -> None:
        edit(
            goal_loss=options_of(Assignment)["goal_loss"].parse(t("assignment.goal_loss.label"), typed)
            / scale
        )

    with st.container(horizontal=True, gap="xsmall"):
        goals = {word: t(f"assignment.goal.{word}") for word in options_of(Assignment)["goal"].words}
        widgets.choice(session, t("assignment.goal.label"), "assignment-goal", draft.goal, goals, choose)
        if draft.goal == "loss":
            shown = widgets.mirror(session, "assignment-loss", to_text(draft.goal_loss * scale), type_loss)
            st.text_input(t("assignment.goal_loss.label"), **shown)
        if draft.goal != "none":
            widgets.option(session, "assignment", draft, "goal_steps", edit)
    # The page's own notice is behind the dialog.
    if session.notice and session.notice.tone == "bad":
        markup.text(session.notice.sentence, "bad")
    _can_be_met(session, draft)


def _can_be_met(session: Session, draft: Assignment) -> None:
    t, run = session.t, session.run
    if draft.goal == "none" or run is None:
        return
    if judged_on(draft, run) is not run.problem and draft.goal == "loss":
        markup.text(describe_goal(draft, run.settings, t), "note")
    if (now := goal.result_of(session, draft, run)).code == "unchecked":
        goal.status(t("goals.result.unchecked"), False)
        return
    # The words have no bearing on it, and should not start the search again.
    found = session.remembered(feasibility, replace(draft, title="", instructions=""), run, now)
    changes = [
        t("assignment.change", name=name, value=value)
        for name, value in (written_setting(*change, t) for change in found.changes)
    ]
    sentence = t(
        f"assignment.can.{found.code}",
        step=f"{found.step or 0:,}",
        changes=t("task.comma").join(changes),
        best=number(judged_on(draft, run).exact.loss),
    )
    goal.status(sentence, found.code in ("possible", "by_start"))
    if found.code == "possible" and {"start", "data"} - draft.hidden:
        markup.text(t("assignment.shortcut"), "note")


def _turn(session: Session, to_sharing: bool) -> None:
    session.classroom.edit()
    session.note(turned=to_sharing)


def _to_lab(session: Session) -> None:
    session.classroom.edit()
    session.show_dialog(None)


def _share(session: Session, draft: Assignment) -> None:
    t = session.t

    def keep(name: str, on: bool) -> None:
        session.note(**{f"keep_{name}": on})

    _can_be_met(session, draft)
    for name in ("language", "step") if session.step else ("language",):
        kept = widgets.mirror(
            session, f"keep-{name}", getattr(session.work, f"keep_{name}"), partial(keep, name)
        )
        st.checkbox(t(f"assignment.keep.{name}", step=f"{session.step:,}"), **kept)
    sharing.offer(session, session.classroom.to_share())
    markup.text(t("assignment.code", code=task_code(session.lab, draft)), "note")
    widgets.button(session, t("assignment.back"), "write-task", partial(_turn, session, False))
