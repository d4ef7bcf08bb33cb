"""One step of a run, row by row, as it is worked by hand."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linreg_core.maths import optimizers, textbook
from linreg_core.maths.numbers import Array, Rows, finite
from linreg_core.run import Run

ROWS_LISTED = 200
_PIECE = 4096


@dataclass(frozen=True, eq=False)
class WorkedStep:
    """From `step` to the next, in the coordinates where descent runs. Every number is finite.

    Parameters go by position: 0 is the intercept, 1 the first weight. Without an intercept,
    position 0 holds zeros. In every position,

        gradient = factor · sums / count + ridge        and, if `plain`,   after = before − rate · gradient
    """

    step: int
    # How many rows the step learns from, and whether they are a mini-batch.
    count: int
    is_batch: bool

    # The first ROWS_LISTED of them: their places in the dataset (from 0), and their working.
    rows: Rows
    x: Array  # (1, x1, ...) for each row
    y: Array
    predictions: Array
    errors: Array  # prediction − y
    pulls: Array  # for a squared loss, the errors themselves
    products: Array  # pull × x, for each parameter

    # Over all `count` rows.
    sums: Array
    factor: float  # 2 for MSE, and otherwise 1
    ridge: Array
    gradient: Array

    rate: float
    # False where the optimizer has a rule of its own, such as momentum's.
    plain: bool
    before: Array
    move: Array
    after: Array

    # Whether x is (x − mean) / deviation, and `after` in the data's own units.
    standardised: bool
    means: Array
    deviations: Array
    after_in_own_units: Array


@np.errstate(all="ignore")
def worked_step(run: Run, step: int) -> WorkedStep:
    """The update that leaves `step`.

    A plain update can be worked from the run's last step too. Other optimizers' memory ends with
    the run, so there the result is the update that led to it: see its `step`.
    """
    problem, optimizer = run.problem, optimizers.OPTIMIZERS[run.settings.optimizer]
    plain = optimizer.update is optimizers.plain
    step = max(0, min(int(step), run.steps if plain else run.steps - 1))
    points = run.window(step, 2).points
    before, positions, rate = points[0], _positions(run, step), run.rate_at(step)

    pieces, pull = rows_in_pieces(run, step), problem.loss_function.pull
    sums = np.sum([pull(textbook.errors(x, y, before)).dot(x) for x, y in pieces], axis=0)
    sums, ridge = problem.without_dust(sums), problem.penalty * before
    gradient = problem.loss_factor * (sums / len(positions)) + ridge
    if len(points) > 1:
        after = points[1]
    else:
        memory = optimizer.blank_memory(before)
        after = finite(optimizer.update(before, gradient, rate, memory, 1, run.settings.momentum)[0])

    x, y = problem.descent_rows(positions[:ROWS_LISTED])
    predictions = finite(textbook.predict(x, before))
    return WorkedStep(
        step=step,
        count=len(positions),
        is_batch=len(positions) < len(problem.train_rows),
        rows=problem.train_rows[positions[:ROWS_LISTED]],
        x=x,
        y=y,
        predictions=predictions,
        errors=finite(predictions - y),
        pulls=finite(pull(predictions - y)),
        products=finite(pull(predictions - y)[:, None] * x),
        sums=finite(sums),
        factor=problem.loss_factor,
        ridge=finite(ridge),
        gradient=finite(gradient),
        rate=rate,
        plain=plain,
        before=before,
        move=finite(after - before),
        after=after,
        standardised=run.settings.scale == "standard",
        means=problem.means,
        deviations=problem.deviations,
        after_in_own_units=finite(problem.from_descent(after)),
    )


def rows_in_pieces(run: Run, step: int) -> Iterator[tuple[Array, Array]]:
    """The rows that `step` learns from, and their y, a few thousand at a time to spare memory."""
    positions = _positions(run, step)
    for first in range(0, len(positions), _PIECE):
        yield run.problem.descent_rows(positions[first : first + _PIECE])


def _positions(run: Run, step: int) -> Rows:
    """Where the step's rows are among the training rows."""
    batch, train_rows = run.batch(step), run.problem.train_rows
    return np.arange(len(train_rows), dtype=np.intp) if batch is None else train_rows.searchsorted(batch)
