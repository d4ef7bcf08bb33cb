import pytest
import streamlit as st

from linreg_app.page import widgets
from linreg_app.session import Session
from linreg_core.data.examples import Example
from linreg_core.lab import Lab


@pytest.fixture
def report(monkeypatch):
    """Does what the browser does when a widget is changed."""
    monkeypatch.setattr(st, "session_state", {})

    def changed(widget, value):
        st.session_state[widget["key"]] = value
        widget["on_change"]()

    return changed


def degree_box(session):
    return widgets.mirror(session, "degree", session.lab.settings.degree, lambda new: session.set(degree=new))


def test_a_widget_changes_the_lab_that_it_was_drawn_for_and_no_other(report):
    session = Session()
    report(degree_box(session), 2)
    assert session.lab.settings.degree == 2
    stale = degree_box(session)
    session.open(Lab(source=Example("cars")))
    report(stale, 3)
    assert session.lab == Lab(source=Example("cars"))
    assert degree_box(session)["key"] != stale["key"]


def test_a_widget_that_was_replaced_has_no_say(report):
    session = Session()
    replaced = degree_box(session)
    session.set(degree=4)
    assert degree_box(session)["value"] == 4
    report(replaced, 1)
    assert session.lab.settings.degree == 4
