"""The update rule in plain text, for Present to show under the charts."""

from linreg_app.exports import rule
from linreg_app.figures.stage import Stage
from linreg_app.wording.notation import Notation
from linreg_app.wording.text import number
from linreg_core.maths.optimizers import plain
from linreg_core.run import Run

_FORMS = {
    "multiply": ("{} × {}", rule.PRODUCT, (rule.PRODUCT, rule.PRODUCT)),
    "divide": ("{} / {}", rule.PRODUCT, (rule.PRODUCT, rule.POWER)),
    "power": ("{}^{}", rule.POWER, (rule.ATOM, rule.ATOM)),
    "sqrt": ("√{}", rule.POWER, (rule.ATOM,)),
    "absolute": ("|{}|", rule.ATOM, (rule.SUM,)),
}
_TEXT = rule.Language(rule.SUMS | _FORMS, "{}({})", "{}ₜ₋₁", number)
# Up to this many parameters get a formula each.
_FEW = 3


def update_rule(stage: Stage) -> list[list[str]]:
    """A row of formulas for each different rule. In a race of several, each row names its runs first."""
    letters: dict[tuple[str, ...], list[str]] = {}
    for index, run in enumerate(stage.runs):
        letters.setdefault(_formulas(stage, run), []).append(stage.letter(index))
    named = len(letters) > 1
    return [[*[f"{', '.join(runs)}:"] * named, *formulas] for formulas, runs in letters.items()]


def _formulas(stage: Stage, run: Run) -> tuple[str, ...]:
    optimizer, notation = run.descent.optimizer, Notation.of(run, stage.view.notation)
    one_each = optimizer.update is plain and len(notation.free) <= _FEW
    prime = "′" * (run.settings.scale == "standard")
    names = [notation.parameter(position) + prime for position in notation.written_order]
    symbols = [(name, f"∂J/∂{name}") for name in names] if one_each else [("p", "g")]
    formulas = [
        f"{name} ← {value}".replace("-", "−").replace("^t", "ᵗ").replace("g × g", "g²")
        for pair in symbols
        for name, value in rule.update_lines(
            optimizer, _TEXT, (*pair, "α", "t", "μ"), optimizer.remembers.values()
        )
    ]
    return (*formulas, stage.t("player.rule_each" if one_each else "player.rule_any"))
