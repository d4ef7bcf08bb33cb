"""Why a loss is a ravine, much steeper across than along. This reads the Hessian of a squared loss."""

from dataclasses import replace
from typing import Any

from linreg_core.errors import InputError
from linreg_core.maths.quadratic.problem import Problem
from linreg_core.maths.quadratic.rates import condition_number, extreme_curvatures
from linreg_core.run.plan import Plan, problem_for

# From this condition number on, the bowl is a ravine.
RAVINE = 100


def for_want_of_scaling(planned: Plan) -> bool:
    condition = planned.diagnosis.condition_number
    if planned.settings.scale == "standard" or condition < RAVINE:
        return False
    standardised = _problem_with(planned, scale="standard")
    return standardised is not None and condition >= 10 * condition_number(standardised)


def other_cause(planned: Plan) -> str | None:
    """The code for a long ravine that standardising does not cure."""
    problem = planned.descent.problem
    if planned.diagnosis.condition_number <= 10 * RAVINE:
        return None
    if problem.penalty.max() > 0.9 * extreme_curvatures(problem)[0]:
        return "steep_penalty"

    if _alike(planned, 1):
        return "alike_columns"
    return "alike_powers" if _alike(planned, planned.settings.degree) else None


def _alike(planned: Plan, degree: int) -> bool:
    if not (plain := _problem_with(planned, scale="standard", ridge=0.0, degree=degree)):
        return False
    # Columns that repeat each other outright give a level valley, to which a penalty adds a slight slope.
    repeating = plain.solution.rank < (~plain.constant).sum()
    return condition_number(plain) > RAVINE or bool(planned.settings.ridge and repeating)


def _problem_with(planned: Plan, **changes: Any) -> Problem | None:
    try:
        return problem_for(planned.dataset, replace(planned.settings, **changes))
    except InputError:
        return None
