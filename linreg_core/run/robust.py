"""How a run on absolute error or Huber loss ended, and what to try. There is no forecast to go by."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from linreg_core.errors import InputError
from linreg_core.maths.hops import Spell
from linreg_core.maths.numbers import round_rate
from linreg_core.run import fixes, ravines
from linreg_core.run.causes import QUICK
from linreg_core.run.ending import FAR, WILD, Ending
from linreg_core.run.findings import Finding, Fix
from linreg_core.run.plan import Plan

# No rate gets these losses along a ravine with this condition number, so none is tried.
_HOPELESS = 1e4


@dataclass(frozen=True, eq=False)
class RobustEnding(Ending):
    @cached_property
    def jitters(self) -> bool:
        """Whether the run keeps moving, and has stopped getting closer."""
        if self.outcome != "out_of_steps":
            return self.outcome == "noise_floor"
        middle, late, last = self._from(0.5), self._from(0.75), len(self.frames) - 1
        if min(late - middle, last - late) < 4:
            return False
        earlier, latest = self._spell(slice(middle, late)), self._spell(slice(late, last))
        descent = self.planned.descent
        if descent.settings.decay and descent.problem.loss_function.has_corner:
            # The hops shrink with the rate, and it is still they that keep the run off the corner.
            earlier = latest._replace(distance=min(earlier.distance, 1.05 * latest.distance))
        return latest.stalled_since(earlier, descent)

    def _spell(self, frames: slice) -> Spell:
        moves = self.planned.descent.problem.to_descent(self.frames.move[frames])
        return Spell.of(self.planned.target, self.frames.points[frames], moves)

    @cached_property
    def settled(self) -> bool:
        planned = self.planned
        if self.outcome in ("converged", "diverged") or not self.steps or not self._close_since(0.8):
            return False
        cannot_land = planned.noisy or planned.descent.problem.loss_function.has_corner
        return self.jitters or (cannot_land and self.steps >= planned.but(steps="auto", stop="auto").budget)

    @cached_property
    def wild(self) -> bool:
        return self.jitters and bool(self._shortfalls(0.8).mean() > WILD)

    @property
    def at_rest(self) -> bool:
        """On the best fit, and not merely passing over it."""
        points = self.frames.points[-1:]
        if self.planned.descent.problem.loss_function.has_corner:
            points = np.vstack([points, points - self.last_rate * self.frames.gradient[-1]])
        return bool(self.planned.target.reached(points)[0])


def about_the_run(ending: Ending) -> list[Finding]:
    assert isinstance(ending, RobustEnding)
    planned = ending.planned
    if ending.outcome != "converged" and ending.at_rest:
        return []
    if ending.settled:
        losses = {"loss": float(ending.frames.loss[-1]), "best": planned.descent.problem.exact.loss}
        code = "near_corner" if _hops_at_a_corner(planned) and not planned.settings.decay else "settled"
        return [Finding(code, {"distance": ending.worst_parameter, **losses})]
    unscaled = [Finding("badly_scaled")] * ravines.for_want_of_scaling(planned)
    if ending.outcome in ("out_of_steps", "noise_floor") and _far_start(planned) and ending.steps > QUICK:
        return [Finding("far_start"), *unscaled]
    if ending.outcome == "diverged" or ending.jitters:
        return [_restless(ending), *unscaled]
    causes = list(_why_slow(ending, unscaled))
    if ending.outcome == "converged":
        return causes
    details = {"steps": ending.steps, "distance": ending.worst_parameter, "needed": None}
    return [*causes, Finding("unfinished", details, symptom=bool(causes))]


def _hops_at_a_corner(planned: Plan) -> bool:
    return planned.descent.problem.loss_function.has_corner and not planned.descent.batches


def _far_start(planned: Plan) -> bool:
    """Steps that are short enough to end close cannot also climb a long way to the data."""
    problem = planned.descent.problem
    x, y = problem.descent_rows(slice(None))
    below = abs(float(np.median(y - x @ planned.descent.start.point)))
    return problem.has_intercept and below > 100 * max(planned.target.y_spread, problem.loss_function.width)


def _restless(ending: Ending) -> Finding:
    planned, descent = ending.planned, ending.planned.descent
    details = {"rate": descent.rate, "last_rate": ending.last_rate, "distance": ending.worst_parameter}
    if ending.outcome != "diverged" and _hops_at_a_corner(planned):
        return Finding("corner", details)
    if ending.outcome == "diverged" or ending.wild:
        return Finding("too_large", {"rate": descent.rate, "limit": None})
    if descent.batches:
        return Finding("noise_floor", {"batch_size": descent.batches.size, **details})
    return Finding("jitter" if descent.optimizer.stride else "overshoot", details)


def _why_slow(ending: Ending, unscaled: list[Finding]) -> Iterator[Finding]:
    planned, rate = ending.planned, ending.planned.descent.rate
    automatic, finished = planned.diagnosis.automatic_rate, ending.outcome == "converged"
    if finished and ending.distance > FAR:
        yield Finding("stopped_early", {"distance": ending.worst_parameter})
    if not finished and ending.faded and ending.last_rate < automatic / 3:
        details = {"rate": rate, "last_rate": ending.last_rate, "distance": ending.worst_parameter}
        yield Finding("fading_rate", {"steps": ending.steps, **details})
    if rate < automatic / 10 and (ending.steps > QUICK or not finished):
        yield Finding("too_small", {"rate": rate, "better": automatic})
    # These losses take a few thousand steps on the roundest of bowls.
    if ending.steps > 10 * QUICK:
        yield from unscaled
        if not (finished or unscaled) and (code := ravines.other_cause(planned)):
            yield Finding(code, {"degree": planned.settings.degree})


def candidates(planned: Plan, finding: Finding) -> Iterator[tuple[Fix, Plan]]:
    """Each with its run: the cure, with what else it may need, and at each of several paces."""
    settings = planned.settings
    restless = finding.code in ("corner", "overshoot", "too_large")
    cures = [{}] if restless or finding.code == "far_start" else fixes.cures_for(planned, finding)
    room: Fix = {"steps": "auto"} | ({} if finding.code == "tolerance_unused" else {"stop": "auto"})
    for cure in cures:
        with suppress(InputError):
            cure = (fixes.STANDARDISE if ravines.for_want_of_scaling(planned.but(**cure)) else {}) | cure
            if planned.but(**cure).diagnosis.condition_number > _HOPELESS:
                continue
            for start, limits in product(_starts(planned.but(**cure)), ({}, room)):
                base = cure | start | limits
                if planned.but(**base).settings.stop == "never" or (not limits and settings.steps == "auto"):
                    continue
                for pace in _paces(planned.but(**base), keep=not restless):
                    changes = (base | pace).items()
                    if fix := {name: value for name, value in changes if getattr(settings, name) != value}:
                        yield fix, planned.but(**fix)


def _starts(planned: Plan) -> list[Fix]:
    """The run's own or, if that is far off, a level line at the height of the data."""
    problem = planned.descent.problem
    if not _far_start(planned):
        return [{}]
    height = float(np.median(planned.dataset.y[problem.train_rows]))
    digits = 1 - int(np.floor(np.log10(planned.target.y_spread)))
    return [{"start": (round(height, digits), *[0.0] * len(problem.feature_names))}]


def _paces(planned: Plan, keep: bool) -> Iterator[Fix]:
    """The run's own rate and decay if it may `keep` them, then a rate that falls, then the automatic one."""
    rate, automatic = planned.descent.rate, planned.diagnosis.automatic_rate
    epochs = planned.budget / planned.steps_per_epoch

    def falling(first: float, last: float) -> Fix:
        return {"decay": min(round_rate(first / last / max(epochs, 1)), fixes.MOST_DECAY)}

    if keep:
        yield {}
    smooth = not (planned.noisy or planned.descent.problem.loss_function.has_corner)
    if not smooth and automatic / 2 < rate < 1000 * automatic:
        yield falling(rate, min(rate, automatic) / 10)
    yield {"learning_rate": "auto", "decay": 0.0}
    for times in (10, 100):
        first = round_rate(times * automatic)
        yield {"learning_rate": first} | falling(first, automatic / 10)
    yield {"learning_rate": round_rate(automatic / 5), "decay": 0.0}
