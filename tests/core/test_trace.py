import sys

import numpy as np
import pytest

from linreg_core import fit
from linreg_core.paper.trace import traced_step
from linreg_core.settings import OPTIMIZERS

X, Y = [1, 2, 3], [2, 3, 7]


def values_of(run, step):
    lines = (line for function in traced_step(run, step) for line in function.lines.values())
    return {code.strip(): values for code, values in lines}


def test_each_line_has_the_value_that_paper_gives():
    tracer = sys.gettrace()
    lines = values_of(fit(X, Y, learning_rate=0.1, scale="none"), 0)
    assert lines["return predict(x, point) - y"][""].tolist() == [-2, -3, -7]
    assert lines["sums = errors(x, y, point).dot(x)"]["sums"].tolist() == [-12, -29]
    assert lines["rate = learning_rate(step, slope)"] == {"rate": 0.1}
    assert lines["return point - rate * gradient, memory"][""][0] == pytest.approx([0.4, 29 / 30])
    assert sys.gettrace() is tracer


@pytest.mark.parametrize("step", [0, 37, 700])
@pytest.mark.parametrize(
    "settings",
    [
        *({"optimizer": name} for name in OPTIMIZERS),
        {"batch_size": 2, "optimizer": "momentum"},
        {"loss": "mse"},
        {"ridge": 0.5, "decay": 0.1},
        {"no_intercept": True},
    ],
)
def test_the_traced_step_is_the_runs_own(settings, step):
    run = fit(X, Y, **{"learning_rate": 0.001, "scale": "none", "steps": 800, "stop": "never"} | settings)
    [landed] = (values["point"] for values in values_of(run, step).values() if "point" in values)
    np.testing.assert_allclose(landed, run.window(step + 1, 1).points[0], rtol=1e-9)
