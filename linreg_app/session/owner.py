"""The one owner of a student's state. The lab is the source of truth, and widgets only mirror it."""

import base64
import itertools
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, TypeVar, TypeVarTuple

from linreg_app import lessons
from linreg_app.browser import Browser
from linreg_app.own_data.drawing import can_draw
from linreg_app.session import rules
from linreg_app.session.classroom import Classroom
from linreg_app.session.history import History
from linreg_app.session.memory import Memory
from linreg_app.session.own_data import OwnData
from linreg_app.session.runner import Runner
from linreg_app.session.work import Dialog, Work, new_id
from linreg_app.starting import carried_over, dataset_in, rounded_start, starting_lab, starting_settings
from linreg_app.wording.text import Text
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import Example
from linreg_core.data.simulate import Simulation
from linreg_core.errors import InputError
from linreg_core.lab import CONTROL_OF, MAX_PINNED, Lab, Source
from linreg_core.run import Run
from linreg_core.run.plan import plan
from linreg_core.settings import MAX_SEED, Settings
from linreg_core.share import SUFFIX, from_link, to_file

T = TypeVar("T")
Given = TypeVarTuple("Given")
_RUN_PARTS = ("source", "settings", "pinned")


@dataclass(frozen=True)
class Notice:
    id: int
    tone: str
    sentence: str


@dataclass(frozen=True)
class Parcel:
    """Handed to the browser once, to be saved: a `file`, `png`, `svg` or `page`."""

    id: int
    kind: str
    name: str
    content: str


