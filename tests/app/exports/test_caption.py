from xml.etree import ElementTree

import numpy as np
import pytest

from linreg_app.exports.caption import run_caption
from linreg_app.figures.stage import Stage
from linreg_app.player.scene import Scene
from linreg_app.races import race
from linreg_app.wording.text import Text
from linreg_core import fit
from linreg_core.data.dataset import Dataset
from linreg_core.lab import View
from linreg_core.run import run_dataset
from linreg_core.settings import Settings

X, Y = [1, 2, 3], [2, 3, 7]


@pytest.mark.parametrize(
    ("settings", "caption"),
    [
        ({"scale": "none"}, "Gradient descent · x not standardised · α = 0.1"),
        (
            {"optimizer": "momentum", "batch_size": 2},
            "Momentum · μ = 0.9 · Batch size 2 · x standardised · α = 0.1",
        ),
        ({"decay": 1}, "Gradient descent · x standardised · α = 0.1 at first, then decaying"),
        ({"optimizer": "line-search"}, "Exact line search · x standardised"),
    ],
)
def test_a_picture_names_the_method_and_its_rate(settings, caption):
    assert run_caption(fit(X, Y, learning_rate=0.1, steps=3, **settings), Text("en")) == caption


@pytest.mark.parametrize("name", ["rates", "optimizers"])
def test_each_runner_has_its_own_rate_once(name):
    data = fit(X, Y).dataset
    runs = tuple(run_dataset(data, settings) for settings in race(name, data, Settings(steps=3)))
    rows = Scene(Stage(runs, View(), Text("en"))).content["race"]["rows"]
    assert [float(row["label"].partition("α = ")[2]) for row in rows] == [run.learning_rate for run in runs]


def test_a_title_and_the_axes_can_be_written_as_xml():
    for odd in map(chr, [0, 1, 8, 11, 27, 0x7F, 0xD800, 0xFFFE, 0xFFFF]):
        name = f"a{odd}b"
        run = run_dataset(Dataset(np.array([X], float).T, np.array(Y, float), (name,)), Settings(steps=0))
        scene = Scene(Stage((run,), View(), Text("en"), title=name)).content
        for words in (scene["title"], scene["panels"][0]["figure"]["layout"]["xaxis"]["title"]["text"]):
            assert ElementTree.fromstring(f"<text>{words}</text>").text == "a b"
