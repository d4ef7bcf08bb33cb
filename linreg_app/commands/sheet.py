"""A file's lines on the command line: which are used, and the flags that overrule the reader."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from linreg_app.commands.sources import Opened
from linreg_app.wording.text import Text

if TYPE_CHECKING:
    from linreg_app.own_data.sheet_rows import SheetRow

# The reader did not judge these rows: they have no number, or the student left them out.
_CERTAIN = ("missing", "not_number", "not_date", "unticked", "hidden")


def rows(opened: Opened, t: Text) -> Iterator["SheetRow"]:
    from linreg_app.own_data.sheet_rows import filled_lines, sheet_rows

    assert opened.reading, "only a table has lines"
    return sheet_rows(*opened.reading, filled_lines(*opened.reading), t)


def listing(opened: Opened, t: Text) -> Iterator[str]:
    assert opened.reading, "only a table has lines"
    written = opened.reading[0].written
    digits = len(str(written.lines[-1]))
    for row in rows(opened, t):
        text = f"[{'x' if row.role == 'used' else ' '}] {row.line:>{digits}}  {written.quote(row.line)}"
        yield f"{text}  <- {row.why}" if row.why else text


def hints(opened: Opened, t: Text) -> list[str]:
    """For each choice that the reader made and might have made wrongly."""
    if not opened.reading:
        return []
    table, selection = opened.reading
    reasons = {reason for reason, _ in selection.reasons.values()}
    needed = {
        "lines": bool(selection.doubts or table.notes or reasons.difference(_CERTAIN)),
        "hidden": "hidden" in reasons,
        "encoding": bool(table.encoding) and table.options.encoding == "auto",
    }
    return [t(f"cli.hint.{name}") for name in needed if needed[name]]
