"""Settings made into a descent: where it starts, which rows it learns from, and how it steps."""

import numpy as np

from linreg_core.errors import InputError
from linreg_core.maths import schedules, shuffle
from linreg_core.maths.batches import Batches
from linreg_core.maths.blocks import Method, State
from linreg_core.maths.numbers import Array
from linreg_core.maths.optimizers import OPTIMIZERS
from linreg_core.maths.quadratic.problem import Problem
from linreg_core.maths.quadratic.rates import automatic_rate, batch_size, stability_limit
from linreg_core.maths.textbook import Schedule
from linreg_core.settings import Settings


class Descent:
    """A method on a problem. `engines` takes its steps, and `stopping` decides when to stop."""

    @np.errstate(all="ignore")
    def __init__(self, problem: Problem, settings: Settings) -> None:
        self.problem, self.settings = problem, settings
        self.optimizer = OPTIMIZERS[settings.optimizer]
        size = batch_size(problem, settings)
        self.batches = Batches(len(problem.train_rows), size, settings.seed) if size else None
        if self.batches and self.optimizer.search:
            raise InputError("maths.line_search_batch")
        if self.optimizer.search and not problem.quadratic:
            raise InputError("maths.line_search_loss")
        point = _starting_point(problem, settings)
        self.start = State(0, point, self.optimizer.blank_memory(point))
        # How many numbers a step carries to the next.
        self.state_size = len(point) * (1 + len(self.start.memory))
        self.limit = stability_limit(problem, settings)
        # The first step's rate.
        if settings.learning_rate == "auto" or self.optimizer.search:
            self.rate = automatic_rate(problem, settings, point)
        else:
            self.rate = settings.learning_rate
        self.method = Method(self.optimizer, settings.momentum, self._schedule())

    def _schedule(self) -> Schedule:
        if self.optimizer.search:
            return schedules.searched(self.optimizer.search, self.problem.hessian)
        if decay := self.settings.decay:
            return schedules.decaying(self.rate, decay, self.batches.per_epoch if self.batches else 1)
        return schedules.constant(self.rate)


def uses(settings: Settings, name: str) -> bool:
    """False for a setting that the others leave with nothing to do."""
    optimizer = OPTIMIZERS[settings.optimizer]
    return {
        "momentum": optimizer.uses_momentum,
        "learning_rate": not optimizer.search,
        "decay": not optimizer.search,
        "tolerance": settings.stop != "never",
        "huber_delta": settings.loss == "huber",
    }.get(name, True)


def _starting_point(problem: Problem, settings: Settings) -> Array:
    width = len(problem.optimum)
    if settings.start == "zeros":
        return np.zeros(width)
    if settings.start == "random":
        # A line about as high and as steep as the data, and the same one however x is scaled.
        summary = problem.summary
        draws = shuffle.uniform(settings.seed, shuffle.START, width)
        spread = 2 * (summary.y_deviation or abs(summary.y_mean) or 1.0)
        weights = draws[1:] * spread / np.sqrt(width - 1) / problem.feature_deviations * ~problem.constant
        intercept = summary.y_mean + draws[0] * spread - weights @ problem.feature_means
        parameters = np.append(intercept if problem.has_intercept else 0.0, weights)
    else:
        needed = width if problem.has_intercept else width - 1
        if len(settings.start) != needed:
            code = "maths.start_length" if problem.has_intercept else "maths.start_length_no_intercept"
            raise InputError(code, needed=needed, given=len(settings.start))
        parameters = np.array((0.0,) * (width - needed) + settings.start)
    point = problem.to_descent(parameters)
    if not np.isfinite(problem.loss_at(point) + problem.gradient_at(point)).all():
        raise InputError("maths.start_too_far")
    return point
