import dataclasses

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

from linreg_app.wording.text import number
from linreg_core import fit
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import Example
from linreg_core.paper import ROWS_LISTED, check_step, normal_equation, school_formula, worked_step
from linreg_core.settings import OPTIMIZERS

X, Y = [1, 2, 3], [2, 3, 7]
RUN = fit(X, Y, scale="none", learning_rate=0.1)


def wide(rows):
    values = np.random.RandomState(1).normal(1, 1, (rows, 3))
    return values[:, :2], values @ [1.0, -2.0, 0.5]


def test_the_first_step_on_paper():
    worked = worked_step(RUN, 0)
    assert worked.predictions.tolist() == [0, 0, 0]
    assert worked.errors.tolist() == [-2, -3, -7]
    assert worked.products[:, 1].tolist() == [-2, -6, -21]
    assert (worked.sums.tolist(), worked.count) == ([-12, -29], 3)
    assert worked.gradient == pytest.approx([-4, -29 / 3])
    assert worked.after == pytest.approx([0.4, 29 / 30])
    assert worked.plain and not worked.is_batch and not worked.standardised


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"scale": "none", "loss": "mse", "ridge": 0.3},
        {"batch_size": 7, "decay": 0.5, "holdout": 0.2, "ridge": 0.1, "seed": 4},
        {"no_intercept": True, "degree": 2},
        {"optimizer": "line-search", "scale": "none"},
    ],
    ids=str,
)
def test_the_working_leads_to_the_runs_next_step(settings):
    x, y = wide(30)
    run = fit(x, y, steps=12, stop="never", **settings)
    for step in (0, 5, 11):
        worked = worked_step(run, step)
        here, following = run.frames.parameters[step : step + 2]
        assert worked.y.tolist() == y[worked.rows].tolist()
        assert worked.predictions == pytest.approx(run.problem.design(x[worked.rows]) @ here)
        assert worked.sums == pytest.approx(worked.products.sum(axis=0))
        assert worked.before - worked.rate * worked.gradient == pytest.approx(worked.after)
        assert worked.after_in_own_units == pytest.approx(following)
        assert worked.is_batch == ("batch_size" in settings)


def test_many_rows_are_summed_in_full_and_listed_in_part():
    x, y = wide(10_000)
    worked = worked_step(fit(x, y, scale="none"), 0)
    assert (len(worked.rows), worked.count) == (ROWS_LISTED, 10_000)
    assert worked.sums == pytest.approx([-y.sum(), *(-y @ x)])


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_last_step_has_a_real_update(optimizer):
    longer = fit(X, Y, optimizer=optimizer, scale="none", steps=9, stop="never")
    for steps in (0, 3):
        worked = worked_step(fit(X, Y, optimizer=optimizer, scale="none", steps=steps), steps)
        assert worked.plain == (optimizer in ("gd", "line-search"))
        assert worked.after == pytest.approx(longer.frames.points[worked.step + 1])


def test_a_diverged_run_can_still_be_written_down():
    run = fit(X, Y, scale="none", learning_rate=1e150)
    worked = worked_step(run, run.steps)
    assert all(np.isfinite(value).all() for value in dataclasses.astuple(worked))
    assert check_step(run, run.steps, ["1", "2"]).code == "different"


def test_the_school_formula():
    formula = school_formula(Example("paper").load())
    assert dataclasses.astuple(formula) == (3, 2, 4, 5, 2, 29, 14, 2.5, -1)
    penguins = Example("penguins").load()
    formula = school_formula(penguins)
    assert [formula.slope, formula.intercept] == pytest.approx(np.polyfit(penguins.x[:, 0], penguins.y, 1))


def test_the_school_formula_on_awkward_x():
    y = np.array(Y, float)
    assert school_formula(Dataset(np.full((3, 1), 0.1), y)).slope is None
    assert school_formula(Dataset(np.array([X], float).T * 1e200, y)).slope * 1e200 == pytest.approx(2.5)


