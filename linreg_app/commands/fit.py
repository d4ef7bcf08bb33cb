"""`linreg fit`: open the source, run it, write the files asked for and print the result."""

import json
from argparse import Namespace
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from linreg_app.commands import flags, report, sheet, terminal
from linreg_app.commands.sources import Opened, open_source
from linreg_app.commands.terminal import CommandError
from linreg_app.wording.text import Text
from linreg_core import share
from linreg_core.data.read_options import ReadOptions
from linreg_core.goals import assess
from linreg_core.lab import Lab
from linreg_core.run import Job, Run
from linreg_core.settings import Settings


def fit(arguments: Namespace, t: Text) -> None:
    changes = flags.given(arguments, Settings)
    _protect(Path(arguments.source), [arguments.save, arguments.csv, arguments.script])
    opened = open_source(arguments.source, arguments.x, arguments.y, flags.given(arguments, ReadOptions))
    if arguments.show_lines and not opened.reading:
        raise CommandError("cli.error.only_for_tables", flag="--show-lines")
    lab = replace(
        opened.lab,
        settings=replace(opened.lab.settings, **changes),
        language=getattr(arguments, "language", opened.lab.language),
    )
    opened = replace(opened, lab=lab)
    t = t if lab.language == "auto" else Text(lab.language)
    # Making the job refuses what cannot be run, so no link or file is written for that.
    job = Job(lab.dataset(), lab.settings)
    link = None if arguments.link is None else _link(arguments.link, lab)
    if arguments.save:
        _write(arguments.save, share.to_file(lab))
    if link is None or arguments.csv or arguments.script:
        job.advance(float("inf"))
        run = job.result()
        _export(run, arguments, t)
    if link is not None:
        # The link stands alone on standard output, and what it leaves out must still be said.
        if lab.dataset().rows_dropped or sheet.hints(opened, t):
            for line in report.about_the_data(opened, t):
                terminal.warn(line)
        for line in sheet.listing(opened, t) if arguments.show_lines else ():
            terminal.warn(line)
        terminal.show(link)
    elif arguments.json:
        lines = {"lines": [asdict(row) for row in sheet.rows(opened, t)]} if arguments.show_lines else {}
        print(json.dumps(_to_json(opened, run, t) | lines, allow_nan=False, indent=2))
    else:
        listing = [*sheet.listing(opened, t), ""] if arguments.show_lines else []
        terminal.show(*listing, *report.lines(opened, run, t), *sheet.hints(opened, t))


def _link(base: str, lab: Lab) -> str:
    return f"{base.partition('#')[0]}#{share.to_link(lab)}"


def _to_json(opened: Opened, run: Run, t: Text) -> dict[str, Any]:
    result = run.to_json() | {
        "x": list(run.dataset.x_names),
        "y": run.dataset.y_name,
        "left_out": [asdict(row) for row in opened.reading[1].left_out] if opened.reading else [],
        "notes": report.about_the_data(opened, t),
    }
    assignment = opened.lab.assignment
    if assignment and assignment.goal != "none":
        result["goal"] = asdict(assess(assignment, run))
    return result


def _export(run: Run, arguments: Namespace, t: Text) -> None:
    if arguments.csv:
        from linreg_app.exports.table import EVERY_STEP_UP_TO, steps_csv

        _write(arguments.csv, steps_csv(run, t))
        if run.steps > EVERY_STEP_UP_TO:
            terminal.warn(t("cli.report.thinned", most=f"{EVERY_STEP_UP_TO:,}", kept=len(run.frames)))
    if arguments.script:
        from linreg_app.exports.script import numpy_script

        _write(arguments.script, numpy_script(run, t).encode())


def _protect(source: Path, outputs: list[Path | None]) -> None:
    """No output may overwrite the user's data, or another output."""
    taken = [source]
    for path in filter(None, outputs):
        if any(_same_file(path, other) for other in taken):
            raise CommandError("cli.error.same_file", path=path)
        taken.append(path)


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return one.absolute() == other.absolute()


def _write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise CommandError("cli.error.cannot_write", path=path, reason=error.strerror) from None
