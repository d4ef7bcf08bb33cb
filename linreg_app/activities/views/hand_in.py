"""The Hand in dialog: a name and a comment, and then the link that holds them with the run."""

from functools import partial

from linreg_app.activities.goal_text import describe_result
from linreg_app.activities.views import goal, writing
from linreg_app.page import markup, sharing, widgets
from linreg_app.session import Session


def show(session: Session) -> None:
    t, assignment, run, written = session.t, session.lab.assignment, session.run, session.classroom.hand_in
    if assignment and assignment.goal != "none" and run and not session.answer_hidden:
        result = goal.result_of(session, assignment, run)
        goal.status(describe_result(result, t), result.met)
    # Text reaches Python only as its box is left. A link beside the boxes could be copied without it.
    if session.work.turned and written.student.strip():
        markup.text(t("hand_in.send", name=written.student))
        sharing.offer(session, session.classroom.to_hand_in())
        widgets.button(session, t("hand_in.back"), "hand-in-back", partial(session.note, turned=False))
        return
    writing.box(session, "hand_in", written, "student")
    writing.box(session, "hand_in", written, "comment", lines=4)
    widgets.button(
        session, t("hand_in.make"), "hand-in-make", partial(session.note, turned=True), type="primary"
    )
    if session.work.turned:
        markup.text(t("hand_in.needs_name"), "bad")
