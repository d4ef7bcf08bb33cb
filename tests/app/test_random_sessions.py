"""Random sequences of all that a student can do to a session, on ordinary and extreme data.

For a longer hunt: `LINREG_HUNT=500 pytest tests/app/test_random_sessions.py --hypothesis-seed=1`.
"""

import base64
import itertools
import json
import os
import random
import re
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from streamlit.testing.v1 import AppTest

from linreg_app import lessons
from linreg_app.browser import Browser
from linreg_app.page import controls, sections
from linreg_app.player.events import handle
from linreg_app.player.exchange import Messenger
from linreg_app.races import RACES, race
from linreg_app.session import Session, runner
from linreg_core import share
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import EXAMPLES, Example
from linreg_core.data.simulate import Simulation
from linreg_core.lab import CONTROLS, MAX_PINNED, Assignment, View
from linreg_core.options import options_of
from linreg_core.run import slices
from linreg_core.settings import Settings
from tests.app.listener import Listener

HUNT = int(os.environ.get("LINREG_HUNT", 0))
# On the clock below, a rerun is this many stretches of work: short runs finish and long ones show progress.

SLICE = 150


def table(x, y):
    x = np.asarray(x, float).reshape(len(y), -1)
    return Dataset(x, np.asarray(y, float), tuple(f"x{column}" for column in range(x.shape[1])))


def sources():
    noise = np.random.RandomState(0).standard_normal
    x = np.linspace(1, 4, 9)
    y = 2 * x + 5 + noise(9)
    scales = itertools.product((1e-150, 1, 1e150), repeat=2)
    return {
        **{f"x by {across}, y by {up}": table(x * across, y * up) for across, up in scales},
        "two points": table([1, 2], [3, 5]),
        "one point twice": table([1, 1], [3, 3]),
        "identical x": table([0.1] * 9, y),
        "constant y": table(x, [0.7] * 9),
        "all zero": table([0] * 9, [0] * 9),
        "perfect fit": table(x, 2 * x + 5),
        "far from zero": table(x + 1.7e12, y - 1e9),
        "collinear": table(np.column_stack([x, 2 * x]), y),
        "mixed scales": table(np.column_stack([x * 1e150, noise(9) * 1e-150]), y),
        "more features than rows": table(noise((3, 7)), y[:3]),
        "50 features": table(noise((60, 50)), noise(60)),
        "too large for a link": table(noise(1100), noise(1100)),
        "simulator": Simulation(),
        "simulator, two exact points": Simulation(points=2, noise=0, slope=0),
        **{name: Example(name) for name in EXAMPLES},
    }


SOURCES = sources()


def values_of(option):
    """An option's words, its bounds, and some ordinary values between them."""
    numbers = (option.low, option.high, 1e-6, 0.01, 0.3, 0.9, 1, 2, 3, 7, 500)
    usual = {
        bool: [True, False],
        int: [int(number) for number in numbers if option.low <= number <= option.high],
        float: [number for number in numbers if option.low <= number <= option.high],
        tuple: [(1.0,), (-3.0, 0.5), (1.0, 2.0, 3.0), (1e150, -1e150), (option.low, option.high)],
    }
    return st.sampled_from([*option.words, *usual.get(option.kind, ())])


def changes_to(cls, most):
    one = st.one_of(st.tuples(st.just(name), values_of(option)) for name, option in options_of(cls).items())
    return st.lists(one, min_size=1, max_size=most).map(dict)


def array(encoded):
    return np.frombuffer(base64.b64decode(encoded["bdata"]), encoded["dtype"]).reshape(encoded["shape"])


def place_on(panel, shares):
    """The point that lies `shares` of the way along the panel's two axes."""
    place = []
    for name, part in zip(("xaxis", "yaxis"), shares, strict=True):
        axis = panel["figure"]["layout"][name]
        low, high = axis["range"]
        along = low + part * (high - low)
        place.append(10**along if axis.get("type") == "log" else along)
    return place


def message_of(session, messenger):
    """As Streamlit sends it. A browser's JSON has no NaN or Infinity."""
    return json.loads(json.dumps(messenger.message(session), allow_nan=False))


shares = st.tuples(*[st.sampled_from((0.5, 0, 0.2, 0.9, 1))] * 2)


