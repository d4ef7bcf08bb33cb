"""The textbook is right, and it is what runs."""

import doctest
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import SGDRegressor

from linreg_app.session.runner import Runner
from linreg_app.starting import starting_lab
from linreg_core import descend, fit
from linreg_core.data.examples import Example
from linreg_core.maths import engines, textbook
from linreg_core.settings import OPTIMIZERS

X, Y = np.array([[1.0, 1], [1, 2], [1, 3]]), np.array([2.0, 3, 7])
OPENING = starting_lab()
DATA = OPENING.dataset()


@pytest.fixture
def taken(monkeypatch):
    """For each step that the generator yields: the point, and how many rows its gradient came from."""
    steps, rows = [], []
    real_descend, real_gradient = textbook.descend, textbook.gradient

    def gradient(x, y, point):
        rows.append(len(y))
        return real_gradient(x, y, point)

    def watched(*arguments):
        for point, memory in real_descend(*arguments):
            steps.append((point.tolist(), rows.pop() if rows else 0))
            yield point, memory

    monkeypatch.setattr(textbook, "gradient", gradient)
    monkeypatch.setattr(textbook, "descend", watched)
    return steps


def test_it_is_read_in_one_sitting_and_its_example_runs():
    assert len(Path(textbook.__file__).read_text("utf-8").splitlines()) <= 80
    failed, attempted = doctest.testmod(textbook)
    assert attempted and not failed


def test_each_piece_agrees_with_the_sums_on_paper():
    assert textbook.predict(X, np.array([-1, 2.5])).tolist() == [1.5, 4, 6.5]
    assert textbook.errors(X, Y, np.array([-1, 2.5])).tolist() == [-0.5, 1, -0.5]
    assert textbook.loss(X, Y, np.zeros(2)) == approx(62 / 6)
    assert textbook.gradient(X, Y, np.zeros(2)) == approx([-4, -29 / 3])


def test_the_page_takes_every_step_of_the_opening_run_from_it(taken):
    runner = Runner(OPENING, DATA)
    runner.advance(60)
    (run,) = runner.runs
    assert (run.outcome, run.steps) == ("converged", 357)
    on_the_page = taken[:357]
    assert [rows for _, rows in on_the_page] == [len(DATA.y)] * 357
    assert run.frames.points[1:].tolist() == [on_the_page[step - 1][0] for step in run.frames.index[1:]]


def test_descend_yields_its_steps(taken):
    steps = list(descend(DATA.x, DATA.y, scale="none"))
    assert [([step.intercept, *step.weights], len(DATA.y)) for step in steps[1:]] == taken[:357]


@pytest.mark.parametrize(
    "settings",
    [
        *({"optimizer": name, "steps": engines.TEXTBOOK_STEPS} for name in OPTIMIZERS),
        {"ridge": 0.5, "loss": "mse", "degree": 3, "no_intercept": True, "steps": 200},
        {"optimizer": "adam", "steps": 3000},
        {"decay": 0.01, "steps": 3000},
        {"batch_size": 8, "steps": 3000},
    ],
    ids=str,
)
def test_fit_takes_every_step_from_it(taken, settings):
    run = fit(DATA.x, DATA.y, stop="never", **settings)
    in_the_run = taken[: settings["steps"]]
    # Methods that magnify rounding get their gradient from the reduced rows, and read none of the table.
    table = 0 if run.settings.optimizer in ("rmsprop", "adam", "line-search") else len(DATA.y)
    assert [rows for _, rows in in_the_run] == [settings.get("batch_size", table)] * run.steps
    assert run.window(1, run.steps).points.tolist() == [point for point, _ in in_the_run]


def test_rmsprop_kept_going_at_the_optimum_stays_there_as_version_1_links_expect():
    penguins = Example("penguins").load()
    run = fit(penguins.x, penguins.y, optimizer="rmsprop", stop="never")
    assert (run.steps, run.intercept) == (200, approx(-5780.831358, abs=1e-5))


def test_a_slip_in_it_shows_in_the_run(monkeypatch):
    right = textbook.gradient
    monkeypatch.setattr(textbook, "gradient", lambda x, y, point: -right(x, y, point))
    run = fit(X[:, 1], Y, scale="none", learning_rate=0.1, steps=1)
    assert run.loss == approx(24.31, abs=0.005)


@pytest.mark.parametrize(("extra", "from_rows"), [(0, True), (1, False)])
def test_past_a_classrooms_table_the_rows_are_not_read(taken, extra, from_rows):
    x, y = np.random.RandomState(0).normal(size=(2, engines.SMALL_TABLE // 2 + extra))
    fit(x, y, steps=5)
    assert {rows for _, rows in taken} == {len(y) if from_rows else 0}


def test_the_generator_follows_a_loss_that_is_not_quadratic():
    def huber(x, y, point):
        return np.clip(textbook.errors(x, y, point), -1, 1).dot(x) / len(y)

    # Rows in order, one at a time, as scikit-learn takes them when told not to shuffle.
    x = np.column_stack([np.ones(len(DATA.y)), DATA.x])
    epochs = (zip(x[:, None], DATA.y[:, None], strict=True) for _ in range(5))
    batches = (batch for epoch in epochs for batch in epoch)
    *_, (point, _) = textbook.descend(batches, np.zeros(2), lambda step, slope: 0.05, huber)
    options = {"penalty": None, "learning_rate": "constant", "shuffle": False, "tol": None}
    oracle = SGDRegressor("huber", epsilon=1, eta0=0.05, max_iter=5, **options).fit(DATA.x, DATA.y)
    assert point == approx([*oracle.intercept_, *oracle.coef_], rel=1e-12)
