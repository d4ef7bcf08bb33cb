"""What each gesture in the player means for the lab.

A gesture may have been made on a picture that a widget has since outdated; it is then ignored.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from linreg_app.figures.data import line_through
from linreg_app.figures.surface import Plane
from linreg_app.own_data.drawing import Drawing, Point, can_draw
from linreg_app.player.message import stage_of
from linreg_app.session import Session
from linreg_app.verdict import verdict
from linreg_core.maths.numbers import Array
from linreg_core.options import options_of
from linreg_core.run.plan import problem_for
from linreg_core.settings import Settings
from linreg_core.share import pack

Event = dict[str, Any]


def handle(session: Session, event: Event) -> None:
    particulars = {name: value for name, value in event.items() if name != "type"}
    with session.reporting():
        _HANDLERS[event["type"]](session, **particulars)


def _open(session: Session, link: str, held: str | None, browser: object) -> None:
    session.open_link(link, held)


def _step(session: Session, step: int | str, cue: int) -> None:
    # A step chosen in an earlier run says nothing of this one.
    if cue == session.cue:
        session.lab = replace(session.lab, step=step)
        session.tried = session.tried or (step == "play" and isinstance(session.lab.settings.start, tuple))


def _rate(session: Session, text: str) -> None:
    session.set(learning_rate=options_of(Settings)["learning_rate"].parse("learning_rate", text))


def _swept_rate(session: Session, place: Point) -> None:
    if sweep := session.runner.sweep:
        session.set(learning_rate=min(sweep.rates, key=lambda rate: abs(math.log(rate / place[0]))))


def _fix(session: Session) -> None:
    if session.run:
        session.set(**verdict(session.run, session.t).fix)


def _start_from(session: Session, parameters: Array, step: int | str) -> None:
    """Start at `parameters`, rounded as far as leaves the line where it was put."""
    dataset, settings = session.dataset, session.lab.settings
    design = problem_for(dataset, settings).design(np.abs(dataset.x).max(axis=0, keepdims=True))[0]
    # The largest term of a prediction, against the height of the chart.
    with np.errstate(all="ignore"):
        ratio = float(np.abs(parameters * design).max()) / (float(np.ptp(dataset.y)) or 1.0)
    digits = min(17, 3 + math.ceil(math.log10(max(1.0, min(ratio, 1e17)))))
    free = parameters[1:] if settings.no_intercept else parameters
    session.set(step, start=tuple(float(f"{value:.{digits}g}") for value in free))


def _line(session: Session, ends: list[Point], moved: int) -> None:
    settings = session.lab.settings
    if session.dataset.x.shape[1] * settings.degree == 1:
        x, heights = np.array(ends).T
        # Heights far from zero would otherwise lose the digits in which they differ.
        base = 0.0 if settings.no_intercept else heights[0]
        _start_from(session, line_through(x, moved, settings.no_intercept) @ (heights - base) + (base, 0), 0)


def _place_on_map(session: Session, place: Point) -> None:
    if session.run and len((stage := stage_of(session)).notation.free) > 1:
        _start_from(session, Plane.of(stage).parameters(np.array(place)), "play")


def _draw(session: Session) -> None:
    session.drawing = (
        Drawing.around(session.dataset) if not session.drawing and can_draw(session.dataset) else None
    )


def _point(session: Session, stroke: int, **move: Point | None) -> None:
    if session.drawing:
        session.edit(session.drawing.edit(session.dataset, stroke, move["from"], move["to"]))


def _undo(session: Session) -> None:
    if session.drawing and session.drawing.history:
        session.edit(session.drawing.undo())


def _unpin(session: Session, index: int) -> None:
    pinned = session.lab.pinned
    session.change(pinned=pinned[:index] + pinned[index + 1 :])


def _received(session: Session, id: int, refused: bool = False) -> None:
    if session.parcel and session.parcel.id == id:
        session.parcel = None
    if refused:
        session.tell("warn", session.t("page.not_held"))


_HANDLERS: dict[str, Callable[..., object]] = {
    "open": _open,
    "step": _step,
    "rate": _rate,
    "swept_rate": _swept_rate,
    "fix": _fix,
    "view": lambda session, name, value: session.look(**{name: value}),
    "line": _line,
    "place_on_map": _place_on_map,
    "draw": _draw,
    "point": _point,
    "undo": _undo,
    "unpin": _unpin,
    "stop": Session.stop,
    # The page works on a long run each time that it reruns; this only asks for the next rerun.
    "continue": lambda session: None,
    "hold": lambda session: session.hand_over("held", session.dataset.digest, pack(session.dataset)),
    "received": _received,
}
