"""The student's own data, by whichever way they came in, kept so that a new way in loses nothing."""

import re
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from linreg_app.lessons import Place
from linreg_app.own_data.drawing import Drawing, Point, can_draw
from linreg_app.own_data.importing import Import
from linreg_app.own_data.typed_table import TypedTable
from linreg_app.session.memory import data_name, file_name
from linreg_app.session.shelf import NEW_TABLE, Item, Shelf
from linreg_app.session.work import new_id
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import Example
from linreg_core.data.limits import MAX_BYTES, MEGABYTE
from linreg_core.data.names import shorten
from linreg_core.data.simulate import Simulation
from linreg_core.errors import InputError
from linreg_core.lab import Source
from linreg_core.settings import MAX_STEPS
from linreg_core.share import MAX_LAB_FILE, SUFFIX, from_file, is_lab_file, to_address

if TYPE_CHECKING:
    from linreg_app.session.owner import Session

_CANVAS = (0.0, 10.0)
# A line needs two points, so a blank canvas starts with two.
_FIRST_POINTS = Dataset(np.array([[2.0], [8.0]]), np.array([3.0, 7.0]))


@dataclass(eq=False)
class Draft:
    """The table under the charts."""

    table: TypedTable
    # Where the shelf keeps it.
    key: str
    problem: InputError | None = None
    # The browser keeps what is typed until the edition changes; `receipt` counts the changes read from it.
    edition: str = field(default_factory=new_id)
    receipt: int = 0

    @property
    def new(self) -> bool:
        return self.key == NEW_TABLE


