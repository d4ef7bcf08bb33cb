from fractions import Fraction

import numpy as np
import pytest

from linreg_core import fit


def in_fractions(x, y, degree, ridge):
    """The normal equations with no rounding at all: the parameters and the fitted values."""
    design = np.array([[Fraction(value) ** k for k in range(degree + 1)] for value in x.tolist()])
    system = np.column_stack([design.T @ design, design.T @ [Fraction(value) for value in y.tolist()]])
    for row in range(1, degree + 1):
        system[row, row] += len(y) * Fraction(ridge)
    for row in range(degree + 1):
        pivot = system[row] / system[row, row]
        system -= np.outer(system[:, row], pivot)
        system[row] = pivot
    return system[:, -1].astype(float), (design @ system[:, -1]).astype(float)


@pytest.mark.parametrize(
    ("x", "degree", "ridge", "digits"),
    [
        (np.arange(1960.0, 2020), 10, 0, 11),
        (np.arange(1960.0, 2020), 3, 1, 10),
        (np.arange(1960.0, 2020), 10, 1, 3),
        (np.arange(30) / 32, 10, 2**-20, 9),
        (np.arange(6.0), 10, 1, 8),
    ],
)
def test_polynomials_keep_their_digits(x, degree, ridge, digits):
    y = np.sin(3 * (x - x[0]) / np.ptp(x)) + np.cos(np.arange(len(x)) ** 2) / 10
    parameters, fitted = in_fractions(x, y, degree, ridge)
    exact = fit(x, y, degree=degree, ridge=ridge, steps=0).exact
    np.testing.assert_allclose(exact.parameters, parameters, rtol=10.0**-digits)
    np.testing.assert_allclose(exact.predict(x), fitted, atol=1e-11)


@pytest.mark.parametrize("columns", [2, 20])
@pytest.mark.parametrize(("alike", "noise"), [(1, 1), (1e-5, 1), (1, 0)])
def test_a_large_table(columns, alike, noise):
    random = np.random.RandomState(0)
    x = random.normal(size=(20_000, columns)) + 7
    x[:, 1] = x[:, 0] + alike * x[:, 1]
    y = x.sum(axis=1) + 2 + noise * random.normal(size=len(x))
    run = fit(x, y, steps=0)
    answer, squares, *_ = np.linalg.lstsq(run.problem.design(x), y)
    np.testing.assert_allclose(run.exact.parameters, answer, rtol=1e-7)
    assert run.exact.loss == pytest.approx(squares[0] / len(y) / 2, rel=1e-9, abs=1e-25)


@pytest.mark.parametrize("rows", [10, 100_000])
def test_columns_that_repeat_up_to_rounding_are_named(rows):
    celsius, other = np.random.RandomState(0).normal(size=(2, rows))
    run = fit(np.column_stack([celsius, other, 1.8 * celsius + 4e6]), celsius + other + np.cos(other))
    assert run.outcome == "converged"
    assert run.advice[0].details == {"names": ["x1", "x3"]}


def test_features_are_named_and_laid_out_column_by_column():
    problem = fit([[1, 2], [3, 5], [4, 4]], [1, 2, 3], degree=2, steps=0).problem
    assert problem.feature_names == ("x1", "x1²", "x2", "x2²")
    assert problem.design([[2, 3]]).tolist() == [[1, 2, 4, 3, 9]]
    assert problem.deviations[1] == pytest.approx(np.std([1, 9, 16]))
