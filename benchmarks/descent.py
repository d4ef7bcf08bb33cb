"""Plain gradient descent beside a textbook NumPy loop. Our times include preparing the data."""

import tracemalloc
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from benchmarks import textbook
from benchmarks.report import Result, best_seconds
from linreg_core import Settings, descend, fit
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import Example
from linreg_core.run import run_dataset
from linreg_core.run.sweep import Sweep

LOOP = "NumPy loop"
TUTORIAL = {
    "start": (1, 1),
    "learning_rate": 0.000085,
    "scale": "none",
    "stop": "gradient",
    "tolerance": 0.001,
}


def measure() -> Iterator[Result]:
    yield from _tutorial()
    for rows, columns, steps, goal in ((3, 1, 5000, 1), (100, 1, 5000, 1), (100_000, 1, 2000, 1 / 20)):
        yield _iterating(rows, columns, steps, goal)
    yield _iterating(100_000, 10, 2000, 1 / 20)
    yield from _large_table()


def _tutorial() -> Iterator[Result]:
    data = Example(name="tutorial").load()
    run = partial(fit, data.x, data.y, **TUTORIAL)
    steps: list[int] = []
    loop = best_seconds(lambda: steps.append(textbook.until_flat(data.x, data.y, (1, 1), 0.000085, 0.001)), 2)
    if steps[0] != run().steps:
        raise AssertionError(f"the loop stopped on step {steps[0]}, and fit on {run().steps}")
    case = f"`fit`, the tutorial's {steps[0]:,} steps"
    yield Result(case, "ms", 1e3 * best_seconds(run, 10), 1e3 * loop, LOOP, at_most=1 / 100)

    peaks = []
    for count in (4_000_000, 400_000):
        tracemalloc.start()
        run(stop="never", steps=count)
        peaks.append(tracemalloc.get_traced_memory()[1] / 1e3)
        tracemalloc.stop()
    yield Result("Peak memory of `fit`, 4,000,000 steps", "kB", *peaks, "400,000 steps", at_most=1.1)

    settings = Settings(**TUTORIAL)
    sweep = best_seconds(lambda: Sweep(data, settings).advance(60), 3)
    case = f"The tutorial swept over {len(Sweep(data, settings).rates)} rates"
    yield Result(case, "ms", 1e3 * sweep, 1e3 * loop, f"{LOOP} at one rate")


def _iterating(rows: int, columns: int, steps: int, goal: float) -> Result:
    x, y = textbook.table(rows, columns)
    settings = {"learning_rate": 1e-3, "scale": "none", "stop": "never", "steps": steps}
    ours = best_seconds(lambda: deque(descend(x, y, **settings), maxlen=1))
    loop = best_seconds(lambda: textbook.plain(x, y, 1e-3, steps), 3)
    case = f"A step of `descend`, {rows:,} × {columns}, over {steps:,} steps"
    return Result(case, "µs", 1e6 * ours / steps, 1e6 * loop / steps, LOOP, at_most=goal)


def _large_table() -> Iterator[Result]:
    x, y = textbook.table(200_000, 50)
    names = tuple(f"x{column}" for column in range(50))
    first = best_seconds(lambda: run_dataset(Dataset(x, y, names), Settings()), 3)
    data = Dataset(x, y, names)
    run = run_dataset(data, Settings())
    loop = best_seconds(lambda: textbook.plain(x, y, 1e-3, run.steps), 3)
    yield Result(f"A first run, 200,000 × 50, {run.steps} steps", "ms", 1e3 * first, 1e3 * loop, LOOP)
    again = best_seconds(lambda: run_dataset(data, replace(run.settings, learning_rate=0.31)))
    yield Result("The same at another rate", "ms", 1e3 * again, 1e3 * loop, LOOP)
