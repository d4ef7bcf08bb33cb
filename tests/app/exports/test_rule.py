"""A rule that is written out says what the rule does."""

import numpy as np
import pytest

from linreg_app.exports.rule import PYTHON, update_lines
from linreg_app.paper.latex import update_formulas
from linreg_core.maths.optimizers import OPTIMIZERS, Optimizer


def adadelta(point, gradient, rate, memory, step, mu):
    squares = 0.9 * memory[0] + 0.1 * gradient**2
    move = np.sqrt(memory[1] + 1e-6) / np.sqrt(squares + 1e-6) * gradient
    return point - rate * move, (squares, 0.9 * memory[1] + 0.1 * move**2)


def adamax(point, gradient, rate, memory, step, mu):
    size = np.maximum(0.999 * memory[0], abs(gradient))
    return point - rate * np.sign(gradient) / size, (size,)


def brackets(point, gradient, rate, memory, step, mu):
    return (point - (gradient - mu)) / (rate * step) * -(point + 1) + ((-2) ** step) ** 2, memory


RULES = OPTIMIZERS | {
    "adadelta": Optimizer(adadelta, {"squares": "s", "moves": "u"}),
    "adamax": Optimizer(adamax, {"size": "u"}),
    "brackets": Optimizer(brackets),
}


@pytest.mark.parametrize("optimizer", RULES.values(), ids=RULES)
def test_the_python_gives_the_rules_own_bits(optimizer):
    point, gradient, *memory = np.random.RandomState(0).uniform(0.1, 2, (2 + len(optimizer.remembers), 50))
    values = {"p": point, "g": gradient, "rate": 0.3, "t": 7, "mu": 0.8}
    lines = update_lines(optimizer, PYTHON, list(values), optimizer.remembers)
    values |= dict(zip(optimizer.remembers, memory, strict=True))
    exec("\n".join(map(" = ".join, lines)), {"np": np}, values)
    moved, remembered = optimizer.update(point, gradient, 0.3, tuple(memory), 7, 0.8)
    assert np.array_equal([values[name] for name in ("p", *optimizer.remembers)], [moved, *remembered])


@pytest.mark.parametrize(
    ("name", "formulas"),
    [
        ("gd", [r"p ← p - \alpha g"]),
        ("nesterov", [r"v ← \mu v + g", r"p ← p - \alpha (g + \mu v)"]),
        ("rmsprop", [r"s ← 0.99 s + 0.01 g^2", r"p ← p - \frac{\alpha g}{\sqrt{s} + 10^{-8}}"]),
        (
            "adamax",
            [
                r"u ← \operatorname{maximum}(0.999 u, |g|)",
                r"p ← p - \frac{\alpha \operatorname{sign}(g)}{u}",
            ],
        ),
    ],
)
def test_the_formula(name, formulas):
    written = update_formulas(RULES[name])
    assert [line.replace(r"\leftarrow", "←").replace(r"\,", " ") for line in written] == formulas
