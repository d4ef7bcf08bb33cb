"""Check my step: the student types their next parameters, and hears what went wrong."""

import zlib

import streamlit as st

from linreg_app.activities.views import goal
from linreg_app.page import markup, widgets
from linreg_app.paper.latex import cell
from linreg_app.paper.working import Working
from linreg_app.session import Session
from linreg_app.wording.text import Text, number
from linreg_core.numerals.answers import split_answers
from linreg_core.paper import Check, check_step
from linreg_core.run import Run


def show(session: Session, run: Run, working: Working) -> bool:
    """Returns whether the student has had a go at this step."""
    t, work, step = session.t, session.work, working.worked.step
    # Boxes and verdict belong to one step of one run.
    this = f"{zlib.crc32(repr((run.dataset.digest, run.settings, step)).encode()):x}"
    names = {p: working.letters.parameter(p) for p in working.order}
    letters = tuple(map(working.notation.parameter, range(working.notation.free.stop)))
    first, last = names[working.order[0]], names[working.order[-1]]
    labels = {f"next_{this}_{p}": t("paper.next_value", name=name) for p, name in names.items()}
    labels = labels if working.few else {f"next_{this}": t("paper.next_values", first=first, last=last)}

    def check() -> None:
        typed = [st.session_state[f"box-{box}-{work.id}"] for box in labels]
        in_order = typed if working.few else split_answers(typed[0])
        by_position = dict(zip(names, in_order, strict=True)) if len(in_order) == len(names) else {}
        answers = tuple(by_position.get(p, "") for p in working.notation.free)
        result = session.remembered(check_step, run, step, answers, letters)
        for box, text in zip(labels, typed, strict=True):
            session.write(box, text)
        session.classroom.checked(this, answers, result.correct, result.code != "unreadable")

    with (
        st.form("paper-check", border=False),
        st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"),
    ):
        for box, label in labels.items():
            st.text_input(
                label,
                work.texts.get(box, ""),
                key=f"box-{box}-{work.id}",
                width=_box_width(working) if working.few else "stretch",
                autocomplete="off",
            )
        st.form_submit_button(t("paper.check"), on_click=check, type="primary")

    if work.checked != this:
        return False
    result = session.remembered(check_step, run, step, work.answers, letters)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        goal.status(describe(result, working, t), result.correct)
        if result.correct and step < run.steps and not session.lab.lesson:
            widgets.button(session, t("paper.onward"), "paper-onward", lambda: session.change(step=step + 1))
    if result.own_units and result.correct:
        markup.text(t("paper.in_own_units"), "note")
    if result.code == "twice_too_far" and run.settings.loss == "half-mse" and session.may_set(["loss"]):
        markup.text(t("paper.choose_mse"), "note")
    return bool(result.code != "unreadable")


def _box_width(working: Working) -> int:
    """In pixels: room for a calculator's ten digits, or for the answer where it is longer."""
    return 32 + 9 * max(12, *(len(cell(value)) for value in working.shown.after))


def describe(check: Check, working: Working, t: Text) -> str:
    name = working.notation.parameter if check.own_units else working.letters.parameter
    wrong = [name(p) for p in working.order if p in check.wrong]
    true = dict(zip(check.wrong, check.true_values, strict=False))

    def listed(items: list[str]) -> str:
        return t("task.comma").join(items[:4]) + ("…" if len(items) > 4 else "")

    values = {
        "wrong": listed(wrong),
        "true": listed(
            [f"{name(p)}\u00a0=\u00a0{number(*true[p], zeros=True)}" for p in working.order if p in true]
        ),
        "rows": f"{working.worked.count:,}",
        "intercept": name(0),
        "slip": t(f"paper.slip.{check.also[0]}") if check.also else "",
    }
    # What a factor of two means, for one, depends on the loss in use.
    keys = (f"result_for.{working.settings.loss}.{check.code}", f"result_for.{working.pull}.{check.code}")
    key = next((key for key in keys if key in t.topic("paper")), f"result.{check.code}")
    sentences = [t(f"paper.{key}", **values)]
    if check.also and check.code != "too_few_digits":
        sentences.append(t("paper.or_else", **values))
    return " ".join(sentences)