def test_the_normal_equation_is_solved_by_the_exact_answer():
    equation = normal_equation(RUN)
    assert (equation.xtx.tolist(), equation.xty.tolist()) == ([[3, 6], [6, 14]], [12, 29])
    x, y = wide(20)
    equation = normal_equation(fit(x, y, ridge=0.5))
    solved = np.linalg.solve(equation.xtx + np.diag(equation.ridge), equation.xty)
    oracle = Ridge(alpha=20 * 0.5).fit(x, y)
    assert solved == pytest.approx([oracle.intercept_, *oracle.coef_])
    assert equation.solution == pytest.approx(solved)


@pytest.mark.parametrize(
    ("step", "typed", "code"),
    [
        (0, "0.4 0.9667", "correct"),
        (0, "0.4 0.97", "correct"),
        (0, ".40 0.966", "rounded"),
        (0, "0,4 ０．９７", "correct"),
        (0, "2/5 29/30", "correct"),
        (0, "4e-1 9.67E-1", "correct"),
        (1, "0.5667 1.4022", "correct"),
        (1, "0.57 1.4", "correct"),
        (1, "0.6 1.4", "correct"),
        (0, "0.4 0.9666...", "correct"),
        (0, "b=0.4 w≈0.97", "correct"),
        (0, "w=0.97 b=0.4", "correct"),
        (0, "θ₁=0.97 θ₀=0.4", "correct"),
        (0, "w=0.4 b=0.97", "swapped"),
        (0, "w=0.4 0.97", "unreadable"),
        (0, "4 9.667", "no_rate"),
        (1, "2.067 5.322", "no_rate"),
        # Carried on from (0.4, 1.0).
        (1, "0.6 1.42", "rounded"),
        # Carried on from (0.4, 0.97).
        (1, "0.566 1.404", "rounded"),
        # From a gradient of −9.667.
        (0, "0.40000 0.96670", "as_shown"),
        (0, "0.4 0.9", "intercept_first"),
        (0, "0.4 1", "too_few_digits"),
        (0, "−0.4 −0.97", "wrong_sign"),
        (0, "1.2 2.9", "no_mean"),
        (0, "0.8 1.93", "twice_too_far"),
        (0, "0.2 0.483", "half_as_far"),
        (0, "0.9667 0.4", "swapped"),
        (0, "0.4 0.8867", "intercept_first"),
        (0, "0.207 0.967", "weight_first"),
        (1, "0.4 0.9667", "unchanged"),
        (0, "0.4 0.95", "partly_right"),
        (0, "0.5 0.97", "partly_right"),
        (1, "0.5667 1.4122", "partly_right"),
        (0, "7 8", "different"),
        (0, "0.4", "unreadable"),
        (0, "nan 1", "unreadable"),
        (0, "1/0 1e999", "unreadable"),
    ],
)
def test_checking_the_paper_example(step, typed, code):
    check = check_step(RUN, step, typed.split())
    assert (check.code, check.correct) == (code, code in ("correct", "as_shown", "rounded"))


def test_a_check_says_which_parameter_is_at_fault():
    assert check_step(RUN, 0, ["0.4", "0.95"]).wrong == (1,)
    assert check_step(RUN, 0, ["", "0.97"]).wrong == (0,)
    assert "intercept_first" in check_step(RUN, 0, ["0.4", "1"]).also


def test_a_coarse_answer_hears_the_true_digits_and_any_slip_that_gives_it_too():
    check = check_step(RUN, 1, ["0.56", "1.39"])
    assert (check.code, check.also, check.correct) == ("rounded", ("intercept_first",), False)
    assert [number(*true, zeros=True) for true in check.true_values] == ["0.57", "1.40"]


def test_a_letter_means_what_it_does_in_the_students_course():
    assert check_step(RUN, 0, ["a = 0.4", "b = 0.97"], names=("a", "b")).correct
    assert check_step(RUN, 0, ["b′ = 0.97", "a = 0.4"], names=("â", "b̂")).correct
    assert check_step(RUN, 0, ["c = 0.4", "m = 0.97"]).correct


def test_digits_that_do_not_show_the_step_are_too_few():
    late = [f"{value:.1f}" for value in worked_step(RUN, 200).after]
    assert check_step(RUN, 200, late).code == "too_few_digits"


