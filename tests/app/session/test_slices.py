"""Fixes are tried, and goals checked, without holding up the page."""

import itertools
from types import SimpleNamespace

import pytest

from linreg_app.player import exchange
from linreg_app.session import Session, runner
from linreg_core.data.examples import Example
from linreg_core.lab import Assignment, Lab
from linreg_core.run import slices
from linreg_core.settings import Settings
from linreg_core.share import to_link
from tests.app.listener import Listener


@pytest.fixture(autouse=True)
def steady_clock(monkeypatch):
    """A hundredth of a second passes at each look."""
    clock = SimpleNamespace(perf_counter=itertools.count(step=0.01).__next__)
    for module in (runner, slices):
        monkeypatch.setattr(module, "time", clock)


class Page:
    def __init__(self, assignment=None, **settings):
        lab = Lab(source=Example("starter"), settings=Settings(**settings), assignment=assignment)
        self.session, self.messenger, self.listener = Session(to_link(lab)), exchange.Messenger(), Listener()
        self.ids = itertools.count(1)
        self.send("continue")

    def send(self, kind, **more):
        self.messenger.hear(self.session, {"id": next(self.ids), "events": [{"type": kind, **more}]})
        self.message = self.messenger.answer(self.session, page_stale=False)
        if "scene_id" in self.message:
            self.verdict = self.listener.scene_of(self.message)["verdict"]

    def wait(self):
        while "more" in self.message:
            self.send("continue")


def test_the_picture_comes_first_and_the_button_once_its_fix_is_tried():
    page = Page(batch_size=1, learning_rate=1)
    assert "too large" in page.verdict["sentence"] and page.verdict["label"] is None
    cue = page.message["cue"]
    page.wait()
    assert page.verdict["label"].startswith("Use rate") and page.message["cue"] == cue
    page.send("fix", offered=page.verdict["event"]["offered"])
    page.wait()
    assert page.verdict["tone"] == "good" and page.session.lab.settings.batch_size == 1


def test_no_fix_is_tried_until_a_drag_ends():
    page = Page()
    page.send("grab")
    page.send("rate", text="5")
    assert (page.verdict["tone"], page.verdict["label"], "more" in page.message) == ("bad", None, False)
    page.send("release")
    page.wait()
    assert page.verdict["label"] == "Use rate 0.3"


def test_the_check_of_a_goal_shows_progress_and_can_be_stopped_and_finished():
    goal = Assignment(goal="loss", goal_loss=0.3, goal_steps=10**6, hidden=frozenset({"stopping"}))
    page = Page(goal, optimizer="adam", learning_rate=2e-4)
    while page.session.runner.job:
        page.send("continue")
    lab, status = page.session.lab, page.message["status"]
    assert status["sentence"].startswith("Checking the goal") and status["label"] == "Stop"

    page.send("stop")
    assert "scene_id" in page.message and page.session.lab == lab
    page.session.look(log_loss=True)
    page.wait()
    assert page.session.runner.assessment.result.code == "unchecked"

    page.session.runner.put_off_goal(False)
    page.send("continue")
    page.wait()
    assert page.session.runner.assessment.result.met
