"""The lesson, assignment or hand-in at the top of the controls."""

from functools import partial

import streamlit as st

from linreg_app.activities.assignments import task_code, what_was_run
from linreg_app.activities.goal_text import describe_goal, describe_result
from linreg_app.activities.views import goal, lesson_card, prose
from linreg_app.page import markup, widgets
from linreg_app.session import Session
from linreg_core.lab import Assignment, HandIn


def show(session: Session) -> None:
    lab = session.lab
    if not (lab.lesson or lab.assignment or lab.hand_in):
        return
    with st.container(key="task", gap="xsmall"):
        assignment = lab.assignment or Assignment()
        if lab.lesson:
            lesson_card.show(session)
        elif session.editing:
            _draft(session, assignment)
        elif hand_in := session.work.opened.hand_in:
            _handed_in(session, assignment, hand_in)
        else:
            _assignment(session, assignment)


def _title(session: Session, assignment: Assignment) -> None:
    prose.text(assignment.title.strip() or session.t("task.untitled"), "title", heading=True)


def _goal(session: Session, assignment: Assignment) -> None:
    if assignment.goal == "none":
        return
    t, run = session.t, session.run
    markup.text(describe_goal(assignment, session.lab.settings, t), "heading")
    if run is None or session.answer_hidden:
        markup.text(t("task.untried" if run else "task.working"), "note")
    else:
        result = goal.result_of(session, assignment, run)
        goal.status(describe_result(result, t), result.met)
        if session.runner.goal_put_off:
            carry_on = partial(session.runner.put_off_goal, False)
            widgets.button(session, t("goals.carry_on"), "goal-carry-on", carry_on, width="stretch")


def _draft(session: Session, assignment: Assignment) -> None:
    markup.text(session.t("task.editing"), "note")
    _title(session, assignment)
    _goal(session, assignment)
    widgets.opener(session, "assignment", session.t("assignment.edit"), type="primary", width="stretch")


def _assignment(session: Session, assignment: Assignment) -> None:
    t = session.t
    if session.work.role == "preview":
        markup.text(t("task.previewing"), "note")
        widgets.button(session, t("task.back"), "back-to-editing", session.classroom.leave, width="stretch")
    _title(session, assignment)
    prose.text(assignment.instructions, "instructions")
    _goal(session, assignment)
    widgets.opener(session, "hand_in", t("task.hand_in"), type="primary", width="stretch")
    if session.classroom.changed:
        widgets.button(
            session, t("task.restart"), "task-restore", session.classroom.start_again, type="tertiary"
        )


def _handed_in(session: Session, assignment: Assignment, hand_in: HandIn) -> None:
    t, lab = session.t, session.lab
    if changed := session.classroom.changed:
        markup.text(t("task.changed"), "bad")
        widgets.button(
            session, t("task.restore"), "task-restore", session.classroom.start_again, width="stretch"
        )
    name = hand_in.student.strip()
    if not changed:
        markup.text(t("task.by", name=name) if name else t("task.by_nobody"))
    _title(session, assignment)
    _goal(session, assignment)
    if hand_in.comment.strip():
        markup.text(t("task.comment"), "note")
        prose.text(hand_in.comment, "comment")
    rows = [*what_was_run(lab, session.dataset, t), (t("task.code"), task_code(lab, assignment))]
    markup.table(t("task.run"), (t("task.run"), t("charts.value")), rows)
    markup.text(t("task.afresh"), "note")
    if assignment.instructions.strip():
        widgets.folded(
            t("task.instructions"), "task", partial(prose.text, assignment.instructions, "instructions")
        )
    if changed:
        widgets.opener(session, "hand_in", t("task.hand_in_again"), type="tertiary")
    # The usual way to open a lab file is among the controls that the assignment may hide.
    if not session.allows("data"):
        widgets.opener(session, "own_data", t("task.open_another"), width="stretch")
