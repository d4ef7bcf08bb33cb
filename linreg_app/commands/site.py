"""`linreg site`: build the static site, and say where each lab is."""

import json
from argparse import Namespace

from linreg_app.commands import terminal
from linreg_app.site.build import build_site
from linreg_app.wording.text import Text


def site(arguments: Namespace, t: Text) -> None:
    report = terminal.warn if arguments.json else terminal.show
    published = build_site(arguments.folder, report, arguments.lab, t)
    labs = [
        {
            "name": one.name,
            "address": f"#{one.name}",
            "title": one.lab.assignment and one.lab.assignment.title,
        }
        for one in published
    ]
    if arguments.json:
        print(json.dumps({"folder": str(arguments.folder), "labs": labs}))
        return
    if labs:
        terminal.show(
            t("cli.site.labs"), *(f"  {lab['address']}  {lab['title'] or ''}".rstrip() for lab in labs)
        )
    terminal.show(t("cli.site.done", folder=arguments.folder))
