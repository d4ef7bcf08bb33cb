"""Why a loss is a ravine, much steeper across than along. This reads the Hessian of a squared loss."""

from dataclasses import replace
from typing import Any

from linreg_core.errors import InputError
from linreg_core.maths.quadratic.rates import condition_number, extreme_curvatures
from linreg_core.run.plan import Plan, problem_for

# From this condition number on, the bowl is a ravine.
RAVINE = 100


def for_want_of_scaling(planned: Plan) -> bool:
    condition = planned.diagnosis.condition_number
    if planned.settings.scale == "standard" or condition < RAVINE:
        return False
    return condition >= 10 * _condition_with(planned, scale="standard")


def other_cause(planned: Plan) -> str | None:
    """The code for a long ravine that standardising does not cure."""
    problem, settings = planned.descent.problem, planned.settings
    if planned.diagnosis.condition_number <= 10 * RAVINE:
        return None
    if problem.penalty.max() > 0.9 * extreme_curvatures(problem)[0]:
        return "steep_penalty"

    def alike(degree: int) -> bool:
        # The least of penalties makes a ravine of columns that repeat each other outright.
        ridge = 1e-300 * bool(settings.ridge)
        return RAVINE < _condition_with(planned, scale="standard", ridge=ridge, degree=degree) < float("inf")

    if planned.dataset.x.shape[1] > 1 and alike(1):
        return "alike_columns"
    return "alike_powers" if settings.degree > 1 and alike(settings.degree) else None


def _condition_with(planned: Plan, **changes: Any) -> float:
    try:
        return condition_number(problem_for(planned.dataset, replace(planned.settings, **changes)))
    except InputError:
        return float("inf")