class Session:
    def __init__(
        self,
        link: str = "",
        browser: Browser | None = None,
        kept: Mapping[str, str] | None = None,
        entry: str = "",
    ) -> None:
        """`kept` is what the tab has stored, and `entry` the id of the work that it was at, if any."""
        self.browser = browser or Browser()
        self._ids = itertools.count(1)
        self.memory = Memory(kept or {})
        self.history = History(self.memory.works())
        self.own = OwnData(self, self.memory.shelf())
        self.classroom = Classroom(self)
        lab = starting_lab()
        self.work = Work(lab=lab, opened=lab, usual=lab.settings, origin=link)
        self.runner = Runner(lab, dataset_in(lab.source, self.t))
        # The last lab whose runs were all worked out.
        self._settled: Lab | None = None
        self._results: dict[object, tuple[object, Any]] = {}
        self.notice: Notice | None = None
        self.parcel: Parcel | None = None
        # Why the link that opened the page cannot be shown; no other run is shown in its place.
        self.refusal: str | None = None
        # The playhead goes to `lab.step` whenever this number changes.
        self.cue = 0
        # Counts the labs that a link, a file or the history has put in place of the one before.
        self.visits = 0
        resumed = self.browser.embedded and not entry and self.history.latest_from(link)
        if not self.visit(link, resumed.id if resumed else entry) and self.notice:
            self.refusal, self.notice = self.notice.sentence, None
        self.cue = 0

    # What there is.

    @property
    def lab(self) -> Lab:
        return self.work.lab

    @property
    def t(self) -> Text:
        return self._text_of(self.lab)

    def _text_of(self, lab: Lab) -> Text:
        return Text(self.browser.language if lab.language == "auto" else lab.language)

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
    def editing(self) -> bool:
        return self.work.role == "author"

    @property
    def answer_hidden(self) -> bool:
        """An assignment shows its answer after a try; a lesson decides for itself when to."""
        wanted = bool(self.lab.assignment and self.lab.assignment.hide_answer) and not self.editing
        return wanted and (bool(self.lab.lesson) or not self.work.tried)

    @property
    def why_hidden(self) -> str:
        """What will bring a hidden answer out; nothing if it is on show."""
        if self.answer_hidden and self.lab.lesson:
            return lessons.Place.of(self.lab).awaited(self.t)
        return self.t("page.answer_hidden") if self.answer_hidden else ""

    @property
    def hidden(self) -> frozenset[str]:
        return self.lab.assignment.hidden if self.lab.assignment and not self.editing else frozenset()

    def allows(self, control: str) -> bool:
        return control not in self.hidden

    def may_set(self, names: Iterable[str]) -> bool:
        return all(self.allows(CONTROL_OF[name]) for name in names)

    def remembered(self, work: Callable[[*Given], T], *given: *Given) -> T:
        """`work(*given)`, done again only when `given` differs. The page reruns at every step."""
        if work not in self._results or self._results[work][0] != given:
            self._results[work] = given, work(*given)
        result: T = self._results[work][1]
        return result

    # Telling the student.

    def tell(self, tone: str, sentence: str) -> None:
        self.notice = Notice(next(self._ids), tone, sentence)

    def hand_over(self, kind: str, name: str = "", content: str = "") -> None:
        self.parcel = Parcel(next(self._ids), kind, name, content)

    def save(self, name: str, content: bytes) -> None:
        self.hand_over("file", name, base64.b64encode(content).decode())

    def save_lab(self, lab: Lab | None = None) -> None:
        self.save(f"lab{SUFFIX}", to_file(lab or self.lab))

    def received(self, parcel: int) -> None:
        if self.parcel and self.parcel.id == parcel:
            self.parcel = None

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Bad input inside becomes a notice, and the lab stays as it was."""
        try:
            yield
        except InputError as error:
            self.tell("bad", error.message(self.t.language))

    # Changing the lab. Each of these may raise InputError, and then changes nothing.

    def enter(self, work: Work, cue: bool = True, checked: bool = False) -> None:
        """Every change of the lab ends here. If `checked`, it must be one that the assignment allows."""
        lab = work.lab
        t = self._text_of(lab)
        dataset = self.dataset if (lab.source, t) == (self.lab.source, self.t) else dataset_in(lab.source, t)
        if checked:
            rules.check_allowed(self.lab, lab, dataset, self.hidden)
        runner = Runner(lab, dataset, self.runner)
        if work.id != self.work.id:
            self._settled, self._results = None, {}
        elif self.runner.job is None:
            self._settled = self.lab
        self.runner, self.work = runner, work if can_draw(dataset) else replace(work, canvas=None)
        self.history.record(self.work)
        self.notice = self.refusal = None
        if cue:
            self.cue = next(self._ids)

    def note(self, **changes: Any) -> None:
        """Change what goes with the lab: any fields of the `Work` but the lab itself."""
        self.work = replace(self.work, lab=self.lab, **changes)
        self.history.record(self.work)

    def change(self, **changes: Any) -> None:
        """Change fields of the lab. A `step` among them moves the playhead."""
        self.enter(replace(self.work, lab=self._changed(changes)), "step" in changes, checked=True)

    def _changed(self, changes: dict[str, Any]) -> Lab:
        lab = replace(self.lab, **changes)
        same_run = all(getattr(lab, part) == getattr(self.lab, part) for part in _RUN_PARTS)
        # A hand-in vouches for one run only.
        return lab if same_run or "hand_in" in changes else replace(lab, hand_in=None)

    def set(self, step: int | str = "play", /, **changes: Any) -> None:
        """Change settings, and show the new run from `step`."""
        reshaped = {"degree", "no_intercept"} & changes.keys()
        if reshaped and isinstance(self.lab.settings.start, tuple) and self.allows("start"):
            changes = {"start": "zeros"} | changes
        self.change(settings=replace(self.lab.settings, **changes), step=step)
        # Dragging the line is a go only once it is played, or fitting by eye would end at the first touch.
        if step == "play":
            self.note(tried=True)

    def look(self, **changes: Any) -> None:
        self.change(view=replace(self.lab.view, **changes))

    def pause_at(self, step: int | str) -> None:
        """The playhead has been moved in the browser, or set playing."""
        played = step == "play" and isinstance(self.lab.settings.start, tuple)
        self.work = replace(self.work, lab=replace(self.lab, step=step))
        self.note(tried=self.work.tried or played)

    def start_at_random(self) -> None:
        """A further start is drawn with another seed and spelled out: the seed also picks rows."""
        settings = self.lab.settings
        if settings.start == "zeros":
            self.set(start="random")
            return
        seed = zlib.crc32(repr((settings.start, settings.seed)).encode()) % MAX_SEED
        descent = plan(self.dataset, replace(settings, start="random", seed=seed, holdout=0)).descent
        self.start_from(descent.problem.from_descent(descent.start.point), "play")

    def start_from(self, parameters: Iterable[float], step: int | str) -> None:
        self.set(step, start=rounded_start(self.dataset, self.lab.settings, parameters))

    def pin(self) -> None:
        self.change(pinned=tuple(dict.fromkeys((*self.lab.pinned, self.lab.settings)))[:MAX_PINNED])

    def race(self, runners: list[Settings]) -> None:
        rescaled = all(one.scale != self.lab.settings.scale for one in runners)
        self.change(pinned=tuple(runners[:-1]), settings=runners[-1], step="play")
        self.note(tried=True)
        if rescaled:
            self.tell("info", self.t("race.unscaled"))

    def load(self, source: Source, same_table: bool = False) -> None:
        """Move to other data, or to other columns of the `same_table`, and say what else that changes."""
        lab, work = self.lab, self.work
        dataset = dataset_in(source, self.t)
        # The simulator begins with the very points of the opening example.
        carries_on = isinstance(source, Simulation) and lab.source == Example("starter")
        usual = work.usual if carries_on or same_table else starting_settings(source)
        settings, *pinned = (
            rules.with_hidden_kept(carried_over(one, work.usual, usual, dataset), one, self.hidden)
            for one in (lab.settings, *lab.pinned * same_table)
        )
        after = self._changed(
            {"source": source, "settings": settings, "pinned": tuple(pinned), "step": "play"}
        )
        place = work.id if same_table or after.source == lab.source else new_id()
        self.enter(
            replace(work, lab=after, usual=usual, id=place, canvas=None, new_table=False), checked=True
        )
        notes = [f"page.scale_now_{settings.scale}"] if settings.scale != lab.settings.scale else []
        if settings.learning_rate != lab.settings.learning_rate:
            notes.append("page.rate_now_auto" if settings.learning_rate == "auto" else "page.rate_now")
        notes += ["page.pins_left"] if lab.pinned and not pinned else []
        if notes:
            self.tell("info", " ".join(self.t(note, rate=settings.learning_rate) for note in notes))

    @property
    def can_stop(self) -> bool:
        return self.runner.job is None or self.allows("stopping") or self._settled is not None

    def stop(self) -> None:
        """Stop a long run. The steps taken become its limit, so that its link gives the same run."""
        if self.runner.job is None:
            if self.runner.assessing:
                self.runner.put_off_goal()
            elif not self.runner.finished:
                self.look(progress_panel="loss")
        elif self.allows("stopping"):
            *pinned, settings = self.runner.stop()
            stopped = self._changed({"settings": settings, "pinned": tuple(pinned), "step": "play"})
            self.enter(replace(self.work, lab=stopped))
            self.tell("info", self.t("page.stopped"))
        elif self._settled:
            # The limit is the teacher's, so the change that began the run is taken back.
            self.change(**{part: getattr(self._settled, part) for part in _RUN_PARTS}, step="play")
            self.tell("info", self.t("page.taken_back"))

    # Moving between labs and dialogs.

    def open(self, lab: Lab) -> None:
        """Show `lab` as a new entry of the history. The one on show stays behind it."""
        lab, now = lessons.opened(lab), self.work
        work = Work(
            lab=lab,
            opened=lab,
            usual=starting_settings(lab.source),
            origin=now.origin,
            tried=lab.hand_in is not None,
            behind=(now.behind if now.lab.lesson else self.history.find(now.id)) if lab.lesson else None,
            texts=self.history.texts_for(lab),
        )
        left_a_draft = self.editing
        self.enter(work)
        self.visits += 1
        self.own.keep(lab.source)
        if left_a_draft:
            self.tell("info", self.t("page.draft_left"))

    def visit(self, link: str, entry: str = "") -> bool:
        """Go to where the browser has gone: back to the work `entry` or, if that is unknown, to `link`."""
        with self.reporting():
            if work := self.history.find(entry):
                self.enter(work)
                self.visits += 1
            else:
                self.open(from_link(link, self.own.held_for(link)) if link else starting_lab())
            return True
        return False

    def show_dialog(self, dialog: Dialog | None) -> None:
        if dialog != self.work.dialog:
            self.note(dialog=dialog, turned=False)

    def write(self, box: str, text: str) -> None:
        """Take what was typed in a box. The assignment's two are part of the lab."""
        if box in ("title", "instructions"):
            self.classroom.edit(**{box: text})
        else:
            # Typing in a dialog means that its boxes are on show.
            self.note(texts={**self.work.texts, box: text}, turned=False)
