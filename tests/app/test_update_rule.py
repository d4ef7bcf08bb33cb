import re
from dataclasses import replace

import pytest

from linreg_app.player.message import stage_of
from linreg_app.player.update_rule import update_rule
from linreg_app.session import Session
from linreg_core.data.examples import Example
from linreg_core.lab import Lab, View
from linreg_core.maths.optimizers import OPTIMIZERS
from linreg_core.settings import Settings
from linreg_core.share import to_link

RAW = Settings(scale="none", steps=2)


def rule(**parts):
    session = Session(to_link(Lab(source=Example("paper"), **parts)))
    session.runner.advance(float("inf"))
    return [row[:-1] for row in update_rule(stage_of(session))]


def test_plain_descent_is_written_in_the_courses_letters():
    assert rule(settings=RAW) == [["w ← w − α × ∂J/∂w", "b ← b − α × ∂J/∂b"]]
    standardised = rule(settings=replace(RAW, scale="standard"), view=View(notation="theta"))
    assert standardised[0][0] == "θ₀′ ← θ₀′ − α × ∂J/∂θ₀′"


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_every_optimizer_is_written_with_no_word_of_python(optimizer):
    (formulas,) = rule(settings=replace(RAW, optimizer=optimizer))
    assert not re.search(r"[a-df-z]{2}|[*^_]", " ".join(formulas))


def test_a_race_names_the_runs_of_each_rule():
    pinned = (RAW, replace(RAW, learning_rate=0.01))
    rows = rule(settings=replace(RAW, optimizer="momentum"), pinned=pinned)
    assert [row[0] for row in rows] == ["A, B:", "C:"]
