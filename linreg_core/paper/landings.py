"""Where a step can land: worked exactly, from the digits on show, and with coarser rounding."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from linreg_core.maths import textbook
from linreg_core.maths.losses import Loss, gradient_of
from linreg_core.maths.numbers import Array, finite
from linreg_core.maths.optimizers import OPTIMIZERS
from linreg_core.paper.mistakes import Step, Way
from linreg_core.paper.shown import as_shown, digits_for, rounded
from linreg_core.paper.worked import WorkedStep, rows_in_pieces
from linreg_core.run import Run

Rounding = Callable[[Array], Array]
# No one rounds so coarsely that a number changes by more than this share: two digits are kept.
_COARSEST = 0.05


class Slips(NamedTuple):
    """Wrong ways of working, and a row for where each lands."""

    ways: tuple[Way, ...]
    points: Array

    @classmethod
    def of(cls, slips: Iterable[tuple[Way, Array]]) -> "Slips":
        ways, points = zip(*slips, strict=True)
        return cls(ways, np.array(points))


@dataclass(frozen=True, eq=False)
class Landings:
    exact: Array
    slips: Slips
    # A row for each line of the page from which the rest can be worked exactly.
    from_shown: Array
    # How much further it can be when the student, too, writes each number with the digits on show.
    allowance: Array
    coarse: Array
    coarse_slips: Slips


def landings(run: Run, worked: WorkedStep) -> Iterator[Landings]:
    """In descent's coordinates and, for a standardised step, once more in the data's own units."""
    shown, digits, problem = as_shown(worked), digits_for(worked), run.problem
    totals = len(problem.train_rows), len(run.dataset.y)
    step = Step(worked, *_gradients(run, worked), 0 if problem.has_intercept else 1, totals, _response(run))
    moves = [step.move(gradient, shown.rate) for gradient in _shown_gradients(run, worked, shown)]
    from_shown = shown.before + np.array([*moves, shown.move])
    workings = list(_coarse_workings(step, shown, problem.loss_function))
    coarse = [before + step.move(gradient, rate) for before, gradient, rate in workings]
    here = Landings(
        exact=worked.after,
        slips=Slips.of(step.slips(worked.before, worked.gradient, worked.rate)),
        from_shown=from_shown,
        allowance=finite(
            _allowance(step, digits, problem.loss_function) + np.abs(from_shown - from_shown[0]).max(axis=0)
        ),
        coarse=np.array([*coarse, *from_shown, _rounding(".2g")(worked.after)]),
        coarse_slips=Slips.of(slip for working in workings for slip in step.slips(*working)),
    )
    yield here
    if worked.standardised:
        own = problem.from_descent
        weights = here.allowance[1:] / worked.deviations
        by_hand = np.vstack([from_shown, rounded(from_shown, digits), shown.after])
        by_hand[:, 1:] /= shown.deviations
        by_hand[:, 0] -= by_hand[:, 1:] @ shown.means
        yield Landings(
            exact=worked.after_in_own_units,
            slips=Slips(here.slips.ways, own(here.slips.points)),
            from_shown=np.vstack([own(from_shown), by_hand]),
            allowance=np.append(here.allowance[0] + weights @ np.abs(worked.means), weights),
            coarse=np.vstack([own(here.coarse), by_hand]),
            coarse_slips=Slips(here.coarse_slips.ways, own(here.coarse_slips.points)),
        )


def _shown_gradients(run: Run, worked: WorkedStep, shown: WorkedStep) -> Iterator[Array]:
    """From the data and the scaling on show, from each column of the table, and from each line below."""
    shift = np.append(0.0, (worked.means - shown.means) / worked.deviations)
    stretch = np.append(1.0, worked.deviations / shown.deviations)
    pieces = (((x + shift) * stretch, y) for x, y in rows_in_pieces(run, worked.step))
    loss = run.problem.loss_function
    sums = [_sums(pieces, shown.before, loss), shown.sums]
    if len(shown.y) == shown.count:
        sums += [
            _sums([(shown.x, shown.y)], shown.before, loss),
            loss.pull(shown.predictions - shown.y) @ shown.x,
        ]
        sums += [shown.pulls @ shown.x, shown.products.sum(axis=0)]
    ridges = run.problem.penalty * stretch**2 * shown.before, shown.ridge
    yield from (shown.factor * total / shown.count + ridge for total, ridge in product(sums, ridges))
    yield shown.gradient


def _allowance(step: Step, digits: int, loss: Loss) -> Array:
    """Each prediction, error and product may be half a unit out in its last digit, and so may the rest."""
    worked, half_unit = step.worked, 5 * 10.0**-digits
    # Beyond the loss's width, a prediction's last digit changes no pull.
    felt = np.abs(worked.predictions) * (np.abs(worked.errors) < loss.width)
    sizes = (felt / 10 + 2 * np.abs(worked.pulls)) @ np.abs(worked.x) / len(worked.y)
    # Many rows' roundings mostly cancel.
    from_rows = step.response * worked.rate * worked.factor * sizes * min(1.0, 2 / np.sqrt(worked.count))
    return np.asarray(half_unit * from_rows + 1e-3 * np.abs(worked.move))


def _coarse_workings(step: Step, shown: WorkedStep, loss: Loss) -> Iterator[tuple[Array, Array, float]]:
    """The starting parameters, the gradient and the rate, rounded as people round them."""
    worked = step.worked
    usual: list[Rounding] = [np.asarray, *map(_rounding, (".1f", ".2f", ".3f", ".4f", ".3g", ".4g"))]
    starts = [worked.before, shown.before, *(rounding(worked.before) for rounding in usual[1:])]
    starts += [_gently(np.trunc(worked.before * scale) / scale, worked.before) for scale in (1e2, 1e3, 1e4)]
    # Deep in a run the parameters are copied with many digits, or the step would not show.
    starts += [rounded(worked.before, digits) for digits in range(3, 13)]
    gradients = [
        (before, rounding(worked.gradient + step.bend(worked.before, before)), rounding)
        for before, rounding in product(np.unique(starts, axis=0), usual)
    ]
    if len(worked.y) == worked.count:
        for rounding in usual[1:]:
            rows = [(rounding(worked.x), worked.y)]
            for before in (rounding(worked.before), shown.before):
                gradient = worked.factor * _sums(rows, before, loss) / worked.count + worked.ridge
                gradients.append((before, gradient, rounding))
    seen = set()
    for before, gradient, rounding in gradients:
        rate = float(rounding(np.array([worked.rate]))[0])
        # Many roundings give the same numbers, which need working only once.
        if (numbers := (*before, *gradient, rate)) not in seen:
            seen.add(numbers)
            yield before, gradient, rate


def _rounding(form: str) -> Rounding:
    def round_to_form(values: Array) -> Array:
        short = [float(format(value, form)) for value in values.ravel().tolist()]
        return _gently(np.reshape(short, values.shape), values)

    return round_to_form


def _gently(short: Array, values: Array) -> Array:
    return np.where(np.abs(short - values) <= _COARSEST * np.abs(values), short, values)


def _sums(pieces: Iterable[tuple[Array, Array]], before: Array, loss: Loss) -> Array:
    return np.asarray(np.sum([loss.pull(x @ before - y) @ x for x, y in pieces], axis=0))


def _gradients(run: Run, worked: WorkedStep) -> tuple[Callable[[Array, Array], Array], Array]:
    """A `Step`'s `bend` and `squaring`."""
    problem = run.problem
    if problem.quadratic:
        hessian = _hessian(run, worked)
        return lambda here, there: hessian @ (there - here), np.zeros(len(hessian))
    x, y = map(np.concatenate, zip(*rows_in_pieces(run, worked.step), strict=True))
    gradient = gradient_of(problem.loss_function, problem.penalty)

    @cache
    def at(*point: float) -> Array:
        return gradient(x, y, np.array(point))

    squaring = textbook.gradient(x, y, worked.before) - worked.sums / worked.count
    return lambda here, there: at(*there) - at(*here), squaring


def _hessian(run: Run, worked: WorkedStep) -> Array:
    if not worked.is_batch:
        return run.problem.hessian
    squares = np.sum([x.T @ x for x, _ in rows_in_pieces(run, worked.step)], axis=0)
    return np.asarray(worked.factor * squares / worked.count + np.diag(run.problem.penalty))


def _response(run: Run) -> float:
    """A rule that divides by the gradient's size hardly feels its rounding. The others add and scale it."""
    optimizer, zero = OPTIMIZERS[run.settings.optimizer], np.zeros(1)
    if optimizer.stride:
        return 0.0
    point, _ = optimizer.update(zero, zero + 1, 1.0, optimizer.blank_memory(zero), 1, run.settings.momentum)
    return -float(point[0])
