"""A typed number means the same wherever it is typed."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_app.own_data.typed_table import TypedTable
from linreg_core import InputError, fit
from linreg_core.numerals.answers import parse_answers, split_answers
from linreg_core.numerals.typed import parse_number
from linreg_core.options import Option
from linreg_core.paper import check_step


def as_a_setting(text, kind=float):
    try:
        return Option(kind).parse("ridge", text)
    except InputError:
        return None


def in_a_table(text):
    return TypedTable(rows=((text, "1"),)).cells[0][0].value


def on_paper(texts, answers):
    """At a rate of 1, a first step from zero on these rows lands on (b, w) = `answers`."""
    b, w = answers
    return check_step(fit([-1, 1], [b - w, b + w], scale="none", learning_rate=1), 0, texts).code


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((text, -3) for text in ("-3", "−3", "–3", "－３", "- 3", "-3.", "-3,0", "-0.3E1")),
        *((text, 1234.5) for text in ("1234.5", "1234,5", "1,234.5", "1.234,5", "1 234,5", "１２３４。５")),
        ("1.234", 1.234),
        ("0,125", 0.125),
        ("1,2340", 1.234),
        *((text, None) for text in ("1,234", "", "-", "nan", "1e999", "10²", "5k", "1.2.3", "--3", "1_0")),
    ],
)
def test_a_setting_a_cell_and_an_answer_agree(text, value):
    assert as_a_setting(text) == in_a_table(text) == value
    assert on_paper(["7", text], (7, value or 1)) == ("unreadable" if value is None else "correct")


@pytest.mark.parametrize(
    ("value", "spellings"),
    [
        (631 / 450, ["1 181/450", "w = 1 181/450", "１ １８１／４５０", "1又181/450", "631 / 450"]),
        (-1.5, ["-1 1/2", "−1½", "-(3/2)", "3/-2", "-1 1⁄2"]),
        (29 / 30, ["0.9(6)", "0,9(6)", "0.96\u0307", "0.96\u0305"]),
        (0.9666, ["0.9666...", "0.9666…", "0,9666 ..", "0.9666。。。", "0.9666……", "9.666...e-1"]),
        (0.97, ["≈0.97", "~ 0.97", "w=0.97", "w₁′ ≈ 0,97", "θ1 := 0.97", "w ← 0.97", "约0.97", "about 0.97"]),
        (0.97, ["w = 0 − 0.1 × (−9.7) = 0.97", "0.97,", "w＝０．９７"]),
        (1.6e-8, ["1.6×10⁻⁸", "1.6 x 10^-8", "1.6*10**(-8)", "1.6·10^{-8}"]),
        (None, ["w=", "≈", "...", "1...", "0.97 = w", "1 2 3/4", "1/2/3", "0.9()", "1×10^999", "½½"]),
    ],
)
def test_an_answer_may_be_written_as_on_paper(value, spellings):
    for text in spellings:
        (answer,) = parse_answers([text])
        assert (answer and answer.value) == (value and pytest.approx(value, rel=1e-14)), text


def test_several_answers_in_one_box():
    assert split_answers("1 1/2； w₂ = 3;") == ["1 1/2", " w₂ = 3"]
    answers = parse_answers(split_answers("w1 = 0.5, w2 ≈ 2, b=-3"))
    assert [(answer.name, answer.value) for answer in answers] == [("w1", 0.5), ("w2", 2), ("b", -3)]


def test_what_is_known_of_the_writer_settles_a_comma():
    assert as_a_setting("1,234", int) == 1234
    assert on_paper(["0,5", "1,234"], (0.5, 1.234)) == "correct"


@pytest.mark.parametrize("text", ["30%", "5 kg", "1O", "$5", "(4)", "3.5-"])
def test_only_a_table_passes_over_units(text):
    assert in_a_table(text) is not None
    assert as_a_setting(text) is None
    assert on_paper(["7", text], (7, 1)) == "unreadable"


@given(st.floats(allow_nan=False, allow_infinity=False), st.sampled_from(["", ".17e", ".17E"]))
def test_what_python_writes_is_read_back(value, form):
    assert parse_number(format(value, form)).value == value


@given(st.text("0123456789.,-+e/()=½ '–\v\0", max_size=8) | st.text(max_size=4) | st.just("1e-" + "9" * 30))
def test_any_text_is_one_number_everywhere_or_is_refused(text):
    value = as_a_setting(text)
    assert value is None or value == in_a_table(text)
    assert value is None or on_paper(["7", text], (7, 1)) != "unreadable"


def test_settings_are_read_without_numpy():
    script = "import sys, linreg_core.settings; assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)
