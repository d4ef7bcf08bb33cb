"""What the player is to show for a session: a stage, the progress of a long run, or a refusal."""

from dataclasses import replace
from typing import Any

from linreg_app.figures.stage import Stage
from linreg_app.session import Session
from linreg_app.starting import starting_lab
from linreg_app.wording.text import Text


def stage_of(session: Session) -> Stage:
    lab, drawing = session.lab, session.own.drawing
    is_opening = replace(starting_lab(), view=lab.view, step=lab.step, language=lab.language) == lab
    return Stage(
        runs=session.runner.runs,
        view=replace(lab.view, section="none"),
        t=session.t,
        title=title_of(session),
        has_task=bool(lab.assignment or lab.lesson),
        in_lesson=bool(lab.lesson),
        hidden=session.hidden,
        answer_hidden=session.answer_hidden,
        why_hidden=session.why_hidden,
        sweep=session.runner.sweep,
        canvas=(drawing.x_span, drawing.y_span) if drawing else None,
        can_undo=bool(drawing and drawing.history),
        can_finish=not lab.lesson,
        is_opening=is_opening and not lab.view.present,
        suspense=is_opening or lab.view.present or bool(lab.lesson),
    )


def title_of(session: Session) -> str:
    assignment = session.lab.assignment
    return (assignment and assignment.title) or session.t("page.title")


def refusal(sentence: str, t: Text) -> dict[str, Any]:
    start_over = {"type": "open", "link": ""}
    return {"tone": "bad", "sentence": sentence, "label": t("page.start_over"), "event": start_over}


def progress(session: Session) -> dict[str, Any]:
    t, job, sweep = session.t, session.runner.job, session.runner.sweep
    if job:
        sentence = t("page.working", done=f"{job.steps_done:,}", most=f"{job.step_budget:,}")
        share = job.steps_done / max(1, job.step_budget)
    elif check := session.runner.assessing:
        sentence = t("goals.checking", done=f"{check.steps_done:,}", most=f"{check.step_budget:,}")
        share = check.steps_done / max(1, check.step_budget)
    else:
        sentence, share = t("page.sweeping"), sweep.progress if sweep else 0.0
    return {
        "tone": "info",
        "sentence": sentence,
        "share": share,
        "label": t("page.stop") if session.can_stop else None,
        "event": {"type": "stop"},
    }
