"""What is worth saying about the data and the model, however descent went."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from linreg_core.maths.quadratic.problem import Problem
from linreg_core.run.findings import Finding
from linreg_core.run.plan import Plan, problem_for, remember, surface_of


def about_the_data(planned: Plan) -> tuple[Finding, ...]:
    # Trying lower degrees reads the whole table, which a moving rate slider must not repeat.
    key = ("findings", surface_of(planned.settings))
    return remember(planned.dataset, key, lambda: tuple(_findings(planned)))


def _findings(planned: Plan) -> Iterator[Finding]:
    problem, dataset, degree = planned.descent.problem, planned.dataset, planned.settings.degree
    steady = problem.constant[::degree]
    if steady.any():
        names = [name for name, constant in zip(dataset.x_names, steady, strict=True) if constant]
        yield Finding("constant_column", {"names": names})
    if not planned.settings.ridge and not _pinned_down(problem, degree):
        yield _many_fits(planned)
    if problem.has_ties:
        yield Finding("many_best")
    if not problem.summary.y_deviation:
        yield Finding("constant_y")
    yield from _overfitting(planned)
    if dataset.rows_dropped:
        yield Finding("rows_dropped", {"rows": dataset.rows_dropped})


def _at_degree(planned: Plan, degree: int) -> Problem:
    return problem_for(planned.dataset, replace(planned.settings, degree=degree))


def _pinned_down(problem: Problem, degree: int) -> bool:
    """Whether the data decide every weight of the columns that vary."""
    return problem.solution.rank >= degree * int((~problem.constant[::degree]).sum())


def _many_fits(planned: Plan) -> Finding:
    degree, problem = planned.settings.degree, planned.descent.problem
    for most in range(min(degree - 1, problem.solution.rank), 0, -1):
        if _pinned_down(_at_degree(planned, most), most):
            return Finding("degree_too_high", {"degree": degree, "most": most})
    rows, unknowns = len(problem.train_rows), len(problem.feature_names) + problem.has_intercept
    if rows < unknowns:
        return Finding("too_few_rows", {"rows": rows, "parameters": unknowns})
    names = planned.dataset.x_names
    return Finding("collinear", {"names": [names[i] for i in _at_degree(planned, 1).solution.repeating]})


def _overfitting(planned: Plan) -> Iterator[Finding]:
    problem = planned.descent.problem
    tested = problem.exact.holdout_loss
    # Like the held-out loss, this has no penalty.
    trained = problem.unpenalised(problem.exact)
    noticeable = 2 * float(problem.loss_function.cost(np.array(1e-6 * problem.summary.y_deviation)))
    if tested is None or len(problem.feature_names) == 1 or tested <= max(3 * trained, noticeable):
        return
    simpler = {
        degree: _at_degree(planned, degree).exact.holdout_loss or 0.0
        for degree in range(1, planned.settings.degree)
    }
    best = min(simpler, key=simpler.__getitem__, default=None)
    if best is None or simpler[best] < tested / 2:
        yield Finding("overfitting", {"train": trained, "holdout": tested, "best_degree": best})
