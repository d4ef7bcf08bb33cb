"""`linreg fit` as a whole process, beside a pandas and scikit-learn script; then links and exports."""

import base64
import json
import os
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks import textbook
from benchmarks.report import Result, best_seconds
from linreg_app.exports.script import numpy_script
from linreg_app.exports.table import EVERY_STEP_UP_TO, steps_csv
from linreg_app.wording.text import Text
from linreg_core import share
from linreg_core.data.dataset import MAX_ROWS, Dataset
from linreg_core.data.examples import Example
from linreg_core.goals import assess
from linreg_core.lab import Assignment, Lab
from linreg_core.paper import check_step
from linreg_core.run import run_dataset
from linreg_core.settings import Settings

SCRIPT = """
import sys
import pandas
from sklearn.linear_model import LinearRegression
table = pandas.read_csv(sys.argv[1]).dropna()
model = LinearRegression().fit(table.iloc[:, :-1], table.iloc[:, -1])
print(model.intercept_, model.coef_)
"""
PLAIN = "JSON, zlib and base64"
# An installed program starts from its bytecode.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


def measure() -> Iterator[Result]:
    yield from _processes()
    yield from _links()
    yield from _exports()


def _typed(rows: int, columns: int) -> Dataset:
    x, y = textbook.table(rows, columns)
    return Dataset(x.round(3), y.round(2), tuple(f"x{column + 1}" for column in range(columns)))


def _process_ms(*words: object) -> float:
    command = [sys.executable, *map(str, words)]
    return 1e3 * best_seconds(
        lambda: subprocess.run(command, env=ENVIRONMENT, capture_output=True, check=True), 3
    )


def _processes() -> Iterator[Result]:
    for rows, columns in ((30, 1), (100_000, 1), (20_000, 20)):
        data = _typed(rows, columns)
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "data.csv")
            header = ",".join([*data.x_names, "y"])
            np.savetxt(file, np.column_stack([data.x, data.y]), "%g", ",", header=header, comments="")
            chosen = [word for name in data.x_names for word in ("--x", name)]
            ours = _process_ms("-m", "linreg_app", "fit", file, *chosen, "--y", "y")
            script = _process_ms("-c", SCRIPT, file)
        case = f"`linreg fit`, a CSV of {rows:,} × {columns + 1}"
        yield Result(case, "ms", ours, script, "pandas and scikit-learn", at_most=0.5)


def _plainly_packed(data: Dataset) -> bytes:
    return base64.urlsafe_b64encode(zlib.compress(json.dumps([data.x.T.tolist(), data.y.tolist()]).encode()))


def _links() -> Iterator[Result]:
    penguins = Example("penguins").load()
    lab = Lab(source=penguins, settings=Settings(learning_rate=0.1))
    link = share.to_link(lab)
    yield Result(
        "A link holding 342 penguins", "characters", len(link), len(_plainly_packed(penguins)), PLAIN
    )
    yield Result("Opening that link", "ms", 1e3 * best_seconds(lambda: share.from_link(link)))

    large = _typed(MAX_ROWS, 1)
    for name, shown in (("those penguins", lab), (f"{MAX_ROWS:,} rows", Lab(source=large))):
        seconds = best_seconds(lambda shown=shown: share.to_address(shown))
        yield Result(f"Updating the address for {name}", "ms", 1e3 * seconds, at_most=1)
    # Packing is remembered for equal data, so each try gets data of its own.
    fresh = iter([Lab(source=replace(large, rows_dropped=count)) for count in range(5)])
    ours, plain = (
        best_seconds(lambda: share.to_file(next(fresh))),
        best_seconds(lambda: _plainly_packed(large), 2),
    )
    yield Result(f"Saving a lab file of {MAX_ROWS:,} rows", "ms", 1e3 * ours, 1e3 * plain, PLAIN, at_most=0.5)


def _exports() -> Iterator[Result]:
    tutorial, t = Example("tutorial").load(), Text()
    crawl = Settings(scale="none", learning_rate=0.000085)
    run = run_dataset(tutorial, replace(crawl, steps=EVERY_STEP_UP_TO))
    yield Result(f"The CSV of {run.steps:,} steps", "ms", 1e3 * best_seconds(lambda: steps_csv(run, t)))

    run = run_dataset(tutorial, crawl)
    task = Assignment(goal="loss", goal_loss=run.exact.loss * (1 + 1e-9), goal_steps=run.steps)
    seconds = best_seconds(lambda: assess(task, run), 1)
    yield Result(f"Judging a loss goal met at step {assess(task, run).step:,}", "ms", 1e3 * seconds)

    for rows in (100, MAX_ROWS):
        run = run_dataset(_typed(rows, 1), Settings())
        seconds = best_seconds(lambda run=run: check_step(run, 1, ["1", "2"]), 3)
        yield Result(f"Checking a typed step on {rows:,} rows", "ms", 1e3 * seconds)
        seconds = best_seconds(lambda run=run: numpy_script(run, t), 3)
        yield Result(f"The NumPy script for {rows:,} rows", "ms", 1e3 * seconds)
