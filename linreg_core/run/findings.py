"""What is worth saying about a run, each thing with the settings that would put it right."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from linreg_core.errors import InputError
from linreg_core.maths.numbers import round_rate
from linreg_core.maths.quadratic import rates
from linreg_core.maths.quadratic.target import SIX_DIGITS
from linreg_core.maths.stopping import Outcome
from linreg_core.run.frames import Frames
from linreg_core.run.plan import Plan, plan, problem_for
from linreg_core.settings import MAX_STEPS

Fix = dict[str, Any]

# A run that the gradient rule stops further than this from the optimum has stopped too soon.
FAR = 0.01
# From this condition number on, the bowl is a ravine.
RAVINE = 100
# A run that converges within this many steps did not crawl.
QUICK = 300


@dataclass(frozen=True)
class Finding:
    """`dataclasses.replace(settings, **fix)` removes the cause. `fix` is empty if no setting can."""

    code: str
    details: dict[str, Any] = field(default_factory=dict)
    fix: Fix = field(default_factory=dict)


@dataclass(frozen=True)
class Ending:
    outcome: Outcome
    frames: Frames
    distance: float

    @property
    def steps(self) -> int:
        return int(self.frames.index[-1])

    @property
    def arrived(self) -> bool:
        return self.distance <= SIX_DIGITS


@np.errstate(all="ignore")
def advise(planned: Plan, ending: Ending) -> tuple[Finding, ...]:
    """Most important first."""
    return (*_about_the_run(planned, ending), *_about_the_data(planned), *_about_unused_settings(planned))


def _about_the_run(planned: Plan, ending: Ending) -> Iterator[Finding]:
    descent = planned.descent
    quick = ending.outcome == "converged" and ending.steps <= QUICK and ending.distance <= FAR
    scaling = [] if quick else _scaling(planned)
    too_large = ending.outcome == "diverged" or (descent.limit is not None and descent.rate >= descent.limit)
    if too_large and ending.outcome != "converged":
        yield Finding("too_large", {"rate": descent.rate, "limit": descent.limit}, _calmer(planned))
        yield from scaling
        return
    if ending.outcome == "converged" and ending.distance > FAR:
        yield Finding("stopped_early", {"distance": ending.distance}, {"stop": "auto", "tolerance": "auto"})
    if ending.outcome == "noise_floor":
        yield _noise(planned, ending)

    # In a ravine no rate is right, so the scaling comes before the rate.
    yield from scaling
    yield from _pace(planned, ending)
    unfinished = ending.outcome == "out_of_steps" and not ending.arrived
    if unfinished and not scaling:
        yield from _alike(planned, ending)
    if ending.outcome != "noise_floor" and (flat := _flat_loss(planned, ending)):
        yield replace(flat, fix=scaling[0].fix if scaling else _more_steps(planned, ending))
    if unfinished:
        yield _unfinished(planned, ending)


def _calmer(planned: Plan) -> Fix:
    descent = planned.descent
    rate = rates.calm_rate(descent.problem, planned.settings, descent.start.point)
    return {"learning_rate": rate if rate < descent.rate else round_rate(descent.rate / 10)}


def _scaling(planned: Plan) -> list[Finding]:
    condition = planned.diagnosis.condition_number
    if planned.settings.scale == "standard" or condition < RAVINE:
        return []
    try:
        standardised = problem_for(planned.dataset, replace(planned.settings, scale="standard"))
    except InputError:
        return []
    if condition < 10 * rates.condition_number(standardised):
        return []
    # A rate that suited the raw data would be far too small now.
    return [Finding("badly_scaled", {"condition": condition}, {"scale": "standard", "learning_rate": "auto"})]


def _pace(planned: Plan, ending: Ending) -> Iterator[Finding]:
    descent, diagnosis = planned.descent, planned.diagnosis
    if planned.settings.learning_rate == "auto" or descent.optimizer.search:
        return
    rate, automatic = descent.rate, diagnosis.automatic_rate
    if diagnosis.limit and diagnosis.best_rate and rate > automatic and ending.steps > 1:
        share = rate / diagnosis.limit
        if share > rates.MARGIN or (share > 0.75 and rate > diagnosis.best_rate):
            yield Finding("zigzag", {"rate": rate, "limit": diagnosis.limit}, _calmer(planned))
    # Where a run jitters, a small rate is a fair way to calm it.
    slow = ending.outcome == "out_of_steps" or (ending.outcome == "converged" and ending.steps > QUICK)
    if rate < automatic / 10 and slow:
        yield Finding("too_small", {"rate": rate, "better": automatic}, {"learning_rate": automatic})


def _noise(planned: Plan, ending: Ending) -> Finding:
    batches = planned.descent.batches
    # Over as many steps again, the rate falls to about a twentieth. It falls once an epoch, so a run
    # that settles within its first epochs needs another cure.
    epochs = ending.steps / (batches.per_epoch if batches else 1)
    decay = min(round_rate(20 / epochs), 1000.0)
    if batches and epochs < 2:
        return Finding("noise_floor", {"batch_size": batches.size}, {"batch_size": "all"})
    if batches:
        return Finding("noise_floor", {"batch_size": batches.size}, {"decay": decay})
    return Finding("jitter", {"rate": planned.descent.rate}, {"decay": decay})


def _alike(planned: Plan, ending: Ending) -> Iterator[Finding]:
    """A ravine that scaling cannot cure, and too long for more steps to be the answer."""
    settings, condition = planned.settings, planned.diagnosis.condition_number
    if condition > 10 * RAVINE and (_had_every_chance(planned) or not _more_steps(planned, ending)):
        code = "alike_powers" if settings.degree > 1 else "alike_columns"
        yield Finding(code, {"condition": condition, "degree": settings.degree}, _faster_method(planned))


def _unfinished(planned: Plan, ending: Ending) -> Finding:
    descent, details = planned.descent, {"steps": ending.steps, "distance": ending.distance}
    if planned.settings.decay and not descent.optimizer.search and _had_every_chance(planned):
        fix = {"decay": 0.0, "batch_size": "all", "learning_rate": "auto"}
        return Finding(
            "fading_rate", details, fix | ({"optimizer": "gd"} if descent.optimizer.stride else {})
        )
    needed = planned.diagnosis.predicted_steps
    return Finding("unfinished", {**details, "needed": needed}, _more_steps(planned, ending))


def _had_every_chance(planned: Plan) -> bool:
    return planned.settings.steps == "auto" and planned.settings.stop != "never"


def _more_steps(planned: Plan, ending: Ending) -> Fix:
    """Let the run go on, if that is likely to finish it."""
    settings = planned.settings
    fix: Fix = {"steps": "auto"} if settings.stop == "auto" else {"steps": "auto", "stop": "auto"}
    freed = plan(planned.dataset, replace(settings, **fix))
    needed = freed.diagnosis.predicted_steps
    if needed is None:
        # With no forecast, promise nothing in a ravine or at a crawl.
        slowness = freed.diagnosis.condition_number * max(
            freed.diagnosis.automatic_rate / freed.descent.rate, 1
        )
        if slowness > 10 * RAVINE:
            return {}
    elif needed > freed.budget:
        return fix | {"steps": MAX_STEPS} if 1.1 * needed < MAX_STEPS and ending.steps < MAX_STEPS else {}
    return fix if freed.budget > ending.steps and freed.settings != settings else {}


def _faster_method(planned: Plan) -> Fix:
    """The gentlest momentum that is expected to get there."""
    for momentum in (0.9, 0.99, 0.999):
        fix: Fix = {"optimizer": "momentum", "momentum": momentum, "learning_rate": "auto", "steps": "auto"}
        fix |= {"batch_size": "all", "decay": 0.0, "stop": "auto"}
        fix = {name: value for name, value in fix.items() if getattr(planned.settings, name) != value}
        faster = plan(planned.dataset, replace(planned.settings, **fix))
        needed = faster.diagnosis.predicted_steps
        if fix and needed is not None and needed < faster.budget / 2:
            return {"optimizer": "momentum", "momentum": momentum} | fix
    return {}


def _flat_loss(planned: Plan, ending: Ending) -> Finding | None:
    """The loss curve looks finished, yet the intercept is not."""
    frames, problem = ending.frames, planned.descent.problem
    first, last = frames.loss[0], frames.loss[-1]
    halfway = frames.loss[np.searchsorted(frames.index, ending.steps // 2)]
    flat = ending.steps >= 20 and abs(halfway - last) < 0.01 * (first - last)
    if flat and not planned.descent.batches and abs(planned.target.errors(frames.points[-1:])[0, 0]) > FAR:
        return Finding(
            "flat_loss", {"intercept": float(frames.parameters[-1, 0]), "exact": problem.exact.intercept}
        )
    return None


def _about_the_data(planned: Plan) -> Iterator[Finding]:
    problem, dataset, settings = planned.descent.problem, planned.dataset, planned.settings
    names, rows = problem.feature_names, len(problem.train_rows)
    if problem.constant.any():
        constant = [name for name, steady in zip(names, problem.constant, strict=True) if steady]
        yield Finding("constant_column", {"names": constant})
    if problem.solution.repeating and not settings.ridge:
        unknowns = len(names) + problem.has_intercept
        if settings.degree > 1 and dataset.x.shape[1] == 1:
            most = problem.solution.rank
            yield Finding(
                "degree_too_high", {"degree": settings.degree, "most": most}, _degree(planned, most)
            )
        elif rows < unknowns:
            yield Finding("too_few_rows", {"rows": rows, "parameters": unknowns})
        else:
            yield Finding("collinear", {"names": [names[column] for column in problem.solution.repeating]})
    if not problem.summary.y_deviation:
        yield Finding("constant_y")
    yield from _overfitting(planned)
    if dataset.rows_dropped:
        yield Finding("rows_dropped", {"rows": dataset.rows_dropped})


def _overfitting(planned: Plan) -> Iterator[Finding]:
    problem, settings = planned.descent.problem, planned.settings
    tested = problem.exact.holdout_loss
    trained = problem.loss_factor / 2 * problem.exact.rmse**2
    noticeable = 1e-12 * problem.summary.y_deviation**2
    if tested is None or len(problem.feature_names) == 1 or tested <= max(3 * trained, noticeable):
        return
    simpler = {
        degree: problem_for(planned.dataset, replace(settings, degree=degree)).exact.holdout_loss or 0.0
        for degree in range(1, settings.degree)
    }
    best = min(simpler, key=simpler.__getitem__, default=None)
    if best is None:
        yield Finding("overfitting", {"train": trained, "holdout": tested})
    elif simpler[best] < tested / 2:
        yield Finding("overfitting", {"train": trained, "holdout": tested}, _degree(planned, best))


def _degree(planned: Plan, degree: int) -> Fix:
    typed_start = isinstance(planned.settings.start, tuple)
    return {"degree": max(degree, 1)} | ({"start": "zeros"} if typed_start else {})


def _about_unused_settings(planned: Plan) -> Iterator[Finding]:
    settings = planned.settings
    if planned.descent.optimizer.search and (settings.learning_rate != "auto" or settings.decay):
        yield Finding("rate_unused", fix={"learning_rate": "auto", "decay": 0.0})
    if settings.stop == "auto" and settings.tolerance != "auto":
        yield Finding("tolerance_unused", fix={"stop": "gradient"})
