"""What the shape of the loss says about a run before it starts, and how many steps to allow it."""

import math
from dataclasses import dataclass

import numpy as np

from linreg_core.maths.descent import Descent
from linreg_core.maths.numbers import HUGE, Array
from linreg_core.maths.quadratic import leaps, rates
from linreg_core.maths.quadratic.target import SIX_DIGITS, Target
from linreg_core.maths.stopping import gradient_tolerance
from linreg_core.settings import MAX_STEPS

STEPS_WITHOUT_STOPPING = 200


@dataclass(frozen=True)
class Diagnosis:
    """`limit`, `best_rate` and `predicted_steps` are None for a method with no known limit."""

    limit: float | None
    best_rate: float | None
    automatic_rate: float
    # How many times steeper the loss is in its steepest direction than in its flattest.
    condition_number: float
    # Also None where the run will never arrive.
    predicted_steps: int | None


@np.errstate(all="ignore")
def diagnose(descent: Descent, target: Target) -> Diagnosis:
    problem, settings = descent.problem, descent.settings
    return Diagnosis(
        descent.limit,
        rates.best_rate(problem, settings),
        rates.automatic_rate(problem, settings, descent.start.point),
        rates.condition_number(problem),
        _predicted_steps(descent, target),
    )


def automatic_steps(descent: Descent, diagnosis: Diagnosis) -> int:
    """A budget that depends on the work a step takes, never on a clock."""
    settings, width = descent.settings, len(descent.start.point)
    if settings.stop == "never":
        return STEPS_WITHOUT_STOPPING
    if descent.limit is not None:
        # More than a million only where that is expected to finish the job.
        affordable = min(MAX_STEPS, 4 * 10**9 // (width * (1 + descent.optimizer.remembers)) ** 2)
        wanted = 2 * (diagnosis.predicted_steps or 0)
        usual = 1_000_000 if settings.optimizer == "gd" else min(1_000_000, affordable)
        return max(usual, min(wanted, affordable)) if wanted < 2 * affordable else usual
    if descent.batches:
        return max(300, min(20_000, 10**8 // (descent.batches.size * (width + 8))))
    return 100_000 if descent.optimizer.searches else 50_000


def _predicted_steps(descent: Descent, target: Target) -> int | None:
    """Each direction of the Hessian shrinks at its own pace. The last to get small enough decides."""
    if descent.limit is None or descent.rate >= descent.limit:
        return None
    curvatures, directions = descent.problem.curvatures
    errors = directions.T * (directions @ (descent.start.point - target.optimum))
    # Directions that are equally steep shrink as one.
    distinct = np.flatnonzero(np.diff(np.log(curvatures), prepend=np.inf) < -1e-9)
    curvatures, errors = curvatures[distinct], np.add.reduceat(errors, distinct, axis=1)
    if descent.settings.stop == "gradient":
        excess = np.abs(errors).max(axis=0) * curvatures / gradient_tolerance(descent.settings)
    else:
        excess = np.abs(target.checks @ errors / target.sizes[:, None]).max(axis=0) / SIX_DIGITS
    steps = np.log(np.minimum(excess, HUGE)) / _shrinking(descent, curvatures)
    slowest = float(np.maximum(steps, 1)[excess > 1].max(initial=0))
    return math.ceil(min(slowest, HUGE))


def _shrinking(descent: Descent, curvatures: Array) -> Array:
    """For each curvature, −log of the share of the error that one step leaves."""
    mu = descent.settings.momentum
    # Only rate × curvature matters. Below 1e-9, one minus it has few digits, but the pace is in proportion.
    products = descent.rate * curvatures
    measurable = np.maximum(products, 1e-9)
    matrices = [
        leaps.step_matrix(descent.optimizer, c, mu, np.eye(1), np.zeros(1))[:-1, :-1] for c in measurable
    ]
    left = np.abs(np.linalg.eigvals(np.array(matrices))).max(axis=1)
    return np.asarray(np.maximum(-np.log(left), 0) * (products / measurable))
