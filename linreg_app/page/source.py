"""Choosing the data: an example, the simulator, or the student's own."""

from functools import partial

import streamlit as st

from linreg_app.page import markup, widgets
from linreg_app.session import Session
from linreg_core.data.examples import EXAMPLES, Example
from linreg_core.data.simulate import Simulation
from linreg_core.lab import Source
from linreg_core.options import options_of


def show(session: Session) -> None:
    t, source, own = session.t, session.lab.source, session.own
    not_kept(session, "data")
    # A lesson that lets its points be dragged is still about those points.
    if not session.allows("data") or session.lab.lesson:
        return
    offered: dict[str, tuple[str, Source]] = {
        item.id: (own.name_of(item), item.source) for item in own.shelf.items if item.source != own.simulation
    }
    offered["simulator"] = t("page.simulator"), own.simulation
    offered |= {name: (t(f"examples.{name}.title"), Example(name)) for name in EXAMPLES}
    among = (key for key, (_, one) in offered.items() if one == source)
    chosen = source.name if isinstance(source, Example) else next(among, "shown")
    # Back can lead to data as they were before an edit.
    if chosen == "shown":
        offered = {chosen: (t("page.own.shown"), source)} | offered
    choices = {key: name for key, (name, _) in offered.items()}
    widgets.choice(
        session, t("page.data"), "data", chosen, choices, lambda key: session.load(offered[key][1])
    )
    markup.text(_about(session), "note")
    if isinstance(source, Simulation):
        with st.expander(t("page.simulator_settings"), expanded=True):
            for name in options_of(Simulation):
                widgets.option(session, "simulator", source, name, own.simulate)
    elif isinstance(source, Example) and len(source.columns) > 2:
        widgets.folded(t("page.columns"), "columns", partial(_columns, session, source))
    widgets.opener(session, "own_data", t("page.bring_data"), width="stretch")


def _about(session: Session) -> str:
    t, source, dataset = session.t, session.lab.source, session.dataset
    if isinstance(source, Example):
        # The description is of the example's own columns.
        parts = ("credit",) if source.x or source.y else ("about", "credit")
        return " ".join(t(f"examples.{source.name}.{part}") for part in parts)
    if isinstance(source, Simulation):
        return t("page.simulator_about")
    if not dataset.rows_dropped:
        return t("page.own_about", rows=f"{len(dataset.y):,}")
    return t(
        "page.own_about_dropped",
        used=f"{len(dataset.y):,}",
        rows=f"{len(dataset.y) + dataset.rows_dropped:,}",
    )


def not_kept(session: Session, key: str) -> None:
    """Say what a reload would lose, and offer to save it."""
    if lost := session.own.not_kept:
        markup.text(session.t(f"page.not_kept.{lost}"), "warn")
        if lost == "data":
            widgets.button(
                session, session.t("sharing.file"), f"rescue-{key}", session.save_lab, type="primary"
            )


def _columns(session: Session, example: Example) -> None:
    t, dataset = session.t, example.load()
    named = {name: t(f"columns.{name}") for name in example.columns}

    def choose_x(names: list[str]) -> None:
        session.load(Example(example.name, tuple(names), dataset.y_name), same_table=True)

    def choose_y(name: str) -> None:
        session.load(
            Example(example.name, tuple(x for x in dataset.x_names if x != name), name), same_table=True
        )

    others = [name for name in example.columns if name != dataset.y_name]
    st.multiselect(
        t("page.x_columns"),
        others,
        format_func=named.__getitem__,
        **widgets.mirror(session, "example-x", list(dataset.x_names), choose_x),
    )
    widgets.choice(
        session,
        t("page.y_column"),
        "example-y",
        dataset.y_name,
        named,
        choose_y,
    )
