import re
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_app.paper.latex import Letters, numeral, operand, symbol
from linreg_app.paper.views.paper_check import describe
from linreg_app.paper.working import Working
from linreg_app.wording.notation import Notation
from linreg_app.wording.text import Text
from linreg_core.catalog import LANGUAGES
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import Example
from linreg_core.paper import Check, check_step, worked_step
from linreg_core.paper.mistakes import Way
from linreg_core.paper.shown import digits_for
from linreg_core.run import run_dataset
from linreg_core.settings import OPTIMIZERS, Settings

PAPER = {"scale": "none", "learning_rate": 0.1}
TWO_FEATURES = Example("penguins", ("bill_depth_mm", "flipper_length_mm"))


def working_of(source="paper", step=0, style="wb", **options):
    source = Example(source) if isinstance(source, str) else source
    run = run_dataset(source if isinstance(source, Dataset) else source.load(), Settings(**options))
    return Working(worked_step(run, step), Notation.of(run, style), run.settings), run


def value_of(side):
    """Do the arithmetic that one side of a typeset equation shows."""
    side = re.sub(r"\{\\times\}10\^\{(-?\d+)\}", r"e\1", side)
    side = re.sub(r"\\frac\{(.*?)\}\{(.*?)\}", r"(\1)/(\2)", side)
    return eval(re.sub(r"\\boxed|[{}]", "", side).replace(r"\times", "*"))


def test_the_first_step_on_three_points():
    working, _ = working_of(**PAPER)
    assert working.rows(Text("en"), answers=True) == (
        ["Row", "x", "y", "ŷ", "e", "e·x"],
        [
            ["1", "1", "2", "0", "−2", "−2"],
            ["2", "2", "3", "0", "−3", "−6"],
            ["3", "3", "7", "0", "−7", "−21"],
            ["Σ", "", "", "", "−12", "−29"],
        ],
    )
    assert list(working.steps()) == [
        r"\frac{\partial J}{\partial w} = \frac{1}{3} \times (-29) = -9.667",
        r"\frac{\partial J}{\partial b} = \frac{1}{3} \times (-12) = -4",
        r"w \leftarrow 0 - 0.1 \times (-9.667) = \boxed{0.9667}",
        r"b \leftarrow 0 - 0.1 \times (-4) = \boxed{0.4}",
    ]


def test_the_question_holds_no_part_of_the_answer():
    working, _ = working_of(**PAPER)
    shown = str([*working.rule(), working.given(), working.rows(Text("en"), answers=False)])
    assert not re.search(r"29|12|21|9\.667|0\.9667|0\.4", shown)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    source=st.sampled_from(["paper", "starter", "cars", "tutorial", "co2", TWO_FEATURES]),
    step=st.sampled_from([0, 1, 2, 7, 30, 250]),
    style=st.sampled_from(["wb", "theta", "ab"]),
    options=st.fixed_dictionaries(
        {},
        optional={
            "scale": st.just("none"),
            "loss": st.just("mse"),
            "ridge": st.just(0.3),
            "batch_size": st.just(2),
            "no_intercept": st.just(True),
            "optimizer": st.sampled_from([name for name in OPTIMIZERS if name != "line-search"]),
        },
    ),
)
def test_the_arithmetic_on_show_adds_up_and_its_answer_is_accepted(source, step, style, options):
    working, run = working_of(source, step, style, steps=300, **options)
    lines = [re.split(r" = | \\leftarrow ", line)[1:] for line in working.steps()]
    for sides in lines:
        size = max(abs(value_of(term)) for term in re.split(r" [+-] ", sides[0]))
        assert value_of(sides[0]) == pytest.approx(value_of(sides[1]), abs=2e-3 * size)
    answers = dict(
        zip(working.order, (value_of(sides[1]) for sides in lines[len(working.order) :]), strict=True)
    )
    typed = [f"{answers[position]:.{digits_for(working.worked)}g}" for position in working.notation.free]
    assert check_step(run, step, typed).correct


def test_deep_in_a_run_the_step_still_shows_in_the_digits():
    working, _ = working_of("tutorial", 300_000, scale="none", learning_rate=0.000085)
    for line in list(working.steps())[2:]:
        before, after = re.fullmatch(r".*leftarrow (\S+) .*boxed\{(.*)\}", line).groups()
        assert before != after


@pytest.mark.parametrize(
    ("style", "options", "model"),
    [
        ("wb", {}, r"\hat{y}=wx+b"),
        ("ab", {}, r"\hat{y}=ax+b"),
        ("theta", {}, r"h=\theta_{0}+\theta_{1}x"),
        ("wb", {"no_intercept": True}, r"\hat{y}=wx"),
        ("wb", {"degree": 2}, r"\hat{y}=w_{1}x+w_{2}x^{2}+b"),
        ("wb", {"degree": 10}, r"\hat{y}=w_{1}x+w_{2}x^{2}+\cdots+w_{10}x^{10}+b"),
        ("wb", {"degree": 2, "scale": "standard"}, r"\hat{y}=w_{1}'z_{1}+w_{2}'z_{2}+b'"),
    ],
)
def test_the_model_in_each_notation(style, options, model):
    working, _ = working_of("wave", style=style, **{"scale": "none", "steps": 1} | options)
    assert working.letters.model().replace(" ", "") == model


def test_mse_doubles_the_derivative():
    working, _ = working_of(loss="mse", **PAPER)
    assert r"J = \frac{1}{m}" in "".join(working.rule())
    assert next(working.steps()).endswith(r"\frac{2}{3} \times (-29) = -19.33")


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_every_optimizer_has_its_update_written_down(optimizer):
    working, _ = working_of(optimizer=optimizer)
    assert r"\leftarrow" in list(working.rule())[-1]


def test_large_data_give_a_bounded_table_with_whole_sums():
    x = np.random.RandomState(0).standard_normal((2000, 50))
    y = x.sum(axis=1) + 3
    working, _ = working_of(Dataset(x, y, tuple(f"c{n}" for n in range(50))), scale="none", steps=1)
    heads, rows = working.rows(Text("en"), answers=True)
    assert len(heads) * len(rows) < 2000
    assert float(rows[-1][heads.index("e")].replace("−", "-")) == pytest.approx(-y.sum(), rel=1e-4)
    assert len(working.parameters(Text("en"), answers=True)[1]) == 51


def test_numbers_and_names_in_latex():
    assert (numeral(-1.5e-9), operand(-2), operand(2e30)) == (
        r"-1.5{\times}10^{-9}",
        "(-2)",
        r"(2{\times}10^{30})",
    )
    assert symbol("x₁₂³") == "x_{12}^{3}"
    assert Letters(Notation("theta", 2, 1, True)).vector == r"\boldsymbol{\theta}"


@pytest.mark.parametrize("loss", ["half-mse", "mse"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_result_of_a_check_has_its_own_sentence(language, loss):
    working, _ = working_of(loss=loss, **PAPER)
    codes = [
        *get_args(Way),
        "as_shown",
        "rounded",
        "too_few_digits",
        "partly_right",
        "different",
        "unreadable",
    ]
    checks = [Check(code, (1,)) for code in codes]
    checks += [Check("wrong_sign", also=(way,)) for way in get_args(Way) if way != "correct"]
    assert len({describe(check, working, Text(language)) for check in checks}) == len(checks)