class Student(RuleBasedStateMachine):
    """Acts through the session as the widgets do, and through the gestures that the scene on show offers."""

    @initialize(name=st.sampled_from(list(SOURCES)), language=st.sampled_from(("en-GB", "zh-CN")))
    def arrive(self, name, language):
        self.session, self.messenger = Session("", Browser(language)), Messenger()
        self.heard = Listener()
        self.session.own.start_with(SOURCES[name])
        self.scene, self.strokes, self.visited = None, itertools.count(), []

    def act(self, action, *arguments, **changes):
        """A refused change must leave the lab as it was."""
        before = self.session.lab
        with self.session.reporting():
            action(*arguments, **changes)
            return
        assert self.session.notice.sentence
        assert self.session.lab == before

    def send(self, kind, **particulars):
        handle(self.session, {"type": kind, **particulars})

    @rule(name=st.sampled_from(list(SOURCES)))
    def load(self, name):
        self.act(self.session.load, SOURCES[name])

    @rule(changes=changes_to(Settings, 3))
    def set(self, changes):
        self.act(self.session.set, **changes)

    @rule(changes=changes_to(View, 4))
    def look(self, changes):
        self.act(self.session.look, **changes)

    @rule(language=st.sampled_from(("en", "zh")))
    def speak(self, language):
        self.act(self.session.change, language=language)

    @rule(hide_answer=st.booleans(), hidden=st.frozensets(st.sampled_from(CONTROLS), max_size=3))
    def be_set_a_task(self, hide_answer, hidden):
        task = Assignment(title="Task", hide_answer=hide_answer, hidden=hidden, goal="converge")
        self.act(self.session.open, replace(self.session.lab, assignment=task))

    @rule(name=st.sampled_from(lessons.lesson_names()))
    def begin_lesson(self, name):
        self.act(self.session.open, lessons.short_lab(name))

    @precondition(lambda self: len(self.session.lab.pinned) < MAX_PINNED)
    @rule(changes=changes_to(Settings, 2))
    def pin(self, changes):
        lab = self.session.lab
        self.act(self.session.change, pinned=(*lab.pinned, lab.settings))
        self.set(changes)

    @rule(name=st.sampled_from(list(RACES)))
    def start_race(self, name):
        def start():
            *pinned, current = race(name, self.session.dataset, self.session.lab.settings)
            self.session.change(pinned=tuple(pinned), settings=current, step="play")

        self.act(start)

    @rule(text=st.sampled_from(("auto", "0.1", "0,05", "1e-300", "1e300", "30", "", "-1", "nan", "fast")))
    def type_rate(self, text):
        self.send("rate", text=text)

    @rule(kind=st.sampled_from(("stop", "draw", "undo", "continue")), index=st.integers(0, MAX_PINNED))
    def press(self, kind, index):
        """These can arrive late, when their button has already gone."""
        self.send(kind)
        if index:
            self.send("unpin", index=index - 1)

    @precondition(lambda self: self.scene)
    @rule()
    def fix(self):
        if event := self.scene["verdict"].get("event"):
            handle(self.session, event)

    @rule(step=st.sampled_from((0, 1, 7, 333, 12_345, 10**7, "play")))
    def pause(self, step):
        self.send("step", step=step, cue=self.session.cue)

    @rule(data=st.data())
    def go_back(self, data):
        link, entry = data.draw(st.sampled_from(self.visited))
        self.send("open", link=link, entry=entry)

    @precondition(lambda self: self.scene)
    @rule(data=st.data())
    def use_a_chart_control(self, data):
        offered = [control for panel in self.scene["panels"] for control in panel["controls"]]
        if not offered:
            return
        control = data.draw(st.sampled_from(offered))
        if "event" in control:
            handle(self.session, control["event"])
        else:
            choices = [choice for choice, _ in control.get("choices", [(not control["value"], "")])]
            self.send("view", name=control["name"], value=data.draw(st.sampled_from(choices)))

    @precondition(lambda self: self.scene)
    @rule(slot=st.integers(0, 2), first=shares, second=shares, before=st.none() | changes_to(Settings, 1))
    def take_hold(self, slot, first, second, before):
        """With `before`, the gesture was made on a picture that a widget has meanwhile outdated."""
        panel = self.scene["panels"][slot]
        if not (gesture := panel["gesture"]):
            return
        if before:
            self.set(before)
        here, there = place_on(panel, first), place_on(panel, second)
        if gesture["kind"] == "pick":
            self.send(gesture["event"], place=here)
        elif gesture["kind"] == "slide":
            start = array(self.scene["runs"][-1]["parameters"])[0].tolist()
            self.send("slide", parameters=start, along=gesture["along"], value=here[0])
        elif gesture["kind"] == "line":
            left, right = array(gesture["x"]).tolist()
            self.send("line", ends=[[left, here[1]], [right, there[1]]], moved=int(first > second))
        else:
            old, new = (here, None) if first == second else (None if first > second else here, there)
            self.send("point", stroke=next(self.strokes), **{"from": old, "to": new})

    @invariant()
    def the_address_reopens_what_is_on_show(self):
        session = self.session
        session.runner.advance(SLICE)
        message = message_of(session, self.messenger)
        held = share.pack(session.dataset) if "&held=" in message["address"] else None
        self.visited.append((message["address"], message["entry"]))
        assert share.from_link(message["address"], held) == replace(session.lab, step="play")
        if "scene_id" not in message:
            assert 0 <= message["status"]["share"] <= 1
            return
        self.scene = self.heard.scene_of(message)
        for panel in self.scene["panels"]:
            check_axes(panel)
        # Without a server Streamlit draws nothing, but the views still do all of their own work.
        controls.show(session)
        sections.show(session)

        fresh = Session(
            share.to_address(session.lab), session.browser, {f"data:{session.dataset.digest}": held or ""}
        )
        # Neither is part of the lab: whether the student has had a go, and whether the pen is out.
        fresh.note(tried=session.work.tried, canvas=session.work.canvas)
        if drawing := session.own.drawing:
            fresh.own.drawing.history = drawing.history
        tried = session.run.advisor.finished
        fresh.runner.advance(float("inf"), on_fixes=float("inf") if tried else 0)
        reopened = message_of(fresh, Messenger())
        scene = json.loads(reopened["scene"])
        if not tried:
            # The button comes once its fix has been tried.
            scene["verdict"] |= {
                part: self.scene["verdict"][part] for part in ("label", "event") if part in scene["verdict"]
            }
        changed = differences(self.scene, scene)
        assert not changed, changed
        assert message["window"] == reopened["window"]


