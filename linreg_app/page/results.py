"""The run beside the exact answer, what is worth knowing about it, and predictions for a typed x."""

from functools import partial

import numpy as np
import streamlit as st

from linreg_app.page import markup, widgets
from linreg_app.session import Session
from linreg_app.wording.notation import Notation
from linreg_app.wording.text import number
from linreg_app.wording.verdict import explain
from linreg_core.numerals.typed import parse_number
from linreg_core.run import Run


def show(session: Session, run: Run) -> None:
    if session.answer_hidden:
        markup.text(session.why_hidden)
        return
    _findings(session, run)
    answer, shape = st.container(key="results").columns([3, 2], gap="medium")
    with answer:
        _answer(session, run)
    with shape:
        _diagnosis(session, run)
        _predict(session, run)


def _written(value: float | None, digits: int = 7) -> str:
    return "–" if value is None else number(value, digits)


def _findings(session: Session, run: Run) -> None:
    for index, finding in enumerate(explain(run, session.t, wait=False)):
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.text(finding.sentence, finding.tone)
            if finding.fix_label and session.may_set(finding.fix):
                widgets.button(
                    session, finding.fix_label, f"fix-{index}", partial(session.set, **finding.fix)
                )


def _answer(session: Session, run: Run) -> None:
    t, exact = session.t, run.exact
    notation = Notation.of(run, session.lab.view.notation)
    meanings = (t("charts.intercept"), *run.problem.feature_names)
    rows = [
        (f"{notation.parameter(p)} ({meanings[p]})", run.parameters[p], exact.parameters[p])
        for p in notation.free
    ]
    rows += [(t("results.penalised" if run.settings.ridge else "results.loss"), run.loss, exact.loss)]
    if run.settings.ridge:
        # The held-out loss has no penalty, so this is the one to set beside it.
        plain = run.problem.unpenalised
        rows += [(t("results.unpenalised"), plain(run), plain(exact))]
    scores = ["holdout_loss"] * (run.holdout_loss is not None) + ["rmse", "r_squared"]
    rows += [(t(f"results.{name}"), getattr(run, name), getattr(exact, name)) for name in scores]
    heads = (t("results.quantity"), t("results.descent", steps=f"{run.steps:,}"), t("results.exact"))
    markup.table(t("page.section.results"), heads, [(name, *map(_written, values)) for name, *values in rows])


def _diagnosis(session: Session, run: Run) -> None:
    t, diagnosis = session.t, run.diagnosis
    if not run.problem.quadratic:
        markup.text(f"{t(f'results.no_limit.{run.settings.loss}')} {t('results.squared_scores')}", "note")
        return
    names = ("limit", "best_rate", "condition_number", "predicted_steps")
    rows = [(t(f"results.{name}"), _written(getattr(diagnosis, name), 5)) for name in names]
    markup.table(t("results.shape"), (t("results.shape"), t("charts.value")), rows)


def _predict(session: Session, run: Run) -> None:
    t, names = session.t, run.dataset.x_names
    box = f"predict_{len(names)}"
    # A placeholder is the one part of a widget that Streamlit never reads as Markdown.
    label = t("results.predict" if len(names) == 1 else "results.predict_several")
    typed = st.text_input(
        label, placeholder="; ".join(names), **widgets.box(session, box, session.work.texts.get(box, ""))
    )
    if not typed.strip():
        return
    values = [parse_number(part, units=True).value for part in typed.replace("；", ";").split(";")]
    x = np.array([[value for value in values if value is not None]])
    if x.size != len(values) or x.size != len(names):
        markup.text(t("results.predict_needs", count=len(names), names="; ".join(names)), "bad")
        return
    with np.errstate(all="ignore"):
        ours, best = (run.problem.design(x) @ run.parameters)[0], run.exact.predict(x)[0]
    outside = ((x < run.dataset.x.min(axis=0)) | (x > run.dataset.x.max(axis=0))).any()
    sentence = t(
        "results.prediction", name=run.dataset.y_name, ours=_written(ours, 6), best=_written(best, 6)
    )
    markup.text(f"{sentence} {t('results.outside')}" if outside else sentence, "warn" if outside else "good")
