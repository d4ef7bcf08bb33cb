"""How a run went, in one plain sentence, with the change that would put it right."""

from dataclasses import dataclass, field
from typing import Any, Literal

from linreg_app.text import Text, number
from linreg_core.maths.quadratic.target import SIX_DIGITS
from linreg_core.run import Run
from linreg_core.run.findings import Finding

Tone = Literal["good", "warn", "bad"]

# These are worth a line in the list, but do not spoil a good run.
_ASIDES = ("rows_dropped", "rate_unused", "tolerance_unused")
# A fix is labelled by the first of these settings that it changes.
_LABELLED_BY = ("scale", "degree", "momentum", "batch_size", "learning_rate", "decay", "steps", "stop")
_MOST_NAMES, _LONGEST_NAME = 3, 18


@dataclass(frozen=True)
class Verdict:
    tone: Tone
    sentence: str
    fix_label: str | None = None
    # Changes to the settings, for `dataclasses.replace`.
    fix: dict[str, Any] = field(default_factory=dict)


def verdict(run: Run, t: Text) -> Verdict:
    """The one thing to say about `run`."""
    for finding in run.advice:
        if finding.code not in _ASIDES:
            return _about(finding, run, t, lead=True)
    if run.steps == 0:
        key = "already"
    elif run.outcome != "converged":
        key = "arrived"
    elif run.distance > SIX_DIGITS:
        key = "gradient_small"
    else:
        key = "converged"
    return Verdict("good", t(f"verdict.good.{key}", steps=_steps(run.steps, t), off=_off(run.distance, t)))


def explain(run: Run, t: Text) -> list[Verdict]:
    """One verdict for each of the run's findings, most important first."""
    return [_about(finding, run, t, lead=False) for finding in run.advice]


def _about(finding: Finding, run: Run, t: Text, lead: bool) -> Verdict:
    values = {name: _written(name, value, t) for name, value in finding.details.items() if value is not None}
    values["steps"] = _steps(run.steps, t)
    key = _variant(finding, run)
    if f"cause.{key}" in t.topic("verdict"):
        # A cause alone does not say how the run ended, and the one sentence on show must.
        cause = t(f"verdict.cause.{key}", **values)
        done = run.outcome == "converged" or run.distance <= SIX_DIGITS
        frame = "alone" if not lead else "done" if done else "not_done"
        sentence = t(f"verdict.frame.{frame}", cause=cause, steps=values["steps"])
        sentence = sentence[0].upper() + sentence[1:]
    else:
        sentence = t(f"verdict.finding.{key}", **values)
    tone: Tone = "bad" if finding.code == "too_large" else "warn"
    return Verdict(tone, sentence, _label(finding, t), dict(finding.fix))


def _variant(finding: Finding, run: Run) -> str:
    code, details = finding.code, finding.details
    if code == "too_large" and details["limit"] is None:
        return "too_large_no_limit"
    if code == "too_large" and run.outcome != "diverged":
        return "too_large_not_yet"
    if code == "unfinished" and (details["needed"] or 0) > run.steps:
        return "unfinished_needs"
    if code == "constant_column" and len(details["names"]) == len(run.weights):
        return "constant_x"
    return code


def _label(finding: Finding, t: Text) -> str | None:
    if finding.code in ("fading_rate", "rate_unused", "tolerance_unused", "stopped_early"):
        return t(f"verdict.fix.{finding.code}")
    for name in _LABELLED_BY:
        if name in finding.fix:
            return t(f"verdict.fix.{name}", value=_written(name, finding.fix[name], t))
    return None


def _written(name: str, value: Any, t: Text) -> str:
    if name == "names":
        short = [text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…" for text in value]
        shown = [t("verdict.words.name", name=text) for text in short[:_MOST_NAMES]]
        return t("verdict.words.comma").join(shown + ["…"] * (len(short) > _MOST_NAMES))
    if name == "distance":
        return _off(value, t)
    if name in ("condition", "needed"):
        return _roughly(value)
    return f"{value:,}" if isinstance(value, int) else value if isinstance(value, str) else number(value)


def _roughly(value: float) -> str:
    return f"{float(f'{value:.2g}'):,.0f}" if value < 1e9 else number(value, 2)


def _steps(steps: int, t: Text) -> str:
    return t("verdict.words.one_step") if steps == 1 else t("verdict.words.steps", count=f"{steps:,}")


def _off(distance: float, t: Text) -> str:
    return f"{number(100 * distance, 2)}%" if distance < 1.005 else t("verdict.words.far")
