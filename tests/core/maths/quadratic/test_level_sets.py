import numpy as np
import pytest

from linreg_core import fit
from linreg_core.maths.quadratic.level_sets import level_sets

X, Y = np.array([1.0, 2, 3, 5]), np.array([2.0, 3, 7, 8])
LEVELS = np.array([0.01, 1, 30])


def excess(problem, pair, curves, coordinates="data"):
    in_data = coordinates == "data"
    points = np.tile(problem.exact.parameters if in_data else problem.optimum, (*curves.shape[:2], 1))
    points[..., pair] = curves
    return (problem.loss(points) if in_data else problem.loss_at(points)) - problem.exact.loss


@pytest.mark.parametrize("coordinates", ["data", "descent"])
@pytest.mark.parametrize(
    ("x", "pair", "settings"),
    [
        (X, (0, 1), {}),
        (X, (2, 0), {"degree": 2, "loss": "mse", "ridge": 0.5}),
        (X + 4e9, (0, 1), {}),
        (X * 1e-150, (1, 0), {}),
        (np.column_stack([X, 2 * X]), (1, 2), {}),
        (np.full(4, 3.0), (0, 1), {}),
        (X, (0, 1), {"no_intercept": True}),
    ],
)
def test_every_point_lies_on_its_level(x, pair, settings, coordinates):
    problem = fit(x, Y, steps=0, **settings).problem
    curves = level_sets(problem, pair, LEVELS, coordinates)
    assert curves.shape == (3, 121, 2)
    assert (np.ptp(curves, axis=1) > 0).all()
    np.testing.assert_allclose(excess(problem, pair, curves, coordinates) / LEVELS[:, None], 1, rtol=1e-3)


def test_a_long_valley_is_cut_off_outside_the_picture():
    problem = fit(X + 1000, Y, steps=0).problem
    curves = level_sets(problem, (0, 1), LEVELS, reach=(5, 1))
    along = np.abs(curves[..., 0] - problem.exact.intercept).max(axis=1)
    assert ((along > 5) & (along < 50)).all()
    np.testing.assert_allclose(excess(problem, (0, 1), curves) / LEVELS[:, None], 1, rtol=1e-6)
