"""Plain gradient descent beside a textbook NumPy loop. Our times include preparing the data."""

import tracemalloc
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from benchmarks import textbook
from benchmarks.report import Result, best_seconds
from linreg_app.starting import starting_lab
from linreg_core import Settings, descend, fit
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import Example
from linreg_core.data.simulate import Simulation
from linreg_core.run import run_dataset
from linreg_core.run.sweep import Sweep

LOOP = "NumPy loop"
SHARES_OF_THE_LIMIT = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.9, 0.999, 1.001, 1.1, 2, 6)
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
    opening = starting_lab()
    yield from _any_rate("the opening example", opening.dataset(), opening.settings)
    yield from _any_rate("5,000 simulated points", Simulation(points=5000).load(), Settings())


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


def _any_rate(name: str, data: Dataset, settings: Settings) -> Iterator[Result]:
    """A whole run and its findings, as a moving rate slider needs them in every frame."""
    usual = run_dataset(data, settings)

    def milliseconds(rate: float) -> float:
        return 1e3 * best_seconds(
            lambda: run_dataset(data, replace(settings, learning_rate=rate)).findings, 15
        )

    limit = usual.learning_rate_limit
    yield Result(f"A run of {name}, {usual.steps} steps", "ms", milliseconds(usual.learning_rate))
    slowest = max(milliseconds(share * limit) for share in SHARES_OF_THE_LIMIT)
    yield Result("The same at the slowest of 12 rates, 0.001 to 6 times the limit", "ms", slowest)
    yield Result("The same exactly at the limit, 1,000,000 steps", "ms", milliseconds(limit))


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
