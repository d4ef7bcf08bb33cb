"""Why a run went as it did: each cause once, most important first, and then its symptoms."""

from collections.abc import Iterator
from dataclasses import replace

from linreg_core.maths.quadratic import rates
from linreg_core.run import ravines
from linreg_core.run.ending import FAR, Ending
from linreg_core.run.findings import Finding
from linreg_core.run.frames import FIRST_STEPS
from linreg_core.run.plan import Plan
from linreg_core.settings import Settings

# A run that converges within this many steps did not crawl.
QUICK = 300


def about_the_run(ending: Ending) -> list[Finding]:
    if ending.settled:
        losses = {"loss": float(ending.frames.loss[-1]), "best": ending.planned.descent.problem.exact.loss}
        return [Finding("settled", {"distance": ending.worst_parameter, **losses})]
    if restless := _too_large(ending) or _noise(ending):
        # A ravine did not cause that, but it leaves no good rate to choose in its place.
        hard = ravines.for_want_of_scaling(ending.planned)
        return [restless, *[_badly_scaled(ending.planned)] * hard]
    causes = list(_why_slow(ending))
    signs = list(_signs(ending))
    # Where nothing else is wrong, the steps were simply too few.
    causes = causes or signs[:1]
    return causes + [replace(sign, symptom=True) for sign in signs if sign not in causes]


def _too_large(ending: Ending) -> Finding | None:
    descent = ending.planned.descent
    details = {"rate": descent.rate, "limit": descent.limit}
    if descent.limit is not None:
        over = descent.rate >= descent.limit and ending.outcome != "converged" and not ending.arrived
        return Finding("too_large", details) if over or ending.outcome == "diverged" else None
    if ending.outcome == "diverged" or ending.wild:
        return Finding("too_large", details)
    return None


def _noise(ending: Ending) -> Finding | None:
    if not ending.jitters:
        return None
    descent = ending.planned.descent
    details = {"rate": descent.rate, "last_rate": ending.last_rate, "distance": ending.worst_parameter}
    if descent.batches:
        return Finding("noise_floor", {"batch_size": descent.batches.size, **details})
    return Finding("jitter", details)


def _why_slow(ending: Ending) -> Iterator[Finding]:
    planned = ending.planned
    diagnosis, rate = planned.diagnosis, planned.descent.rate
    if ending.outcome == "converged" and ending.distance > FAR:
        yield Finding("stopped_early", {"distance": ending.worst_parameter})
    faded = _faded(ending)
    if faded:
        details = {"rate": rate, "last_rate": ending.last_rate, "distance": ending.worst_parameter}
        yield Finding("fading_rate", {"steps": ending.steps, **details})

    ravine = _ravine(ending) if _crawls(ending, faded) else []
    pace = list(_pace(ending))
    # The cause that costs more steps comes first.
    rate_first = diagnosis.automatic_rate / rate > diagnosis.condition_number
    yield from [*pace, *ravine] if rate_first else [*ravine, *pace]


def _ravine(ending: Ending) -> list[Finding]:
    planned = ending.planned
    if ravines.for_want_of_scaling(planned):
        return [_badly_scaled(planned)] * _quicker(planned, scale="standard", learning_rate="auto")
    if ending.unfinished and (code := ravines.other_cause(planned)):
        condition = planned.diagnosis.condition_number
        return [Finding(code, {"condition": condition, "degree": planned.settings.degree})]
    return []


def _pace(ending: Ending) -> Iterator[Finding]:
    planned = ending.planned
    diagnosis, rate = planned.diagnosis, planned.descent.rate
    if planned.settings.learning_rate == "auto" or planned.descent.optimizer.search:
        return
    if _near_the_limit(planned) and ending.steps > 1 and ending.turns_back(slice(FIRST_STEPS)):
        yield Finding("zigzag", {"rate": rate, "limit": diagnosis.limit})
    slow = ending.unfinished or ending.distance > FAR or ending.steps > QUICK
    # RMSProp and Adam begin with long steps, and in a long ravine hop from side to side at any rate.
    long_ravine = diagnosis.condition_number > 10 * ravines.RAVINE
    hops = planned.descent.optimizer.stride and (
        0 < ending.steps < 20 or (long_ravine and ending.turns_back(slice(-10, None)))
    )
    if slow and not hops and rate < diagnosis.automatic_rate / 10 and _quicker(planned, learning_rate="auto"):
        yield Finding("too_small", {"rate": rate, "better": diagnosis.automatic_rate})


