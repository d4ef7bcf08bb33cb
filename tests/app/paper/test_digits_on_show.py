"""A student copies the digits from the page and works with them exactly. So do these tests, in fractions."""

import random
import re
from fractions import Fraction

import numpy as np
import pytest

from linreg_app.paper.latex import cell
from linreg_app.wording.text import Text
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import Example
from linreg_core.paper import check_step, normal_equation, school_formula
from linreg_core.paper.written import written_equation, written_formula
from tests.app.paper.test_working import working_of

CASES = 120


def read(text):
    return Fraction(re.sub(r"\{\\times\}10\^\{(.*)\}", r"e\1", text).replace("−", "-").strip("()"))


def copied(values):
    return np.vectorize(lambda value: read(cell(value)), otypes=[object])(values)


def table_of(rows):
    rows = np.array(rows, float)
    return Dataset(rows[:, :-1], rows[:, -1], tuple(f"x{n}" for n in range(1, rows.shape[1])))


def classroom(seed):
    """A few rows of small numbers, some far from zero or in large units, at any step of the run."""
    pick = random.Random(seed)
    features, scale = pick.choice([1, 1, 2, 2, 3]), pick.choice(["standard", "standard", "none"])
    offset = pick.choice([0, 0, 0, 1990, 4e9]) if scale == "standard" else 0
    x = [pick.sample(range(1, 12), 6) for _ in range(features)]
    size = pick.choice([1, 1, 1, 0.001, 123456.7])
    rows = [[*(offset + one[n] for one in x), size * pick.randint(1, 40)] for n in range(pick.randint(4, 6))]
    options = pick.choice([{}, {}, {}, {"loss": "mse"}, {"batch_size": 3}, {"decay": 0.3}, {"ridge": 0.2}])
    rate = 0.1 if scale == "standard" else 0.003
    step = pick.choice([0, 1, 1, 2, 3, 10, 60])
    return working_of(
        table_of(rows), step, scale=scale, learning_rate=rate, steps=61, stop="never", **options
    )


def worked_from_the_page(working, run):
    """From the rows on show; and, if they are standardised, from the data and the scaling on show."""
    given = [read(value) for value in re.findall(r" = (.*?)\}(?:,|$)", working.given())]
    count = len(working.order)
    before, rate = np.roll(given[:count], 1), given[count]
    rows = np.array([[read(text) for text in row[1:]] for row in working.rows(Text("en"), answers=False)[1]])
    tables, deviations = [rows[:, :-1]], 1
    if lines := [re.search(r" - (.*)\}\{(.*)\}$", line).groups() for line in working.scaling()]:
        means, deviations = np.array([[read(text) for text in line] for line in lines]).T
        tables.append((copied(run.dataset.x[working.worked.rows]) - means) / deviations)
    for features in tables:
        x = np.column_stack([np.ones(len(rows), object), features])
        ridge = np.append(0, read(str(run.settings.ridge)) * before[1:] / deviations**2)
        gradient = (x @ before - rows[:, -1]) @ x / len(rows) + ridge
        yield before - rate * gradient * (2 if run.settings.loss == "mse" else 1)


def test_three_weights_from_four_standardised_rows():
    _, run = working_of(table_of([[9, 2, 22], [5, 3, 21], [1, 7, 9], [1, 3, 39]]), learning_rate=0.1)
    assert check_step(run, 0, ["2.275", "−0.0977", "−0.7064"]).correct


@pytest.mark.parametrize("seed", range(CASES))
def test_an_answer_worked_exactly_from_the_page_is_accepted_and_a_wrong_one_is_not(seed):
    working, run = classroom(seed)
    worked = working.worked
    for after in worked_from_the_page(working, run):
        form = random.Random(seed).choice([".3e", ".5e", ".9e"])
        typed = [format(float(value), form) for value in after]
        check = check_step(run, worked.step, typed)
        assert check.correct
        if check.code == "correct" and not check.own_units:
            assert list(map(float, typed)) == pytest.approx(
                worked.after, rel=0.5001 * 10.0 ** -int(form[1:-1])
            )
    astray = worked.after + 0.3 * np.abs([worked.move, worked.after]).max(axis=0)
    assert not check_step(run, worked.step, [f"{value:.10g}" for value in astray]).correct


