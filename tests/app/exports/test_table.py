import codecs
import csv
import io
import re
from dataclasses import replace

import numpy as np
import pytest

from linreg_app.exports.table import EVERY_STEP_UP_TO, steps_csv
from linreg_app.wording.text import Text
from linreg_core import descend
from linreg_core.data.examples import Example
from linreg_core.run import run_dataset
from linreg_core.settings import Settings

PAPER = Example("paper").load()


def table(dataset=PAPER, language="en", **settings):
    content = steps_csv(run_dataset(dataset, Settings(**settings)), Text(language))
    assert content.startswith(codecs.BOM_UTF8)
    header, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
    return header, np.array(rows, float)


def test_every_step_is_written_to_the_last_digit():
    settings = {"scale": "none", "learning_rate": 0.001, "steps": 3000}
    header, rows = table(**settings)
    assert header == [
        "step",
        "loss",
        "intercept",
        "weight of x",
        "gradient: intercept",
        "gradient: weight of x",
    ]
    steps = descend(PAPER.x, PAPER.y, **settings)
    expected = [[step.index, step.loss, step.intercept, *step.weights, *step.gradient] for step in steps]
    np.testing.assert_allclose(rows, expected, rtol=1e-12)


def test_a_long_run_says_that_it_is_thinned_and_keeps_true_step_numbers():
    settings = {"scale": "none", "learning_rate": 1e-5, "stop": "never"}
    header, rows = table(steps=EVERY_STEP_UP_TO + 1, **settings)
    assert f"only {len(rows)} of its {EVERY_STEP_UP_TO + 2} rows" in header[0]
    assert rows[-1, 0] == EVERY_STEP_UP_TO + 1
    whole = table(steps=EVERY_STEP_UP_TO, **settings)[1]
    np.testing.assert_allclose(rows[:-1], whole[rows[:-1, 0].astype(int)], rtol=1e-12)


def test_the_columns_follow_the_model():
    header, _ = table(Example("wave").load(), "zh", no_intercept=True, holdout=0.3, degree=2, steps=1)
    assert header[:5] == ["步数", "损失", "留出集损失", "权重（x）", "权重（x²）"]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", ["=1+1", "-2", "@SUM(A1)", "\t=1", "a;=1+1", 'a",=1', "a\r\n+1"])
def test_no_cell_is_a_formula_however_the_line_is_split(name, language):
    content = steps_csv(run_dataset(replace(PAPER, x_names=(name,)), Settings(steps=0)), Text(language))
    header, _ = content.decode("utf-8-sig").splitlines()
    assert not any(cell.strip(' "').startswith(tuple("=+-@")) for cell in re.split("[,;\t]", header))
