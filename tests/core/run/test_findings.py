from dataclasses import replace

import numpy as np
import pytest

from linreg_core import Settings, fit
from linreg_core.data.examples import Example
from linreg_core.run import run_dataset

X, Y = np.array([1.0, 2, 3]), np.array([2.0, 3, 7])
LONGLEY = Example(name="longley").load()
WAVE = np.linspace(0, 20, 21)
NOISY = WAVE + np.sin(WAVE**2)
RAW = {"scale": "none"}


@pytest.mark.parametrize(
    ("code", "x", "y", "settings", "outcome"),
    [
        ("too_large", X, Y, {**RAW, "learning_rate": 0.37}, "converged"),
        ("too_large", X, Y, {"learning_rate": 2, "steps": 100}, "converged"),
        ("too_large", X, Y, {"learning_rate": 5, "optimizer": "momentum"}, "converged"),
        ("too_large", X, Y, {"learning_rate": 5, "batch_size": 1}, "out_of_steps"),
        ("too_large", X, Y, {"learning_rate": 1e200, "optimizer": "adam"}, "converged"),
        ("zigzag", X, Y, {"learning_rate": 1.8}, "converged"),
        ("too_small", X, Y, {"learning_rate": 1e-9}, "converged"),
        ("too_small", X, Y, {"learning_rate": 1e-4, "optimizer": "adam", "steps": 400}, "converged"),
        ("badly_scaled", X + 4e9, Y, RAW, "converged"),
        ("flat_loss", X + 100, Y, {**RAW, "learning_rate": 1e-4}, "converged"),
        ("flat_loss", X, Y, {**RAW, "steps": 60}, "converged"),
        ("stopped_early", X, Y * 1e-4, {"stop": "gradient", "tolerance": 0.001}, "converged"),
        ("unfinished", X, Y, {"steps": 5}, "converged"),
        ("unfinished", X, Y, {"steps": 5, "stop": "never", "optimizer": "adam"}, "converged"),
        ("fading_rate", X, Y, {"decay": 10}, "converged"),
        ("alike_powers", WAVE, NOISY, {"degree": 6, "optimizer": "momentum"}, "converged"),
        (
            "alike_columns",
            np.column_stack([WAVE, WAVE + NOISY % 1 / 100]),
            NOISY,
            {"steps": 500, "optimizer": "nesterov"},
            "converged",
        ),
        ("degree_too_high", X, Y, {"degree": 5}, "converged"),
        ("overfitting", WAVE[:15], NOISY[:15], {"degree": 9, "holdout": 0.3}, "converged"),
        ("rate_unused", X, Y, {"optimizer": "line-search", "learning_rate": 0.1}, "converged"),
        ("tolerance_unused", X, Y, {"tolerance": 1e-5}, "converged"),
    ],
)
def test_the_fix_removes_the_finding(code, x, y, settings, outcome):
    run = fit(x, y, **settings)
    (finding,) = [finding for finding in run.advice if finding.code == code]
    fixed = run_dataset(run.dataset, replace(run.settings, **finding.fix))
    assert code not in fixed.findings
    assert fixed.outcome == outcome
    assert outcome == "converged" or fixed.findings == ["settled"]
    rate = finding.fix.get("learning_rate", "auto")
    assert rate == "auto" or rate == float(f"{rate:.2g}")


@pytest.mark.parametrize(
    ("code", "x", "y", "settings"),
    [
        ("noise_floor", X, Y, {"batch_size": 1, "learning_rate": 0.1}),
        ("noise_floor", WAVE, NOISY, {"batch_size": 4, "optimizer": "adam"}),
        ("jitter", WAVE, NOISY, {"optimizer": "rmsprop", **RAW}),
    ],
)
def test_the_fix_for_noise_gets_much_closer(code, x, y, settings):
    run = fit(x, y, **settings)
    assert (run.outcome, run.findings[0]) == ("noise_floor", code)
    fixed = run_dataset(run.dataset, replace(run.settings, **run.advice[0].fix))
    assert fixed.outcome != "noise_floor"
    assert fixed.distance < run.distance / 10


def test_a_slow_crawl_is_not_a_noise_floor():
    run = fit(X + 100, Y, batch_size=1, scale="none", steps=5000)
    assert (run.outcome, run.findings[0]) == ("out_of_steps", "badly_scaled")


def test_more_steps_are_not_offered_where_they_cannot_finish():
    run = fit(LONGLEY.x, LONGLEY.y, scale="none", steps=100)
    assert (run.advice[-1].code, run.advice[-1].fix) == ("unfinished", {"scale": "standard", "steps": "auto"})
    assert not any(finding.fix for finding in fit(WAVE, NOISY, degree=10, steps=100).advice)


