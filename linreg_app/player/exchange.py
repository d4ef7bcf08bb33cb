"""The conversation with the player: gestures come in batches, and each is answered with a message."""

from dataclasses import asdict, replace
from typing import Any

from linreg_app.figures.stage import Stage
from linreg_app.player.changes import changes
from linreg_app.player.events import handle
from linreg_app.player.message import progress, refusal, stage_of
from linreg_app.player.scene import Scene, verdict_of
from linreg_app.player.wire import to_json
from linreg_app.session import Session
from linreg_core.share import to_address

# A run that takes longer than this shows its progress, and the browser asks for the next slice.
SLICE_SECONDS = 0.25
# A new picture waits this long for its fix to be tried. After it, the trying goes on in slices this long.
_FIX_WAIT_SECONDS, _FIX_SLICE_SECONDS = 0.005, 0.1


class Messenger:
    def __init__(self) -> None:
        # The last batch of gestures that was handled.
        self._receipt = 0
        self._messages = 0
        self._scene: Scene | None = None
        self._scene_id = 0
        # That scene for the wire, whole or as changes, until the player has it.
        self._unsent: dict[str, str] = {}
        # What the tab has yet to store, each with the number of the first message that told it so.
        self._unstored: dict[str, tuple[int, str | None]] = {}
        # During a drag, the stage that it began on.
        self._dragged: Stage | None = None

    def hear(self, session: Session, batch: dict[str, Any]) -> None:
        # After a dropped connection the player sends its last batch again, not knowing whether it came.
        if batch["id"] <= self._receipt:
            return
        self._receipt, self._unsent = batch["id"], {}
        self._unstored = {
            name: news for name, news in self._unstored.items() if news[0] > batch.get("heard", 0)
        }
        for event in batch["events"]:
            match event["type"]:
                case "grab":
                    self._dragged = self._scene.stage.still if self._scene else None
                case "release":
                    self._dragged = None
                case "resend":
                    self._scene = None
                case "page":
                    pass
                case _:
                    handle(session, event)

    def answer(self, session: Session, page_stale: bool) -> dict[str, Any]:
        """Work on the run a while, and say how it stands. `page_stale` has the player ask for the page."""
        shown = self._scene and self._scene.stage.run is session.run
        on_fixes = _FIX_SLICE_SECONDS if shown else _FIX_WAIT_SECONDS
        session.runner.advance(SLICE_SECONDS, on_fixes if self._wants_fixes(session) else 0)
        return self.message(session) | {"page_stale": page_stale}

    def message(self, session: Session) -> dict[str, Any]:
        t = session.t
        self._messages += 1
        message: dict[str, Any] = {
            "number": self._messages,
            "receipt": self._receipt,
            "notice": session.notice and asdict(session.notice) | {"dismiss": t("player.close")},
            "parcel": session.parcel and vars(session.parcel),
        }
        if session.refusal:
            return message | {"status": refusal(session.refusal, t)}
        news = session.memory.news(session.history.works.values(), session.own.shelf)
        self._unstored |= {name: (self._messages, text) for name, text in news.items()}
        message |= {
            "address": to_address(replace(session.lab, step="play")),
            "entry": session.work.id,
            "dialog": session.work.dialog,
            "store": {name: text for name, (_, text) in self._unstored.items()},
        }
        if not session.runner.finished:
            return message | {"status": progress(session), "more": True}
        scene, step = self._scene_of(session), session.lab.step
        if self._wants_fixes(session) and not scene.stage.run.advisor.finished:
            message["more"] = True
        return message | {
            **self._unsent,
            "scene_id": self._scene_id,
            "window": scene.window(step) if isinstance(step, int) else None,
            "cue": {"id": session.cue, "step": step},
        }

    def _wants_fixes(self, session: Session) -> bool:
        """During a drag no button can be pressed, and all the time goes to the picture."""
        return not (self._dragged or session.answer_hidden)

    def _scene_of(self, session: Session) -> Scene:
        stage, before = stage_of(session), self._scene
        if self._dragged and self._dragged.frames_like(stage):
            stage = replace(stage, framing=self._dragged)
        if before and before.stage == stage and before.content["verdict"] == verdict_of(stage):
            return before
        self._scene, self._scene_id = Scene(stage), self._scene_id + 1
        if before:
            self._unsent = {"changes": to_json(changes(before.content, self._scene.content))}
        else:
            self._unsent = {"scene": self._scene.json}
        return self._scene
