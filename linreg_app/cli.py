"""The `linreg` command. Each subcommand's libraries are imported only once it has been chosen."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from linreg_app.commands import terminal
from linreg_app.wording.text import Text
from linreg_core.errors import InputError

FINISHED, BAD_INPUT = 0, 2
# What a shell reports for a program that Ctrl-C, or a closed pipe, has ended.
INTERRUPTED, PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED


def _run(argv: Sequence[str]) -> int:
    from linreg_app.commands import flags

    terminal.tolerate_any_encoding()
    t = Text(flags.language_in(argv))
    try:
        if arguments := flags.parse(argv, t):
            {"fit": _fit, "app": _app, "site": _site, "serve": _serve}[arguments.command](arguments, t)
        sys.stdout.flush()
    except InputError as error:
        terminal.warn(f"linreg: {error.message(t.language)} {flags.remedy(error, t)}".rstrip())
        return BAD_INPUT
    return FINISHED


def _fit(arguments: Namespace, t: Text) -> None:
    from linreg_app.commands.fit import fit

    fit(arguments, t)


def _app(arguments: Namespace, t: Text) -> None:
    from linreg_app.commands.app import serve

    serve(arguments.port, open_browser=not arguments.no_browser)


def _site(arguments: Namespace, t: Text) -> None:
    from linreg_app.commands.site import site

    site(arguments, t)


def _serve(arguments: Namespace, t: Text) -> None:
    from linreg_app.commands.serve import serve

    serve(arguments, t)
