"""A run's findings at once, and then a fix for each, found by running it in slices of time."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from linreg_core.maths.stopping import Outcome
from linreg_core.run.causes import about_the_run, about_unused_settings
from linreg_core.run.data_findings import about_the_data
from linreg_core.run.ending import FAR, Ending
from linreg_core.run.findings import Finding, Fix
from linreg_core.run.fixes import candidates
from linreg_core.run.frames import Frames, Recorder
from linreg_core.run.plan import Plan
from linreg_core.run.slices import for_about
from linreg_core.settings import Settings

# The search for one fix gives up after this many steps, which take a second or two. Leaps count for less.
_ALLOWANCE = 400_000
_STEPS_A_LEAP_IS_WORTH = 100


class _Specialist(NamedTuple):
    """What a kind of loss needs for reading a run's end, naming its causes and choosing fixes to try."""

    ending: type[Ending]
    causes: Callable[[Ending], list[Finding]]
    candidates: Callable[[Plan, Finding], Iterator[tuple[Fix, Plan]]]


def _specialist(planned: Plan) -> _Specialist:
    if planned.descent.problem.quadratic:
        return _Specialist(Ending, about_the_run, candidates)
    from linreg_core.run import robust

    return _Specialist(robust.RobustEnding, robust.about_the_run, robust.candidates)


class Advisor:
    """What it finds never depends on how its work is sliced."""

    @np.errstate(all="ignore")
    def __init__(self, planned: Plan, outcome: Outcome, frames: Frames) -> None:
        self._specialist = _specialist(planned)
        self._ending = self._specialist.ending(planned, outcome, frames)
        causes = self._specialist.causes(self._ending)
        # Most important first. Each gains its fix when that has been tried.
        self.findings = (*causes, *about_the_data(planned), *about_unused_settings(planned))
        self.finished = not self.findings
        self._tried: dict[Settings, Ending | None] = {}
        self._work = self._fix_each()

    def advance(self, seconds: float) -> bool:
        """Work for about `seconds`. True once every finding has the fix that it is going to get."""
        with np.errstate(all="ignore"):
            for _ in for_about(seconds, self._work):
                pass
        return self.finished

    def _fix_each(self) -> Iterator[None]:
        for index, finding in enumerate(self.findings):
            fix = self.findings[0].fix if finding.symptom else (yield from self._search(finding))
            self.findings = (*self.findings[:index], replace(finding, fix=fix), *self.findings[index + 1 :])
        self.finished = True
        self._tried.clear()

    def _search(self, finding: Finding) -> Generator[None, None, Fix]:
        left = float(_ALLOWANCE)
        # One that settles but for the digits of a small parameter.
        second_best: Fix = {}
        for fix, trial in self._specialist.candidates(self._ending.planned, finding):
            if trial.settings not in self._tried:
                cost = _cost_of_a_step(trial)
                self._tried[trial.settings], steps = yield from _run(trial, left / cost)
                left -= cost * steps
            if (after := self._tried[trial.settings]) and self._helps(finding, after):
                if after.distance <= FAR:
                    return self._least(fix, after)
                second_best = second_best or fix
            if left <= 0:
                break
        return second_best

    def _least(self, fix: Fix, after: Ending) -> Fix:
        """A limit on the steps that the fixed run never reaches can stay."""
        limit = self._ending.planned.settings.steps
        in_time = after.outcome == "converged" and limit != "auto" and after.steps <= limit
        return {name: value for name, value in fix.items() if not (in_time and name == "steps")}

    def _helps(self, finding: Finding, after: Ending) -> bool:
        before = self._ending
        if after.outcome == "converged" and after.distance <= FAR:
            only_slow = finding.code in ("badly_scaled", "too_small") and before.outcome == "converged"
            return not only_slow or after.steps < before.steps or before.distance > FAR
        another_model = after.planned.settings.degree != before.planned.settings.degree
        closer = after.distance < before.distance / 2 and after.frames.loss[-1] <= before.frames.loss[-1]
        return after.settled and bool(another_model or closer)


def _cost_of_a_step(trial: Plan) -> float:
    if trial.descent.limit is not None:
        return 1 / _STEPS_A_LEAP_IS_WORTH
    # A step that must read the whole table counts for more.
    return max(1, _ALLOWANCE / 2 / trial.descent.problem.affordable_steps)


def _run(trial: Plan, most: float) -> Generator[None, None, tuple[Ending | None, int]]:
    """The trial's ending, or None if it needs more than `most` steps; and the steps that it took."""
    recorder = Recorder(trial.descent)
    for stretch in trial.referee().stretches():
        recorder.add(stretch)
        if stretch.outcome:
            frames = recorder.recording().frames
            return _specialist(trial).ending(trial, stretch.outcome, frames), recorder.steps
        if recorder.steps >= most:
            break
        yield
    return None, recorder.steps
