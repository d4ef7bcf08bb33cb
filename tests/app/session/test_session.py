"""What happens to a lab as a student works."""

import math

import numpy as np
import pytest

from linreg_app.browser import Browser
from linreg_app.own_data.drawing import MAX_DRAWN, Drawing
from linreg_app.player.events import handle
from linreg_app.player.exchange import Messenger
from linreg_app.races import RACES, race
from linreg_app.session import Session
from linreg_app.wording.text import number
from linreg_core.data.examples import EXAMPLES, Example
from linreg_core.data.simulate import Simulation
from linreg_core.errors import InputError
from linreg_core.lab import Assignment
from linreg_core.run import run_dataset
from linreg_core.settings import Settings

CARS = Example("cars").load()


def finished(session):
    session.runner.advance(math.inf)
    return session


def test_own_data_start_from_the_defaults_even_after_drawing_on_an_example():
    session = Session()
    session.load(Example("paper"))
    session.own.edit(CARS)
    session.load(Example("co2").load())
    assert session.lab.settings == Settings()
    assert "Standardising is on" in session.notice.sentence and "automatic" in session.notice.sentence


def test_a_students_own_settings_follow_them_to_other_data_but_a_typed_start_does_not():
    session = Session()
    session.set(optimizer="adam", learning_rate=0.02, start=(1, 2))
    session.load(Example("longley"))
    assert session.lab.settings == Settings(optimizer="adam", learning_rate=0.02)


@pytest.mark.parametrize(
    "event", [{"type": "rate", "text": "-1"}, {"type": "view", "name": "up", "value": 99}]
)
def test_bad_input_becomes_a_notice_and_changes_nothing(event):
    session = Session()
    before = session.lab
    handle(session, event)
    assert (session.lab, session.notice.tone) == (before, "bad")


def test_a_change_of_view_keeps_the_run_and_the_playhead():
    session = finished(Session())
    run, cue = session.run, session.cue
    session.look(log_loss=True)
    assert session.run is run and session.cue == cue
    session.set(learning_rate=0.1)
    handle(session, {"type": "step", "step": 5, "cue": cue})
    assert session.lab.step == "play"


def test_a_stopped_run_is_what_its_address_reopens():
    session = Session()
    session.set(optimizer="adam", stop="never", steps=10_000_000)
    session.runner.advance(0.01)
    assert "more" in Messenger().message(session)
    session.stop()
    shown = Messenger().message(finished(session))
    assert Messenger().message(finished(Session(shown["address"])))["scene"] == shown["scene"]


def test_a_dragged_line_stays_where_it_was_put_far_from_the_origin():
    session = Session()
    session.load(Example("co2"))
    handle(session, {"type": "line", "ends": [[1970, 331.3], [2015, 377.7]], "moved": 0})
    b, w = session.lab.settings.start
    assert (b + 1970 * w, b + 2015 * w) == pytest.approx((331.3, 377.7), abs=0.2)


def test_a_drag_is_one_stroke_to_undo_and_a_drawing_keeps_two_points():
    paper = Example("paper").load()
    drawing = Drawing.around(paper)
    moved = drawing.edit(drawing.edit(paper, 1, (2, 3), (2.1, 4)), 1, (2, 3), (2.50004, 5))
    assert np.column_stack([moved.x, moved.y]).tolist() == [[1, 2], [2.5, 5], [3, 7]]
    two = drawing.edit(moved, 2, (1, 2), None)
    with pytest.raises(InputError):
        drawing.edit(two, 3, (3, 7), None)
    with pytest.raises(InputError):
        drawing.edit(Simulation(points=MAX_DRAWN).load(), 4, None, (1, 1))
    assert [drawing.undo(), drawing.undo(), drawing.history] == [moved, paper, []]


def test_ready_made_races_show_what_they_promise():
    data, raw = Example("paper").load(), Settings(scale="none")
    slow, zigzag, divergent, good = (run_dataset(data, settings) for settings in race("rates", data, raw))
    assert ("zigzag" in zigzag.findings, divergent.outcome, good.findings) == (True, "diverged", [])
    assert slow.steps > 10 * good.steps
    assert all(2 <= len(set(race(name, data, raw))) <= 4 for name in RACES)


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (0, "0"),
        (-2.5, "−2.5"),
        (0.000085, "0.000085"),
        (123456.7, "123457"),
        (9.99996, "10"),
        (-1.5e-9, "−1.5e-9"),
    ],
)
def test_numbers_are_written_plainly(value, written):
    assert number(value) == written


def test_fitting_by_eye_keeps_the_answer_hidden_until_the_run_is_played():
    session = Session()
    session.change(assignment=Assignment(hide_answer=True))
    handle(session, {"type": "line", "ends": [[0, 4], [3, 9]], "moved": 0})
    assert session.answer_hidden
    handle(session, {"type": "step", "step": "play", "cue": session.cue})
    assert not session.answer_hidden


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_examples_columns_are_named_in_the_pages_language(name):
    session = Session(browser=Browser("zh"))
    session.load(Example(name))
    english, names = Example(name).load(), (*session.dataset.x_names, session.dataset.y_name)
    assert all(one in ("x", "y") or not one.isascii() for one in names)
    assert (session.dataset.x == english.x).all() and session.lab.source == Example(name)
    assert all(session.t(f"columns.{column}") for column in Example(name).columns)
    session.change(language="en")
    assert session.dataset == english


def test_a_half_typed_row_beside_an_example_survives_a_change_of_language():
    session = Session()
    session.load(Example("cars"))
    table = session.own.draft.table
    session.own.retype(list(table.names), [*map(list, table.rows), ["3..9", ""]])
    session.change(language="zh")
    assert session.own.draft.table.rows[-1] == ("3..9", "")
