"""Particular ways in which work was once lost, or changed unasked."""

import ast
import json
import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import linreg_app
from linreg_app.player.events import handle
from linreg_app.player.exchange import Messenger
from linreg_app.session import Session, shelf
from linreg_core import InputError, Settings
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import Example
from linreg_core.lab import Assignment, Lab
from linreg_core.share import to_link
from tests.app.session.tab import Tab

ENDLESS = Settings(optimizer="adam", stop="never", steps=10_000_000)
FILE = b"a,b,y\n1,5,3\n2,6,5\nsoon,7,7\n4,9,9\n"


def noise(rows, seed=0):
    values = np.random.RandomState(seed).standard_normal((rows, 2))
    return Dataset(values[:, :1].copy(), values[:, 1].copy())


def task(*hidden, **settings):
    assignment = Assignment(title="Task", hidden=frozenset(hidden))
    return to_link(Lab(source=Example("cars"), settings=Settings(**settings), assignment=assignment))


def finished(session):
    session.runner.advance(math.inf)
    return session


def test_nothing_outside_the_session_assigns_to_it():
    app = Path(linreg_app.__file__).parent
    assigned = [
        f"{path.name}: {ast.unparse(node)}"
        for path in app.rglob("*.py")
        if path.parent.name not in ("session", "inside")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if (isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store))
        or (isinstance(node, ast.Call) and ast.unparse(node.func) == "setattr")
        if {"session", "work", "own", "draft"} & {getattr(part, "id", "") for part in ast.walk(node)}
    ]
    assert assigned == []


def test_a_file_comes_back_with_its_columns_choices_and_left_out_lines():
    tab = Tab()
    own = tab.session.own
    own.receive("marks.csv", FILE)
    own.use(own.used.choose(("a", "b"), "y"))
    used = tab.again().own.used
    assert (used.name, used.x, used.table.names) == ("marks.csv", ("a", "b"), ("a", "b", "y"))
    assert (used.selection.dataset, used.selection.dataset.rows_dropped) == (tab.session.dataset, 1)


def test_a_file_that_waits_for_an_answer_still_waits():
    tab = Tab()
    tab.session.own.receive("dates.csv", b"day,y\n01/02/2024,1\n02/03/2024,2\n03/04/2024,4\n")
    assert tab.again().own.waiting.question.option == "date_order"


def test_back_finds_large_data_from_before_other_large_data():
    tab, first, second = Tab(), noise(3000), noise(3000, 1)
    tab.session.own.start_with(first)
    tab.follow(to_link(Lab(source=Example("cars")))).own.start_with(second)
    assert tab.again().dataset == second
    assert tab.go(-2).dataset == first


def test_what_the_tab_has_no_room_for_is_said_and_spoils_nothing_else():
    tab = Tab(room=30_000)
    tab.session.own.start_with(small := noise(20))
    assert tab.sync().own.not_kept is None
    tab.session.own.start_with(noise(3000))
    assert tab.sync().own.not_kept == "data"
    wide = "\n".join(",".join(map(str, row)) for row in noise(4000).x.reshape(20, -1).tolist())
    tab.session.own.receive("wide.csv", wide.encode())
    assert tab.sync().own.not_kept == "file"
    chosen = tab.session.dataset
    assert [item.source for item in tab.again().own.shelf.items] == [small, chosen]


@pytest.mark.parametrize("damage", ["", "{", "[]", "null", '{"lab": 3}', '{"usual": "v=1&check=000000"}'])
def test_a_record_that_cannot_be_read_leaves_the_link_to_open(damage):
    tab = Tab(task("rate"))
    tab.session.own.receive("marks.csv", FILE)
    lab = tab.sync().lab
    tab.storage = dict.fromkeys(tab.storage, damage)
    assert tab.reload().lab == lab