def test_a_quick_run_is_not_said_to_crawl():
    assert fit(X + 100, Y, scale="none", optimizer="line-search").findings == []


def example(name, **settings):
    return run_dataset(Example(name).load(), Settings(**settings))


def pressed(run):
    return run_dataset(run.dataset, replace(run.settings, **run.advice[0].fix))


def errors(run):
    """Each parameter's, as a share of NumPy's own answer."""
    best = np.polyfit(run.dataset.x[:, 0], run.dataset.y, 1)[::-1]
    return np.abs(run.parameters / best - 1)


@pytest.mark.parametrize(
    ("name", "settings", "code"),
    [
        ("starter", {"batch_size": 1, "learning_rate": 1}, "too_large"),
        ("co2", {"optimizer": "rmsprop", "learning_rate": 1, **RAW}, "too_large"),
        ("cars", {"optimizer": "adam", "batch_size": 2, "learning_rate": 300}, "too_large"),
        ("penguins", {"batch_size": 1, "decay": 0.001}, "noise_floor"),
        ("starter", {"decay": 1}, "fading_rate"),
        ("starter", {"batch_size": 8, "decay": 1000}, "fading_rate"),
        ("paper", {"batch_size": 1}, "noise_floor"),
        ("paper", {"batch_size": 1, "learning_rate": 0.1, **RAW}, "noise_floor"),
        ("tutorial", {"learning_rate": 1, "steps": 30, "stop": "never", **RAW}, "too_large"),
    ],
)
def test_the_true_cause_comes_first_and_one_press_brings_the_fit_close(name, settings, code):
    run = example(name, **settings)
    assert run.findings[0] == code
    assert not {"optimizer", "batch_size"} & run.advice[0].fix.keys()
    fixed = pressed(run)
    assert fixed.outcome == "converged" or fixed.findings == ["settled"]
    assert errors(fixed).max() < 0.01 and (errors(fixed) < errors(run)).all()


def test_batches_that_come_close_have_settled():
    run = example("starter", batch_size=1, decay=3.1)
    assert (run.outcome, run.findings, run.advice[0].fix) == ("out_of_steps", ["settled"], {})


def test_parameters_within_a_hundredth_are_not_close_if_the_line_misses_every_point():
    run = fit(X, Y + 1000, batch_size=1, learning_rate=1e-8, start=(1000, 2.5))
    assert run.distance < 0.01 and run.r_squared < 0.7
    assert "settled" not in run.findings


@pytest.mark.parametrize(("ridge", "size", "fix"), [(1, 1e-4, {"scale": "none"}), (1e9, 1, {"ridge": 0})])
def test_a_ravine_in_one_column_is_the_penaltys(ridge, size, fix):
    run = fit(size * np.arange(1, 6), [2, 3, 7, 8, 11], ridge=ridge)
    assert (run.findings[0], run.advice[0].fix) == ("steep_penalty", fix)
    assert pressed(run).outcome == "converged"


@pytest.mark.parametrize(
    ("x", "degree", "most"),
    [
        ([1, 1, 3, 3], 2, 1),
        ([-1, -1, 1, 1], 2, 1),
        ([-2, 0, 2, 2], 4, 2),
        (np.column_stack([[1, 1, 3, 3, 1, 3, 1], [1, 2, 3, 4, 5, 7, 9]]), 2, 1),
    ],
)
def test_too_few_distinct_x_for_the_degree(x, degree, most):
    (finding,) = fit(x, NOISY[: len(x)], degree=degree).advice
    assert (finding.code, finding.fix) == ("degree_too_high", {"degree": most})


def test_standardising_changes_which_of_many_best_fits_is_reached():
    # From zero, descent ends on the shortest weights with w1 + 2·w2 = 2.5, in its own coordinates.
    x = np.column_stack([X, 2 * X])
    assert fit(x, Y, **RAW).weights == pytest.approx([0.5, 1], rel=1e-5)
    assert fit(x, Y).weights == pytest.approx([1.25, 0.625], rel=1e-5)


def test_findings_try_no_fix_and_slicing_changes_none():
    run = example("starter", batch_size=1, learning_rate=1)
    assert run.to_json()["findings"] == ["too_large"] and run.advisor.findings[0].fix == {}
    slices = 1
    while not run.advisor.advance(0):
        slices += 1
    assert slices > 30
    assert run.advisor.findings == example("starter", batch_size=1, learning_rate=1).advice
