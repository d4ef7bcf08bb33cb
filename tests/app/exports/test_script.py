import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from linreg_app.exports.script import numpy_script
from linreg_app.wording.text import Text
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import Example
from linreg_core.data.simulate import Simulation
from linreg_core.maths.optimizers import OPTIMIZERS as RULES
from linreg_core.run import run_dataset
from linreg_core.settings import OPTIMIZERS, Settings

VALUES = np.random.RandomState(2).normal(0.5, 1, (23, 3))
DATA = Dataset(VALUES[:, :2], VALUES @ [1.0, -2.0, 0.5] + 3, ("a", "b"))
LARGE = Simulation(points=2500).load()
FAR_OUT = replace(DATA, y=DATA.y + 1e12)


def execute(run):
    namespace = {"print": lambda *_: None}
    exec(numpy_script(run, Text()), namespace)
    return namespace


def assert_repeats(run):
    result = execute(run)
    assert [result["intercept"], *result["weights"]] == pytest.approx(run.parameters, rel=1e-7, abs=1e-9)
    assert result["loss"] == pytest.approx(run.loss, rel=1e-7)


SETTINGS = st.builds(
    Settings,
    degree=st.integers(1, 3),
    no_intercept=st.booleans(),
    scale=st.sampled_from(["standard", "none"]),
    momentum=st.sampled_from([0.9, 0.5]),
    decay=st.sampled_from([0, 0.3]),
    batch_size=st.sampled_from(["all", 1, 5, 99]),
    ridge=st.sampled_from([0, 0.2]),
    holdout=st.sampled_from([0, 0.3]),
    seed=st.sampled_from([0, 7, 2**31 - 1]),
    start=st.sampled_from(["zeros", "random"]),
    loss=st.sampled_from(["half-mse", "mse"]),
    steps=st.sampled_from([0, 1, 35]),
)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@given(settings=SETTINGS)
def test_the_script_repeats_the_run(optimizer, settings):
    assume(optimizer != "line-search" or settings.batch_size in ("all", 99))
    assert_repeats(run_dataset(DATA, replace(settings, optimizer=optimizer)))


@pytest.mark.parametrize("name", ["penguins", "co2", "longley"])
def test_real_data_with_default_settings(name):
    assert_repeats(run_dataset(Example(name).load(), Settings(steps=5000)))


def assert_same_bits(run):
    result = execute(run)
    assert result["weights"].tolist() == run.weights.tolist()
    assert result["intercept"] == pytest.approx(run.intercept, rel=1e-12)


def test_rmsprop_hopping_around_the_optimum_lands_on_the_same_spot():
    run = run_dataset(Example("penguins").load(), Settings(optimizer="rmsprop", stop="never"))
    assert_same_bits(run)


@pytest.mark.parametrize("optimizer", [name for name, one in RULES.items() if not one.stable_below])
@given(
    data=st.sampled_from([DATA, LARGE, FAR_OUT, *(Example(name).load() for name in ("longley", "co2"))]),
    options=SETTINGS,
    size=st.sampled_from(["all", "all", 11]),
)
def test_optimizers_that_magnify_rounding_are_repeated_to_the_last_bit(optimizer, data, options, size):
    size = "all" if RULES[optimizer].search else size
    options = replace(options, optimizer=optimizer, batch_size=size, stop="never", steps=1200)
    assert_same_bits(run_dataset(data, options))


@pytest.mark.parametrize("data", [LARGE, FAR_OUT], ids=["large", "far out"])
def test_plain_descent_on_tables_that_the_accelerator_takes(data):
    run = run_dataset(data, Settings())
    result = execute(run)
    assert [result["intercept"], *result["weights"]] == pytest.approx(run.parameters, rel=1e-10)


def test_a_constant_column_and_a_diverging_run():
    constant = replace(DATA, x=np.column_stack([DATA.x[:, 0], np.full(23, 0.1)]))
    assert_repeats(run_dataset(constant, Settings()))
    assert_repeats(run_dataset(DATA, Settings(learning_rate=5)))


def test_names_stay_text():
    names = ('"""\nraise SystemExit\n"""', "\\'\r{0}\u202e\x00")
    run = run_dataset(replace(DATA, x_names=names, y_name="# coding: rot13"), Settings())
    assert execute(run)["COLUMNS"] == [*names, "# coding: rot13"]


def test_the_script_is_short_and_runs_by_itself(tmp_path):
    run = run_dataset(Example("paper").load(), Settings(scale="none", learning_rate=0.1, steps=1))
    script = tmp_path / "run.py"
    script.write_text(numpy_script(run, Text("zh")), "utf-8")
    printed = subprocess.run(
        [sys.executable, "-I", script], capture_output=True, text=True, check=True
    ).stdout
    assert [float(word) for word in printed.split()[1::2]] == pytest.approx([0.4, 0.9667, 2.423], abs=1e-3)
    assert len(script.read_text("utf-8").splitlines()) < 45