class OwnData:
    def __init__(self, session: "Session", shelf: Shelf) -> None:
        self._session, self.shelf = session, shelf
        self._draft: Draft | None = None
        self._drawing: Drawing | None = None
        # A table takes many times its file's memory, so only the last one is kept as read.
        self._read: Import | None = None

    # The list of data sets.

    def name_of(self, item: Item) -> str:
        t, source = self._session.t, item.source
        if isinstance(source, Simulation):
            return t("page.own.simulation", number=item.number)
        name = t("page.own.numbered", number=item.number) if item.number > 1 else t("page.own.first")
        if item.file and item.file.name:
            return t("page.own.file", data=name, file=shorten(item.file.name, 40))
        if began := (item.example and t(f"examples.{item.example}.title")) or shorten(item.edited_file, 40):
            return t("page.own.edited", data=name, began=began)
        return name

    @property
    def simulation(self) -> Simulation:
        """What Simulator stands for: the student's last."""
        sources = (item.source for item in reversed(self.shelf.items))
        return next((source for source in sources if isinstance(source, Simulation)), Simulation())

    @property
    def earlier(self) -> Dataset | None:
        sources = (item.source for item in reversed(self.shelf.items))
        return next(
            (one for one in sources if isinstance(one, Dataset) and one != self._session.dataset), None
        )

    def keep(self, source: Source, file: Import | None = None) -> None:
        if source != _FIRST_POINTS:
            self.shelf.put(source, file)
        self._trim()

    def _trim(self) -> None:
        session = self._session
        for item in self.shelf.trim():
            session.history.forget(item.source)
            session.tell("warn", session.t("page.own.dropped", name=self.name_of(item)))

    @property
    def not_kept(self) -> Literal["data", "file"] | None:
        """What of the data on show a reload would lose, since the tab has no room for it."""
        lab, refused = self._session.lab, self._session.memory.refused
        if not refused or not isinstance(lab.source, Dataset):
            return None
        if data_name(lab.source) in refused:
            # Small data are in the address too. This is a browser that stores nothing.
            return "data" if "&held=" in to_address(lab) else None
        item = self.shelf.find(lab.source)
        return "file" if item and item.file and file_name(item.file) in refused else None

    def held_for(self, link: str) -> str | None:
        """The data that `link` only names, if the tab has them."""
        named = re.search(r"&held=(\w+)", link)
        return named and self._session.memory.data(named[1])

    def start_with(self, source: Source) -> None:
        self._session.load(source)
        self.keep(source)
        self.shelf.waiting = None

    def edit(self, dataset: Dataset) -> None:
        """Change some points and keep all else; the fit follows at once."""
        self._alter(dataset, MAX_STEPS)

    def simulate(self, **changes: Any) -> None:
        if isinstance(source := self._session.lab.source, Simulation):
            self._alter(replace(source, **changes), "play")

    def _alter(self, source: Dataset | Simulation, step: int | str) -> None:
        before = self._session.lab.source
        self._session.change(source=source, step=step)
        self.shelf.alter(before, source)
        self._trim()

    # Files and pasted text.

    @property
    def used(self) -> Import | None:
        """The file of the data on the chart, or else the last that was there."""
        shown = self.shelf.find(self._session.lab.source)
        file = next((item.file for item in (shown, *reversed(self.shelf.items)) if item and item.file), None)
        read = self._read
        if file and not (read and read.selection and read.is_of(file) and read.choices == file.choices):
            self._read = file.read()
        return self._read if file else None

    @property
    def waiting(self) -> Import | None:
        file = self.shelf.waiting
        if file and not (file.problem or file.selection):
            self.shelf.waiting = file.read()
        return self.shelf.waiting

    def receive(self, name: str, content: bytes | str) -> None:
        """Take in a file, or pasted text, which has no name."""
        if not (isinstance(content, bytes) and is_lab_file(content)):
            self.use(Import(name, content).read())
            return
        try:
            self._session.open(from_file(content))
            self.shelf.waiting = None
        except InputError as problem:
            self.use(Import(name, b"").stopped(problem))

    def refuse_as_too_large(self, name: str) -> None:
        """For what the browser did not send, because of its size."""
        if name.lower().endswith(SUFFIX):
            problem = InputError("share.file_too_large", megabytes=MAX_LAB_FILE // 10**6)
        else:
            problem = InputError("data.too_large", megabytes=MAX_BYTES // MEGABYTE)
        self.use(Import(name, b"").stopped(problem))

    def use(self, attempt: Import) -> None:
        """Put `attempt` on the chart if it was read cleanly. If not, it waits and all else stays."""
        shown = self.shelf.find(self._session.lab.source)
        if attempt.selection:
            try:
                same_table = bool(shown and shown.file and shown.file.is_of(attempt))
                self._session.load(attempt.selection.dataset, same_table)
                self.keep(attempt.selection.dataset, attempt)
                self._read = attempt
            except InputError as problem:
                attempt = attempt.stopped(problem)
        self.shelf.waiting = attempt if attempt.problem else None

    def finish(self) -> None:
        """Close the dialog. A run that began behind it plays again, where it can be seen."""
        session, notice = self._session, self._session.notice
        if session.lab.step == "play":
            session.change(step="play")
        if notice:
            session.tell(notice.tone, notice.sentence)
        session.show_dialog(None)
        self.shelf.waiting = None

    # Drawing.

    @property
    def drawing(self) -> Drawing | None:
        lab = self._session.lab
        canvas = (Place.of(lab).canvas if lab.lesson else None) or self._session.work.canvas
        if not self._drawing or (self._drawing.x_span, self._drawing.y_span) != canvas:
            self._drawing = Drawing(*canvas) if canvas else None
        return self._drawing

    def draw(self, afresh: bool = False) -> None:
        session = self._session
        if afresh:
            self.start_with(_FIRST_POINTS)
        if can_draw(session.dataset):
            session.look(data_panel="fit", large="data")
            self._drawing = Drawing(_CANVAS, _CANVAS) if afresh else Drawing.around(session.dataset)
            session.note(canvas=(self._drawing.x_span, self._drawing.y_span), dialog=None)

    def move_point(self, stroke: int, old: Point | None, new: Point | None) -> None:
        if drawing := self.drawing:
            self.edit(drawing.edit(self._session.dataset, stroke, old, new))

    def undo(self) -> None:
        if (drawing := self.drawing) and drawing.history:
            self.edit(drawing.undo())

    # Typing.

    @property
    def _key(self) -> str:
        """The same in every language."""
        source = self._session.lab.source
        return (source.load() if isinstance(source, Example) else self._session.dataset).digest

    @property
    def draft(self) -> Draft:
        """Half-typed rows come back with the data that they were typed beside."""
        session = self._session
        key = NEW_TABLE if session.work.new_table else self._key
        if not self._draft or self._draft.key != key:
            blank = TypedTable() if key == NEW_TABLE else TypedTable.of(session.dataset)
            self._draft = Draft(self.shelf.tables.get(key, blank), key)
        return self._draft

    def type_afresh(self) -> None:
        self._session.look(section="table")
        self._session.note(new_table=True, dialog=None)

    def retype(self, names: list[str], rows: list[list[str]], receipt: int | None = None) -> None:
        """Keep all that was typed, and fit its complete rows. With no `receipt` the grid is drawn afresh."""
        session, draft = self._session, self.draft
        draft.table = table = replace(draft.table, names=tuple(names), rows=tuple(map(tuple, rows)))
        draft.problem, draft.receipt = None, receipt or 0
        before, dataset = session.lab.source, table.dataset()
        try:
            if dataset and draft.new:
                self.start_with(dataset)
            elif dataset and dataset != replace(session.dataset, truth=None):
                self.edit(dataset)
                # The canvas holds still, and a typed point may lie outside it.
                session.note(canvas=None)
        except InputError as problem:
            draft.problem = problem
        tables = self.shelf.tables
        if session.lab.source != before or draft.new != session.work.new_table:
            tables.pop(draft.key, None)
            draft.key = self._key
            # Another table may have come to the very same data. Its half-typed rows are kept too.
            other = tables.get(draft.key, table)
            if stray := [
                other.rows[place] for place in other.left_out if other.rows[place] not in table.rows
            ]:
                table, receipt = replace(table, rows=(*table.rows, *stray)), None
        tables[draft.key] = table
        self._draft = None if receipt is None else draft
