"""What is so of a run, worked out again from its rows with plain NumPy.

It takes from the run only its steps and which rows it trained on, which other tests hold to the textbook.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np

from linreg_core.run import Run, run_dataset

PRIME = 2**31 - 1


class Truth:
    def __init__(self, run: Run):
        self.run, self.settings = run, run.settings
        self.x, self.y = run.dataset.x[run.problem.train_rows], run.dataset.y[run.problem.train_rows]
        self.factor = 2 if run.settings.loss == "mse" else 1
        self.has_intercept = not run.settings.no_intercept
        self.columns = self.powers(self.x, run.settings.degree)
        size = run.settings.batch_size
        self.on_batches = size != "all" and size < len(self.y)
        self.per_epoch = -(-len(self.y) // size) if self.on_batches else 1
        first_guesses = np.abs(self.predict(run.frames.parameters[0]))
        self.spread = self.y.std() if np.ptp(self.y) else abs(self.y[0]) or first_guesses.max() or 1

    @staticmethod
    def powers(x, degree):
        return np.column_stack([column**power for column in x.T for power in range(1, degree + 1)])

    def predict(self, parameters):
        return parameters[..., :1] + parameters[..., 1:] @ self.columns.T

    def loss(self, parameters):
        penalty = self.settings.ridge * np.square(parameters[..., 1:]).sum(axis=-1)
        return self.factor / 2 * (np.square(self.predict(parameters) - self.y).mean(axis=-1) + penalty)

    def standardised(self, columns):
        """The columns that vary, and what each was divided by."""
        centred = columns - self.has_intercept * columns.mean(axis=0)
        sizes = np.sqrt(np.square(centred).mean(axis=0))
        varies = np.ptp(columns, axis=0) > 0 if self.has_intercept else sizes > 0
        return centred / np.where(varies, sizes, np.inf), np.where(varies, sizes, 1)

    def rank(self, degree):
        """Of the features, exactly: by elimination in whole numbers, modulo a prime."""
        rows = np.column_stack([np.full(len(self.y), int(self.has_intercept)), *self._whole_powers(degree)])
        rank = 0
        for column in range(rows.shape[1]):
            if len(pivots := np.flatnonzero(rows[:, column])):
                pivot = rows[pivots[0]]
                rows, rank = (rows * pivot[column] - np.outer(rows[:, column], pivot)) % PRIME, rank + 1
        return rank - self.has_intercept

    def _whole_powers(self, degree):
        for column in self._whole_x:
            power = 1
            for _ in range(degree):
                yield (power := power * column % PRIME)

    @cached_property
    def _whole_x(self):
        ratios = [map(float.as_integer_ratio, column) for column in self.x.T.tolist()]
        return np.array([[top * pow(bottom, -1, PRIME) % PRIME for top, bottom in one] for one in ratios])

    def curvatures(self, scale=None, ridge=None):
        """The Hessian's eigenvalues, steepest first, without those that are zero."""
        ridge = self.settings.ridge if ridge is None else ridge
        columns, sizes = self.columns, np.ones(self.columns.shape[1])
        if (scale or self.settings.scale) == "standard":
            columns, sizes = self.standardised(columns)
        rows = np.vstack([columns / len(self.y) ** 0.5, np.diag(ridge**0.5 / sizes)])
        if self.has_intercept:
            rows = np.column_stack([(np.arange(len(rows)) < len(self.y)) / len(self.y) ** 0.5, rows])
        count = (len(sizes) if ridge else self.rank(self.settings.degree)) + self.has_intercept
        return self.factor * np.linalg.svd(rows, compute_uv=False)[: max(count, 1)] ** 2

    def condition(self, **other):
        curvatures = self.curvatures(**other)
        return curvatures[0] / curvatures[-1]

    @property
    def limit(self):
        mu = self.settings.momentum
        most = {"gd": 2, "momentum": 2 + 2 * mu, "nesterov": (2 + 2 * mu) / (1 + 2 * mu)}
        return most[self.settings.optimizer] / self.curvatures()[0]

    @cached_property
    def best(self):
        """The parameters of a best fit."""
        columns, sizes = self.standardised(self.columns)
        rows = np.vstack([columns, np.diag((len(self.y) * self.settings.ridge) ** 0.5 / sizes)])
        targets = np.append(self.y - self.has_intercept * self.y.mean(), np.zeros(len(sizes)))
        lengths = np.linalg.norm(rows, axis=0) + 1e-300
        weights = np.linalg.lstsq(rows / lengths, targets, rcond=1e-13)[0] / lengths / sizes
        return np.append(self.has_intercept * (self.y.mean() - self.columns.mean(axis=0) @ weights), weights)

    @cached_property
    def single_best(self):
        """Whether there is one best fit, which plain floats can find."""
        if not self.settings.ridge and self.rank(self.settings.degree) < self.columns.shape[1]:
            return False
        return max(self.condition(scale="standard"), self.condition(scale="standard", ridge=0)) < 1e14

    @cached_property
    def comparable(self):
        """Whether, too, none of its parameters is all but zero."""
        effects = np.abs(self.best) * np.append(1, self.standardised(self.columns)[1])
        return self.single_best and bool((effects[1 - self.has_intercept :] > 1e-4 * self.spread).all())

    def errors(self, parameters):
        """Each as a share of its best value."""
        free = slice(1 - self.has_intercept, None)
        return (parameters[..., free] - self.best[free]) / np.abs(self.best[free])

    def off(self, parameters):
        return np.abs(self.errors(parameters)).max(axis=-1)

    def gap(self, parameters):
        """Like `off`, but a parameter whose effect is under a quarter of y's spread is measured against that.

        Where there is no one best fit, the predictions are compared.
        """
        if not self.single_best:
            return np.maximum(self.excess(parameters), 0) ** 0.5 / 10
        small = self.spread / 4 / np.append(1, self.standardised(self.columns)[1])
        return (np.abs(parameters - self.best) / np.maximum(np.abs(self.best), small)).max(axis=-1)

    def excess(self, parameters):
        """The loss above the best, as a share of a level line's: how much lower R² is than it could be."""
        return (self.loss(parameters) - self.loss(self.best)) / (self.factor / 2 * self.spread**2)

    def tail(self):
        """The parameters in the second half of the run."""
        frames = self.run.frames
        return frames.parameters[frames.index >= self.run.steps // 2]

    def rate_at_the_end(self):
        return self.run.learning_rate / (
            1 + self.settings.decay * (max(self.run.steps - 1, 0) // self.per_epoch)
        )

    def instead(self, **changes):
        """The same run with other settings, for as many steps unless they say otherwise."""
        same = {"steps": self.run.steps, "learning_rate": self.run.learning_rate, "stop": "auto"}
        return run_dataset(self.run.dataset, replace(self.settings, **same | changes))

    def without_noise(self):
        """The run with every row at each step, and a rate that falls as far in as many steps."""
        return self.instead(batch_size="all", decay=self.settings.decay / self.per_epoch)
