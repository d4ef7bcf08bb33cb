"""A run as lines for a person to read."""

from collections.abc import Iterator
from unicodedata import east_asian_width

from linreg_app.activities.goal_text import describe_goal, describe_result
from linreg_app.commands.flags import as_flags
from linreg_app.commands.sources import Opened
from linreg_app.exports.caption import loss_name
from linreg_app.wording.text import Text, number
from linreg_app.wording.verdict import Verdict, explain, verdict
from linreg_core.data.examples import Example
from linreg_core.goals import assess
from linreg_core.lab import Lab
from linreg_core.maths.numbers import Array
from linreg_core.maths.quadratic.exact import Exact
from linreg_core.run import Run

_DIGITS = 6


def lines(opened: Opened, run: Run, t: Text) -> list[str]:
    """What was read, the numbers, the verdict and any assignment, with an empty line between."""
    parts = [
        about_the_data(opened, t),
        _aligned(_numbers(run, t)),
        _findings(opened, run, t),
        _task(opened.lab, run, t),
    ]
    return [line for part in map(list, parts) if part for line in ("", *part)][1:]


def about_the_data(opened: Opened, t: Text) -> list[str]:
    if opened.reading:
        from linreg_app.own_data.reading_notes import describe

        return describe(*opened.reading, t)
    source, dataset = opened.lab.source, opened.lab.dataset()
    used = t("cli.report.data", rows=f"{len(dataset.y):,}", x=", ".join(dataset.x_names), y=dataset.y_name)
    # An example's description is of its own columns.
    if isinstance(source, Example) and not source.x and not source.y:
        return [t(f"examples.{source.name}.about"), used]
    return [used]


def _numbers(run: Run, t: Text) -> Iterator[tuple[str, str]]:
    yield t("cli.report.descent"), _equation(run, run.parameters)
    yield "", _scores(run, run, t)
    exact = run.exact
    yield t("cli.report.exact"), _equation(run, exact.parameters)
    yield "", _scores(run, exact, t)
    if not run.problem.quadratic:
        yield t("settings.loss.label"), loss_name(run.settings, t)
    rate = number(run.learning_rate)
    if run.settings.optimizer == "line-search":
        rate = t("cli.report.searched", rate=rate)
    elif run.settings.learning_rate == "auto":
        rate = t("cli.report.automatic", rate=rate)
    if run.learning_rate_limit is not None:
        rate = t("cli.report.limit", rate=rate, limit=number(run.learning_rate_limit))
    yield t("cli.report.rate"), t(f"cli.report.scale_{run.settings.scale}", rate=rate)


def _equation(run: Run, parameters: Array) -> str:
    intercept, *weights = parameters.tolist()
    terms = [(weight, f" × {name}") for weight, name in zip(weights, run.problem.feature_names, strict=True)]
    terms += [(intercept, "")] * run.problem.has_intercept
    (value, factor), *others = terms
    rest = (f" {'-' if value < 0 else '+'} {number(abs(value), _DIGITS)}{factor}" for value, factor in others)
    return f"{run.dataset.y_name} = {number(value, _DIGITS)}{factor}{''.join(rest)}"


def _scores(run: Run, fit: Run | Exact, t: Text) -> str:
    scores = {
        t("results.penalised_in_line" if run.settings.ridge else "cli.report.loss"): fit.loss,
        t("cli.report.holdout_loss"): fit.holdout_loss,
        "RMSE": fit.rmse,
        "R²": fit.r_squared,
    }
    return ", ".join(
        f"{name} {number(value, _DIGITS)}" for name, value in scores.items() if value is not None
    )


def _aligned(rows: Iterator[tuple[str, str]]) -> Iterator[str]:
    def width(label: str) -> int:
        return sum(1 + (east_asian_width(letter) in "WF") for letter in label)

    table = list(rows)
    widest = max(width(label) for label, _ in table)
    return (label + " " * (widest + 2 - width(label)) + value for label, value in table)


def _findings(opened: Opened, run: Run, t: Text) -> Iterator[str]:
    lead = verdict(run, t)
    # The verdict is one finding in other words, and the notes on reading have said which rows were left out.
    told = (lead.code, "rows_dropped" if opened.reading else None)
    yield from _with_fix(lead, "", t)
    for finding in explain(run, t):
        if finding.code not in told:
            yield from _with_fix(finding, "- ", t)


def _with_fix(finding: Verdict, bullet: str, t: Text) -> Iterator[str]:
    yield bullet + finding.sentence
    if finding.fix:
        yield "  " + t("cli.report.fix", flags=as_flags(finding.fix))


def _task(lab: Lab, run: Run, t: Text) -> Iterator[str]:
    if task := lab.assignment:
        yield t("cli.report.assignment", title=task.title).rstrip()
        yield from (f"  {line}" for line in task.instructions.splitlines())
    if work := lab.hand_in:
        yield t("cli.report.hand_in", student=work.student).rstrip()
        # Indented, so that a student's comment cannot pass for the result below it.
        yield from (f"  > {line}" for line in work.comment.splitlines())
    if task and task.goal != "none":
        yield describe_goal(task, run.settings, t)
        yield describe_result(assess(task, run), t)