def test_the_zeros_of_a_large_number_may_only_hold_its_place():
    run = fit(X, np.array(Y) * 1e7, scale="none", learning_rate=0.1)
    assert check_step(run, 0, ["4000000", "9670000"]).code == "correct"
    assert check_step(run, 0, ["4000000", "9700000"]).code == "rounded"
    assert check_step(run, 0, ["4000000", "9000000"]).code == "partly_right"


@pytest.mark.parametrize("settings", [{"batch_size": 3}, {"holdout": 0.3}, {"batch_size": 2, "holdout": 0.3}])
def test_some_rows_divided_by_all_of_them(settings):
    x, y = np.arange(1.0, 11), np.array([2, 3, 7, 8, 11, 12, 15, 15, 19, 22.0])
    run = fit(x, y, scale="none", learning_rate=0.01, steps=1, **settings)
    rows = worked_step(run, 0).rows
    slip = 0.01 * np.array([y[rows].sum(), y[rows] @ x[rows]]) / 10
    assert check_step(run, 0, [f"{value:.4f}" for value in slip]).code == "all_rows"


def test_a_standardised_step_may_be_given_in_either_units():
    run = fit(X, Y, learning_rate=0.1)
    assert not check_step(run, 0, ["0.4", "0.2041"]).own_units
    for typed in (["0.4", "0.2041"], ["-0.1", "0.25"]):
        assert check_step(run, 0, typed).correct


@pytest.mark.parametrize(("step", "digits"), [(1, 4), (3, 5), (20, 7), (30, 10)])
def test_every_calculator_digit_from_the_numbers_on_show(step, digits):
    data = Example("penguins").load()
    run = fit(data.x, 10 * data.y, learning_rate=0.3)
    worked = worked_step(run, step)
    shown = np.array([float(number(value, digits).replace("−", "-")) for value in worked.before])
    x = np.column_stack([np.ones(len(data.y)), (data.x - data.x.mean()) / data.x.std()])
    after = shown - 0.3 * x.T @ (x @ shown - 10 * data.y) / len(x)
    assert check_step(run, step, [f"{value:.9f}" for value in after]).correct


def test_one_row_one_parameter_and_momentum():
    run = fit(X, Y, scale="none", learning_rate=0.1, batch_size=1)
    row = run.batch(0)[0]
    assert check_step(run, 0, [f"{0.1 * Y[row]:.2f}", f"{0.1 * Y[row] * X[row]:.2f}"]).correct
    assert check_step(fit(X, Y, scale="none", learning_rate=0.1, no_intercept=True), 0, ["0.97"]).correct
    rolling = fit(X, Y, scale="none", learning_rate=0.1, optimizer="momentum")
    assert check_step(rolling, 1, ["0.9267", "2.2722"]).correct
    assert check_step(rolling, 1, ["0.5667", "1.4022"]).code == "plain_rule"


@given(
    points=st.lists(st.tuples(st.integers(-9, 9), st.integers(-20, 20)), min_size=3, max_size=5, unique=True),
    start=st.tuples(st.integers(-3, 3), st.integers(-3, 3)),
    rate=st.sampled_from([0.1, 0.01, 0.003]),
    digits=st.integers(1, 6),
)
def test_right_working_is_never_called_wrong_nor_a_slip_right(points, start, rate, digits):
    x, y = np.array(points, float).T
    run = fit(x, y, scale="none", learning_rate=rate, start=start, steps=1)
    b, w = start

    def moves(b, w):
        return -rate * np.array([np.mean(b + w * x - y), np.mean((b + w * x - y) * x)])

    def check(move):
        return check_step(run, 0, [f"{value:.{digits}f}" for value in start + move])

    move = moves(b, w)
    assume(np.abs(move).min() > 1e-9)
    assert check(move).code in ("correct", "too_few_digits")
    assert check(move).code == "correct" or digits < 6
    in_turn = [(move[0], moves(b + move[0], w)[1]), (moves(b, w + move[1])[0], move[1])]
    for slip in (-move, len(x) * move, 2 * move, move / 2, move / rate, *map(np.array, in_turn)):
        # Only where the slip's digits are the right answer's too can it pass.
        differs = np.abs(np.round(start + slip, digits) - (start + move))
        assert not check(slip).correct or (differs <= 0.50001 * 10.0**-digits).all()
