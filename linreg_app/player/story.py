"""What the sentence above the charts says before a run's last step. The player fills in the numbers."""

from typing import Any

import numpy as np

from linreg_app.figures.panel import Tracks
from linreg_app.figures.stage import Stage
from linreg_app.wording.terms import explained
from linreg_core.maths.optimizers import plain
from linreg_core.run import Run
from linreg_core.run.frames import Frames


def story(stage: Stage) -> dict[str, Any]:
    t, notation, descent = stage.t, stage.notation, stage.run.descent
    words, standard = t.topic("story"), stage.run.settings.scale == "standard"
    kind = "remembering" if not _is_plain(stage.run) else "batch" if descent.batches else "plain"
    notes = words["others"] * (len(notation.free) > 2) + words["standardised"] * standard
    subject = "race" if stage.racing else "line" if len(notation.weights) == 1 else "model"
    sentences = {
        "playing": words[f"playing.{subject}"],
        "start": words["race" if stage.racing else "start"],
        "step": words["race" if stage.racing else "step"],
        "worked": words["race"] if stage.racing else words[kind] + notes,
    }
    return {name: explained(sentence, t) for name, sentence in sentences.items()} | {
        "suspense": stage.suspense,
        "hidden": stage.answer_hidden,
        # The first weight and the intercept, by position.
        "names": [(at, notation.parameter(at) + "′" * standard) for at in (1, 0) if at in notation.free],
        "rate": stage.run.learning_rate,
        "letters": [stage.letter(index) for index in range(len(stage.runs))],
        "comma": words["comma"],
        "begin": words["begin"] if stage.is_opening else None,
    }


def story_tracks(stage: Stage, run: Run, frames: Frames) -> Tracks:
    """What a step's sum needs besides the parameters and the first rate. Each costs time during a drag."""
    if stage.racing:
        return {}
    descent, tracks = run.descent, {}
    if run.settings.scale == "standard":
        tracks["told"] = frames.points[:, :2]
    if _is_plain(run):
        rates = np.full(len(frames), run.learning_rate)
        if run.settings.decay or descent.optimizer.search:
            rates = np.array([*map(descent.method.rate_at, frames.index.tolist(), frames.gradient)])
            tracks["told_rate"] = rates
        slopes = -run.problem.to_descent(frames.move) / rates[:, None] if descent.batches else frames.gradient
        tracks["told_slopes"] = slopes[:, :2]
    return tracks


def _is_plain(run: Run) -> bool:
    return run.descent.optimizer.update is plain
