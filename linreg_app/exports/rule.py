"""An optimizer's rule in Python or LaTeX, found by calling it with symbols in place of numbers.

What is written has the rule's own operations in the rule's own order, so it also rounds alike.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from linreg_core.maths.optimizers import Optimizer, Search

# How tightly an expression holds together. One that is looser than its place needs gets brackets.
SUM, PRODUCT, POWER, ATOM = range(4)


class Language(NamedTuple):
    # For each of NumPy's operations: its pattern, how tight that is, and how tight each operand must be.
    forms: dict[str, tuple[str, int, tuple[int, ...]]]
    # The patterns for any other function, and for a value from before this step.
    call: str
    earlier: str
    number: Callable[[float], str]


SUMS = {
    "add": ("{} + {}", SUM, (SUM, PRODUCT)),
    "subtract": ("{} - {}", SUM, (SUM, PRODUCT)),
    "negative": ("-{}", SUM, (POWER,)),
}
_PYTHON_FORMS = {
    "multiply": ("{} * {}", PRODUCT, (PRODUCT, POWER)),
    "divide": ("{} / {}", PRODUCT, (PRODUCT, POWER)),
    "power": ("{} ** {}", POWER, (ATOM, ATOM)),
    "dot": ("{}.dot({})", ATOM, (ATOM, SUM)),
}
PYTHON = Language(SUMS | _PYTHON_FORMS, "np.{}({})", "last_{}", str)


class _Term(NDArrayOperatorsMixin):
    """An operation and its operands; with none, a symbol. Arithmetic on it only makes a larger term."""

    def __init__(self, name: str, *operands: Any) -> None:
        self.name, self.operands = name, operands

    def __array_ufunc__(self, operation: np.ufunc, method: str, *operands: Any, **_: Any) -> "_Term":
        return _Term(operation.__name__, *operands)

    def dot(self, other: "_Term") -> "_Term":
        return _Term("dot", self, other)


def update_lines(
    optimizer: Optimizer, language: Language, symbols: Sequence[str], memory: Collection[str]
) -> list[tuple[str, str]]:
    """The assignments of one step, in order. `symbols` stand for the point, gradient, rate, step and mu."""
    terms: Any = [*map(_Term, [*symbols, *memory])]
    point, gradient, rate, step, mu, *before = terms
    point, after = optimizer.update(point, gradient, rate, tuple(before), step, mu)
    lines: list[tuple[str, str]] = []
    names: dict[int, str] = {}
    for name, old, new in zip(memory, before, after, strict=True):
        lines.append((name, _write(new, language, names)))
        names |= {id(old): language.earlier.format(name), id(new): name}
    lines.append((symbols[0], _write(point, language, names)))
    # A value that is still wanted after it has been replaced is put aside first.
    aside = [(language.earlier.format(name), name) for name in memory]
    return [line for line in aside if any(line[0] in value for _, value in lines)] + lines


def search_line(search: Search, direction: str, hessian: str) -> str:
    symbols: Any = _Term(direction), _Term(hessian)
    return _write(search(*symbols), PYTHON, {})


def _write(term: Any, language: Language, names: dict[int, str], needed: int = SUM) -> str:
    """`names` are for terms that an earlier line has assigned, by their identity."""
    if not isinstance(term, _Term):
        return f"({language.number(term)})" if term < 0 else language.number(term)
    if id(term) in names or not term.operands:
        return names.get(id(term), term.name)
    call = language.call.format(term.name, ", ".join(["{}"] * len(term.operands)))
    pattern, tightness, needs = language.forms.get(term.name, (call, ATOM, (SUM,) * len(term.operands)))
    operands = zip(term.operands, needs, strict=True)
    text = pattern.format(*(_write(operand, language, names, need) for operand, need in operands))
    return text if tightness >= needed else f"({text})"
