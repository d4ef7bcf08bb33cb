from dataclasses import replace

import numpy as np
import pytest

from linreg_core import fit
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
        ("too_large", X, Y, {"learning_rate": 5, "batch_size": 1}, "noise_floor"),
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
        ("alike_powers", WAVE, NOISY, {"degree": 5}, "converged"),
        ("alike_columns", np.column_stack([WAVE, WAVE + NOISY % 1 / 100]), NOISY, {}, "converged"),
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
    assert (run.advice[-1].code, run.advice[-1].fix) == ("unfinished", {})


def test_a_quick_run_is_not_said_to_crawl():
    assert fit(X + 100, Y, scale="none", optimizer="line-search").findings == []
