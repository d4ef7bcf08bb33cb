"""A panel: a Plotly figure that holds still, and the marks that move over it.

A mark names the tracks that place it, and a track has a value for each frame. The kinds of mark
are traced in player/assets/marks.js.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from linreg_app.figures.axes import Spec, colour
from linreg_app.figures.stage import Stage
from linreg_core.run import Run
from linreg_core.run.frames import Frames

Tracks = dict[str, Any]
TABLE_ROWS = 200
_MOST_MARKERS = 200
_GLYPHS = {"circle-open": "○", "diamond-open": "◇", "square-open": "□", "triangle-up": "▲", "x": "✕"}
_DASHES = {"solid": None, "dash": [5, 5], "dot": [0.5, 3]}


def _no_tracks(run: Run, frames: Frames) -> Tracks:
    return {}


@dataclass(kw_only=True)
class Panel:
    figure: Spec
    marks: list[Spec]
    # The chart in words, and as a table of (heading, values).
    description: str
    columns: Sequence[tuple[str, Any]]
    # A zoom is kept for as long as this stays the same.
    zoom_key: str
    tracks: Callable[[Run, Frames], Tracks] = _no_tracks
    # Marks that hold still during a run. They change from run to run, which the figure had better not.
    backdrop: list[Spec] = field(default_factory=list)
    caption: str = ""
    # What the gesture does. A picture or a saved page, where there is none, leaves it out.
    hint: str = ""
    controls: list[Spec] = field(default_factory=list)
    # The heading shows the model's equation, or else these (label, track) pairs.
    equation: Spec | None = None
    readings: Sequence[tuple[str, str]] = ()
    # In a race, the letter of the run that those belong to.
    owner: str = ""
    gesture: Spec | None = None
    # Whether it is 3-D.
    solid: bool = False
    kind: str = ""
    title: str = ""

    def legend(self) -> list[Spec]:
        """The named traces. Plotly's own legend would take its room from a narrow chart's width."""
        return [_legend_entry(trace) for trace in self.figure["data"] if "name" in trace]


def is_crowd(trace: Spec) -> bool:
    """Whether the player draws these points itself, as one path of plain dots.

    Plotly makes an element of each marker, which the browser then sorts into layers on every frame.
    """
    return bool(trace["type"] == "scatter" and trace["mode"] == "markers" and len(trace["x"]) > _MOST_MARKERS)


def _legend_entry(trace: Spec) -> Spec:
    if marker := trace.get("marker"):
        glyph = "●" if is_crowd(trace) else _GLYPHS[marker["symbol"]]
        return {"label": trace["name"], "style": {"color": marker["color"], "glyph": glyph}}
    return {"label": trace["name"], "style": trace["line"] | {"dash": _DASHES[trace["line"]["dash"]]}}


def mark(kind: str, run: int, style: Spec, **parts: Any) -> Spec:
    return {"kind": kind, "run": run, "style": style, **parts}


def label(run: int, style: Spec, text: str, x: str, y: str, shift: float = 0) -> Spec:
    return mark("label", run, style | {"halo_color": colour("card")}, text=text, x=x, y=y, shift=shift)


def trail(stage: Stage, index: int, x: str, y: str, beads: bool = False) -> list[Spec]:
    """The way that a run has come, with a dot at its head and, in a race, its letter."""
    marks = [mark("trail", index, stage.stroke(index, 2.2), x=x, y=y)]
    if beads and not stage.racing:
        marks.append(mark("beads", index, stage.ink(index, 5), x=x, y=y))
    marks.append(mark("head", index, stage.ink(index, 11), x=x, y=y))
    if stage.racing:
        marks.append(label(index, stage.ink(index, 13), stage.letter(index), x, y, 0.9 * index - 0.8))
    return marks


def switch(stage: Stage, name: str, place: str = "menu") -> Spec:
    """A button for one of the view's on-or-off options."""
    return {
        "name": name,
        "label": stage.t(f"charts.option.{name}"),
        "value": getattr(stage.view, name),
        "place": place,
    }


def tool(stage: Stage, name: str, event: Spec, place: str, disabled: bool = False) -> Spec:
    """A button that sends `event`."""
    words = stage.t(f"charts.option.{name}")
    return {"name": name, "label": words, "place": place, "event": event, "disabled": disabled}


def chooser(
    stage: Stage, name: str, value: object, choices: Iterable[tuple[object, str]], place: str = "menu"
) -> Spec:
    heading = stage.t(f"charts.option.{name}")
    return {"name": name, "label": heading, "value": value, "choices": list(choices), "place": place}


def word_chooser(stage: Stage, name: str, words: Iterable[str]) -> Spec:
    choices = [(word, stage.t(f"charts.{name}.{word}")) for word in words]
    return chooser(stage, name, getattr(stage.view, name), choices)


def step_columns(stage: Stage, *columns: tuple[str, Any]) -> list[tuple[str, Any]]:
    """A table with a row for each frame of the current run; only the start while the answer is hidden."""
    rows = slice(1 if stage.answer_hidden else None)
    return [
        (head, values[rows]) for head, values in ((stage.t("charts.step"), stage.run.frames.index), *columns)
    ]
