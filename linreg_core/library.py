"""`descend` and `fit`: the two calls for people who have their data in lists or arrays."""

from collections.abc import Generator
from itertools import count
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from linreg_core.data.arrays import dataset_of
from linreg_core.errors import InputError
from linreg_core.maths.numbers import Array
from linreg_core.options import options_of
from linreg_core.run import Run, run_dataset
from linreg_core.run.plan import Plan, plan
from linreg_core.settings import Settings


class Step(NamedTuple):
    """One iteration. Step 0 is the start."""

    index: int  # type: ignore[assignment]  # Hides tuple.index, which a step has no use for.
    intercept: float
    weights: Array
    loss: float
    # (∂J/∂b, ∂J/∂w1, ...) over all training rows, in the coordinates where descent runs.
    gradient: Array


def descend(x: ArrayLike, y: ArrayLike, **settings: Any) -> Generator[Step, None, None]:
    """Yield every iteration, lazily. `x` is (m,) or (m, n); the keywords are the fields of `Settings`.

    >>> steps = descend([1, 2, 3], [2, 3, 7], learning_rate=0.1, scale="none", steps=2)
    >>> [round(step.loss, 3) for step in steps]
    [10.333, 2.423, 0.849]
    """
    return _steps(plan(dataset_of(x, y), _settings(settings)))


def fit(x: ArrayLike, y: ArrayLike, **settings: Any) -> Run:
    """Run to the end, which is the last step that `descend` yields.

    >>> fit([1, 2, 3], [2, 3, 7]).weights.round(4).tolist()
    [2.5]
    """
    return run_dataset(dataset_of(x, y), _settings(settings))


def _steps(planned: Plan) -> Generator[Step, None, None]:
    problem = planned.descent.problem
    for start, points, outcome in planned.referee().stretches():
        if not outcome:
            points = points[:-1]
        parameters, losses = problem.from_descent(points), problem.loss_at(points).tolist()
        gradients = problem.gradient_at(points)
        yield from map(
            Step, count(start.step), parameters[:, 0].tolist(), parameters[:, 1:], losses, gradients
        )


def _settings(keywords: dict[str, Any]) -> Settings:
    known = options_of(Settings)
    for name in keywords.keys() - known:
        raise InputError("maths.unknown_setting", name=name, known=", ".join(known))
    return Settings(**{name: value for name, value in keywords.items() if value is not None})
