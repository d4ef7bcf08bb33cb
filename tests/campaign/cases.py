"""Data like a classroom's, and settings like a curious student's, drawn from a seed."""

import random

import numpy as np

from linreg_core import InputError, Settings
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import EXAMPLES, Example
from linreg_core.run import Run, run_dataset
from linreg_core.settings import OPTIMIZERS


def run_of(seed: int, **fixed) -> Run:
    """Settings that are refused, such as line search on batches, are drawn again."""
    draw = random.Random(seed)
    data = _dataset(draw)
    while True:
        try:
            return run_dataset(data, _settings(draw, data, fixed))
        except InputError:
            continue


def _dataset(draw):
    if draw.random() < 0.3:
        return Example(draw.choice(EXAMPLES)).load()
    rows = draw.choice([3, 4, 5, 8, 12, 20, 30, 50, 100, 300, 2000])
    columns = draw.choice([1, 1, 1, 1, 2, 2, 3, 5])
    x = np.column_stack([_column(draw, rows) for _ in range(columns)])
    if columns > 1 and (oddity := draw.random()) < 0.3:
        wobble = np.array([draw.gauss(0, 0.01) for _ in range(rows)]) * x[:, 0].std()
        x[:, -1] = 7.0 if oddity < 0.07 else 2 * x[:, 0] + (oddity > 0.17) * wobble
    t = (x - x.mean(axis=0)) / np.where(x.std(axis=0) > 0, x.std(axis=0), 1)
    y = t @ [draw.choice([-1, 1]) * draw.uniform(0.2, 2) for _ in range(columns)]
    y += draw.choice([0, 0, 0, 0.5]) * t[:, 0] ** 2 + draw.choice([0, 1, 3, 10, 100])
    noise = draw.choice([0, 0.02, 0.1, 0.3, 0.3, 1])
    y += [draw.gauss(0, noise) for _ in range(rows)]
    y *= draw.choice([0.001, 0.1, 1, 1, 1, 10, 1000, 100_000]) * (draw.random() > 0.01)
    names = tuple(f"x{column + 1}" for column in range(columns))
    return Dataset(x, y, names, rows_dropped=draw.choice([0] * 9 + [2]))


def _column(draw, rows):
    kind = draw.choice(["count", "count", "measured", "measured", "measured", "year", "levels", "tiny"])
    if kind in ("count", "year"):
        return np.array(draw.sample(range(rows), rows)) + (1.0 if kind == "count" else 1990.0)
    if kind == "levels":
        levels = draw.choice([2, 3, 4])
        return np.array([1.0 + 2 * (row % levels) for row in draw.sample(range(rows), rows)])
    size = 1e-4 if kind == "tiny" else draw.choice([1, 1, 10, 100, 3000])
    middle = draw.choice([0, 1, 2, 6])
    return np.array([float(f"{size * draw.gauss(middle, 1):.3g}") for _ in range(rows)])


def _settings(draw, data, fixed):
    def sometimes(chance, name, *values):
        return {name: draw.choice(values)} if draw.random() < chance else {}

    chosen = {
        **sometimes(0.45, "scale", "none"),
        **sometimes(0.55, "optimizer", *OPTIMIZERS[1:]),
        **sometimes(0.25, "momentum", 0, 0.5, 0.8, 0.99),
        **sometimes(0.3, "batch_size", 1, 1, 2, 4, 8, 16, 32),
        **sometimes(0.2, "decay", 0.001, 0.01, 0.1, 1, 3, 10),
        **sometimes(0.2, "degree", 2, 2, 3, 3, 5, 9),
        **sometimes(0.12, "ridge", 0.001, 0.1, 1, 10),
        **sometimes(0.15, "holdout", 0.2, 0.3, 0.5),
        **sometimes(0.08, "no_intercept", True),
        **sometimes(0.1, "loss", "mse"),
        **sometimes(0.25, "steps", 0, 1, 5, 20, 50, 100, 500, 1500, 10_000),
        **sometimes(0.15, "stop", "gradient", "never"),
        **sometimes(0.08, "tolerance", 0.1, 0.001, 1e-8),
        **sometimes(0.15, "start", "random"),
        "seed": draw.randrange(100),
        **fixed,
    }
    if draw.random() < 0.05:
        width = data.x.shape[1] * chosen.get("degree", 1) + ("no_intercept" not in chosen)
        chosen["start"] = tuple(draw.choice([-5.0, 1.0, 10.0]) for _ in range(width))
    if (how := draw.random()) < 0.35:
        chosen["learning_rate"] = draw.choice([1e-6, 1e-4, 0.001, 0.01, 0.03, 0.1, 0.3, 0.5, 1, 2, 10])
    elif how < 0.65:
        # As with the slider, which runs either side of the limit.
        start = run_dataset(data, Settings(**chosen | {"steps": 0}))
        anchor = start.learning_rate_limit or 10 * start.learning_rate
        share = draw.choice([10 ** draw.uniform(-3.2, 0.8), draw.uniform(0.7, 1.1)])
        chosen["learning_rate"] = float(f"{anchor * share:.3g}")
    return Settings(**chosen)
