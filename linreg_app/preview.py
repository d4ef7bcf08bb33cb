"""The first pictures of the static site, worked out when it is built."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from linreg_app.browser import Browser
from linreg_app.lessons import lesson_names, opened, short_lab
from linreg_app.player.exchange import Messenger
from linreg_app.session import Session
from linreg_app.starting import starting_lab
from linreg_core.catalog import LANGUAGES
from linreg_core.data.examples import EXAMPLES
from linreg_core.lab import Lab
from linreg_core.share import to_link


@dataclass(frozen=True)
class Preview:
    """What the live app would first tell the player at `link`, in a browser set to `language`."""

    link: str
    language: str
    message: dict[str, Any]


def previews() -> Iterator[Preview]:
    for language in LANGUAGES:
        # The site looks a link up without its step, and takes that from the address.
        labs = [
            replace(lab, step="play", language=choice) for lab in _labs() for choice in ("auto", language)
        ]
        for link in dict.fromkeys(["", *map(to_link, labs)]):
            yield preview_of(link, language)


def preview_of(link: str, language: str, kept: dict[str, str] | None = None) -> Preview:
    session = Session(link, Browser(language), kept)
    session.runner.advance(math.inf)
    # Until Python is live the address and the tab's storage stay as they are. Live scenes count from 1.
    inert: dict[str, Any] = {"address": None, "entry": None, "store": {}, "scene_id": 0}
    return Preview(link, language, Messenger().message(session) | inert)


def _labs() -> Iterator[Lab]:
    for name in EXAMPLES:
        lab = starting_lab(name)
        yield lab
        yield Lab(source=lab.source)
    for name in lesson_names():
        # The link that a teacher is given, and the one that the address bar then holds.
        yield short_lab(name)
        yield opened(short_lab(name))
