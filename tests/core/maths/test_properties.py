"""What must hold for any table."""

import json

import numpy as np
from hypothesis import assume, given
from hypothesis import strategies as st

from linreg_core import InputError, fit
from linreg_core.maths import engines
from linreg_core.maths.descent import Descent
from linreg_core.settings import OPTIMIZERS


@st.composite
def tables(draw):
    random = np.random.RandomState(draw(st.integers(0, 10**6)))
    rows, columns = draw(st.integers(12, 60)), draw(st.integers(1, 4))
    x = (random.normal(size=(rows, columns)) + random.uniform(-1, 1, columns)) * random.uniform(
        0.5, 2, columns
    )
    return x, x @ random.normal(size=columns) + random.normal() + random.normal(size=rows)


def any_of(**choices):
    return st.fixed_dictionaries({}, optional={name: st.sampled_from(of) for name, of in choices.items()})


MODELS = any_of(scale=["none"], loss=["mse"], ridge=[0.01, 3], no_intercept=[True], start=["random"])
WITH_A_RATE = [name for name in OPTIMIZERS if name != "line-search"]
LINEAR = st.fixed_dictionaries(
    {"optimizer": st.sampled_from(["gd", "momentum", "nesterov"]), "momentum": st.floats(0, 0.95)}
)


def loss_by_rows(run, parameters):
    errors = run.problem.design(run.dataset.x) @ parameters - run.dataset.y
    mse = np.mean(errors**2) + run.settings.ridge * np.sum(parameters[1:] ** 2)
    return mse if run.settings.loss == "mse" else mse / 2


def normal_equations(run):
    first = int(run.settings.no_intercept)
    design = run.problem.design(run.dataset.x)[:, first:]
    penalty = len(design) * run.settings.ridge * np.diag([0] + [1] * len(run.weights))[first:, first:]
    return np.append([0] * first, np.linalg.solve(design.T @ design + penalty, design.T @ run.dataset.y))


@given(tables(), MODELS, st.integers(1, 3))
def test_the_loss_and_its_derivatives_agree_with_finite_differences(table, model, degree):
    run = fit(*table, degree=degree, steps=2, **model)
    problem, point = run.problem, run.frames.points[-1]
    np.testing.assert_allclose(run.loss, loss_by_rows(run, run.parameters), rtol=1e-10)
    for column in range(run.settings.no_intercept, len(point)):
        nudge = np.eye(len(point))[column]
        above, below = (loss_by_rows(run, problem.from_descent(point + sign * nudge)) for sign in (1, -1))
        np.testing.assert_allclose(run.frames.gradient[-1, column], (above - below) / 2, atol=1e-9 * above)
        np.testing.assert_allclose(problem.hessian[column, column], above + below - 2 * run.loss, rtol=1e-7)


def textbook_points(run):
    descent = Descent(run.problem, run.settings)
    return engines.on_rows(descent)(descent.start, run.steps).points


@given(tables(), MODELS, LINEAR, st.sampled_from([1, 200]))
def test_leaps_agree_with_the_textbook(table, model, method, copies):
    x, y = np.tile(table[0], (copies, 1)), np.tile(table[1], copies)
    rate = fit(x, y, steps=0, **model, **method).learning_rate / 20
    run = fit(x, y, learning_rate=rate, stop="never", steps=1100 if copies == 1 else 150, **model, **method)
    np.testing.assert_allclose(run.window(0, 1101).points, textbook_points(run), rtol=0, atol=1e-10)


@given(tables(), MODELS, st.sampled_from(OPTIMIZERS), any_of(decay=[0.1], holdout=[0.2]))
def test_the_reduced_rows_agree_with_the_textbook(table, model, optimizer, others):
    x, y = np.tile(table[0], (200, 1)), np.tile(table[1], 200)
    run = fit(x, y, optimizer=optimizer, stop="never", steps=10, **model, **others)
    assert not engines.starts_on_rows(Descent(run.problem, run.settings))
    np.testing.assert_allclose(run.frames.points, textbook_points(run), rtol=0, atol=1e-10)


@given(tables(), MODELS, LINEAR)
def test_the_limit_is_sharp(table, model, method):
    limit = fit(*table, steps=0, **model, **method).learning_rate_limit
    assert fit(*table, learning_rate=0.999 * limit, **model, **method).outcome == "converged"
    over = fit(*table, learning_rate=1.001 * limit, **model, **method)
    assert over.outcome == "diverged"
    assert over.loss > 1000 * over.frames.loss[0]


@given(tables(), MODELS, st.floats(0.05, 0.95))
def test_the_forecast_is_close(table, model, share):
    limit = fit(*table, steps=0, **model).learning_rate_limit
    run = fit(*table, learning_rate=share * limit, **model)
    assert abs(run.diagnosis.predicted_steps - run.steps) <= 0.15 * run.steps + 2


@given(tables(), st.integers(-60, 60), st.integers(-60, 60), st.randoms())
def test_units_and_row_order_do_not_change_the_run(table, x_power, y_power, random):
    x, y = table
    x_units, y_unit = 10.0**x_power * np.arange(1, x.shape[1] + 1), 10.0**y_power
    order = random.sample(range(len(y)), len(y))
    run, other = fit(x, y), fit((x * x_units)[order], (y * y_unit)[order])
    assert (other.outcome, other.steps) == ("converged", run.steps)
    np.testing.assert_allclose(other.parameters * np.append(1, x_units) / y_unit, run.parameters, rtol=1e-9)


@given(
    tables(),
    MODELS,
    st.sampled_from(OPTIMIZERS),
    any_of(learning_rate=[1e-12, 0.01, 0.5], decay=[0.01, 1000], tolerance=[10], degree=[2]),
)
def test_converged_is_never_said_of_a_wrong_answer(table, model, optimizer, others):
    run = fit(*table, optimizer=optimizer, steps=1000, **model, **others)
    answer = normal_equations(run)
    np.testing.assert_allclose(run.exact.parameters, answer, rtol=1e-8)
    right = np.allclose(run.parameters, answer, rtol=1e-6, atol=1e-9)
    assert right or (run.outcome != "converged" and run.findings)


@given(tables(), st.sampled_from(WITH_A_RATE), st.integers(1, 11), st.sampled_from(["none", "standard"]))
def test_the_automatic_rate_is_safe_for_mini_batches(table, optimizer, size, scale):
    x, y = table
    x[0] *= 30
    run = fit(x, y, optimizer=optimizer, batch_size=size, scale=scale, steps=300)
    assert run.outcome != "diverged"
    assert np.median(run.frames.loss[-50:]) < 1.5 * run.frames.loss[0]


@given(
    tables(),
    st.tuples(*[st.sampled_from([0, 1e-300, 1e-150, 1, 1e150, 1e300])] * 2),
    MODELS,
    any_of(
        optimizer=OPTIMIZERS, learning_rate=[1e-300, 1, 1e300], batch_size=[1], degree=[10], holdout=[0.5]
    ),
)
def test_any_input_gives_finite_numbers_or_a_refusal(table, units, model, others):
    try:
        run = fit(table[0] * units[0], table[1] * units[1], steps=300, **model, **others)
    except InputError:
        assume(False)
    json.dumps(run.to_json(), allow_nan=False)
    assert all(np.isfinite(values).all() for values in vars(run.frames).values() if values is not None)
