"""Every Python module that the browser may need, as bytecode, and Pyodide's large files, compressed."""

import shutil
import zipfile
from pathlib import Path

from linreg_app.site.node import run_in_pyodide

INSIDE = Path(__file__).parent / "inside"
LIBRARY = "/lib/python3.14"
LINKED = ("numpy/_core/_multiarray_umath", "numpy/linalg/_umath_linalg")
EXTENSION = ".cpython-314-wasm32-emscripten.so"
NEVER_USED = (
    "tests",
    "static",
    "f2py",
    "hello",
    ".*",
    "_pyinstaller",
    "*_tests.*.so",
    "*.pyi",
    "*.dist-info",
    "*.data",
)


def run_tool(module: str, function: str, files: Path, pyodide: Path, linked: Path) -> None:
    code = f"import sys; sys.path.append('/inside'); import {module}; {module}.{function}('/files')"
    run_in_pyodide(code, pyodide=pyodide, linked=linked, mounts={"/files": files, "/inside": INSIDE})


def compile_library(folder: Path, pyodide: Path, wheels: list[Path]) -> None:
    library, linked, site = folder / "library", folder / "linked", folder / "site"
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as stdlib:
        stdlib.extractall(library)
    packages = library / "site-packages"
    for wheel in wheels:
        shutil.copytree(wheel, packages, ignore=shutil.ignore_patterns(*NEVER_USED), dirs_exist_ok=True)
    linked.mkdir()
    for name in LINKED:
        shutil.move(packages / (name + EXTENSION), linked)
        # Importing finds it linked already, but would still read the whole file into the snapshot.
        (packages / (name + EXTENSION)).write_bytes(b"\0")
    run_tool("unused", "empty_them", library, pyodide, linked)
    run_tool("bytecode", "replace_sources", library, pyodide, linked)

    shutil.copytree(linked, site)
    shutil.copy(pyodide / "pyodide.asm.wasm", site)
    run_tool("shrink", "shrink", site, pyodide, linked)
    # Some hosts do not know that .mjs is JavaScript.
    shutil.copyfile(pyodide / "pyodide.mjs", site / "pyodide.js")
    shutil.copyfile(pyodide / "pyodide.asm.mjs", site / "pyodide.asm.js")


def module_index(paths: list[str]) -> dict[str, tuple[str, str]]:
    """For each module among `paths`, the archive that will hold it, and its path."""
    index = {}
    for path in paths:
        if not path.endswith((".pyc", EXTENSION)):
            continue
        inner = path.removeprefix(f"{LIBRARY}/")
        parts = inner.removeprefix("site-packages/").partition(".")[0].removesuffix("/__init__").split("/")
        if parts[:2] in (["numpy", "random"], ["numpy", "ma"]):
            group = "-".join(parts[:2])
        elif inner.startswith(("site-packages/", "encodings/")):
            group = parts[0]
        elif parts[0] in ("gzip", "xml"):
            # The QR code's maker wants these, and none of the many others.
            group = parts[0]
        else:
            group = "standard"
        name = ".".join(parts)
        # Where a module comes both ways, Python prefers the compiled extension.
        if name not in index or path.endswith(EXTENSION):
            index[name] = (f"lib-{group}.bin", path)
    return index
