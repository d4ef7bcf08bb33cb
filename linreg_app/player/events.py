"""What each gesture in the player means for the lab.

A gesture may have been made on a picture that a widget has since outdated; it is then ignored.
"""

import math
from collections.abc import Callable
from typing import Any, get_args

import numpy as np

from linreg_app.figures.data import line_through
from linreg_app.figures.surface import Plane
from linreg_app.own_data.drawing import Point
from linreg_app.player.message import stage_of
from linreg_app.session import Session
from linreg_app.session.work import Dialog
from linreg_app.wording.verdict import verdict
from linreg_core.options import options_of
from linreg_core.run.plan import problem_for
from linreg_core.settings import Settings

Event = dict[str, Any]


def handle(session: Session, event: Event) -> None:
    particulars = {name: value for name, value in event.items() if name != "type"}
    with session.reporting():
        _HANDLERS[event["type"]](session, **particulars)


def _open(session: Session, link: str, entry: str = "", dialog: Dialog | None = None, **_: object) -> None:
    """The browser has gone to another entry of its history, or to a new link."""
    # Closing a dialog with Back is no reason to play the run again.
    if entry == session.work.id or session.visit(link, entry):
        session.show_dialog(dialog if dialog in get_args(Dialog) and entry == session.work.id else None)


def _step(session: Session, step: int | str, cue: int) -> None:
    # A step chosen in an earlier run says nothing of this one.
    if cue == session.cue:
        session.pause_at(step)


def _rate(session: Session, text: str) -> None:
    session.set(learning_rate=options_of(Settings)["learning_rate"].parse("learning_rate", text))


def _swept_rate(session: Session, place: Point) -> None:
    if sweep := session.runner.sweep:
        session.set(learning_rate=min(sweep.rates, key=lambda rate: abs(math.log(rate / place[0]))))


def _fix(session: Session, offered: str) -> None:
    """Only the fix that was on the button: a second press must not apply the next run's."""
    if session.run and repr(fix := verdict(session.run, session.t, wait=False).fix) == offered:
        session.set(**fix)


def _line(session: Session, ends: list[Point], moved: int) -> None:
    settings = session.lab.settings
    if session.dataset.x.shape[1] * settings.degree == 1:
        x, heights = np.array(ends).T
        # Heights far from zero would otherwise lose the digits in which they differ.
        base = 0.0 if settings.no_intercept else heights[0]
        session.start_from(line_through(x, moved, settings.no_intercept) @ (heights - base) + (base, 0), 0)


def _place_on_map(session: Session, place: Point) -> None:
    if session.run and len((stage := stage_of(session)).notation.free) > 1:
        session.start_from(Plane.of(stage).parameters(np.array(place)), "play")


def _slide(session: Session, parameters: list[float], along: int, value: float) -> None:
    """One parameter of the model `parameters` has been dragged to `value`, in descent's coordinates."""
    problem = problem_for(session.dataset, session.lab.settings)
    if len(parameters) == len(problem.optimum):
        point = problem.to_descent(parameters)
        point[along] = value
        session.start_from(problem.from_descent(point), 0)


def _draw(session: Session) -> None:
    if session.own.drawing:
        session.note(canvas=None)
    else:
        session.own.draw()


def _unpin(session: Session, index: int) -> None:
    pinned = session.lab.pinned
    session.change(pinned=pinned[:index] + pinned[index + 1 :])


def _typed(session: Session, entry: str, box: str, text: Any) -> None:
    """What was in a box that its widget had not reported, as when the page was reloaded mid-word."""
    if entry != session.work.id:
        return
    if box == "table":
        if text["key"] == session.own.draft.key:
            session.own.retype(text["names"], text["rows"])
    else:
        session.write(box, text)


_HANDLERS: dict[str, Callable[..., object]] = {
    "open": _open,
    "step": _step,
    "rate": _rate,
    "swept_rate": _swept_rate,
    "fix": _fix,
    "view": lambda session, name, value: session.look(**{name: value}),
    "line": _line,
    "place_on_map": _place_on_map,
    "slide": _slide,
    "draw": _draw,
    "point": lambda session, stroke, **move: session.own.move_point(stroke, move["from"], move["to"]),
    "undo": lambda session: session.own.undo(),
    "unpin": _unpin,
    "begin": lambda session: session.classroom.begin(),
    "stop": Session.stop,
    "close": lambda session: session.show_dialog(None),
    # The page works on a long run each time that it reruns; this only asks for the next rerun.
    "continue": lambda session: None,
    "typed": _typed,
    "stored": lambda session, refused: session.memory.refuse(refused),
    "received": lambda session, id: session.received(id),
}
