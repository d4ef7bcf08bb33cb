import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_app.activities.rich_text import LONGEST_FORMULA, pieces, to_markdown


def formulas(words):
    return [piece for piece, formula in pieces(words) if formula]


def text(words):
    return "".join(piece for piece, formula in pieces(words) if not formula)


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("Take $x$ and $y_1$.", ["x", "y_1"]),
        (r"$\frac{1}{2m}\sum_{i=1}^m (\hat y_i - y_i)^2$", [r"\frac{1}{2m}\sum_{i=1}^m (\hat y_i - y_i)^2"]),
        ("$$\nJ = 0\n$$", ["J = 0"]),
        (r"令$\alpha=0.1$，求$w$。", [r"\alpha=0.1", "w"]),
        (r"$\text{斜率} = 2$", [r"\text{斜率} = 2"]),
        (r"$\begin{pmatrix}1\\2\end{pmatrix}$", [r"\begin{pmatrix}1\\2\end{pmatrix}"]),
        ("the $n$th step, $2x$ and $0.1$", ["n", "2x", "0.1"]),
        ("It costs $5, so $x$ is 5.", ["x"]),
        ("It costs $5 ($x$ each).", ["x"]),
        ("每个$5，其中$x$是数量", ["x"]),
    ],
)
def test_formulas_are_found(words, found):
    assert formulas(words) == found


@pytest.mark.parametrize(
    "words",
    [
        *("$5 and $6", "$5-$6", "5$ or 6$", "US$5/US$6", "$5,$6,$7", "$", "$$", "$$ $$", "$ x $", "$a\nb$"),
        *(r"$\href{a}{b}$", r"$\url{a}$", r"$\includegraphics{a}$", r"$\htmlStyle{a}{b}$", r"$\color{red}x$"),
        *(r"$\def\a{\a\a}\a$", r"$\newcommand{\a}{b}$", r"$\rule{999em}{999em}$", r"$\kern-99em x$"),
        *(r"$a\\[999em]b$", r"$\begin{alignedat}{999999999}a\end{alignedat}$", "$`a`$", r"$\verb|a|$"),
        "$" + "{" * 30 + "x" + "}" * 30 + "$",
        "$" + "x" * (LONGEST_FORMULA + 1) + "$",
    ],
)
def test_prices_and_unsafe_formulas_stay_as_typed(words):
    assert (formulas(words), text(words)) == ([], words)


def test_an_escaped_dollar_is_a_dollar():
    assert (formulas(r"\$a\$"), text(r"\$a\$")) == ([], "$a$")


def test_a_percent_sign_does_not_hide_the_rest_of_a_formula():
    assert r"$$5\% + 6\% $$" in to_markdown(r"$5% + 6\%$")


@settings(derandomize=True, max_examples=300)
@given(
    st.lists(st.sampled_from([*"$$$\\`*_[]()<>!#&:;.@{}\n 1a中", "www", "http://", "\\alpha"])).map("".join)
)
def test_no_punctuation_outside_a_formula_reaches_markdown(words):
    written = to_markdown(words)
    assert written.count("$") == 4 * len(formulas(words.strip()))
    outside = re.sub(r":small\[\]\$\$[^$\n`]+ \$\$", "", written)
    assert re.fullmatch(r"(?:[^\W_]| |:small\[\]&#\d+;)*", outside)
    assert html.unescape(outside.replace(":small[]", "")) == text(words.strip())
