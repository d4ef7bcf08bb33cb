"""The column of controls: the data first, then the settings, folded away until they are wanted."""

from functools import partial

import streamlit as st

from linreg_app.activities.views import task
from linreg_app.page import course, markup, source, widgets
from linreg_app.races import HOME_GROUNDS, RACES, home_race, is_four_optimizers, race
from linreg_app.session import Session
from linreg_core.lab import MAX_PINNED
from linreg_core.maths.descent import uses
from linreg_core.maths.optimizers import OPTIMIZERS
from linreg_core.options import tagged, to_text
from linreg_core.settings import Settings

_FOLD_OF = tagged(Settings, "fold")
_USUAL_METHODS = ("gd", "momentum", "adam")


def show(session: Session) -> None:
    t = session.t
    with st.container(key="controls", gap="xsmall"):
        task.show(session)
        source.show(session)
        if session.allows("views"):
            course.show(session, "course")
        if session.allows("scale"):
            standard = session.lab.settings.scale == "standard"
            bound = widgets.mirror(
                session, "scale", standard, lambda on: session.set(scale="standard" if on else "none")
            )
            st.toggle(t("settings.scale.label"), help=t("settings.scale.help"), **bound)
        for group in ("start", "method", "model"):
            if shown := [
                name for name, fold in _FOLD_OF.items() if fold == group and session.may_set([name])
            ]:
                widgets.folded(t(f"page.group.{group}"), group, partial(_settings, session, shown))
        if session.allows("race"):
            widgets.folded(t("race.title"), "race", partial(_race, session))


def _settings(session: Session, names: list[str]) -> None:
    settings = session.lab.settings
    for name in names:
        if name == "optimizer":
            _optimizer(session)
        elif uses(settings, name):
            widgets.option(session, "settings", settings, name, session.set)
        if name == "start":
            # The box has room for about this many characters, and would cut the last number short.
            if isinstance(settings.start, tuple) and len(to_text(settings.start)) > 20:
                markup.text(", ".join(map(to_text, settings.start)), "note")
            with st.container(horizontal=True, gap="xsmall"):
                widgets.button(
                    session, session.t("settings.start.zeros"), "zeros", partial(session.set, start="zeros")
                )
                widgets.button(session, session.t("settings.start.random"), "random", session.start_at_random)


def _optimizer(session: Session) -> None:
    t, chosen = session.t, session.lab.settings.optimizer
    rarer = st.session_state.get("rarer-methods")
    names = [name for name in OPTIMIZERS if rarer or name in (*_USUAL_METHODS, chosen)]
    widgets.choice(
        session,
        t("settings.optimizer.label"),
        "settings-optimizer",
        chosen,
        {name: t(f"settings.optimizer.{name}") for name in names},
        lambda name: session.set(optimizer=name),
    )
    st.checkbox(t("page.rarer_methods"), key="rarer-methods")


def _race(session: Session) -> None:
    t, lab = session.t, session.lab

    def start(name: str) -> None:
        session.race(race(name, session.dataset, session.lab.settings))

    markup.text(t("race.about"), "note")
    full = len(lab.pinned) >= MAX_PINNED or lab.settings in lab.pinned
    widgets.button(session, t("race.pin"), "pin", session.pin, disabled=full, type="primary", width="stretch")
    if lab.pinned:
        widgets.button(session, t("race.clear"), "unpin", partial(session.change, pinned=()), width="stretch")
    for name in (name for name, varied in RACES.items() if session.may_set(varied)):
        widgets.button(
            session, t(f"race.preset.{name}"), f"race-{name}", partial(start, name), width="stretch"
        )
    if is_four_optimizers((*lab.pinned, lab.settings)) and not lab.assignment:
        markup.text(t("race.grounds"), "note")
        for name in HOME_GROUNDS:
            visit = partial(session.open, home_race(name, lab))
            widgets.button(session, t(f"race.suits.{name}"), f"ground-{name}", visit, width="stretch")
