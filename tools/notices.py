"""Gather the notices of what the site's pins bundle: `python -m tools.notices [CRATES]`.

npm packages are fetched with `npm pack`. CRATES is a folder of NAME-VERSION folders, as made by
`cargo vendor --versioned-dirs` in python-calamine's source; a crate that is not there keeps its notice.
Pyodide lists nothing of what it is compiled from, so check `notices/Inside Pyodide.txt` yourself.
"""

import json
import re
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from linreg_app.site import licences
from linreg_app.site.build import PLOTLY as PLOTLY_BUNDLES
from linreg_app.site.cache import cached, fingerprint
from linreg_app.site.frontend import frontend_files
from linreg_app.site.licences import BUNDLED, CALAMINE, PLOTLY, PYODIDE, STLITE, Bundled, Notice
from linreg_app.site.node import program
from linreg_app.site.packages import PINS, fetch
from tools.licence_text import Reading, copyright_lines, is_claimed, read_package

# The source maps give no versions, so the newest release is read unless one is named here. This also
# names what they miss: code that was built or copied in earlier, icons, and the parts of stlite.css.
STLITE_RELEASES = {
    "@glideapps/glide-data-grid": "6",
    "bignumber.js": "9.1.2",
    "dompurify": "3.4.14",
    "fzy.js": "latest",
    "iframe-resizer": "4.3",
    "json5": "2",
    "mapbox-gl": "1",
    "moment": "2.30.1",
    "numbro": "2.5.0",
    "open-iconic": "1",
    "sprintf-js": "1",
    "ua-parser-js": "1",
    "web-namespaces": "2",
}
PYODIDE_RELEASES = {"error-stack-parser": "2", "stackframe": "1"}
# Where package.json has no SPDX name for the licence.
LICENCES = {
    "gl-mat3": "Zlib",
    "gl-vec3": "Zlib",
    "mapbox-gl": "BSD-3-Clause",
    "numeric": "MIT AND BSD-3-Clause",
    "polytope-closest-point": "BSL-1.0",
}
# Lines that are only in a package's code, or in its repository's licence file.
COPYRIGHTS = {
    "dompurify": ["(c) Cure53 and other contributors"],
    "native-promise-only": ["(c) Kyle Simpson"],
    "numeric": ["Copyright (C) 2011 by Sébastien Loisel", "Copyright 2010 David Bau, all rights reserved."],
    "react-hot-keys": ["Copyright (c) 2026 kenny wang <wowohoo@qq.com>"],
    "weak-map": ["Copyright (C) 2011 Google Inc."],
}
# Any other licence stops the script, for a person to read.
ACCEPTED = {
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "CC0-1.0",
    "ISC",
    "MIT",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
}
# The terms for a package with no licence file. Apache-2.0 is first, since it needs no copyright line.
STANDARD = ("Apache-2.0", "MIT", "ISC", "BSD-3-Clause")


class Texts:
    """Licence terms, numbered. Those that differ only in their layout are kept once."""

    def __init__(self) -> None:
        self.by_title: dict[str, str] = {}
        self._titles = {
            self._words(path.read_text("utf-8")): path.stem for path in licences.NOTICES.glob("*.txt")
        }

    def title(self, text: str) -> str:
        title = self._titles.setdefault(self._words(text), f"Text {len(self.by_title) + 1}")
        if title.startswith("Text "):
            self.by_title.setdefault(title, text)
        return title

    @staticmethod
    def _words(text: str) -> str:
        return " ".join(re.findall(r"\w+", text))


def npm_package(name: str, release: str) -> Path:
    def make(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            command = [program("npm"), "pack", "--loglevel=error", f"{name}@{release}"]
            subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.DEVNULL)
            with tarfile.open(next(Path(scratch).iterdir())) as archive:
                archive.extractall(folder, filter="data")

    # What "latest" means is asked again whenever stlite or plotly.js moves.
    key = fingerprint(str(part).encode() for part in (name, release, PINS[STLITE], PINS[PLOTLY]))
    return next(cached(f"notices/{key}", make).iterdir())


