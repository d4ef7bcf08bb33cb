"""Sentences that tell what was read from a file, and which lines were left out and why."""

from collections import defaultdict
from collections.abc import Sequence

from linreg_app.wording.text import Text
from linreg_core.data.line_ranges import runs_of
from linreg_core.data.names import listed, shorten
from linreg_core.data.selection import Selection
from linreg_core.data.table import Table, Why

_MOST_RANGES = 8
_MOST_SENTENCES = 8


def describe(table: Table, selection: Selection, t: Text) -> list[str]:
    """Plain text that quotes the user's own names and cells. The first sentence sums up the rest."""
    dataset = selection.dataset
    summary = t(
        "reading.used_some" if dataset.rows_dropped else "reading.used_all",
        used=f"{len(dataset.y):,}",
        rows=f"{len(dataset.y) + dataset.rows_dropped:,}",
        x=listed([table.labels[name] for name in selection.x]),
        y=table.labels[selection.y],
    )
    notes = [t(f"reading.note.{note.code}", **note.details) for note in selection.notes]
    rows = [*_left_out(table, selection, t), *_doubted(table, selection, t)]
    return [summary, *_bounded(rows, t), *_layout(table, t), *_bounded(notes, t)]


def why_left_out(table: Table, line: int, why: Why, t: Text) -> str:
    row = table.left_out(line, why)
    return t(f"reading.why.{row.reason}", column=table.labels.get(row.column), cell=row.cell)


def why_doubted(table: Table, line: int, why: Why, t: Text) -> str:
    return t("reading.role.doubted", why=_doubt(table, line, why, t))


def _doubt(table: Table, line: int, why: Why, t: Text) -> str:
    row = table.left_out(line, why)
    return t(f"reading.doubt.{row.reason}", column=table.labels.get(row.column), cell=row.cell)


def _layout(table: Table, t: Text) -> list[str]:
    sentences = _bounded([t(f"reading.note.{note.code}", **note.details) for note in table.notes], t)
    if table.encoding:
        sentences.append(t("reading.encoding", name=t(f"own_data.encoding.{table.encoding}")))
    if table.has_hidden_rows and table.options.use_hidden:
        sentences.append(t("reading.hidden_used"))
    if len(table.sheets) > 1:
        sentences.append(t("reading.sheet", sheet=shorten(table.sheet), names=listed(table.sheets)))
    if table.options.transpose:
        sentences.append(t("reading.turned"))
    if table.looks_sideways:
        sentences.append(t("reading.sideways"))
    if table.header_line is None:
        sentences.append(t("reading.no_header"))
    elif table.skipped_lines and not table.options.transpose:
        sentences.append(t("reading.header", line=table.header_line))
    if table.skipped_lines:
        lines = _places(table, table.skipped_lines, t)
        sentences.append(t("reading.skipped", lines=lines))
    return sentences


def _left_out(table: Table, selection: Selection, t: Text) -> list[str]:
    return [
        t("reading.left_out", lines=_places(table, lines, t), why=why_left_out(table, lines[0], why, t))
        for why, lines in _by_reason(selection.reasons).items()
    ]


def _doubted(table: Table, selection: Selection, t: Text) -> list[str]:
    return [
        t("reading.doubted", lines=_places(table, lines, t), why=_doubt(table, lines[0], why, t))
        for why, lines in _by_reason(selection.doubts).items()
    ]


def _by_reason(reasons: dict[int, Why]) -> dict[Why, list[int]]:
    lines = defaultdict(list)
    for line, why in reasons.items():
        lines[why].append(line)
    return lines


def _places(table: Table, lines: Sequence[int], t: Text) -> str:
    """Such as "lines 2–5, 9 and 40 more"."""
    runs = runs_of(lines)[:_MOST_RANGES]
    more = len(lines) - sum(last - first + 1 for first, last in runs)
    text = ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in runs)
    word = "column" if table.options.transpose else "line"
    form = "one" if len(lines) == 1 else "more" if more else "many"
    return t(f"reading.{word}.{form}", numbers=text, more=f"{more:,}")


def _bounded(sentences: list[str], t: Text) -> list[str]:
    if len(sentences) <= _MOST_SENTENCES + 1:
        return sentences
    return [*sentences[:_MOST_SENTENCES], t("reading.more", count=len(sentences) - _MOST_SENTENCES)]
