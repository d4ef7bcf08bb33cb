"""The changes worth trying for a finding, smallest first. None touches the optimizer or the batch size."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from linreg_core.errors import InputError
from linreg_core.maths.numbers import round_rate
from linreg_core.maths.quadratic import rates
from linreg_core.maths.quadratic.forecast import progress
from linreg_core.maths.quadratic.target import SIX_DIGITS
from linreg_core.run import ravines
from linreg_core.run.ending import FAR
from linreg_core.run.findings import Finding, Fix
from linreg_core.run.plan import Plan
from linreg_core.settings import MAX_STEPS

# A rate that suited one scale would be far off on the other.
STANDARDISE: Fix = {"scale": "standard", "learning_rate": "auto"}
# As a last resort, a method that cannot leap is given this many times its usual steps.
_LONGER = 5
MOST_DECAY = 1000.0


def candidates(planned: Plan, finding: Finding) -> Iterator[tuple[Fix, Plan]]:
    """Each with its run. A cure alone is often not enough: the run may also need more steps, say."""
    cures, settings = cures_for(planned, finding), planned.settings
    for longer, cure in product((False, True), cures):
        with suppress(InputError):
            for scale in _scales(planned.but(**cure), cure):
                for room in _rooms(planned.but(**cure | scale), finding, longer):
                    # Without a rule for stopping, no run converges.
                    start = cure | scale | ({"stop": "auto"} if settings.stop == "never" else {}) | room
                    for pace in _paces(planned.but(**start)):
                        changes = (start | pace).items()
                        fix = {name: value for name, value in changes if getattr(settings, name) != value}
                        if fix and _promising(trial := planned.but(**fix)):
                            yield fix, trial


def cures_for(planned: Plan, finding: Finding) -> list[Fix]:
    """What removes the cause itself."""
    descent, settings, details = planned.descent, planned.settings, finding.details
    match finding.code:
        case "too_large" | "zigzag":
            calm = rates.calm_rate(descent.problem, settings, descent.start.point)
            return [{"learning_rate": calm if calm < descent.rate else round_rate(descent.rate / 10)}]
        case "too_small":
            return [{"learning_rate": details["better"]}]
        case "badly_scaled":
            return [STANDARDISE]
        case "stopped_early":
            return [{"stop": "auto", "tolerance": "auto"}]
        case "fading_rate":
            return [{"decay": 0.0}]
        case "noise_floor" | "jitter" | "flat_loss" | "unfinished":
            return [{}]
        case "alike_powers" | "alike_columns":
            more = [mu for mu in (0.99, 0.999) if descent.optimizer.uses_momentum and mu > settings.momentum]
            return [{}, *({"momentum": mu, "learning_rate": "auto"} for mu in more)]
        case "steep_penalty":
            return [{"scale": "none", "learning_rate": "auto"}, {"ridge": 0.0, "learning_rate": "auto"}]
        case "degree_too_high" | "overfitting" if degree := details.get("most") or details["best_degree"]:
            return [{"degree": degree} | ({"start": "zeros"} if isinstance(settings.start, tuple) else {})]
        case "rate_unused":
            return [{"learning_rate": "auto", "decay": 0.0}]
        case "tolerance_unused":
            return [{"stop": "gradient"}]
    return []


def _scales(planned: Plan, cure: Fix) -> list[Fix]:
    if "scale" in cure or not ravines.for_want_of_scaling(planned):
        return [{}]
    # With no forecast, each try in a long ravine is a whole run spent for nothing.
    hopeless = planned.descent.optimizer.stride and planned.diagnosis.condition_number > 10 * ravines.RAVINE
    return [STANDARDISE] if hopeless else [{}, STANDARDISE]


def _rooms(planned: Plan, finding: Finding, longer: bool) -> list[Fix]:
    """How long the run may go on: as the student had it, and then for as long as it needs."""
    usual = planned.but(steps="auto", stop="auto")
    free: Fix = {} if finding.code == "tolerance_unused" else {"stop": "auto"}
    if longer:
        return [free | {"steps": MAX_STEPS if usual.descent.limit else _LONGER * usual.budget}]
    # A run that cannot converge takes all its steps, so millions of them are no part of a fix.
    endless = planned.noisy and planned.budget > _LONGER * usual.budget
    return [*([] if endless else [{}, free]), free | {"steps": "auto"}]


def _paces(planned: Plan) -> Iterator[Fix]:
    """Rates and decays: those that the run has, and then others."""
    descent = planned.descent
    if descent.optimizer.search:
        yield {}
    elif not planned.noisy:
        yield from ({}, {"decay": 0.0}, {"decay": 0.0, "learning_rate": "auto"})
    else:
        # Far from the automatic rate, the student's own is a poor place to decay from.
        automatic = planned.diagnosis.automatic_rate
        rates_tried: list[Fix] = [{}] * (automatic / 30 < descent.rate < 3 * automatic)
        for rate in [*rates_tried, {"learning_rate": "auto"}]:
            if not descent.batches:
                yield rate | {"decay": 0.0}
            yield from (rate | pace for pace in _calming(planned.but(**rate)))


def _calming(planned: Plan) -> Iterator[Fix]:
    """Ways for the steps to end up short, and yet to cover the distance."""
    descent, per_epoch, steps = planned.descent, planned.steps_per_epoch, planned.budget
    epochs = steps / per_epoch
    if stride := descent.optimizer.stride:
        # The rate may fall about as many times as steady steps would cover the way.
        spare = steps * stride * descent.rate / planned.diagnosis.automatic_rate
        for share in (0.7, 0.15, 2) if epochs > 2 else ():
            yield {"decay": min(round_rate(share * spare / epochs), MOST_DECAY)}
        return

    def slowest(decay: float, steps: int) -> float:
        settings = replace(planned.settings, decay=decay)
        return float(progress(descent.problem, settings, descent.rate, steps)[-1])

    for wanted in (9, 16, 6):
        if epochs > 2:
            # The noise of the first epoch must fade too, so only the progress after it counts.
            decays = (round_rate(MOST_DECAY / 1.5**power) for power in range(40))
            enough = (d for d in decays if slowest(d, steps) - slowest(d, per_epoch) >= wanted)
            yield {"decay": next(enough, 0.0)}
        else:
            # The rate falls once an epoch, so it has to be small from the start.
            rate = descent.rate * wanted / max(slowest(0.0, steps), wanted)
            yield {"decay": 0.0, "learning_rate": round_rate(rate)}


def _promising(trial: Plan) -> bool:
    """False where a forecast shows that the run need not be tried."""
    descent = trial.descent
    if descent.limit is not None:
        needed = trial.diagnosis.predicted_steps
        return needed is not None and needed <= 1.2 * trial.budget
    expected = trial.expected_distance(trial.budget)
    if expected is None:
        # With no forecast, this much is known: these methods do not get far along a long ravine.
        longest = 1e3 if descent.batches else 1e5
        in_a_plane = descent.optimizer.search and len(descent.problem.curvatures[0]) <= 2
        return bool(in_a_plane) or trial.diagnosis.condition_number < longest
    return expected <= (FAR if trial.noisy or trial.settings.stop == "gradient" else SIX_DIGITS)
