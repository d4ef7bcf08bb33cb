"""The contract that every optimizer keeps, and their agreement with PyTorch."""

import json
from pathlib import Path

import numpy as np
import pytest

from linreg_core import Settings, fit, settings
from linreg_core.maths.optimizers import OPTIMIZERS

ORACLES = json.loads((Path(__file__).parents[1] / "fixtures/oracles.json").read_text())
X, Y = np.array(ORACLES["x"]), np.array(ORACLES["y"])


def test_every_optimizer_can_be_chosen():
    assert tuple(OPTIMIZERS) == settings.OPTIMIZERS


@pytest.mark.parametrize("name", OPTIMIZERS)
class TestContract:
    def test_the_rule_is_pure_and_steps_downhill(self, name):
        optimizer, point, gradient = OPTIMIZERS[name], np.array([1.0, -2, 3]), np.array([0.5, -4, 0])
        memory = optimizer.blank_memory(point)
        for given in (point, gradient, *memory):
            given.flags.writeable = False
        moved, remembered = optimizer.update(point, gradient, 0.01, memory, 1, 0.9)
        assert np.sign(moved - point).tolist() == [-1, 1, 0]
        assert [array.shape for array in remembered] == [(3,)] * len(optimizer.remembers)

    @pytest.mark.parametrize("unit", [1e-150, 1e-8, 1, 1e6, 1e150])
    def test_the_automatic_rate_converges_whatever_the_units(self, name, unit):
        run = fit(X[:, 0] / unit**0.5, Y * unit, optimizer=name)
        assert (run.outcome, run.findings) == ("converged", [])
        assert run.steps < 500
        np.testing.assert_allclose(run.weights, np.polyfit(X[:, 0], Y, 1)[0] * unit**1.5, rtol=1e-6)

    def test_a_limit_is_claimed_only_where_one_is_known(self, name):
        known = OPTIMIZERS[name].stable_below is not None
        assert (fit(X, Y, optimizer=name, steps=0).learning_rate_limit is not None) == known
        assert fit(X, Y, optimizer=name, steps=0, decay=0.1).learning_rate_limit is None

    def test_no_intercept_stays_at_zero(self, name):
        run = fit(X[:, 0], Y, optimizer=name, no_intercept=True, start="random")
        assert not run.frames.parameters[:, 0].any()
        assert run.weights == pytest.approx([X[:, 0] @ Y / (X[:, 0] @ X[:, 0])])

    def test_the_automatic_budget_is_modest_without_a_stopping_rule(self, name):
        assert fit(X, Y, optimizer=name, stop="never").steps == 200


@pytest.mark.parametrize("oracle", ORACLES["torch"], ids=lambda oracle: str(oracle["settings"]))
def test_agrees_with_torch_for_100_steps(oracle):
    run = fit(X, Y, stop="never", steps=100, **oracle["settings"])
    np.testing.assert_allclose(run.frames.parameters, oracle["path"], rtol=0, atol=1e-10)


@pytest.mark.parametrize("scale", ["standard", "none"])
@pytest.mark.parametrize("oracle", ORACLES["ridge"], ids=lambda oracle: str(oracle["settings"]))
def test_ridge_agrees_with_scikit_learn(oracle, scale):
    run = fit(X, Y, scale=scale, **oracle["settings"])
    np.testing.assert_allclose(run.exact.parameters, oracle["parameters"], rtol=1e-11)
    np.testing.assert_allclose(run.parameters, oracle["parameters"], rtol=1e-6)


def test_line_search_stops_at_the_bottom_so_that_it_turns_right_angles():
    run = fit(X, Y, optimizer="line-search", scale="none", steps=20)
    directions = run.frames.gradient / np.linalg.norm(run.frames.gradient, axis=1, keepdims=True)
    assert np.abs((directions[1:] * directions[:-1]).sum(axis=1)).max() < 1e-9
    assert run.frames.move[7] == pytest.approx(-run.rate_at(7) * run.frames.gradient[7])


def test_the_automatic_rate_is_for_watching():
    round_bowl, oval = fit(X[:, 0], Y), fit([1, 2, 3], [2, 3, 7], scale="none")
    assert 24 <= round_bowl.steps <= 60
    assert round_bowl.learning_rate < round_bowl.diagnosis.best_rate == pytest.approx(1)
    assert oval.learning_rate <= 0.6 * oval.learning_rate_limit
    ravine = fit(X + 50, Y, scale="none", steps=0)
    assert ravine.learning_rate > 0.8 * ravine.diagnosis.best_rate
    assert ravine.settings.learning_rate == Settings().learning_rate == "auto"
