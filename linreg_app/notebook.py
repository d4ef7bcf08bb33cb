"""A run as an ordinary animated Plotly figure, for notebooks."""

from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from linreg_app.figures import panels_of
from linreg_app.figures.axes import Spec
from linreg_app.figures.panel import Tracks
from linreg_app.figures.stage import Stage
from linreg_app.player.scene import tracks_of
from linreg_app.style import light_colours
from linreg_app.wording.text import Text
from linreg_core.lab import View
from linreg_core.run import Run

# Plotly repeats every moving trace in every frame, so a long run keeps only this many.
_MOST_FRAMES = 120


def figure(run: Run, language: str = "en") -> go.Figure:
    """The data with the moving line, the loss curve and the path, with Play, Pause and a slider."""
    t = Text(language)
    panels = panels_of(Stage((run,), View(errors="none"), t))
    tracks = tracks_of(panels, run, run.frames)
    result = make_subplots(cols=len(panels), subplot_titles=[panel.title for panel in panels])
    moving: list[tuple[int, Spec]] = []
    for column, panel in enumerate(panels, 1):
        for trace in panel.figure["data"]:
            result.add_trace(_painted(trace), 1, column)
        result.update_xaxes(_painted(panel.figure["layout"]["xaxis"]), col=column)
        result.update_yaxes(_painted(panel.figure["layout"]["yaxis"]), col=column)
        for mark in panel.backdrop:
            still = {"type": "scatter", "x": mark["x"], "y": mark["y"], "opacity": mark["style"]["opacity"]}
            result.add_trace(still | _look(mark), 1, column)
        for mark in panel.marks:
            if first := _trace(mark, tracks, 0):
                moving.append((len(result.data), mark))
                result.add_trace(first | _look(mark), 1, column)
    count = len(run.frames)
    kept = (
        np.unique(np.geomspace(1, count, _MOST_FRAMES).round()) - 1 if count > _MOST_FRAMES else range(count)
    )
    result.frames = [
        go.Frame(
            name=str(run.frames.index[position]),
            data=[_trace(mark, tracks, position) for _, mark in moving],
            traces=[number for number, _ in moving],
        )
        for position in map(int, kept)
    ]
    return result.update_layout(
        template="plotly_white", showlegend=False, height=480, **_transport(result, t)
    )


def _trace(mark: Spec, tracks: Tracks, position: int) -> Spec | None:
    """A mark at one frame; None for the finer marks that only the app's player draws."""
    kind = mark["kind"]
    if kind in ("curve", "predictions"):
        x, y = mark["x"], mark["rows"] @ tracks["parameters"][position]
    elif kind in ("trail", "head", "shape"):
        frames = slice(position + 1) if kind == "trail" else position
        sides = (mark["x"], mark["y"])
        x, y = (np.atleast_1d(tracks[side][frames]) if isinstance(side, str) else side for side in sides)
    else:
        return None
    return {"type": "scatter", "x": x, "y": y}


def _look(mark: Spec) -> Spec:
    colour, width = _painted(mark["style"]["color"]), mark["style"]["width"]
    if mark["kind"] in ("predictions", "head"):
        return {"mode": "markers", "marker": {"color": colour, "size": width}}
    return {"mode": "lines", "line": {"color": colour, "width": width}}


def _painted(spec: Any) -> Any:
    if isinstance(spec, dict):
        return {name: _painted(value) for name, value in spec.items()}
    return light_colours().get(spec, spec) if isinstance(spec, str) else spec


def _transport(animated: go.Figure, t: Text) -> Spec:
    def goes_to(label: str, frames: list[str | None] | None) -> Spec:
        timing = {"frame": {"duration": 100, "redraw": False}, "transition": {"duration": 0}}
        return {
            "label": label,
            "method": "animate",
            "args": [frames, timing | {"mode": "immediate", "fromcurrent": True}],
        }

    buttons = [goes_to(t("player.play"), None), goes_to(t("player.pause"), [None])]
    steps = [goes_to(frame.name, [frame.name]) for frame in animated.frames]
    return {
        "updatemenus": [{"type": "buttons", "direction": "left", "x": 0.14, "y": -0.3, "buttons": buttons}],
        "sliders": [
            {
                "x": 0.17,
                "len": 0.83,
                "y": -0.15,
                "currentvalue": {"prefix": f"{t('player.step')} "},
                "steps": steps,
            }
        ],
    }
