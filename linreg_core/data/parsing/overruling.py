"""The student's word on which rows are used, and the spreadsheet's on which are hidden."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace

from linreg_core.data.line_ranges import runs_of
from linreg_core.data.parsing.body import Body, fitted
from linreg_core.data.parsing.grid import Fault, Grid
from linreg_core.data.parsing.header import Pattern
from linreg_core.data.read_options import ReadOptions
from linreg_core.errors import InputError


def overruled(grid: Grid, body: Body, pattern: Pattern, options: ReadOptions) -> Body:
    """Applied last, so that ticking one row never changes what another was taken for."""
    hidden = frozenset() if options.use_hidden else grid.hidden
    if not (options.ticked_in or options.ticked_out or hidden):
        return body
    for first, _ in runs_of(options.ticked_in) + runs_of(options.ticked_out):
        if first > grid.lines[-1]:
            raise InputError("data.past_the_end", line=first, last=grid.lines[-1])
    texts, rejected = dict(zip(body.data, body.texts, strict=True)), dict(body.rejected)
    for lines, reason in ((options.ticked_out, "unticked"), (hidden, "hidden")):
        for row in _rows_on(grid, lines):
            if texts.pop(row, None) is not None:
                rejected[row] = Fault(reason)
    wanted = {
        row for row in _rows_on(grid, options.ticked_in) if row in texts or holds_values(grid, row, pattern)
    }
    for row in wanted - texts.keys():
        rejected.pop(row, None)
        texts[row] = fitted(grid.cells(row), grid.joiner, body.width)
    data = sorted(texts)
    doubts = {row: doubt for row, doubt in body.doubts.items() if row in texts and row not in wanted}
    remarks = [row for row in body.remarks if row not in wanted]
    return replace(
        body, data=data, texts=[texts[row] for row in data], rejected=rejected, doubts=doubts, remarks=remarks
    )


def holds_values(grid: Grid, row: int, pattern: Pattern) -> bool:
    return pattern.tally(grid.cells(row))[0] > 0


def _rows_on(grid: Grid, lines: Iterable[int]) -> list[int]:
    rows = ((bisect_left(grid.lines, line), line) for line in lines if line <= grid.lines[-1])
    return [row for row, line in rows if grid.lines[row] == line]
