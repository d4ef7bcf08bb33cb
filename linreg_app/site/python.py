"""Python for the browser, apart from the app: the interpreter, its snapshot and its libraries."""

import json
import shutil
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from linreg_app.site.archive import files_under, pack_files
from linreg_app.site.cache import cached, fingerprint
from linreg_app.site.library import INSIDE, LIBRARY, compile_library, module_index, run_tool
from linreg_app.site.node import run_in_pyodide
from linreg_app.site.packages import PINS, PINS_FILE, fetch
from linreg_app.wording.text import Text

HERE = Path(__file__).parent
# These start Python both here, under Node, and in the browser.
STARTERS = ("web/interpreter.js", "web/linking.js", "web/packing.js")


@dataclass(frozen=True)
class BrowserPython:
    """`folder/site` goes into the site as it is; the rest of `folder` serves Node."""

    folder: Path
    pyodide: Path

    @property
    def site(self) -> Path:
        return self.folder / "site"

    def run(self, code: str, mounts: dict[str, Path], save: Path | None = None) -> str:
        """Run `code` from the snapshot, with /app on the import path, and return what it printed."""
        return run_in_pyodide(
            code,
            pyodide=self.pyodide,
            linked=self.folder / "linked",
            mounts={"/archives": self.site, **mounts},
            layers=[self.folder / "snapshot"],
            layout=self.folder / "layout",
            save=save,
        )


def browser_python(report: Callable[[str], None]) -> BrowserPython:
    pyodide = fetch(PINS["pyodide"], report)
    wheels = [fetch(pin, report) for pin in PINS.values() if pin.registry == "pypi"]

    def make_library(folder: Path) -> None:
        report(Text()("site.build.compile"))
        compile_library(folder, pyodide, wheels)

    def take_snapshot(folder: Path) -> None:
        library_key = _key("library.py", "inside/bytecode.py", "inside/shrink.py", "inside/unused.py")
        compiled = cached(f"library-{library_key}", make_library)
        report(Text()("site.build.snapshot"))
        for name in ("linked", "site"):
            shutil.copytree(compiled / name, folder / name)
        _take_snapshot(folder, pyodide, compiled / "library")

    key = _key("archive.py", "library.py", "python.py", "job.mjs", *STARTERS, "inside/*.py")
    return BrowserPython(cached(f"python-{key}", take_snapshot), pyodide)


def _key(*patterns: str) -> str:
    """A cached product is made afresh when the pins, or the files that make it, have changed."""
    sources = [path for pattern in patterns for path in sorted(HERE.glob(pattern))]
    return fingerprint(path.read_bytes() for path in [PINS_FILE, *sources])


def _take_snapshot(folder: Path, pyodide: Path, library: Path) -> None:
    files = {f"{LIBRARY}/{name}": path for name, path in files_under(library).items()}
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        shutil.copytree(INSIDE, work / "linreg_inside", ignore=shutil.ignore_patterns("__pycache__"))
        zipfile.ZipFile(work / "empty.zip", "w").close()
        (work / "modules.json").write_text(json.dumps(module_index(list(files))))
        run_in_pyodide(
            "import sys; sys.path.append('/work'); import linreg_inside.layers as it; it.load_libraries()",
            pyodide=pyodide,
            linked=folder / "linked",
            mounts={LIBRARY: library, "/work": work},
            stdlib=work / "empty.zip",
            layout=folder / "layout",
            save=folder / "snapshot",
        )
        left_for_first_use = json.loads((work / "modules.json").read_text())
        (work / "large").mkdir()
        for name in ("snapshot", "layout"):
            shutil.copy(folder / name, work / "large")
        run_tool("shrink", "shrink", work / "large", pyodide, folder / "linked")
        shutil.copytree(work / "large", folder / "site", dirs_exist_ok=True)

    archives: dict[str, dict[str, bytes]] = defaultdict(dict)
    for archive, path in left_for_first_use.values():
        archives[archive][path] = files[path].read_bytes()
    # The one package that reads data files of its own.
    models = {
        path: file.read_bytes()
        for path, file in files.items()
        if "/chardet/models/" in path and path.endswith(".bin")
    }
    # It tries every encoding, and one that failed to download would be a wrong guess and not an error.
    archives["lib-chardet.bin"] |= models | archives["lib-encodings.bin"]
    for archive, contents in archives.items():
        (folder / "site" / archive).write_bytes(pack_files(contents))
