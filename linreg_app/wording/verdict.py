"""How a run went, in one plain sentence, with the change that would put it right."""

from dataclasses import dataclass, field
from typing import Any, Literal

from linreg_app.wording.text import Text, number
from linreg_core.maths.quadratic.target import SIX_DIGITS
from linreg_core.run import Run
from linreg_core.run.ending import FAR
from linreg_core.run.findings import Finding, Fix

Tone = Literal["good", "warn", "bad"]

# These are worth a line in the list, but do not spoil a good run.
_ASIDES = ("rows_dropped", "rate_unused", "tolerance_unused", "delta_unused")
_TONES: dict[str, Tone] = {"too_large": "bad", "settled": "good", "near_corner": "good"}
# The run did not land on the best fit, and nothing is wrong.
_CLOSE = ("settled", "near_corner")
# A button names each of these that its fix changes, in this order.
_NAMED = ("degree", "start", "ridge", "scale", "momentum", "learning_rate", "decay", "steps", "stop")
_MOST_NAMES, _LONGEST_NAME = 3, 18


@dataclass(frozen=True)
class Verdict:
    tone: Tone
    sentence: str
    fix_label: str | None = None
    fix: Fix = field(default_factory=dict)
    # The finding that it puts into words, if any.
    code: str | None = None


def verdict(run: Run, t: Text, wait: bool = True) -> Verdict:
    """The one thing to say about `run`. Unless it may `wait`, a fix that is still being tried is left out."""
    telling = [finding for finding in _findings(run, wait) if finding.code not in _ASIDES]
    if telling:
        # That a run settled is good news, which anything amiss in the data comes before.
        return _about(min(telling, key=lambda finding: finding.code in _CLOSE), run, t, lead=True)
    if run.settings.stop == "gradient" and run.distance > SIX_DIGITS:
        key = "gradient_small"
    elif run.steps == 0:
        key = "already"
    else:
        key = "converged" if run.outcome == "converged" else "arrived"
    values = {"steps": _steps(run.steps, t), "off": _off(run.distance, t), "method": _method(run, t)}
    return Verdict("good", t(f"verdict.good.{key}", **values))


def explain(run: Run, t: Text, wait: bool = True) -> list[Verdict]:
    """One verdict for each cause, most important first. No fix is offered twice."""
    said: list[Verdict] = []
    for finding in _findings(run, wait):
        one = _about(finding, run, t, lead=False)
        repeated = any(one.fix == earlier.fix for earlier in said)
        said.append(Verdict(one.tone, one.sentence, code=one.code) if repeated else one)
    return said


def _findings(run: Run, wait: bool) -> list[Finding]:
    return [finding for finding in (run.advice if wait else run.advisor.findings) if not finding.symptom]


def _about(finding: Finding, run: Run, t: Text, lead: bool) -> Verdict:
    values = _values(finding, run, t)
    key = _variant(finding, run)
    if f"cause.{key}" in t.topic("verdict"):
        # A cause alone does not say how the run ended, and the one sentence on show must.
        cause = t(f"verdict.cause.{key}", **values)
        sentence = t(f"verdict.frame.{_frame(run) if lead else 'alone'}", cause=cause, steps=values["steps"])
        sentence = sentence[0].upper() + sentence[1:]
    else:
        sentence = t(f"verdict.finding.{key}", **values)
    # No button changes the optimizer, so this remedy is only named.
    if finding.code.startswith("alike") and run.settings.optimizer == "gd" and run.learning_rate_limit:
        sentence = t("verdict.frame.try_momentum", sentence=sentence)
    tone = _TONES.get(finding.code, "warn")
    return Verdict(tone, sentence, _label(finding.fix, run, t), dict(finding.fix), finding.code)


def _frame(run: Run) -> str:
    if run.outcome == "converged":
        return "done"
    if run.distance <= SIX_DIGITS:
        return "arrived"
    return next((code for code in _CLOSE if code in run.findings), "not_done")


