"""The section that shows the code behind the step on show, beside its values."""

from html import escape
from typing import Any

import numpy as np
import streamlit as st

from linreg_app.page import markup
from linreg_app.session import Session
from linreg_app.wording.notation import Notation
from linreg_app.wording.text import number
from linreg_core.paper.trace import Function, traced_step
from linreg_core.run import Run

_MOST_VALUES = 4


def show(session: Session, run: Run) -> None:
    t, step = session.t, max(session.step, 1)
    notation, standard = Notation.of(run, session.lab.view.notation), run.settings.scale == "standard"
    names = [notation.parameter(position) + "′" * standard for position in range(notation.weights.stop)]
    hidden = session.answer_hidden
    markup.text(t("code.hidden") if hidden else t("code.heading", step=f"{step:,}"), "heading")
    notes = [
        t("code.about", point=_listed(names)),
        t("code.ones" if notation.has_intercept else "code.zeros"),
        t("code.standardised") * standard,
        t("code.short_cut") * (not run.taken_from_rows(step - 1)),
    ]
    markup.teaching(" ".join(filter(None, notes)), t, "note")
    functions = session.remembered(traced_step, run, step - 1)
    listing = "".join(_function(function, hidden) for function in functions)
    st.html(f'<div class="lab-code" data-testid="code">{listing}</div>')


def _function(function: Function, hidden: bool) -> str:
    rows = [f'<code class="lab-def">{escape(function.head)}</code><span>{escape(function.file)}</span>']
    lines = [function.lines[place] for place in sorted(function.lines)]
    margin = min(len(code) - len(code.lstrip()) for code, _ in lines) - 4
    for code, values in lines:
        said = [
            f"{name} = {_written(value)}" if name else f"→ {_written(value)}"
            for name, value in values.items()
        ]
        rows.append(
            f"<code>{escape(code[margin:])}</code><samp>{escape('' if hidden else ', '.join(said))}</samp>"
        )
    return "".join(rows)


def _written(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_written, value))})"
    if np.ndim(value):
        return _listed([_written(one) for one in value[: _MOST_VALUES + 1]])
    return number(value)


def _listed(items: list[str]) -> str:
    return f"[{', '.join(items if len(items) <= _MOST_VALUES else [*items[: _MOST_VALUES - 1], '…'])}]"
