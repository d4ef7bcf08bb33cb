"""The one choice that makes the lab's letters and loss those of a student's course."""

from linreg_app.page import widgets
from linreg_app.session import Session
from linreg_app.wording.courses import following


def show(session: Session, key: str) -> None:
    # A lesson's sentences have their own letters and numbers.
    if session.lab.lesson:
        return
    t, free = session.t, session.may_set(["loss"])

    def choose(course: str) -> None:
        theirs = following(session.lab, free).get(course, session.lab)
        session.change(view=theirs.view, settings=theirs.settings, step=theirs.step)

    labs = following(session.lab, free)
    chosen = next((name for name, theirs in labs.items() if theirs == session.lab), "own")
    choices = {name: t(f"course.{name}") for name in (*labs, chosen)}
    widgets.choice(session, t("course.label"), key, chosen, choices, choose)
