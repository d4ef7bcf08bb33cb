from dataclasses import replace

import numpy as np
import pytest

from linreg_app.figures.stage import Stage
from linreg_app.player.message import stage_of
from linreg_app.player.story import story_tracks
from linreg_app.session import Session
from linreg_app.wording.terms import explained
from linreg_app.wording.text import Text
from linreg_core import fit
from linreg_core.lab import View

X, Y = [1, 2, 3, 5, 8], [2, 3, 7, 8, 15]


@pytest.mark.parametrize("scale", ["none", "standard"])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"loss": "mse", "ridge": 0.3},
        {"decay": 0.4},
        {"batch_size": 2, "decay": 0.1},
        {"optimizer": "line-search", "degree": 2},
        {"no_intercept": True},
    ],
)
def test_the_sum_that_is_told_of_a_step_gives_the_next(settings, scale):
    run = fit(X, Y, scale=scale, steps=12, stop="never", **settings)
    told = story_tracks(Stage((run,), View(), Text()), run, run.frames)
    values = told.get("told", run.frames.parameters[:, :2])
    worked = values - np.c_[told.get("told_rate", run.learning_rate)] * told["told_slopes"]
    np.testing.assert_allclose(worked[:-1], values[1:], rtol=1e-9, atol=1e-12)


def test_the_ending_waits_on_the_opening_run_in_lessons_and_in_present():
    def waits():
        session.runner.advance(60)
        return stage_of(session).suspense

    session = Session()
    assert waits() and stage_of(session).is_opening
    session.set(learning_rate=0.1)
    assert not waits() and not stage_of(session).is_opening
    session.change(view=replace(session.lab.view, present=True))
    assert waits()
    session.look(present=False)
    session.classroom.begin()
    assert waits() and session.lab.lesson


@pytest.mark.parametrize(
    ("language", "sentence", "terms"),
    [
        (
            "en",
            "Gradient descent follows the gradient of the loss, and the loss is no gloss after one epoch.",
            ["Gradient descent", "gradient", "loss", "epoch"],
        ),
        ("zh", "梯度下降沿着损失的梯度走，学习率决定步长。", ["梯度下降", "损失", "梯度", "学习率"]),
    ],
)
def test_each_term_is_explained_where_it_first_stands(language, sentence, terms):
    parts = explained(sentence, Text(language))
    assert "".join(piece for piece, _ in parts) == sentence
    assert [piece for piece, means in parts if means] == terms
