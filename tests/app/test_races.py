"""What a race says of its runs is true of them."""

from dataclasses import replace

import numpy as np
import pytest

from linreg_app.figures import panels_of
from linreg_app.figures.stage import Stage
from linreg_app.player.race import race_table
from linreg_app.races import HOME_GROUNDS, home_race, race
from linreg_app.session import Session
from linreg_app.starting import starting_lab
from linreg_app.wording.text import Text
from linreg_core.data.examples import Example
from linreg_core.lab import View
from linreg_core.run import run_dataset
from linreg_core.settings import Settings

CARS = Example("cars").load()


def staged(*runners, dataset=CARS, **view):
    return Stage(tuple(run_dataset(dataset, settings) for settings in runners), View(**view), Text())


def rates(*values, **settings):
    """On standardised x each step multiplies the error by 1 − rate, so the rate nearest 1 is quickest."""
    return [Settings(learning_rate=value, **settings) for value in values]


def won(table):
    return "".join(row["label"][0] for row in table["rows"] if row["won"])


@pytest.mark.parametrize(
    ("runners", "winners", "words"),
    [
        (rates(0.3, 1, 2.5, 0.6), "B", "B won: it converged first, at step 1."),
        (rates(0.5, 0.1, 1.5), "AC", "A tie: A, C"),
        (rates(0.1, 0.6, 3, steps=3), "", "No run converged. The closest fit at the end: B."),
        (rates(0.6, 0.1, stop="never", steps=20), "", "The closest fit at the end: A."),
        (rates(3, 4), "", "Nobody won"),
    ],
)
def test_who_won(runners, winners, words):
    table = race_table(staged(*runners))
    assert won(table) == winners and table["result"].startswith(words)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"ridge": 1}, "different best fits"),
        ({"degree": 2}, "different best fits"),
        ({"no_intercept": True}, "different best fits"),
        ({"holdout": 0.3}, "different best fits"),
        ({"stop": "gradient", "tolerance": 0.1}, "different rules"),
    ],
)
def test_runs_with_another_finish_say_so_and_have_no_winner(change, reason):
    table = race_table(staged(Settings(**change), Settings()))
    assert reason in table["notes"] and not table["result"] and not won(table)


@pytest.mark.parametrize("change", [{"scale": "none"}, {"loss": "mse"}, {"start": "random"}])
def test_another_road_to_the_same_fit_is_a_fair_race(change):
    assert won(race_table(staged(Settings(**change), Settings())))


def test_each_best_fit_has_its_star():
    data, _, surface = panels_of(staged(Settings(no_intercept=True), Settings(), coordinates="data"))
    x, y = CARS.x[:, 0], CARS.y
    stars = [(trace["x"][0], trace["y"][0]) for trace in surface.figure["data"] if "marker" in trace]
    assert np.array(stars) == pytest.approx(np.array([(0, x @ y / (x @ x)), np.polyfit(x, y, 1)[::-1]]))
    assert "Best fit for B" in [entry["label"] for entry in data.legend()]


def test_the_table_gives_each_rate_and_the_owner_and_keeps_the_rest_for_those_who_ask():
    stage = staged(*race("optimizers", CARS, Settings()))
    table = race_table(stage)
    assert all(
        f"α = {run.learning_rate:g}" in row["label"]
        for run, row in zip(stage.runs, table["rows"], strict=True)
    )
    assert "run D’s" in table["notes"] and {panel.owner for panel in panels_of(stage)} == {"D"}
    assert table["heads"] == ["Run", "Outcome", "Steps", "Suits"]
    assert race_table(replace(stage, view=View(race_details=True)))["heads"][3:5] == [
        "Passes",
        "Off the optimum",
    ]
    hidden = race_table(replace(stage, answer_hidden=True))
    assert not won(hidden) and not hidden["result"] and "Converged" not in str(hidden)


@pytest.mark.parametrize("name", ["starter", "paper", "cars", "tutorial", "penguins"])
def test_four_optimizers_race_where_plain_descent_can_be_beaten(name):
    lab = starting_lab(name)
    runners = race("optimizers", lab.dataset(), lab.settings)
    assert won(race_table(staged(*runners, dataset=lab.dataset()))) in ("B", "C", "D")


@pytest.mark.parametrize("optimizer", HOME_GROUNDS)
def test_each_optimizer_wins_on_the_ground_that_is_said_to_suit_it(optimizer):
    lab = home_race(optimizer, starting_lab())
    stage = staged(*lab.pinned, lab.settings, dataset=lab.dataset())
    (winner,) = (run for run, row in zip(stage.runs, race_table(stage)["rows"], strict=True) if row["won"])
    assert winner.settings.optimizer == optimizer

    x = lab.dataset().x[:, 0]
    rows = np.column_stack([np.ones(len(x)), (x - x.mean()) / x.std() if optimizer == "gd" else x])
    (flat, steep), directions = np.linalg.eigh(rows.T @ rows)
    slant = np.degrees(np.arcsin(np.abs(directions[:, 0]).min()))
    shapes = {
        "gd": steep / flat < 1.01,
        "momentum": steep / flat > 100 and slant > 10,
        "rmsprop": steep / flat > 100 and slant < 2,
        "adam": steep / flat > 10_000,
    }
    assert shapes[optimizer]


def test_a_diverging_run_is_drawn_under_the_others_and_does_not_widen_the_map():
    stage = staged(*rates(0.3, 2.1))
    for panel in panels_of(stage):
        lines = [mark for mark in panel.marks if mark["kind"] in ("curve", "trail")]
        assert [(mark["run"], mark.get("lost_from")) for mark in lines] == [(1, 1), (0, None)]
    brief = staged(*rates(0.3), *rates(2.1, steps=2))
    assert panels_of(stage)[2].figure["layout"] == panels_of(brief)[2].figure["layout"]


@pytest.mark.parametrize(("name", "told"), [("optimizers", True), ("scaling", False), ("rates", False)])
def test_a_race_that_turns_standardising_off_says_so(name, told):
    session = Session()
    session.load(Example("cars"))
    session.race(race(name, session.dataset, session.lab.settings))
    assert bool(session.notice and "Standardising is off" in session.notice.sentence) == told
