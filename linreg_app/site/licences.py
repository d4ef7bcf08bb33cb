"""One text file with the licence of everything that the site carries."""

import json
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import NotRequired, TypedDict

from linreg_app.site.packages import PINS
from linreg_app.wording.text import Text

NOTICES = Path(__file__).parent / "notices"
BUNDLED = NOTICES / "bundled.json"
STLITE, PLOTLY, PYODIDE, CALAMINE = "@stlite/browser", "plotly.js-gl3d-dist-min", "pyodide", "python-calamine"
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
NPM_PACKAGE = re.compile(r".*node_modules/((?:@[^/]+/)?[^/]+)/")
_TITLES = {
    STLITE: "Packages inside stlite's front end",
    PLOTLY: "Packages inside plotly.js",
    PYODIDE: "Packages inside Pyodide's loader",
    CALAMINE: "Rust crates inside python-calamine",
}


class Notice(TypedDict):
    licence: str
    read_from: str  # The release that the notice was taken from.
    copyright: list[str]
    terms: list[str]  # Each names a numbered text, or a file in NOTICES.
    author: NotRequired[str]  # Only where the package has no copyright line.


class Bundled(TypedDict):
    """What `tools/notices.py` gathers. `packages` has the contents of each pin that bundles others."""

    pins: dict[str, str]
    packages: dict[str, dict[str, Notice]]
    texts: dict[str, str]


def licences(packages: dict[str, Path], frontend: list[str]) -> str:
    """`packages` are the unpacked pins, and `frontend` the files taken from stlite."""
    bundled: Bundled = json.loads(BUNDLED.read_bytes())
    _check(bundled, packages, frontend)
    sections = {path.stem: path.read_text("utf-8") for path in sorted(NOTICES.glob("*.txt"))}
    sections["Versions"] = "\n".join(f"{pin} ({pin.registry})" for pin in PINS.values())
    examples = Text().topic("examples")
    sections["Example data"] = "\n".join(
        f"{examples[key.removesuffix('credit') + 'title']}: {credit}"
        for key, credit in examples.items()
        if key.endswith(".credit")
    )
    for name, folder in packages.items():
        for path in sorted([*folder.glob("*"), *folder.glob("*.dist-info/**/*")]):
            if path.is_file() and LICENCE_FILE.search(path.name):
                title = f"{PINS[name]}: {path.relative_to(folder).as_posix().rpartition('.dist-info/')[2]}"
                sections[title] = path.read_text("utf-8", "replace")
    for pin, notices in bundled["packages"].items():
        sections[_TITLES[pin]] = "\n\n".join(_entry(name, notice) for name, notice in notices.items())
    sections |= bundled["texts"]
    rule = "=" * 80
    # The byte order mark tells a browser the encoding where the host does not.
    return "\ufeff" + "".join(
        f"{rule}\n{title}\n{rule}\n\n{text.strip()}\n\n" for title, text in sections.items()
    )


def mapped_sources(stlite: Path, frontend: list[str]) -> Iterator[tuple[str, str]]:
    """Each npm source file in `frontend`, as its package and its code. Only the source maps list them."""
    for source_map in filter(Path.exists, (stlite / "build" / f"{name}.map" for name in frontend)):
        sources = json.loads(source_map.read_bytes())
        for path, code in zip(sources["sources"], sources["sourcesContent"], strict=True):
            if package := NPM_PACKAGE.match(path):
                yield package[1], code or ""


def crates(wheel: Path) -> dict[str, tuple[str, str]]:
    """The licence and authors of each crate in the wheel's bill of materials, less its build tools."""
    [bill] = wheel.glob("*.dist-info/sboms/*.cyclonedx.json")
    return {
        crate["name"]: (" ".join(crate["licenses"][0]["expression"].split()), crate.get("author", ""))
        for crate in json.loads(bill.read_bytes())["components"]
        if crate.get("scope") != "excluded"
    }


def _check(bundled: Bundled, packages: dict[str, Path], frontend: list[str]) -> None:
    inside = {
        STLITE: {name for name, _ in mapped_sources(packages[STLITE], frontend)},
        CALAMINE: set(crates(packages[CALAMINE])),
    }
    missing = [str(PINS[pin]) for pin, version in bundled["pins"].items() if PINS[pin].version != version]
    missing += [name for pin in inside for name in sorted(inside[pin] - set(bundled["packages"][pin]))]
    if missing:
        raise LookupError(f"No licence notices for {', '.join(missing)}. Run `python -m tools.notices`.")


def _entry(name: str, notice: Notice) -> str:
    lines = [f"{notice['licence']}, as in {notice['read_from']}. Terms: {', '.join(notice['terms'])}."]
    lines += notice["copyright"]
    if "author" in notice:
        lines.append(f"No copyright line was found. Author: {notice['author'] or 'not named'}")
    return name + "\n" + textwrap.indent("\n".join(lines), "    ")
