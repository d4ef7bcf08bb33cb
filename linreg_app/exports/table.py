"""The steps of a run as a CSV file."""

import csv
import io
import re

import numpy as np

from linreg_app.wording.text import Text
from linreg_core.run import Run

# A longer run is written as its kept frames.
EVERY_STEP_UP_TO = 20_000
# Spreadsheets in other regions split at semicolons, even inside quotes, and would find a formula there.
_FORMULA = re.compile(r"(?<=[;,])(?=[\s\"]*[=+\-@])")


def steps_csv(run: Run, t: Text) -> bytes:
    """A row for each step: its loss, its parameters in the data's own units, and the gradient."""
    whole = run.steps <= EVERY_STEP_UP_TO
    frames = run.window(0, run.steps + 1) if whole else run.frames
    first = 0 if run.problem.has_intercept else 1
    # Every heading begins with words of ours, so that no column's name can begin a formula.
    weights = [t("exports.table.weight", name=_inert(name)) for name in run.problem.feature_names]
    parameters = [t("exports.table.intercept"), *weights][first:]
    kept = t("exports.table.kept_steps", kept=len(frames), steps=run.steps + 1)
    header = [t("exports.table.step") if whole else kept, t("exports.table.loss")]
    losses = [frames.loss]
    if frames.holdout_loss is not None:
        header.append(t("exports.table.holdout_loss"))
        losses.append(frames.holdout_loss)
    header += parameters
    header += [t(f"exports.table.gradient_{run.settings.scale}", parameter=name) for name in parameters]
    numbers = np.column_stack([*losses, frames.parameters[:, first:], frames.gradient[:, first:]])

    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows([step, *row] for step, row in zip(frames.index.tolist(), numbers.tolist(), strict=True))
    # Without the byte order mark, Excel reads the file in the computer's local encoding.
    return text.getvalue().encode("utf-8-sig", "replace")


def _inert(name: str) -> str:
    return _FORMULA.sub("'", "".join(letter if letter.isprintable() else " " for letter in name))
