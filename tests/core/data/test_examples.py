import subprocess
import sys

import numpy as np
import pytest

from linreg_app.wording.text import Text
from linreg_core.data.examples import EXAMPLES, Example
from linreg_core.data.simulate import Simulation
from linreg_core.errors import InputError


@pytest.mark.parametrize(
    ("name", "rows", "intercept", "slope", "digits"),
    [
        ("paper", 3, -1, 2.5, 12),
        ("tutorial", 100, 25.484845, 5.787203, 7),
        ("penguins", 342, -5780.831358077063, 49.68556640610009, 12),
        ("cars", 7, 33.585124042691874, -4.569109499755582, 12),
        ("longley", 16, -3482258.63459582, 15.0618722713733, 9),
        *[(f"anscombe-{number}", 11, 3, 0.5, 3) for number in (1, 2, 3, 4)],
    ],
)
def test_published_answers(name, rows, intercept, slope, digits):
    data = Example(name).load()
    weights = np.linalg.lstsq(data.x - data.x.mean(axis=0), data.y - data.y.mean(), rcond=None)[0]
    assert len(data.y) == rows
    assert weights[0] == pytest.approx(slope, rel=10**-digits)
    assert data.y.mean() - data.x.mean(axis=0) @ weights == pytest.approx(intercept, rel=10**-digits)


def test_the_numbers_that_links_rely_on_never_change():
    sums = {name: round(float(Example(name).load().y.sum()), 4) for name in EXAMPLES}
    assert sums == {
        "starter": 343.01,
        "paper": 12.0,
        "tutorial": 80083.5674,
        "penguins": 1437000.0,
        "co2": 21672.07,
        "cars": 120.0,
        "anscombe-1": 82.51,
        "anscombe-2": 82.51,
        "anscombe-3": 82.5,
        "anscombe-4": 82.51,
        "longley": 1045072.0,
        "wave": 0.1,
    }


def test_simulated_examples_know_their_truth():
    assert Example("starter").load() == Simulation().load()
    assert Example("tutorial").load().truth == (30, 5.75)
    assert Example("tutorial", ("y",), "x").load().truth is None


def test_a_high_degree_overfits_the_wave():
    data = Example("wave").load()
    x, held = data.x[:, 0], np.arange(20) % 3 == 1

    def error(degree):
        return np.mean((np.polyval(np.polyfit(x[~held], data.y[~held], degree), x[held]) - data.y[held]) ** 2)

    assert error(10) > 3 * error(3)


def test_columns_can_be_chosen():
    example = Example("penguins", ("Bill length mm",), "2")
    assert example == Example("penguins", ("bill_length_mm",), "bill_depth_mm")
    assert (example.load().x[0, 0], example.load().y[0]) == (39.1, 18.7)
    assert Example("penguins", y="flipper_length_mm").load().x_names == ("body_mass_g",)
    for arguments in [("iris",), ("cars", ("colour",)), ("cars", ("mpg",), "mpg"), ("cars", ("1", "2"))]:
        with pytest.raises(InputError):
            Example(*arguments)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_example_is_described(language):
    keys = {f"{name}.{part}" for name in EXAMPLES for part in ("title", "about", "credit")}
    assert Text(language).topic("examples").keys() == keys


def test_loading_an_example_leaves_the_file_reader_alone():
    script = "import sys, linreg_core.data.examples as e; e.Example('penguins').load(); print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert not {"linreg_core.data.reader", "chardet", "python_calamine"} & set(modules.split())
