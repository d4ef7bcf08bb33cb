"""The student's own data sets, which wait while they look at something else."""

from dataclasses import dataclass, field, replace

from linreg_app.own_data.importing import Import
from linreg_app.own_data.typed_table import TypedTable
from linreg_app.session.work import new_id
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import Example
from linreg_core.data.simulate import Simulation
from linreg_core.lab import Source

MOST_ITEMS = 30
_MOST_BYTES = 120_000_000
# Where a table is kept that has not reached the chart yet.
NEW_TABLE = "new"


@dataclass(frozen=True)
class Item:
    source: Dataset | Simulation
    # Counts the student's data sets, in the order in which they came.
    number: int
    id: str = field(default_factory=new_id)
    # The file or pasted text that the data were read from, with the choices made about it, unread.
    file: Import | None = None
    # For data made by editing: the example or the file that they began as.
    example: str = ""
    edited_file: str = ""

    @property
    def size(self) -> int:
        numbers = self.source.x.nbytes + self.source.y.nbytes if isinstance(self.source, Dataset) else 0
        return numbers + (len(self.file.content) if self.file else 0)


@dataclass
class Shelf:
    items: list[Item] = field(default_factory=list)
    # Tables as they were typed, half-typed rows and all, by the digest of the data that they stand for.
    tables: dict[str, TypedTable] = field(default_factory=dict)
    # A file that has not reached the chart, because of a question or a problem.
    waiting: Import | None = None

    def find(self, source: Source) -> Item | None:
        return next((item for item in reversed(self.items) if item.source == source), None)

    def put(self, source: Source, file: Import | None = None) -> None:
        """Keep `source`. Other columns of a file that is here take that file's place."""
        if isinstance(source, Example) or source == Simulation():
            return
        if file:
            same = next((item for item in self.items if item.file and item.file.is_of(file)), None)
            self._place(same or self._bare(source), source, file=file.unread())
        elif not self.find(source):
            self._place(None, source)

    def alter(self, before: Source, after: Dataset | Simulation) -> None:
        """`before` has been edited. An example or a file stays as it was, beside the edited data."""
        item = self.find(before)
        if item and not item.file and type(before) is type(after):
            self._place(item, after)
        elif not self.find(after):
            example = before.name if isinstance(before, Example) else ""
            self._place(
                None, after, example=example, edited_file=item.file.name if item and item.file else ""
            )

    def trim(self) -> list[Item]:
        """Take out the oldest items, if there are more than a tab or a shared server can hold."""
        gone = []
        while len(self.items) > 1 and (
            len(self.items) > MOST_ITEMS or sum(item.size for item in self.items) > _MOST_BYTES
        ):
            gone.append(self.items.pop(0))
        return gone

    def _bare(self, source: Source) -> Item | None:
        return item if (item := self.find(source)) and not item.file else None

    def _place(self, old: Item | None, source: Dataset | Simulation, **more: Import | str) -> None:
        if old:
            self.items[self.items.index(old)] = replace(old, source=source, **more)  # type: ignore[arg-type]
            return
        number = 1 + max((one.number for one in self.items if type(one.source) is type(source)), default=0)
        self.items.append(Item(source, number, **more))  # type: ignore[arg-type]
