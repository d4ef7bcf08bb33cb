"""Widgets that mirror the lab: each shows the value in force and reports a change to it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import streamlit as st

from linreg_app.page import markup
from linreg_app.session import Session
from linreg_app.session.work import Dialog
from linreg_core.errors import InputError
from linreg_core.options import Checked, options_of, to_text


@dataclass
class _Mirror:
    """What a widget shows in the browser, and how many times it has been replaced."""

    shown: object
    generation: int = 0
    # Accepted text stands for whatever it was read as: ".50" need not be rewritten as "0.5".
    accepted: bool = False
    visit: int = 0


def mirror(
    session: Session, name: str, value: object, apply: Callable[[Any], object], keyword: str = "value"
) -> dict[str, Any]:
    """The arguments that make a widget show `value` and call `apply` with a new one.

    When the lab changes by other means, the widget is replaced. Were it only set, the browser could
    still report its old value with the next gesture, and so undo the change.
    """
    # Streamlit keeps a choice by its label, so each language has its own widget.
    name = f"{name}-{session.t.language}"
    known: _Mirror = st.session_state.setdefault(f"mirror-{name}", _Mirror(value))
    if known.shown != value and not (known.accepted and known.visit == session.visits):
        known.generation += 1
    known.shown, known.accepted, known.visit = value, False, session.visits
    generation, drawn_for = known.generation, session.visits
    key = f"{name}-{generation}"

    def changed() -> None:
        if generation == known.generation:
            known.shown = st.session_state[key]
            # A widget that was drawn for one lab has no say over another.
            if drawn_for == session.visits:
                with session.reporting():
                    apply(known.shown)
                    known.accepted = isinstance(known.shown, str)

    return {"key": key, "on_change": changed, "default" if isinstance(value, list) else keyword: value}


def button(session: Session, label: str, key: str, action: Callable[[], object], **look: Any) -> None:
    def pressed() -> None:
        with session.reporting():
            action()

    st.button(label, key=key, on_click=pressed, **look)


def opener(session: Session, dialog: Dialog, label: str, key: str = "", **look: Any) -> None:
    button(session, label, key or f"open-{dialog}", lambda: session.show_dialog(dialog), **look)


def box(session: Session, name: str, text: str) -> dict[str, Any]:
    """The arguments for a box of a person's own words. By its key, assets/typing.js watches over them."""
    return mirror(session, f"box-{name}", text, lambda typed: session.write(name, typed))


def choice(
    session: Session,
    label: str,
    key: str,
    value: str,
    choices: Mapping[str, str],
    apply: Callable[[str], object],
) -> None:
    bound = mirror(session, key, value, apply, "index")
    bound["index"] = list(choices).index(value) if value in choices else None
    st.selectbox(label, list(choices), format_func=choices.__getitem__, filter_mode=None, **bound)


def option(session: Session, topic: str, owner: Checked, name: str, change: Callable[..., object]) -> None:
    """The widget for one declared option of `owner`, labelled from the locale's `topic`."""
    kind: type = type(owner)
    t, declared, value = session.t, options_of(kind)[name], getattr(owner, name)
    # By this prefix, assets/keypad.js knows a box that takes one number.
    label, key = t(f"{topic}.{name}.label"), f"{'number-' * (declared.kind in (int, float))}{topic}-{name}"
    hint = t.topic(topic).get(f"{name}.help")

    def apply(new: object) -> None:
        change(**{name: new})

    if declared.kind is None:
        choice(
            session, label, key, value, {word: t(f"{topic}.{name}.{word}") for word in declared.words}, apply
        )
    elif declared.kind is bool:
        st.checkbox(label, help=hint, **mirror(session, key, value, apply))
    elif declared.kind is int and not declared.words:
        st.number_input(
            label, int(declared.low), int(declared.high), help=hint, **mirror(session, key, value, apply)
        )
    else:
        # A box of text keeps every digit, and an empty one means the option's word, such as "auto".
        word = declared.words[0] if declared.words else ""
        st.text_input(
            label,
            help=hint,
            placeholder=t(f"{topic}.{name}.{word}") if word else None,
            **mirror(
                session,
                key,
                "" if isinstance(value, str) else to_text(value),
                lambda typed: apply(declared.parse(label, typed.strip() or word)),
            ),
        )


def folded(label: str, key: str, show: Callable[[], None]) -> None:
    """An expander whose contents cost nothing until it is opened."""
    expander = st.expander(label, key=f"fold-{key}", on_change="rerun")
    if expander.open:
        with expander:
            show()


@contextmanager
def downloading(session: Session, key: str) -> Iterator[None]:
    """On the static site a module comes when it is first imported, which fails without a network."""
    try:
        yield
    except InputError as error:
        markup.text(error.message(session.t.language), "bad")
        st.button(session.t("network.retry"), key=f"retry-{key}")
