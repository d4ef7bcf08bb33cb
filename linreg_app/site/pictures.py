"""The files from which the page shows something of a link before Python has come."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from linreg_app.preview import preview_of, previews
from linreg_app.session.memory import data_name
from linreg_app.site.cache import fingerprint
from linreg_app.site.folder import Files
from linreg_app.site.outlines import outlines
from linreg_app.site.published import Published
from linreg_core import share
from linreg_core.catalog import LANGUAGES


@dataclass
class Pictures:
    files: Files = field(default_factory=dict)
    # For each language, the file of each built-in link.
    by_link: dict[str, dict[str, str]] = field(default_factory=dict)
    # For each published lab: its language, its file for each language, and that of data too large for a link.
    by_name: dict[str, dict[str, Any]] = field(default_factory=dict)

    def add(self, value: object, name: str = "") -> str:
        content = json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
        name = name or f"previews/{fingerprint([content])}.json"
        self.files[name] = content
        return name


def first_pictures(labs: Sequence[Published]) -> Pictures:
    pictures = Pictures()
    for name, outline in outlines():
        pictures.add(outline, f"outlines/{name}.json")
    for preview in previews():
        pictures.by_link.setdefault(preview.language, {})[preview.link] = pictures.add(preview.message)
    for published in labs:
        lab, link = published.lab, share.to_address(published.lab)
        held = {data_name(lab.dataset()): share.pack(lab.dataset())} if "&held=" in link else None
        pictures.by_name[published.name] = {
            "language": None if lab.language == "auto" else lab.language,
            "held": held and pictures.add(held),
            "previews": {
                language: pictures.add(preview_of(link, language, held).message | {"link": link})
                for language in LANGUAGES
                if lab.language in ("auto", language)
            },
        }
    return pictures
