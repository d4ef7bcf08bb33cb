"""Putting a site into a folder without harming anything else that is there."""

import re
import shutil
from pathlib import Path

from linreg_app.site.cache import fingerprint
from linreg_core.errors import InputError

Files = dict[str, bytes]

MARKER = ".linreg-site"
_PART = re.compile(r"(app|plotly|python|stlite)-[0-9a-f]{12}")


def part_name(kind: str, files: Files) -> str:
    """A part is a folder named after its content, so files of two versions can never be mixed."""
    contents = (piece for name in sorted(files) for piece in (name.encode(), files[name]))
    return f"{kind}-{fingerprint(contents)}"


def is_part(name: str) -> bool:
    return bool(_PART.fullmatch(name))


def check_folder(folder: Path) -> None:
    free = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not free and not (folder / MARKER).is_file():
        raise InputError("site.folder_in_use", folder=folder)


def write_site(folder: Path, files: Files) -> None:
    """Write `files`, then remove the parts of an earlier site. Other files (.git, CNAME) stay."""
    check_folder(folder)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MARKER).write_text("`linreg site` wrote this folder, and may write it again.\n")
    # The page goes last, so that a folder being served never names a file that it lacks.
    for name in sorted(files, key=lambda name: "/" not in name):
        path = folder / name
        if not path.is_file() or path.read_bytes() != files[name]:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(files[name])
    current = {name.partition("/")[0] for name in files}
    for path in folder.iterdir():
        if is_part(path.name) and path.name not in current:
            shutil.rmtree(path)
