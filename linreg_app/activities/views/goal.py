"""Whether the run on show meets a goal."""

from html import escape

import streamlit as st

from linreg_app.session import Session
from linreg_core.goals import GoalResult, assess
from linreg_core.lab import Assignment
from linreg_core.run import Run


def result_of(session: Session, assignment: Assignment, run: Run) -> GoalResult:
    """The lab's own goal is checked in slices, like its run. A lesson's runs are short."""
    if assignment == session.lab.assignment and (assessment := session.runner.assessment):
        return assessment.result
    return session.remembered(assess, assignment, run)


def status(sentence: str, good: bool) -> None:
    st.html(f'<p class="lab-text lab-{"good" if good else "warn"}" role="status">{escape(sentence)}</p>')
