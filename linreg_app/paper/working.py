"""One step written out: the rule in letters, the rows' table, and the same rule with the numbers put in."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from linreg_app.paper.latex import (
    SUM,
    Letters,
    cell,
    column,
    numeral,
    operand,
    side_by_side,
    symbol,
    update_formulas,
)
from linreg_app.wording.notation import Notation
from linreg_app.wording.text import Text
from linreg_core.maths.optimizers import OPTIMIZERS, Optimizer
from linreg_core.paper import WorkedStep
from linreg_core.paper.shown import as_shown
from linreg_core.settings import Settings

# Up to this many parameters get lines of their own; more go into a table.
FEW = 4
_MOST_ROWS, _MOST_CELLS = 50, 1500

# For a loss that is not a square: a row's cost, and the lines that say what that and its pull u are.
_UNSQUARED = {
    "absolute": ("|e|", [r"u = \begin{cases} 1 & e > 0 \\ 0 & e = 0 \\ -1 & e < 0 \end{cases}"]),
    "huber": (
        "c",
        [
            r"c = \begin{cases} e^2 / 2 & |e| \le \delta \\"
            r" \delta\,(|e| - \delta / 2) & |e| > \delta \end{cases}",
            r"u = \begin{cases} \delta & e > \delta \\ e & |e| \le \delta \\"
            r" -\delta & e < -\delta \end{cases}",
        ],
    ),
}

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
    def shown(self) -> WorkedStep:
        return as_shown(self.worked)

    @property
    def pull(self) -> str:
        """The letter of what multiplies x in the gradient."""
        return "u" if self.settings.loss in _UNSQUARED else "e"

    def name(self, position: int) -> str:
        return symbol(self.letters.parameter(position))

    def rule(self) -> Iterator[str]:
        letters, factor = self.letters, int(self.worked.factor)
        yield letters.model()
        half, twice = ("2", "") if factor == 1 else ("", "2")
        weights = rf"{SUM} {symbol(self.notation.letters.weight)}_j^2"
        penalty = (r" + \frac{\lambda}{2}" if factor == 1 else r" + \lambda") + weights
        cost, definitions = _UNSQUARED.get(self.settings.loss, ("e^2", []))
        loss = rf"J = \frac{{1}}{{{'' if definitions else half}m}} {SUM} {cost}" + (
            penalty if self.settings.ridge else ""
        )
        yield side_by_side([f"e = {symbol(self.notation.prediction)} - y", loss])
        yield from definitions
        if self.few:
            for position in self.order:
                total = letters.total(position, self.pull)
                derivative = rf"{letters.derivative(position)} = \frac{{{factor}}}{{m}} {total}"
                yield side_by_side([derivative + self._ridge_term(position, twice), *self._update(position)])
        else:
            rows = "Z" if self.worked.standardised else "X"
            ridge = r" + \nabla J_\lambda" if self.settings.ridge else ""
            yield rf"\nabla J = \frac{{{factor}}}{{m}} {rows}^\top \mathbf{{{self.pull}}}{ridge}"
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
        shown, settings = self.shown, self.settings
        values = [f"{self.name(p)} = {numeral(shown.before[p])}" for p in self.order if self.few]
        values += [rf"\alpha = {numeral(shown.rate)}", f"m = {shown.count}"]
        if settings.ridge:
            values.append(rf"\lambda = {numeral(settings.ridge)}")
        if settings.loss == "huber":
            values.append(rf"\delta = {numeral(settings.huber_delta)}")
        if self.optimizer.uses_momentum:
            values.append(rf"\mu = {numeral(settings.momentum)}")
        return side_by_side(values)

    def scaling(self) -> Iterator[str]:
        shown = self.shown
        for position in self.notation.weights if shown.standardised and self.few else ():
            mean, deviation = shown.means[position - 1], shown.deviations[position - 1]
            centred = f"{symbol(self.notation.factor(position))} - {operand(mean)}"
            yield rf"{symbol(self.letters.feature(position))} = \frac{{{centred}}}{{{numeral(deviation)}}}"

    @property
    def rows_listed(self) -> int:
        return min(len(self.worked.y), _MOST_ROWS, _MOST_CELLS // (2 * len(self.order) + 4))

    def rows(self, t: Text, answers: bool) -> Table:
        """The rows to work from and, with `answers`, their working and its sums."""
        shown, features = self.shown, self.notation.weights
        columns = {self.letters.feature(p): shown.x[:, p] for p in features} | {"y": shown.y}
        sums = [""] * (len(columns) + 1)
        if answers:
            columns |= {
                self.notation.prediction: shown.predictions,
                "e": shown.errors,
                self.pull: shown.pulls,
            }
            columns |= {f"{self.pull}·{self.letters.feature(p)}": shown.products[:, p] for p in features}
        rows = [
            [str(shown.rows[row] + 1), *(cell(values[row]) for values in columns.values())]
            for row in range(self.rows_listed)
        ]
        if answers:
            sums += [""] * (self.pull != "e")
            sums += [cell(shown.sums[p]) if p in self.notation.free else "" for p in (0, *features)]
            rows.append(["Σ", *sums])
        return [t("paper.row"), *columns], rows

    def parameters(self, t: Text, answers: bool) -> Table:
        """For many parameters, what `given` and `steps` say of a few."""
        shown = self.shown
        columns = {t("paper.now"): shown.before}
        if answers:
            columns |= {
                t("paper.sum" if self.pull == "e" else "paper.sum_of_pulls"): shown.sums,
                t("paper.derivative"): shown.gradient,
            }
            columns[t("paper.next")] = shown.after
        rows = [
            [self.letters.parameter(p), *(cell(values[p]) for values in columns.values())] for p in self.order
        ]
        return [t("paper.parameter"), *columns], rows

    def steps(self) -> Iterator[str]:
        """The derivatives and then the updates, with the numbers put in."""
        shown = self.shown
        for p in self.order if self.few else ():
            mean = rf"\frac{{{shown.factor:g}}}{{{shown.count}}} \times {operand(shown.sums[p])}"
            ridge = f" + {operand(shown.ridge[p])}" if shown.ridge[p] else ""
            yield f"{self.letters.derivative(p)} = {mean}{ridge} = {numeral(shown.gradient[p])}"
        for p in self.order if self.few else ():
            if shown.plain:
                move = rf"- {operand(shown.rate)} \times {operand(shown.gradient[p])}"
            else:
                move = f"+ {operand(shown.move[p])}"
            before, after = numeral(shown.before[p]), numeral(shown.after[p])
            yield rf"{self.name(p)} \leftarrow {before} {move} = \boxed{{{after}}}"

    def vector_step(self) -> str | None:
        """The same update for all parameters at once, where there are several features."""
        shown, first = self.shown, self.notation.free.start
        if len(self.notation.weights) == 1 or not (self.few and shown.plain):
            return None
        before, gradient, after = (column(one[first:]) for one in (shown.before, shown.gradient, shown.after))
        return rf"{self.letters.vector} \leftarrow {before} - {operand(shown.rate)} {gradient} = {after}"

    def in_own_units(self) -> str | None:
        return (
            Letters(self.notation).values(self.shown.after_in_own_units) if self.shown.standardised else None
        )
