"""A stage as the player takes it: figures that hold still, and tracks that move the marks."""

import math
from typing import Any

import numpy as np

from linreg_app.exports.caption import run_caption
from linreg_app.figures import panels_of
from linreg_app.figures.panel import Panel, Tracks, is_crowd
from linreg_app.figures.stage import Stage
from linreg_app.player.race import race_table
from linreg_app.player.story import story, story_tracks
from linreg_app.player.update_rule import update_rule
from linreg_app.player.wire import to_json
from linreg_app.wording.terms import explained
from linreg_app.wording.text import number, one_line
from linreg_app.wording.verdict import verdict
from linreg_core.lab import CONTROL_OF
from linreg_core.options import to_text
from linreg_core.run import Run
from linreg_core.run.frames import Frames

# How many true iterations each side of a pause go to the browser.
WINDOW_REACH = 60
# The slider runs from this many powers of ten below the stable limit to this many above it.
_DECADES = (3.2, 0.8)


class Scene:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.panels = panels_of(stage)
        run = stage.run
        has_rate = stage.allows("rate") and run.settings.optimizer != "line-search"
        self.content = {
            "title": one_line(stage.title),
            "caption": "" if stage.racing else run_caption(run, stage.t),
            "text": stage.t.topic("player"),
            "network": stage.t.topic("network"),
            "present": stage.view.present,
            "large": "data" if stage.canvas else stage.view.large,
            "drawing": bool(stage.canvas),
            "in_lesson": stage.in_lesson,
            "has_task": stage.has_task,
            "outcome": run.outcome,
            # Deep in a long run, one step changes only the later digits.
            "digits": 7 if run.steps > 10_000 and len(run.weights) == 1 else 4,
            "runs": [self._tracks(one, one.frames) for one in stage.runs],
            "panels": [_panel(panel) for panel in self.panels],
            "verdict": verdict_of(stage),
            "story": story(stage),
            "rule": update_rule(stage) if stage.view.present else [],
            "rate": _rate(stage) if has_rate else None,
            "race": race_table(stage) if stage.racing else None,
        }

    @property
    def json(self) -> str:
        return to_json(self.content)

    def window(self, step: int) -> str | None:
        """For each thinned run, the true iterations around `step`."""
        first = max(0, step - WINDOW_REACH)
        windows = [
            self._tracks(run, run.window(first, min(2 * WINDOW_REACH, run.steps - first) + 1))
            if len(run.frames.index) <= run.steps and first < run.steps
            else None
            for run in self.stage.runs
        ]
        return to_json(windows) if any(windows) else None

    @np.errstate(all="ignore")
    def _tracks(self, run: Run, frames: Frames) -> Tracks:
        return tracks_of(self.panels, run, frames) | story_tracks(self.stage, run, frames)


# Far into a blow-up a track can overflow; the player leaves out what is not finite.
@np.errstate(all="ignore")
def tracks_of(panels: list[Panel], run: Run, frames: Frames) -> Tracks:
    tracks: Tracks = {"step": frames.index, "parameters": frames.parameters, "loss": frames.loss}
    for panel in panels:
        tracks |= panel.tracks(run, frames)
    return tracks


def _panel(panel: Panel) -> dict[str, Any]:
    traces = panel.figure["data"]
    return {name: value for name, value in vars(panel).items() if name != "tracks"} | {
        "figure": panel.figure | {"data": [trace for trace in traces if not is_crowd(trace)]},
        "backdrop": [*(_crowd(trace) for trace in traces if is_crowd(trace)), *panel.backdrop],
        "legend": panel.legend(),
    }


def _crowd(trace: dict[str, Any]) -> dict[str, Any]:
    style = {"color": trace["marker"]["color"], "width": trace["marker"]["size"], "opacity": 0.65}
    return {"kind": "crowd", "x": trace["x"], "y": trace["y"], "style": style}


def verdict_of(stage: Stage) -> dict[str, Any]:
    if stage.answer_hidden:
        return {"tone": "info", "sentence": stage.why_hidden}
    found = verdict(stage.run, stage.t, wait=False)
    sentence = found.sentence
    if stage.racing:
        sentence = stage.t("race.verdict", run=stage.letter(len(stage.runs) - 1), sentence=sentence)
    allowed = all(stage.allows(CONTROL_OF[name]) for name in found.fix)
    label = found.fix_label if allowed else None
    return {
        "tone": found.tone,
        "sentence": sentence,
        "parts": explained(sentence, stage.t),
        "label": label,
        "event": {"type": "fix", "offered": repr(found.fix)},
    }


def _rate(stage: Stage) -> dict[str, Any]:
    run = stage.run
    rate, limit = run.learning_rate, None if stage.answer_hidden else run.learning_rate_limit
    anchor = math.log10(limit or 10 * run.diagnosis.automatic_rate)
    low, high = min(anchor - _DECADES[0], math.log10(rate)), max(anchor + _DECADES[1], math.log10(rate))
    auto = run.settings.learning_rate == "auto"
    return {
        "label": explained(stage.t("player.rate_symbol"), stage.t),
        "value": rate,
        "typed": number(rate, 15).replace("−", "-") if rate < 1e-4 else to_text(rate),
        "auto": auto,
        "limit": limit,
        "limit_label": stage.t("page.stable_limit", limit=number(limit)) if limit else "",
        # Whole twentieths, so that the slider stops on the powers of ten.
        "decades": [math.floor(20 * low) / 20, math.ceil(20 * high) / 20],
    }
