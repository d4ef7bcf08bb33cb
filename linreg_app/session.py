"""One student's lab and what happens to it. The lab is the source of truth; widgets only mirror it."""

import base64
import itertools
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from linreg_app import lessons
from linreg_app.browser import Browser
from linreg_app.own_data.drawing import Drawing, can_draw
from linreg_app.runner import Runner
from linreg_app.starting import carried_over, starting_lab, starting_settings
from linreg_app.text import Text
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import Example
from linreg_core.data.simulate import Simulation
from linreg_core.errors import InputError
from linreg_core.lab import CONTROL_OF, Lab, Source
from linreg_core.run import Run
from linreg_core.settings import MAX_STEPS
from linreg_core.share import from_link

LAST_STEP = MAX_STEPS
_RUN_PARTS = ("source", "settings", "pinned")


@dataclass(frozen=True)
class Notice:
    id: int
    tone: str
    sentence: str


@dataclass(frozen=True)
class Parcel:
    """Handed to the browser once: a `file`, `png`, `svg` or `page` to save, or data to be `held`."""

    id: int
    kind: str
    name: str
    content: str


class Session:
    def __init__(self, link: str = "", browser: Browser | None = None, held: str | None = None) -> None:
        self.browser = browser or Browser()
        self._ids = itertools.count(1)
        self.lab = starting_lab()
        self.runner = Runner(self.lab, self.lab.dataset())
        # The settings that these data came with, to tell the student's own changes from.
        self._usual = self.lab.settings
        self.notice: Notice | None = None
        self.parcel: Parcel | None = None
        self.dialog: str | None = None
        self.drawing: Drawing | None = None
        # The student's own data wait here while they look at an example.
        self.own: Dataset | None = None
        # Own data that newer ones have replaced, which can be brought back.
        self.earlier: Dataset | None = None
        # While a teacher writes the lab's assignment, nothing is hidden from them.
        self.editing = False
        # The table that is being read, and how far the student is through a lesson.
        self.importing: Any = None
        self.lesson_state: dict[str, Any] = {}
        # Whether the student has had a go, after which a hidden answer shows.
        self.tried = False
        # The playhead goes to `lab.step` whenever this number changes.
        self.cue = 0
        # Why the link that opened the page cannot be shown; no other run is shown in its place.
        self.refusal: str | None = None
        if link and not self.open_link(link, held) and self.notice:
            self.refusal, self.notice = self.notice.sentence, None
        self.cue = 0

    @property
    def t(self) -> Text:
        return Text(self.browser.language if self.lab.language == "auto" else self.lab.language)

    @property
    def dataset(self) -> Dataset:
        return self.runner.dataset

    @property
    def run(self) -> Run | None:
        """The current run, once it is worked out."""
        return self.runner.runs[-1] if self.runner.runs else None

    @property
    def step(self) -> int:
        """The step at which the student paused; 0 while the run plays."""
        return min(self.lab.step, self.run.steps) if self.run and isinstance(self.lab.step, int) else 0

    @property
    def answer_hidden(self) -> bool:
        """An assignment shows its answer after a try; a lesson decides for itself when to."""
        wanted = bool(self.lab.assignment and self.lab.assignment.hide_answer) and not self.editing
        return wanted and (bool(self.lab.lesson) or not self.tried)

    @property
    def hidden(self) -> frozenset[str]:
        return self.lab.assignment.hidden if self.lab.assignment and not self.editing else frozenset()

    def allows(self, control: str) -> bool:
        return control not in self.hidden

    def may_set(self, names: Iterable[str]) -> bool:
        return all(self.allows(CONTROL_OF[name]) for name in names)

    def tell(self, tone: str, sentence: str) -> None:
        self.notice = Notice(next(self._ids), tone, sentence)

    def hand_over(self, kind: str, name: str = "", content: str = "") -> None:
        self.parcel = Parcel(next(self._ids), kind, name, content)

    def save(self, name: str, content: bytes) -> None:
        self.hand_over("file", name, base64.b64encode(content).decode())

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Bad input inside becomes a notice, and the lab stays as it was."""
        try:
            yield
        except InputError as error:
            self.tell("bad", error.message(self.t.language))

    def change(self, **changes: Any) -> None:
        """Change fields of the lab. A `step` among them moves the playhead. May raise InputError."""
        lab = replace(self.lab, **changes)
        # A hand-in vouches for one run only.
        if "hand_in" not in changes and any(
            getattr(lab, part) != getattr(self.lab, part) for part in _RUN_PARTS
        ):
            lab = replace(lab, hand_in=None)
        dataset = self.dataset if lab.source == self.lab.source else lab.dataset()
        self.runner = Runner(lab, dataset, self.runner)
        self.lab = lab
        self.notice = self.refusal = None
        self.drawing = self.drawing if can_draw(dataset) else None
        if isinstance(lab.source, Dataset):
            self.own = lab.source
        if "step" in changes:
            self.cue = next(self._ids)

    def set(self, step: int | str = "play", /, **changes: Any) -> None:
        """Change settings, and show the new run from `step`."""
        if {"degree", "no_intercept"} & changes.keys() and isinstance(self.lab.settings.start, tuple):
            changes = {"start": "zeros"} | changes
        self.change(settings=replace(self.lab.settings, **changes), step=step)
        # Dragging the line is a go only once it is played, or fitting by eye would end at the first touch.
        self.tried = self.tried or step == "play"

    def look(self, **changes: Any) -> None:
        self.change(view=replace(self.lab.view, **changes))

    def load(self, source: Source) -> None:
        """Move to other data, saying so if that changes the scaling or the rate."""
        before = self.lab.settings
        dataset = source if isinstance(source, Dataset) else source.load()
        # The simulator begins with the very points of the opening example.
        carries_on = isinstance(source, Simulation) and self.lab.source == Example("starter")
        usual = self._usual if carries_on else starting_settings(source)
        settings = carried_over(before, self._usual, usual, dataset)
        self.change(source=source, settings=settings, pinned=(), step="play")
        self._usual, self.drawing = usual, None
        notes = [f"page.scale_now_{settings.scale}"] if settings.scale != before.scale else []
        if settings.learning_rate != before.learning_rate:
            notes.append("page.rate_now_auto" if settings.learning_rate == "auto" else "page.rate_now")
        if notes:
            self.tell("info", " ".join(self.t(note, rate=settings.learning_rate) for note in notes))

    def edit(self, dataset: Dataset) -> None:
        """Change some points and keep all else; the fit follows at once."""
        earlier = self.earlier if isinstance(self.lab.source, Dataset) else self.own or self.earlier
        self.change(source=dataset, step=LAST_STEP)
        self.earlier = earlier

    def open(self, lab: Lab) -> None:
        lab = lessons.opened(lab)
        self.change(**vars(lab))
        self._usual = starting_settings(lab.source)
        self.editing = False
        self.drawing = self.dialog = None
        self.lesson_state = {}
        self.tried = lab.hand_in is not None

    def open_link(self, link: str, held: str | None = None) -> bool:
        with self.reporting():
            self.open(from_link(link, held) if link else starting_lab())
            return True
        return False

    def stop(self) -> None:
        """Stop a long run. The steps taken become its limit, so that its link gives the same run."""
        if stopped := self.runner.stop():
            *pinned, settings = stopped
            self.change(settings=settings, pinned=tuple(pinned), step="play")
            self.tell("info", self.t("page.stopped"))
        elif not self.runner.finished:
            self.look(progress_panel="loss")
