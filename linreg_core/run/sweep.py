"""The same run at many learning rates: how many steps each needs, and where they stop working."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from linreg_core.data.dataset import Dataset
from linreg_core.errors import InputError
from linreg_core.maths import losses
from linreg_core.maths.numbers import round_rate
from linreg_core.maths.optimizers import OPTIMIZERS
from linreg_core.maths.stopping import Outcome
from linreg_core.run.plan import Plan, plan
from linreg_core.run.slices import for_about
from linreg_core.settings import Settings

# Ten round numbers to a factor of ten, about evenly spaced on a log scale.
_ROUND = (1, 1.3, 1.6, 2, 2.5, 3, 4, 5, 6.5, 8)


@dataclass(frozen=True)
class Trial:
    rate: float
    steps: int
    outcome: Outcome


def can_sweep(settings: Settings) -> bool:
    corner = losses.named(settings.loss, settings.huber_delta).has_corner
    return not (corner or OPTIMIZERS[settings.optimizer].search)


class Sweep:
    """Each trial is what `fit` gives for `replace(sweep.settings, learning_rate=rate)`.

    `settings` are those given, with `steps` set to `step_cap`, and with the automatic stopping rule
    in place of "never", under which nothing would converge. Line search has no rate, and is refused.
    So is absolute error, on which hardly any run converges.
    """

    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        settings = replace(settings, stop="auto") if settings.stop == "never" else settings
        planned = plan(dataset, replace(settings, learning_rate="auto"))
        if planned.descent.optimizer.search:
            raise InputError("maths.line_search_sweep")
        if not can_sweep(settings):
            raise InputError("maths.corner_sweep")
        self.limit = planned.descent.limit
        self.rates = _rates(self.limit, planned.descent.rate)
        self.step_cap = min(planned.budget, _affordable_steps(planned))
        self.settings = replace(settings, steps=self.step_cap)
        self.trials: list[Trial] = []
        self._work = self._try_each(dataset)

    @property
    def progress(self) -> float:
        return len(self.trials) / len(self.rates)

    def advance(self, seconds: float) -> bool:
        """Work for about `seconds`, always making some progress. True once every rate is tried."""
        for _ in for_about(seconds, self._work):
            pass
        return len(self.trials) == len(self.rates)

    def result(self) -> tuple[Trial, ...]:
        """The trials so far, by rising rate."""
        return tuple(self.trials)

    def _try_each(self, dataset: Dataset) -> Iterator[None]:
        for rate in self.rates:
            planned = plan(dataset, replace(self.settings, learning_rate=rate))
            if (planned.diagnosis.predicted_steps or 0) > 2 * self.step_cap + 1000:
                self.trials.append(Trial(rate, self.step_cap, "out_of_steps"))
                yield
                continue
            for start, points, outcome in planned.referee().stretches():
                if outcome:
                    self.trials.append(Trial(rate, start.step + len(points) - 1, outcome))
                yield


def _rates(limit: float | None, automatic: float) -> tuple[float, ...]:
    low, high = (limit / 1000, limit * 3) if limit else (automatic / 100, automatic * 100)
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)))
    rates = {
        rate for decade in decades for lead in _ROUND if low <= (rate := float(f"{lead}e{decade}")) <= high
    }
    if limit:
        # The curve turns sharply just under the limit.
        rates |= {limit * share for share in (0.85, 0.9, 0.95, 0.99, 1.1)}
    return tuple(sorted(set(map(round_rate, rates))))


def _affordable_steps(planned: Plan) -> int:
    descent = planned.descent
    if descent.limit is not None:
        return 1_000_000 if descent.state_size <= 6 else 100_000 if descent.state_size <= 30 else 10_000
    if descent.batches or not descent.problem.quadratic:
        return max(100, min(1000 if descent.batches else 5000, planned.budget // 20))
    return 1000