def _badly_scaled(planned: Plan) -> Finding:
    return Finding("badly_scaled", {"condition": planned.diagnosis.condition_number})


def _faded(ending: Ending) -> bool:
    """Whether the rate has fallen a long way, and a steady one would have got much further."""
    planned = ending.planned
    if not (ending.unfinished and ending.faded):
        return False
    rate, diagnosis = planned.descent.rate, planned.diagnosis
    if stride := planned.descent.optimizer.stride:
        covers_the_way = ending.steps * stride * rate >= diagnosis.automatic_rate
        return covers_the_way and diagnosis.condition_number < 100 * ravines.RAVINE
    steady = planned.but(decay=0.0, learning_rate=min(rate, diagnosis.automatic_rate))
    return (steady.expected_distance(ending.steps) or 0.0) < ending.distance / 2


def _crawls(ending: Ending, faded: bool) -> bool:
    """Whether the run needs many steps, and not merely more than it was given."""
    planned = ending.planned
    if ending.frames.loss[-1] > ending.frames.loss[0]:
        return False
    if ending.arrived or (ending.outcome == "converged" and ending.distance <= FAR):
        # RMSProp and Adam take a few hundred steps on the roundest of bowls.
        return ending.steps > QUICK * (4 if planned.descent.optimizer.stride else 1)
    if planned.descent.limit is not None:
        return (_steps_needed(planned) or 0) > QUICK
    return not faded and (ending.steps > QUICK or planned.descent.optimizer.stable_below is not None)


def _quicker(planned: Plan, **changes: object) -> bool:
    """Whether those changes would at least halve the steps. Momentum that is slow to fade can prevent it."""
    if planned.descent.limit is None or not planned.descent.optimizer.uses_momentum:
        return True
    now, then = _steps_needed(planned), _steps_needed(planned.but(**changes))
    return now is None or then is None or 2 * then <= now


def _steps_needed(planned: Plan) -> int | None:
    """To reach the optimum, whatever the rule for stopping."""
    to_the_end = planned.but(stop="auto") if planned.settings.stop == "gradient" else planned
    return to_the_end.diagnosis.predicted_steps


def _near_the_limit(planned: Plan) -> bool:
    diagnosis, rate = planned.diagnosis, planned.descent.rate
    if not (diagnosis.limit and diagnosis.best_rate and diagnosis.automatic_rate < rate < diagnosis.limit):
        return False
    share = rate / diagnosis.limit
    return share > rates.MARGIN or (share > 0.75 and rate > diagnosis.best_rate)


def _signs(ending: Ending) -> Iterator[Finding]:
    planned = ending.planned
    if not planned.descent.batches and ending.looks_flat:
        intercept, exact = float(ending.frames.parameters[-1, 0]), planned.descent.problem.exact.intercept
        yield Finding("flat_loss", {"intercept": intercept, "exact": exact})
    if ending.unfinished:
        needed = planned.diagnosis.predicted_steps
        yield Finding(
            "unfinished", {"steps": ending.steps, "distance": ending.worst_parameter, "needed": needed}
        )


def about_unused_settings(planned: Plan) -> Iterator[Finding]:
    settings = planned.settings
    if planned.descent.optimizer.search and (settings.learning_rate != "auto" or settings.decay):
        yield Finding("rate_unused")
    if settings.stop == "auto" and settings.tolerance != "auto":
        yield Finding("tolerance_unused")
    if settings.loss != "huber" and settings.huber_delta != Settings.huber_delta:
        yield Finding("delta_unused")