@pytest.mark.parametrize("seed", range(5))
def test_the_first_step_of_other_optimizers_from_the_page(seed):
    data = classroom(seed)[1].dataset
    for optimizer, times in (("momentum", 1), ("nesterov", Fraction("1.9"))):
        working, run = working_of(data, optimizer=optimizer, learning_rate=0.1, steps=1)
        plain = next(worked_from_the_page(working, run))
        assert check_step(run, 0, [f"{float(times * value):.6e}" for value in plain]).correct
    # Adam's first step is one rate long, however steep the slope.
    working, run = working_of(
        Dataset(data.x, 1e5 * data.y, data.x_names), optimizer="adam", learning_rate=0.1, steps=1
    )
    for length, right in ((0.1, True), (0.11, False)):
        typed = [f"{-length * np.sign(slope):.3f}" for slope in working.worked.gradient]
        assert check_step(run, 0, typed).correct == right


def solved(matrix, targets):
    """By Cramer's rule."""

    def determinant(rows):
        minors = (np.delete(rows[1:], column, axis=1) for column in range(len(rows)))
        return (
            sum((-1) ** n * rows[0, n] * determinant(minor) for n, minor in enumerate(minors))
            if len(rows)
            else 1
        )

    columns = np.arange(len(targets))
    return [
        determinant(np.where(columns == n, targets[:, None], matrix)) / determinant(matrix) for n in columns
    ]


@pytest.mark.parametrize(
    ("source", "options", "works_out"),
    [
        ("co2", {"degree": 2}, False),
        ("co2", {"degree": 3, "ridge": 0.1}, False),
        ("co2", {"ridge": 0.5}, True),
        ("paper", {"degree": 2}, True),
        ("cars", {"degree": 3}, None),
        ("wave", {"degree": 3}, True),
        ("tutorial", {"no_intercept": True}, True),
        (Example("penguins", ("bill_depth_mm", "flipper_length_mm")), {}, True),
        (table_of([[-2, 4], [-1, 1], [0, 0], [1, 1], [2, 4]]), {"degree": 2}, True),
        *((classroom(seed)[1].dataset, {"degree": 1, "ridge": seed % 2}, None) for seed in range(30)),
    ],
)
def test_the_normal_equation_on_show_solves_to_its_answer_or_says_that_it_cannot(source, options, works_out):
    _, run = working_of(source, steps=0, **options)
    shown, claimed = written_equation(normal_equation(run), one_solution=True)
    assert works_out in (None, claimed)
    assert shown.solution == pytest.approx(normal_equation(run).solution, rel=1e-5, abs=1e-12)
    matrix, targets, solution = map(copied, (shown.xtx, shown.xty, shown.solution))
    agree = np.allclose(np.array(matrix @ solution, float), shown.xty, rtol=1.1e-5, atol=0) and np.allclose(
        np.array(solved(matrix, targets), float), shown.solution, rtol=1.1e-5, atol=0
    )
    assert agree == claimed


@pytest.mark.parametrize(
    "rows",
    [
        [[1001, 2002.0013], [1002.5, 2005.0011], [1007, 2014.0012]],
        [[4e9 + 1, 2], [4e9 + 2, 3], [4e9 + 4, 7]],
        [[0.1, 0.3], [0.2, 0.6], [0.7, 2.1]],
        *(np.column_stack([one.x, one.y]) for one in (Example(name).load() for name in ("co2", "cars"))),
    ],
)
def test_the_school_formula_on_show_works_out(rows):
    shown, works_out = written_formula(school_formula(table_of(rows)))
    x_mean, y_mean, sxy, sxx, slope = copied([shown.x_mean, shown.y_mean, shown.sxy, shown.sxx, shown.slope])
    assert works_out
    assert ((copied(np.array(rows)[:, 0]) - x_mean) ** 2).sum() == pytest.approx(sxx, rel=2e-5)
    assert sxy / sxx == pytest.approx(slope, rel=1e-5)
    assert float(y_mean - slope * x_mean) == pytest.approx(
        shown.intercept, rel=1e-5, abs=1e-5 * (not shown.intercept)
    )
