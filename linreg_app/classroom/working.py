"""One step written out: the rule in letters, the rows' table, and the same rule with the numbers put in."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg_app.classroom.latex import (
    SUM,
    Letters,
    column,
    numeral,
    operand,
    side_by_side,
    symbol,
    update_formulas,
)
from linreg_app.notation import Notation
from linreg_app.text import Text, number
from linreg_core.maths.optimizers import OPTIMIZERS, Optimizer
from linreg_core.paper import WorkedStep
from linreg_core.settings import Settings

# Up to this many parameters get lines of their own; more go into a table.
FEW = 4
_MOST_ROWS, _MOST_CELLS = 50, 1500

Table = tuple[list[str], list[list[str]]]


@dataclass(frozen=True)
class Working:
    worked: WorkedStep
    notation: Notation
    settings: Settings

    @property
    def letters(self) -> Letters:
        return Letters(self.notation, self.worked.standardised)

    @property
    def optimizer(self) -> Optimizer:
        return OPTIMIZERS[self.settings.optimizer]

    @property
    def order(self) -> list[int]:
        return self.notation.written_order

    @property
    def few(self) -> bool:
        return len(self.order) <= FEW

    @cached_property
    def digits(self) -> int:
        """Enough for the step to show in every parameter: late in a run it changes only the later digits."""
        before, move = np.abs(self.worked.before), np.abs(self.worked.after / 2 - self.worked.before / 2) * 2
        moved = (move > 1e-13 * before) & (move < before)
        lost = math.ceil(math.log10((before[moved] / move[moved]).max())) if moved.any() else 0
        return min(12, max(4, lost + 3))

    def name(self, position: int) -> str:
        return symbol(self.letters.parameter(position))

    def rule(self) -> Iterator[str]:
        letters, factor = self.letters, int(self.worked.factor)
        yield letters.model()
        half, twice = ("2", "") if factor == 1 else ("", "2")
        weights = rf"{SUM} {symbol(self.notation.parameter(1)[0])}_j^2"
        penalty = (r" + \frac{\lambda}{2}" if factor == 1 else r" + \lambda") + weights
        loss = rf"J = \frac{{1}}{{{half}m}} {SUM} e^2" + (penalty if self.settings.ridge else "")
        yield side_by_side([f"e = {symbol(self.notation.prediction)} - y", loss])
        if self.few:
            for position in self.order:
                derivative = (
                    rf"{letters.derivative(position)} = \frac{{{factor}}}{{m}} {letters.total(position)}"
                )
                yield side_by_side([derivative + self._ridge_term(position, twice), *self._update(position)])
        else:
            rows = "Z" if self.worked.standardised else "X"
            ridge = r" + \nabla J_\lambda" if self.settings.ridge else ""
            yield rf"\nabla J = \frac{{{factor}}}{{m}} {rows}^\top \mathbf{{e}}{ridge}"
            if self.worked.plain:
                yield from update_formulas(self.optimizer, letters.vector, r"\nabla J")
        if not self.worked.plain:
            yield side_by_side(update_formulas(self.optimizer))

    def _ridge_term(self, position: int, twice: str) -> str:
        if not (self.settings.ridge and position):
            return ""
        # The penalty is on the weight in the data's own units.
        return rf" + {twice}\lambda {self.name(position)}" + (
            r" / \sigma^2" if self.worked.standardised else ""
        )

    def _update(self, position: int) -> list[str]:
        letters = self.name(position), self.letters.derivative(position)
        return update_formulas(self.optimizer, *letters) if self.worked.plain else []

    def given(self) -> str:
        worked, settings = self.worked, self.settings
        values = [
            f"{self.name(p)} = {numeral(worked.before[p], self.digits)}" for p in self.order if self.few
        ]
        values += [rf"\alpha = {numeral(worked.rate, 6)}", f"m = {worked.count}"]
        if settings.ridge:
            values.append(rf"\lambda = {numeral(settings.ridge, 6)}")
        if self.optimizer.uses_momentum:
            values.append(rf"\mu = {numeral(settings.momentum, 6)}")
        return side_by_side(values)

    def scaling(self) -> Iterator[str]:
        worked = self.worked
        for position in self.notation.weights if worked.standardised and self.few else ():
            mean, deviation = worked.means[position - 1], worked.deviations[position - 1]
            centred = f"{symbol(self.notation.factor(position))} - {operand(mean, 6)}"
            yield rf"{symbol(self.letters.feature(position))} = \frac{{{centred}}}{{{numeral(deviation, 6)}}}"

    @property
    def rows_listed(self) -> int:
        return min(len(self.worked.y), _MOST_ROWS, _MOST_CELLS // (2 * len(self.order) + 4))

    def rows(self, t: Text, answers: bool) -> Table:
        """The rows to work from and, with `answers`, their working and its sums."""
        worked, features = self.worked, self.notation.weights
        # Each column with its digits. The data are shown as they came, as far as there is room.
        columns = {
            self.letters.feature(p): (worked.x[:, p], 4 if worked.standardised else 7) for p in features
        }
        columns["y"] = worked.y, 7
        sums = [""] * (len(columns) + 1)
        if answers:
            columns |= {self.notation.prediction: (worked.predictions, 5), "e": (worked.errors, 4)}
            columns |= {f"e·{self.letters.feature(p)}": (worked.products[:, p], 4) for p in features}
        rows = [
            [str(worked.rows[row] + 1), *(number(values[row], digits) for values, digits in columns.values())]
            for row in range(self.rows_listed)
        ]
        if answers:
            sums += [number(worked.sums[p], 5) if p in self.notation.free else "" for p in (0, *features)]
            rows.append(["Σ", *sums])
        return [t("paper.row"), *columns], rows

    def parameters(self, t: Text, answers: bool) -> Table:
        """For many parameters, what `given` and `steps` say of a few."""
        worked = self.worked
        columns = {t("paper.now"): worked.before}
        if answers:
            columns |= {t("paper.sum"): worked.sums, t("paper.derivative"): worked.gradient}
            columns[t("paper.next")] = worked.after
        rows = [
            [self.letters.parameter(p), *(number(values[p], self.digits) for values in columns.values())]
            for p in self.order
        ]
        return [t("paper.parameter"), *columns], rows

    def steps(self) -> Iterator[str]:
        """The derivatives and then the updates, with the numbers put in."""
        worked, digits = self.worked, self.digits
        for p in self.order if self.few else ():
            mean = rf"\frac{{{worked.factor:g}}}{{{worked.count}}} \times {operand(worked.sums[p], 5)}"
            ridge = f" + {operand(worked.ridge[p])}" if worked.ridge[p] else ""
            yield f"{self.letters.derivative(p)} = {mean}{ridge} = {numeral(worked.gradient[p])}"
        for p in self.order if self.few else ():
            if worked.plain:
                move = rf"- {operand(worked.rate, 6)} \times {operand(worked.gradient[p])}"
            else:
                move = f"+ {operand(worked.after[p] - worked.before[p])}"
            before, after = (numeral(values[p], digits) for values in (worked.before, worked.after))
            yield rf"{self.name(p)} \leftarrow {before} {move} = \boxed{{{after}}}"

    def vector_step(self) -> str | None:
        """The same update for all parameters at once, where there are several features."""
        worked, free = self.worked, self.notation.free
        if len(self.notation.weights) == 1 or not (self.few and worked.plain):
            return None
        before, after = (
            column(values[free.start :], self.digits) for values in (worked.before, worked.after)
        )
        gradient = column(worked.gradient[free.start :])
        return rf"{self.letters.vector} \leftarrow {before} - {operand(worked.rate, 6)} {gradient} = {after}"

    def in_own_units(self) -> str | None:
        if not self.worked.standardised:
            return None
        return Letters(self.notation).values(self.worked.after_in_own_units, self.digits)
