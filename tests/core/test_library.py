import datetime
import doctest
import inspect
import json
import re
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from itertools import islice

import numpy as np
import pandas as pd
import pytest

from linreg_core import InputError, descend, fit, library

X, Y = [1, 2, 3], [2, 3, 7]


def test_the_docstrings_examples():
    failed, attempted = doctest.testmod(library)
    assert attempted and not failed


def test_descend_is_a_lazy_generator_of_every_step():
    x = np.array(X, dtype=float)
    steps = descend(x, Y, optimizer="adam", stop="never", steps=10_000_000)
    x[:] = 0
    assert inspect.isgenerator(steps)
    first = list(islice(steps, 700))
    assert [step.index for step in first] == list(range(700))
    assert first[-1].weights == pytest.approx([2.5], rel=1e-3)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        *({"steps": steps, "stop": "never"} for steps in (0, 1, 31, 32, 33, 64)),
        {"scale": "none", "learning_rate": 0.005},
        {"learning_rate": 3},
        {"learning_rate": 1e200},
        {"batch_size": 2},
        {"optimizer": "nesterov", "stop": "gradient"},
        {"optimizer": "line-search", "scale": "none"},
    ],
)
def test_descend_ends_where_fit_does(settings):
    steps, run = list(descend(X, Y, **settings)), fit(X, Y, **settings)
    assert [step.index for step in steps] == list(range(run.steps + 1))
    kept = [(steps[i].intercept, *steps[i].weights, steps[i].loss) for i in run.frames.index]
    np.testing.assert_allclose(kept, np.column_stack([run.frames.parameters, run.frames.loss]), rtol=1e-12)


def test_the_json_is_strict_and_its_keys_are_attributes():
    run = fit(X, Y, learning_rate=1e100)
    saved = json.loads(json.dumps(run.to_json(), allow_nan=False))
    assert saved["outcome"] == "diverged"
    for key in saved.keys() - {"weights", "exact"}:
        assert saved[key] == getattr(run, key)
    assert (saved["rows_used"], saved["rows_dropped"], saved["weights"]) == (3, 0, list(run.weights))
    assert saved["exact"]["intercept"] == run.exact["intercept"] == run.exact.intercept


def test_none_means_the_default_and_other_kinds_of_number_work():
    masked = np.ma.array([2, 3, 7, 999], mask=[0, 0, 0, 1])
    run = fit([Decimal(1), np.float32(2), 3, 4], masked, learning_rate=None, steps=np.int32(99))
    assert run.parameters.tolist() == fit(X, Y).parameters.tolist()


@pytest.mark.parametrize("call", [fit, descend])
@pytest.mark.parametrize(
    ("x", "y", "settings", "code"),
    [
        (X, Y, {"rate": 0.1}, "maths.unknown_setting"),
        (X, Y, {"learning_rate": -1}, "options.positive_or_word"),
        (X, Y, {"learning_rate": np.nan}, "options.positive_or_word"),
        (["1", "2", "3"], Y, {}, "maths.not_numbers"),
        ([1, "2", None], Y, {}, "maths.not_numbers"),
        ([1j, 2, 3], Y, {}, "maths.not_numbers"),
        ({1, 2, 3}, Y, {}, "maths.not_numbers"),
        ([[1], [2, 3], [4]], Y, {}, "maths.ragged"),
        (X, [1, np.inf, 2], {}, "maths.infinite"),
        (5, Y, {}, "maths.x_shape"),
        (np.ones((3, 0)), Y, {}, "maths.x_shape"),
        (X, np.ones((3, 2)), {}, "maths.y_shape"),
        (X, [1, 2], {}, "maths.lengths_differ"),
        ([], [], {}, "maths.too_few_rows"),
        ([1, None], [1, 2], {}, "maths.too_few_rows"),
        (np.ones((3, 51)), Y, {}, "maths.too_many_features"),
        (np.ones((3, 6)), Y, {"degree": 9}, "maths.too_many_powers"),
        (X, Y, {"holdout": 0.6}, "maths.holdout_too_large"),
        (X, Y, {"start": [1]}, "maths.start_length"),
        (X, Y, {"start": [1, 1], "no_intercept": True}, "maths.start_length_no_intercept"),
        (X, Y, {"start": [1e200, 1]}, "maths.start_too_far"),
        (X, [1e200, 2e200, 0], {}, "maths.extreme"),
        (X, [1e-200, 2e-200, 0], {}, "maths.extreme"),
        ([1e150, 2e150, 0], Y, {"degree": 3}, "maths.extreme"),
        ([1e150, 2e150, 0], Y, {"scale": "none"}, "maths.extreme_raw"),
        (X, Y, {"optimizer": "line-search", "batch_size": 1}, "maths.line_search_batch"),
    ],
)
def test_bad_input_is_refused_at_the_call(call, x, y, settings, code):
    with pytest.raises(InputError) as refusal:
        call(x, y, **settings)
    assert refusal.value.code == code
    assert refusal.value.message("en") != refusal.value.message("zh")


def test_a_frame_with_nullable_columns_keeps_its_names():
    frame = pd.DataFrame({"hours": [1, 2, 3, 4], "same": [0.5] * 4, "score": [2.0, 3, 7, 1]}).convert_dtypes()
    frame.loc[3, "hours"] = pd.NA
    run = fit(frame[["hours", "same"]], frame["score"])
    assert (run.dataset.x_names, run.dataset.y_name, run.rows_dropped) == (("hours", "same"), "score", 1)
    assert run.exact.weights[0] == pytest.approx(2.5)
    assert fit(frame["hours"], frame[["score"]]).dataset.x_names == ("hours",)
    assert fit(pd.DataFrame(np.eye(3)[:, :2]), pd.Series(Y)).dataset.x_names == ("x1", "x2")
    assert fit([Decimal(1), Fraction(2), 3, pd.NA], [*Y, 1]).exact.weights[0] == pytest.approx(2.5)


@pytest.mark.parametrize(
    ("x", "said"),
    [
        (pd.Series(pd.date_range("2024-03-05", periods=3)), "x holds dates"),
        (pd.DataFrame({"n": X, "day": pd.date_range("2024-03-05", periods=3)}), "x['day'] holds dates"),
        ([datetime.date(2024, 3, day) for day in X], "x holds dates"),
        (pd.to_timedelta(X, unit="s"), "x holds lengths of time"),
        (pd.DataFrame({"kind": ["a", None, "b"], "n": X}).convert_dtypes(), "x['kind'] holds text"),
        (pd.Series(["a", "b", "a"], dtype="category"), "x holds text"),
        ((value for value in X), "x is a generator"),
        ({1: 2}, "x is a set or a dictionary"),
        ([1j, 2, 3], "complex"),
        ([10**400, 1, 2], "too large"),
    ],
)
def test_a_refusal_names_its_cause(x, said):
    with pytest.raises(InputError, match=re.escape(said)):
        fit(x, Y)


def test_imports_wait_until_they_are_needed():
    script = """
import sys, linreg_core
assert "numpy" not in sys.modules
linreg_core.fit(range(9), range(9), batch_size=2, holdout=0.2, start="random").to_json()
assert "numpy.random" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