@pytest.mark.parametrize(("embedded", "rate"), [(True, 0.7), (False, "auto")])
def test_a_course_page_that_loads_its_frame_again_finds_the_students_work(embedded, rate):
    tab = Tab(task(), embedded=embedded)
    tab.session.set(learning_rate=0.7)
    tab.session.write("student", "Ada")
    tab.sync()
    tab.entries, tab.at = [(task(), "")], 0
    session = tab.reload()
    assert (session.lab.settings.learning_rate, session.classroom.hand_in.student) == (rate, "Ada")


def test_a_full_list_says_what_it_lets_go(monkeypatch):
    monkeypatch.setattr(shelf, "MOST_ITEMS", 2)
    session = Session()
    for seed in range(3):
        session.own.start_with(noise(5, seed))
    assert [session.own.name_of(item) for item in session.own.shelf.items] == ["Your data 2", "Your data 3"]
    assert session.notice.sentence.endswith("was removed: Your data.")


def test_random_starts_differ_and_leave_the_held_out_rows_alone():
    session = Session(to_link(Lab(source=Example("wave"), settings=Settings(degree=3, holdout=0.3))))
    exact, starts = finished(session).run.exact.parameters.tolist(), set()
    for _ in range(4):
        session.start_at_random()
        starts.add(tuple(finished(session).run.frames.parameters[0]))
        assert session.run.exact.parameters.tolist() == exact
    assert len(starts) == 4


def test_hidden_settings_stay_the_teachers():
    session = Session(task("scale", "start", scale="none", start=(1, 2)))
    session.load(Example("penguins"))
    assert session.lab.settings == Settings(scale="none", start=(1, 2))
    for change, code in (({"degree": 2}, "task.fixed_start"), ({"scale": "standard"}, "task.not_allowed")):
        with pytest.raises(InputError) as refused:
            session.set(**change)
        assert refused.value.code == code


def test_stop_leaves_a_shorter_waiting_run_its_own_limit():
    session, short = Session(), replace(ENDLESS, steps=50)
    session.change(pinned=(ENDLESS, short), settings=replace(ENDLESS, learning_rate=0.3))
    session.runner.advance(0.02)
    session.stop()
    stopped, pinned, current = finished(session).runner.runs
    assert (pinned.steps, current.steps) == (50, stopped.steps)
    assert 50 < stopped.steps < ENDLESS.steps


def test_stop_takes_the_change_back_where_the_limit_is_the_teachers():
    session = finished(Session(task("stopping", stop="never", steps=2_000_000)))
    before = session.lab
    session.set(optimizer="adam")
    session.runner.advance(0.01)
    session.stop()
    assert session.lab == before


def test_a_second_press_of_a_fix_does_not_apply_the_next_one():
    settings = Settings(scale="none", learning_rate=1, steps=30)
    session = finished(Session(to_link(Lab(source=Example("tutorial"), settings=settings))))
    press = json.loads(Messenger().message(session)["scene"])["verdict"]["event"]
    handle(session, press)
    once = finished(session).lab
    assert once.settings != settings and json.loads(Messenger().message(session)["scene"])["verdict"]["label"]
    handle(session, press)
    assert session.lab == once


def test_pinned_runs_follow_other_columns_and_wait_behind_other_data():
    tab = Tab(to_link(Lab(source=Example("penguins"), pinned=(Settings(optimizer="adam"),))))
    tab.session.load(Example("penguins", ("bill_depth_mm",)), same_table=True)
    assert tab.sync().lab.pinned == (Settings(optimizer="adam"),)
    tab.session.load(Example("cars"))
    assert "pinned runs" in tab.session.notice.sentence
    assert tab.go(-1).lab.pinned == (Settings(optimizer="adam"),)


def test_two_tables_that_come_to_the_same_data_keep_both_half_typed_rows():
    session = Session()
    for half in ("3..9", "4,,1"):
        session.load(Example("paper"))
        session.own.retype(["x", "y"], [*session.own.draft.table.rows, (half, "")], receipt=1)
    assert {row[0] for row in session.own.draft.table.rows} == {"1", "2", "3", "3..9", "4,,1"}
