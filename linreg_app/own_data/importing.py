"""A file or pasted text on its way to the chart, and the choices made about it."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from linreg_core.data.line_ranges import write_lines
from linreg_core.data.read_options import AUTOMATIC, AmbiguityError, ReadOptions
from linreg_core.errors import InputError

# The reader is imported when a file first comes, which keeps it out of the static site's snapshot.
if TYPE_CHECKING:
    from linreg_core.data.selection import Selection
    from linreg_core.data.table import Table


@dataclass(frozen=True, eq=False)
class Import:
    """Read as far as it goes: to a `selection`, or to the `problem` that stands in the way."""

    # The file's name; empty for pasted text.
    name: str
    content: bytes | str
    options: ReadOptions = AUTOMATIC
    # Known even while the chosen sheet cannot be read.
    sheets: tuple[str, ...] = ()
    table: "Table | None" = None
    x: tuple[str, ...] = ()
    y: str = ""
    selection: "Selection | None" = None
    problem: InputError | None = None

    @property
    def question(self) -> AmbiguityError | None:
        return self.problem if isinstance(self.problem, AmbiguityError) else None

    @property
    def sheet(self) -> str:
        return self.table.sheet if self.table else self.options.sheet

    @property
    def is_text(self) -> bool:
        return isinstance(self.content, str)

    @property
    def raw(self) -> bytes:
        return self.content.encode(errors="replace") if isinstance(self.content, str) else self.content

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.raw).hexdigest()[:20]

    @property
    def choices(self) -> tuple[ReadOptions, tuple[str, ...], str]:
        return self.options, self.x, self.y

    def is_of(self, other: "Import") -> bool:
        """Whether both are the same file, however it is read."""
        return (self.name, self.content) == (other.name, other.content)

    def unread(self) -> "Import":
        """Just enough to read it the same way again."""
        return Import(self.name, self.content, self.options, x=self.x, y=self.y)

    def read(self, **changes: Any) -> "Import":
        """Read the content with these changes to its options."""
        from linreg_core.data.reader import read_table

        # What was settled about one sheet says nothing of another, nor do ticked rows of columns.
        if "transpose" in changes:
            changes |= {"use_lines": "", "skip_lines": ""}
        options = replace(AUTOMATIC if "sheet" in changes else self.options, **changes)
        unread = Import(self.name, self.content, options, self.sheets)
        try:
            table = read_table(self.content, options)
        except InputError as problem:
            return replace(unread, sheets=self.sheets or self._sheet_names()).stopped(problem)
        *x, y = chosen = [table.unalias(name) for name in (*self.x, self.y)]
        same = self.y and len(set(chosen).intersection(table.usable)) == len(chosen)
        read = replace(unread, table=table, sheets=table.sheets)
        return read.choose(tuple(x), y) if same else read.choose((), "")

    def ticked(self, ticks: Mapping[int, bool]) -> "Import":
        """Use or leave out these lines. One that goes back to how it was read is no longer overruled."""
        used, skipped = self.options.ticked_in, self.options.ticked_out
        plain = self
        if not (used | skipped).isdisjoint(ticks):
            used, skipped = used.difference(ticks), skipped.difference(ticks)
            plain = self.read(use_lines=write_lines(used), skip_lines=write_lines(skipped))
        if not (changed := {line for line, wanted in ticks.items() if plain.uses(line) != wanted}):
            return plain
        wanted = {line for line in changed if ticks[line]}
        return self.read(
            use_lines=write_lines(used | wanted), skip_lines=write_lines(skipped | changed - wanted)
        )

    def uses(self, line: int) -> bool:
        among_rows = self.table is not None and line in self.table.lines
        return among_rows and not (self.selection and line in self.selection.reasons)

    def choose(self, x: tuple[str, ...], y: str) -> "Import":
        """Take these columns, with a guess for whichever is left empty."""
        from linreg_core.data.selection import select

        assert self.table, "only a table has columns"
        chosen = self
        try:
            across, up = self.table.choose(x, y or None)
            names = self.table.names
            chosen = replace(self, x=tuple(names[place] for place in across), y=names[up])
            return replace(chosen, selection=select(self.table, chosen.x, chosen.y), problem=None)
        except InputError as problem:
            return chosen.stopped(problem)

    def choose_x(self, name: str) -> "Import":
        """Make `name` the first feature. If it was y, the two change places."""
        y = self.x[0] if name == self.y else self.y
        return self.choose((name, *(other for other in self.x[1:] if other != name)), y)

    def choose_y(self, name: str) -> "Import":
        """Make `name` what is predicted. If it was the only feature, the two change places."""
        x = (self.y,) if self.x == (name,) else tuple(other for other in self.x if other != name)
        return self.choose(x, name)

    def stopped(self, problem: InputError) -> "Import":
        # A traceback would keep all of the reader's working copies alive.
        problem.__context__ = problem.__cause__ = None
        return replace(self, selection=None, problem=problem.with_traceback(None))

    def _sheet_names(self) -> tuple[str, ...]:
        """The reader stops at a sheet that is too large or unclear, and another may be the one wanted."""
        if isinstance(self.content, bytes) and self.name.lower().endswith((".xlsx", ".xlsm", ".xls", ".ods")):
            with suppress(InputError):
                from linreg_core.data.parsing.workbook import Workbook

                return Workbook(self.content).sheets
        return ()