def _variant(finding: Finding, run: Run) -> str:
    """The key of the sentence: the finding's code, unless that one would not be true of this run."""
    details, settings = finding.details, run.settings
    match finding.code:
        case "too_large" if run.outcome != "diverged":
            return "too_large_wild" if details["limit"] is None else "too_large_not_yet"
        case "too_large" if details["limit"] is None:
            return "too_large_no_limit"
        case "badly_scaled" if "condition" not in details:
            return "badly_scaled_narrow"
        case "badly_scaled" if run.findings[0] in ("too_large", "noise_floor", "jitter"):
            return "badly_scaled_too"
        case "noise_floor" | "jitter" | "corner" | "overshoot" if details["last_rate"] < details["rate"]:
            return f"{finding.code}_decaying"
        case "settled" if run.batch(0) is None:
            return "settled_hopping" if run.descent.optimizer.stride else "settled_across"
        case "unfinished" if (details["needed"] or 0) > run.steps:
            return "unfinished_needs"
        case "constant_column" if len(details["names"]) == len(run.dataset.x_names):
            return "constant_x"
        case "overfitting" if settings.ridge:
            return "overfitting_ridge"
    return finding.code


def _values(finding: Finding, run: Run, t: Text) -> dict[str, str]:
    details = finding.details
    values = {name: _written(name, value, t) for name, value in details.items() if value is not None}
    for pair in (("rate", "limit"), ("rate", "last_rate"), ("intercept", "exact"), ("loss", "best")):
        # Two numbers that a sentence sets against each other must not read the same.
        if all(name in values for name in pair):
            first, second = (details[name] for name in pair)
            digits = next((n for n in range(4, 17) if number(first, n) != number(second, n)), 4)
            values |= {name: number(details[name], digits) for name in pair}
    if finding.code in _CLOSE:
        # A share of a parameter that is nearly zero says little.
        values["how_close"] = t(
            f"verdict.close.{'loss' if details['distance'] > FAR else 'parameters'}", **values
        )
    row = "training_row" if run.rows_held_out else "row"
    words = {"row": t(f"verdict.words.{row}"), "row_plural": t(f"verdict.words.{row}s")}
    return values | words | {"steps": _steps(run.steps, t), "method": _method(run, t)}


def _label(fix: Fix, run: Run, t: Text) -> str | None:
    """Names all that the fix changes, so that nothing changes unsaid."""
    words = t.topic("verdict")
    parts: list[str] = []
    for name in _NAMED:
        # Going on until the run is over says both.
        if name in fix and not (name == "stop" and fix.get("steps") == fix[name]):
            value = fix[name]
            case = value if isinstance(value, str) else "off" if value == 0 else None
            if isinstance(value, tuple):
                case, value = "level", value[0]
            if name == "decay" and value and not (run.settings.decay or parts):
                case = "on"
            # After the first part, the shorter form where there is one.
            forms = [f"{table}.{form}" for form in (f"{name}_{case}", name) for table in ("also", "fix")]
            key = next(form for form in forms if form in words and (parts or form.startswith("fix")))
            parts.append(t(f"verdict.{key}", value=_written(name, value, t)))
    label = t("verdict.words.then").join(parts)
    return label[:1].upper() + label[1:] or None


def _method(run: Run, t: Text) -> str:
    """As a sentence names it. An optimizer with no such name has its label."""
    name = run.settings.optimizer
    return t.topic("verdict").get(f"method.{name}") or t(f"settings.optimizer.{name}")


def _written(name: str, value: Any, t: Text) -> str:
    if name == "names":
        short = [text if len(text) <= _LONGEST_NAME else _shortened(text) for text in value]
        shown = [t("verdict.words.name", name=text) for text in short[:_MOST_NAMES]]
        return t("verdict.words.comma").join(shown + ["…"] * (len(short) > _MOST_NAMES))
    if name == "distance":
        return _off(value, t)
    if name in ("condition", "needed"):
        return _roughly(value)
    return f"{value:,}" if isinstance(value, int) else value if isinstance(value, str) else number(value)


def _shortened(name: str) -> str:
    """Long names often begin alike, so the end is kept too."""
    return f"{name[: _LONGEST_NAME - 8]}…{name[-7:]}"


def _roughly(value: float) -> str:
    return f"{float(f'{value:.2g}'):,.0f}" if value < 1e9 else number(value, 2)


def _steps(steps: int, t: Text) -> str:
    return t("verdict.words.one_step") if steps == 1 else t("verdict.words.steps", count=f"{steps:,}")


def _off(distance: float, t: Text) -> str:
    return f"{number(100 * distance, 2)}%" if distance < 1.005 else t("verdict.words.far")
