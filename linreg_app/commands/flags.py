"""The command line's grammar. The flags for settings and for reading come from their declarations."""

import argparse
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NoReturn

from linreg_app.commands.terminal import CommandError, show
from linreg_app.wording.text import Text
from linreg_core.catalog import LANGUAGES
from linreg_core.data.read_options import AmbiguityError, ReadOptions
from linreg_core.errors import InputError
from linreg_core.options import Option, options_of, to_text
from linreg_core.settings import Settings

_PLACEHOLDERS: dict[type | None, str] = {int: "N", float: "X", tuple: "B,W1,...", str: "NAME"}
# Each of these may be repeated, and its lists add up.
_LINE_LISTS = ("use_lines", "skip_lines")
_PORT = Option(int, 1, 65535)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CommandError("cli.error.usage", problem=message, command=self.prog)


def parse(argv: Sequence[str], t: Text) -> argparse.Namespace | None:
    """None where the answer, such as the help, has already been printed."""
    parser = _parser(t)
    try:
        arguments, unknown = parser.parse_known_args(_attach_values(argv))
    except SystemExit:
        return None
    if unknown:
        command = f"linreg {arguments.command or ''}".strip()
        raise CommandError("cli.error.unknown", words=" ".join(unknown)[:200], command=command)
    if arguments.version:
        show(f"linreg {_version(t)}")
        return None
    if not arguments.command:
        parser.print_help()
        return None
    if arguments.command in ("app", "serve") and arguments.port is not None:
        arguments.port = _PORT.parse("port", arguments.port)
    return arguments


def given(arguments: argparse.Namespace, cls: type) -> dict[str, Any]:
    """The options of `cls` that were typed, checked and converted."""
    typed = {name: getattr(arguments, name) for name in options_of(cls)}
    typed |= {name: ",".join(typed[name]) for name in _LINE_LISTS if typed.get(name)}
    return {name: options_of(cls)[name].parse(name, text) for name, text in typed.items() if text is not None}


def language_in(argv: Sequence[str]) -> str:
    """Found before parsing, since the help and any complaint are written in it."""
    words = [part for word in argv for part in word.split("=", 1)]
    asked = [value for name, value in pairwise(words) if name == "--language"]
    return asked[-1] if asked and asked[-1] in LANGUAGES else "en"


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def as_flags(changes: Mapping[str, object]) -> str:
    return " ".join(f"{flag(name)} {to_text(value)}" for name, value in changes.items())


def remedy(error: InputError, t: Text) -> str:
    """The flags that would settle an ambiguous file."""
    if not isinstance(error, AmbiguityError):
        return ""
    choices = [as_flags({error.option: choice}) for choice in error.choices] or [flag(error.option)]
    return t("cli.error.settle", flags=t("cli.error.or").join(choices))


def _version(t: Text) -> str:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version("linreg-lab")
    except PackageNotFoundError:
        return t("cli.report.not_installed")


def _attach_values(argv: Sequence[str]) -> list[str]:
    """Write `--start -1,2` as `--start=-1,2`: argparse takes any other word with a leading "-" for a flag."""
    takes_value = {"--x", "--y"} | {
        flag(name)
        for cls in (Settings, ReadOptions)
        for name, declared in options_of(cls).items()
        if declared.kind is not bool
    }
    words: list[str] = []
    for word in argv:
        if words and words[-1] in takes_value and not word.startswith("--"):
            words[-1] += f"={word}"
        else:
            words.append(word)
    return words


def _parser(t: Text) -> argparse.ArgumentParser:
    parser = _Parser(prog="linreg", description=t("cli.help.linreg"), allow_abbrev=False)
    parser.add_argument("--version", action="store_true", help=t("cli.help.version"))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    fit, app, site, serve = (
        commands.add_parser(
            name, help=(about := t(f"cli.help.{name}")), description=about, allow_abbrev=False
        )
        for name in ("fit", "app", "site", "serve")
    )
    app.add_argument("--port", metavar="N", help=t("cli.help.port"))
    app.add_argument("--no-browser", action="store_true", help=t("cli.help.no_browser"))
    site.add_argument("folder", type=Path, metavar="DIR", help=t("cli.help.folder"))
    site.add_argument(
        "--lab", type=Path, nargs="+", action="extend", default=[], metavar="FILE", help=t("cli.help.lab")
    )
    serve.add_argument("folder", type=Path, metavar="DIR", help=t("cli.help.built"))
    serve.add_argument("--lan", action="store_true", help=t("cli.help.lan"))
    serve.add_argument("--port", metavar="N", help=t("cli.help.serve_port"))

    fit.usage = "linreg fit SOURCE [--flag VALUE ...]"
    fit.add_argument("source", metavar="SOURCE", help=t("cli.help.source"))
    data, settings, output = (
        fit.add_argument_group(t(f"cli.help.{group}")) for group in ("data", "settings", "output")
    )
    data.add_argument("--x", action="append", default=[], metavar="COL", help=t("cli.help.x"))
    data.add_argument("--y", metavar="COL", help=t("cli.help.y"))
    _add_options(data, ReadOptions, t)
    _add_options(settings, Settings, t)
    settings.add_argument(
        "--intercept", dest="no_intercept", action="store_const", const="0", help=t("cli.help.intercept")
    )
    for place in (output, site, serve):
        place.add_argument("--json", action="store_true", help=t("cli.help.json"))
    output.add_argument("--show-lines", action="store_true", help=t("cli.help.show_lines"))
    output.add_argument("--link", metavar="BASE_URL", help=t("cli.help.link"))
    for name in ("save", "csv", "script"):
        output.add_argument(flag(name), type=Path, metavar="FILE", help=t(f"cli.help.{name}"))
    for place in (parser, output, app, site, serve):
        place.add_argument(
            "--language", choices=LANGUAGES, default=argparse.SUPPRESS, help=t("cli.help.language")
        )
    return parser


def _add_options(group: "argparse._ArgumentGroup", cls: type, t: Text) -> None:
    for name, declared in options_of(cls).items():
        about, default = t(f"cli.option.{name}"), getattr(cls, name)
        if declared.kind is bool:
            group.add_argument(flag(name), action="store_const", const="1", help=about)
            continue
        if name in _LINE_LISTS:
            group.add_argument(flag(name), action="append", metavar="LINES", help=about)
            continue
        accepted = "|".join(filter(None, (_PLACEHOLDERS.get(declared.kind), *declared.words)))
        about = about if default == "" else t("cli.help.default", about=about, default=to_text(default))
        if name == "encoding":
            accepted, about = "NAME", f"{about}: {', '.join(declared.words[1:])}"
        group.add_argument(flag(name), metavar=accepted, help=about)