def check_axes(panel):
    for name in ("xaxis", "yaxis") * (not panel["solid"]):
        low, high = panel["figure"]["layout"][name]["range"]
        assert 0 < high - low < float("inf"), f"{panel['kind']}: {name} runs from {low} to {high}"


def differences(ours, theirs, path="scene"):
    """Where two scenes differ. Comparing them whole would print megabytes."""
    if ours == theirs:
        return []
    if isinstance(ours, list) and isinstance(theirs, list):
        ours, theirs = dict(enumerate(ours)), dict(enumerate(theirs))
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        return [found for key in ours for found in differences(ours[key], theirs[key], f"{path}.{key}")]
    return [f"{path}: {ours!s:.150} against {theirs!s:.150}"]


@pytest.fixture(autouse=True)
def steady_clock(monkeypatch):
    """A second passes at each look, so a slice ends at the same step on every machine."""
    clock = SimpleNamespace(perf_counter=itertools.count().__next__)
    for module in (runner, slices):
        monkeypatch.setattr(module, "time", clock)


@pytest.mark.parametrize("name", [name for name, source in SOURCES.items() if isinstance(source, Dataset)])
def test_extreme_data_get_the_right_line_or_a_plain_explanation(name):
    session, dataset = Session(), SOURCES[name]
    session.load(dataset)
    session.runner.advance(float("inf"))
    verdict = json.loads(message_of(session, Messenger())["scene"])["verdict"]
    assert not re.search(r"\b(nan|inf|none)\b|[{}]", verdict["sentence"], re.IGNORECASE)
    if session.run.outcome != "converged":
        assert verdict["tone"] != "good"
        return
    # Where many lines fit equally well they all predict the same, so predictions are compared.
    x, y = dataset.x - dataset.x.mean(axis=0), dataset.y - dataset.y.mean()
    x = np.divide(x, np.abs(x).max(axis=0), out=np.zeros_like(x), where=np.ptp(x, axis=0) > 0)
    best = dataset.y.mean() + x @ np.linalg.lstsq(x, y)[0]
    ours = session.run.intercept + dataset.x @ session.run.weights
    assert np.abs(ours - best).max() <= 1e-4 * np.abs(dataset.y).max()


@pytest.mark.parametrize("seed", range(HUNT or 6))
def test_random_widgets_and_dialogs_raise_nothing(seed, monkeypatch):
    """The whole page under Streamlit's own test runner, which is far quicker than a browser."""
    chance = random.Random(seed)
    monkeypatch.setenv(
        "LINREG_OPENING",
        json.dumps({"link": "", "browser": {"locale": chance.choice(("en", "zh"))}}),
    )
    monkeypatch.setattr("linreg_app.player.exchange.SLICE_SECONDS", SLICE)
    app = AppTest.from_string("from linreg_app.page.frame import main; main()", default_timeout=120).run()
    session = app.session_state.session
    if seed % 3:
        session.load(chance.choice(list(SOURCES.values())))
    else:
        session.open(lessons.short_lab(chance.choice(lessons.lesson_names())))
    session.look(section=chance.choice(("paper", "table", "results")))
    for dialog in ("assignment", "sharing", "saving", None):
        session.show_dialog(dialog)
        for _ in range(4):
            assert [problem.message for problem in app.run().exception] == []
            for box in (*app.text_input, *app.text_area):
                if chance.random() < 0.4:
                    box.set_value(chance.choice(("0.3", "2", "1e300", "-1", "1, 2", "", "$x$ ![](a)", "nan")))
            chance.choice([button for button in app.button if not button.disabled]).click()
        assert [problem.message for problem in app.run().exception] == []


TestStudent = Student.TestCase
TestStudent.settings = settings(
    max_examples=HUNT or 25,
    stateful_step_count=12,
    derandomize=not HUNT,
    suppress_health_check=list(HealthCheck),
)
