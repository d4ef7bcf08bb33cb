"""A teacher's own labs, published with the site under short names.

Their files stay in the site's `labs` folder, so that building it again breaks no address that a class has.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from linreg_app import lessons
from linreg_app.session.runner import Runner
from linreg_core import share
from linreg_core.data.names import shorten
from linreg_core.errors import InputError
from linreg_core.lab import Lab

FOLDER = "labs"


@dataclass(frozen=True)
class Published:
    # What follows the "#" of its address.
    name: str
    lab: Lab
    content: bytes


def published_labs(site: Path, files: Sequence[Path], language: str) -> list[Published]:
    """The labs that `site` has already, and `files`, each of which replaces an earlier one of its name."""
    given: dict[str, Path] = {}
    for path in files:
        if (other := given.setdefault(_name_of(path), path)).resolve() != path.resolve():
            raise InputError("site.same_name", first=other, second=path)
    earlier = {_name_of(path): path for path in sorted(site.glob(f"{FOLDER}/*{share.SUFFIX}"))}
    return [_read(name, path, language) for name, path in (earlier | given).items()]


def keep_files(site: Path, labs: Sequence[Published]) -> None:
    for published in labs:
        (site / FOLDER).mkdir(exist_ok=True)
        (site / FOLDER / f"{published.name}{share.SUFFIX}").write_bytes(published.content)


def _name_of(path: Path) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", path.stem).lower())
    if not words:
        raise InputError("site.no_name", path=path)
    return "-".join(words)


def _read(name: str, path: Path, language: str) -> Published:
    shown = shorten(str(path), 200)
    try:
        with path.open("rb") as file:
            content = file.read(share.MAX_LAB_FILE + 1)
        lab = share.from_file(content)
        # Planning its runs finds whatever would keep it from opening.
        Runner(lessons.opened(lab), lab.dataset())
    except OSError as error:
        raise InputError("site.cannot_read", path=shown, reason=error.strerror) from None
    except InputError as error:
        raise InputError("site.bad_lab", path=shown, cause=error.message(language)) from None
    return Published(name, lab, content)
