"""The best fit under absolute error and Huber loss, against SciPy."""

import numpy as np
import pytest
from scipy.optimize import linprog, minimize
from scipy.special import huber

from linreg_core import fit
from linreg_core.data.examples import Example
from linreg_core.errors import InputError
from linreg_core.maths.quadratic.level_sets import level_sets
from linreg_core.paper import worked_step

KINDS = ("plain", "ties", "collinear", "outliers", "offsets", "on_a_line")


def table(kind, seed):
    """The rows in small numbers for SciPy, and the offsets that the lab is given on top."""
    random = np.random.default_rng(seed)
    rows, columns = int(random.integers(2, 40)), int(random.integers(1, 4))
    x = random.normal(size=(rows, columns))
    y = x @ random.normal(size=columns) + 2 + (kind != "on_a_line") * random.normal(size=rows)
    if kind in ("ties", "offsets"):
        x, y = np.round(x * (1 if kind == "ties" else 8)), np.round(y * (1 if kind == "ties" else 8))
    if kind == "collinear":
        x = np.column_stack([x, 2 * x[:, 0], np.full(rows, 3.0)])
    if kind in ("outliers", "on_a_line"):
        y[: rows // 8] += 10 ** random.uniform(1, 7)
    return x, y, (1e6, 1e9) if kind == "offsets" else (0, 0)


def programme(design, y):
    rows, width = design.shape
    return {
        "c": np.r_[np.zeros(width), np.ones(2 * rows)],
        "A_eq": np.hstack([design, -np.eye(rows), np.eye(rows)]),
        "b_eq": y,
        "bounds": [(None, None)] * width + [(0, None)] * 2 * rows,
    }


def check_absolute(kind, seed):
    x, y, (dx, dy) = table(kind, seed)
    through_origin = seed % 4 == 3 and not dx
    exact = fit(x + dx, y + dy, loss="absolute", no_intercept=through_origin, steps=0).exact
    design = np.column_stack([np.full(len(y), 1.0 - through_origin), x])
    lowest = np.abs(design @ linprog(**programme(design, y)).x[: design.shape[1]] - y).mean()
    assert exact.loss == pytest.approx(lowest, rel=1e-10, abs=1e-9 + 1e-15 * dy)
    assert np.abs(exact.predict(x + dx) - dy - y).mean() == pytest.approx(lowest, abs=1e-8 + 1e-15 * dy)


def check_huber(kind, seed):
    x, y, (dx, dy) = table(kind, seed)
    delta, ridge = (1.0, 0.01, 0.3, 5.0)[seed % 4], (0, 0, 0.2)[seed % 3]
    exact = fit(x + dx, y + dy, loss="huber", huber_delta=delta, ridge=ridge, steps=0).exact
    design, penalty = np.column_stack([np.ones(len(y)), x]), np.r_[0, [ridge] * x.shape[1]]

    def loss(point):
        errors = design @ point - y
        slope = errors.clip(-delta, delta) @ design / len(y) + penalty * point
        return huber(delta, errors).mean() + penalty @ point**2 / 2, slope

    ours = np.r_[exact.predict(np.full(x.shape[1], dx)) - dy, exact.weights]
    theirs = minimize(loss, 0 * ours, jac=True, method="BFGS", options={"gtol": 1e-10})
    assert exact.loss == pytest.approx(loss(ours)[0], rel=1e-9, abs=1e-12 + 1e-15 * dy)
    assert exact.loss <= theirs.fun * (1 + 1e-11) + 1e-12 + 1e-15 * dy
    assert np.abs(loss(ours)[1]).max() < 1e-8 + 1e-13 * dy


def check_ridge(kind, seed):
    """SciPy solves the dual, which is smooth. Its value is a floor under every fit's loss."""
    x, y, _ = table(kind, seed)
    ridge, rows = (0.01, 1.0, 30.0)[seed % 3], len(y)
    exact = fit(x, y, loss="absolute", ridge=ridge, steps=0).exact

    def negated(pulls):
        weights = pulls @ x / rows / ridge
        return pulls @ y / rows + ridge * weights @ weights / 2, (y + x @ weights) / rows

    balanced = {"type": "eq", "fun": np.sum, "jac": np.ones_like}
    options = {"ftol": 1e-14, "maxiter": 1000}
    dual = minimize(negated, 0 * y, jac=True, bounds=[(-1, 1)] * rows, constraints=balanced, options=options)
    ours = np.abs(exact.intercept + x @ exact.weights - y).mean() + ridge * exact.weights @ exact.weights / 2
    assert exact.loss == pytest.approx(ours, rel=1e-9) == pytest.approx(-dual.fun, rel=1e-6)


def check_ties(kind, seed):
    """Among the best fits, the programme finds how far each parameter can range."""
    x, y, _ = table(kind, seed)
    design = np.column_stack([np.ones(len(y)), x[:, 0]])
    if np.linalg.matrix_rank(design) < 2:
        return
    task = programme(design, y)
    best = task | {"A_ub": [task["c"]], "b_ub": [linprog(**task).fun + 1e-9]}
    ends = [[linprog(**best | {"c": s * np.eye(len(task["c"]))[p]}).fun for s in (1, -1)] for p in (0, 1)]
    tied = -np.sum(ends, axis=1).min() > 1e-4
    assert ("many_best" in fit(x[:, 0], y, loss="absolute", steps=0).findings) == tied


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("check", [check_absolute, check_huber])
def test_the_best_fit_is_scipys(check, kind):
    for seed in range(8):
        check(kind, seed)


@pytest.mark.parametrize("check", [check_ridge, check_ties])
def test_ridge_and_ties(check):
    for seed in range(10):
        check("ties" if seed % 3 else "plain", seed)


def test_a_wild_outlier_pulls_no_harder_than_a_mild_one():
    x, y, _ = table("plain", 5)
    for loss in ("absolute", "huber"):
        mild, wild = (fit(x, np.r_[far, y[1:]], loss=loss, steps=0).exact for far in (1e2, 1e11))
        assert wild.parameters == pytest.approx(mild.parameters, rel=1e-9)


@pytest.mark.parametrize("unit", [1e-90, 1e90])
def test_units_change_nothing(unit):
    x, y, _ = table("plain", 5)
    for loss in ("absolute", "huber"):
        usual, scaled = (fit(x, y * by, loss=loss, huber_delta=by, steps=0).exact for by in (1, unit))
        assert scaled.parameters / unit == pytest.approx(usual.parameters, rel=1e-9)


@pytest.mark.parametrize("coordinates", ["data", "descent"])
@pytest.mark.parametrize("settings", [{"loss": "absolute"}, {"loss": "huber", "ridge": 0.1}])
def test_contours_are_level(settings, coordinates):
    problem = fit([1, 2, 3, 4, 5], [2, 3, 7, 6, 20], steps=0, **settings).problem
    excess = np.array([5, 0.5, 0.01])
    rings = level_sets(problem, (0, 1), excess, coordinates, reach=(50, 50))
    heights = (problem.loss if coordinates == "data" else problem.loss_at)(rings) - problem.exact.loss
    assert heights / excess[:, None] == pytest.approx(1, rel=5e-3)


@pytest.mark.parametrize(
    ("x", "settings", "code"),
    [
        (np.arange(20_001), {}, "too_many_rows_for_loss"),
        (np.arange(5), {"optimizer": "line-search"}, "line_search_loss"),
        (np.arange(2000, 2020), {"degree": 8, "ridge": 0.1}, "ridge_too_alike"),
    ],
)
def test_refusals(x, settings, code):
    with pytest.raises(InputError) as refusal:
        fit(x, np.sin(x), loss="absolute", **settings)
    assert refusal.value.code == f"maths.{code}"


@pytest.mark.parametrize("loss", ["absolute", "huber"])
@pytest.mark.parametrize("name", ["anscombe-3", "penguins", "co2"])
def test_a_slope_that_no_row_has_pulled_on_is_shown_as_zero(name, loss):
    data = Example(name).load()
    run = fit(data.x, data.y, loss=loss, learning_rate=0.5, steps=3)
    assert run.frames.parameters.tolist() == [[0, 0], [0.5, 0], [1, 0], [1.5, 0]]
    assert run.frames.gradient.tolist() == [[-1, 0]] * 4
    assert worked_step(run, 1).sums.tolist() == [-len(data.y), 0]