def plotly_releases() -> dict[str, str]:
    """The unminified bundles name their packages, except for the 3-D ones, which have a lock file."""
    source = npm_package("plotly.js", PINS[PLOTLY].version)
    wanted = json.loads((source / "package.json").read_bytes())["dependencies"]
    releases = {}
    for file in PLOTLY_BUNDLES.values():
        code = (source / "dist" / file.replace(".min", "")).read_text("utf-8")
        for comment in re.findall(r"^ *// (node_modules/.*)", code, re.MULTILINE):
            if package := licences.NPM_PACKAGE.match(comment):
                releases[package[1]] = wanted.get(package[1], "latest")
    locked = json.loads((source / "stackgl_modules/package-lock.json").read_bytes())["packages"]
    # Of a package that is there twice, the outermost counts.
    named = {path.rpartition("node_modules/")[2]: locked[path] for path in sorted(locked, key=len)[::-1]}
    names = list(named[""]["dependencies"])
    for name in names:
        # glslify runs while the bundle is made.
        if name != "glslify":
            package = named[name]
            # Plotly's forks are not on npm, where their originals are.
            forked = package.get("resolved", "").startswith("git")
            releases.setdefault(name, "latest" if forked else package["version"])
            names += [needed for needed in package.get("dependencies", {}) if needed not in names]
    return releases


def notice(name: str, licence: str, read_from: str, author: str, reading: Reading, texts: Texts) -> Notice:
    choices = [set(re.findall(r"[\w.-]+", part)) for part in licence.split(" AND ")]
    if not all(choice & ACCEPTED for choice in choices):
        sys.exit(f"{name} has the licence {licence!r}. Read it, or name the release that is bundled.")
    terms = [texts.title(body) for body in reading.bodies] + ["Apache-2.0"] * reading.apache
    terms = terms or [next((one for one in STANDARD if one in choice), "") for choice in choices]
    if not all(terms):
        sys.exit(f"{name} comes without the text of its licence, {licence}.")
    lines = list(dict.fromkeys(reading.copyright))
    found = Notice(licence=licence, read_from=read_from, copyright=lines, terms=list(dict.fromkeys(terms)))
    if not is_claimed("\n".join(lines + reading.bodies)):
        found["author"] = author
    return found


def npm_notice(name: str, release: str, in_code: list[str], texts: Texts) -> Notice:
    folder = npm_package(name, release)
    about = json.loads((folder / "package.json").read_bytes())
    licence = LICENCES.get(name) or about.get("license") or about.get("licenses") or ""
    licence = licence[0] if isinstance(licence, list) else licence
    licence = licence["type"] if isinstance(licence, dict) else licence
    author = about.get("author") or ""
    author = author["name"] if isinstance(author, dict) else author
    reading = read_package(folder)
    reading.copyright += in_code + COPYRIGHTS.get(name, [])
    return notice(name, licence, about["version"], author, reading, texts)


def stlite_notices(texts: Texts) -> dict[str, Notice]:
    stlite = fetch(PINS[STLITE], print)
    in_code: dict[str, set[str]] = {name: set() for name in STLITE_RELEASES}
    for name, code in licences.mapped_sources(stlite, list(frontend_files(stlite / "build"))):
        in_code.setdefault(name, set()).update(copyright_lines(code[:3000]))
    return {
        name: npm_notice(name, STLITE_RELEASES.get(name, "latest"), sorted(lines), texts)
        for name, lines in sorted(in_code.items())
    }


def crate_notices(vendored: Path | None, texts: Texts) -> dict[str, Notice]:
    before: Bundled = json.loads(BUNDLED.read_bytes())
    notices = {}
    for name, (licence, author) in sorted(licences.crates(fetch(PINS[CALAMINE], print)).items()):
        kept = before["packages"][CALAMINE].get(name)
        if vendored and (folders := sorted(vendored.glob(f"{name}-[0-9]*.*"))):
            release = folders[-1].name.removeprefix(f"{name}-")
            notices[name] = notice(name, licence, release, author, read_package(folders[-1]), texts)
        elif kept and kept["licence"] == licence:
            old = before["texts"]
            kept["terms"] = [texts.title(old[title]) if title in old else title for title in kept["terms"]]
            notices[name] = kept
        else:
            sys.exit(f"The crate {name} is new or has a new licence. Give the folder that holds it.")
    return notices


def main(vendored: Path | None) -> None:
    texts = Texts()
    packages = {
        STLITE: stlite_notices(texts),
        PLOTLY: {name: npm_notice(name, at, [], texts) for name, at in sorted(plotly_releases().items())},
        PYODIDE: {name: npm_notice(name, at, [], texts) for name, at in PYODIDE_RELEASES.items()},
        CALAMINE: crate_notices(vendored, texts),
    }
    pins = {pin: PINS[pin].version for pin in sorted({*packages, *PLOTLY_BUNDLES})}
    bundled = Bundled(pins=pins, packages=packages, texts=texts.by_title)
    BUNDLED.write_text(json.dumps(bundled, ensure_ascii=False, indent=1) + "\n", "utf-8")
    for pin, notices in packages.items():
        unclaimed = [name for name, found in notices.items() if "author" in found]
        print(f"{pin}: {len(notices)} packages, {len(unclaimed)} with no copyright line:", *unclaimed)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
