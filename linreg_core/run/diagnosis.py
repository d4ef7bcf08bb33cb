"""What the shape of the loss says about a run before it starts, and how many steps to allow it."""

from dataclasses import dataclass

import numpy as np

from linreg_core.maths.descent import Descent
from linreg_core.maths.quadratic import rates
from linreg_core.maths.quadratic.forecast import predicted_steps
from linreg_core.maths.quadratic.target import Target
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
    steps = None
    if descent.limit is not None and descent.rate < descent.limit:
        until = gradient_tolerance(settings) if settings.stop == "gradient" else target
        steps = predicted_steps(problem, descent.method, descent.rate, descent.start.point, until)
    return Diagnosis(
        descent.limit,
        rates.best_rate(problem, settings),
        rates.automatic_rate(problem, settings, descent.start.point),
        rates.condition_number(problem),
        steps,
    )


def automatic_steps(descent: Descent, diagnosis: Diagnosis) -> int:
    """A budget that depends on the work a step takes, never on a clock."""
    settings, width = descent.settings, len(descent.start.point)
    if settings.stop == "never":
        return STEPS_WITHOUT_STOPPING
    if descent.limit is not None:
        # More than a million only where that is expected to finish the job.
        affordable = min(MAX_STEPS, 4 * 10**9 // descent.state_size**2)
        wanted = 2 * (diagnosis.predicted_steps or 0)
        usual = 1_000_000 if settings.optimizer == "gd" else min(1_000_000, affordable)
        return max(usual, min(wanted, affordable)) if wanted < 2 * affordable else usual
    if descent.batches:
        return max(300, min(20_000, 10**8 // (descent.batches.size * (width + 8))))
    return 100_000 if descent.optimizer.search else 50_000
