"""Running Pyodide under Node.js, since only its own Python can make its bytecode and snapshot."""

import json
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from linreg_core.errors import InputError

OLDEST_NODE = 20


def program(name: str) -> str:
    found = shutil.which(name)
    if not found:
        raise InputError("site.needs_node", version=OLDEST_NODE)
    return found


def check_node() -> None:
    version = subprocess.run([program("node"), "--version"], capture_output=True, text=True).stdout
    major = version.lstrip("v").partition(".")[0]
    if not major.isdigit() or int(major) < OLDEST_NODE:
        raise InputError("site.needs_node", version=OLDEST_NODE)


def run_in_pyodide(
    code: str,
    *,
    pyodide: Path,
    linked: Path,
    mounts: dict[str, Path],
    stdlib: Path | None = None,
    layers: Sequence[Path] = (),
    layout: Path | None = None,
    save: Path | None = None,
) -> str:
    """Run Python `code`, on top of the snapshot `layers`, and return what it printed.

    `linked` holds NumPy's compiled libraries, and `mounts` maps Pyodide's paths to folders here.
    With `save`, the memory is then written there as a further layer. The file `layout` says how the
    layers were linked, and is written with the first.
    """
    paths = {"pyodide": pyodide, "linked": linked, "stdlib": stdlib, "layout": layout, "save": save}
    job = {"code": code, "mounts": mounts, "layers": layers} | {
        name: path for name, path in paths.items() if path
    }
    command = [program("node"), str(Path(__file__).parent / "job.mjs"), json.dumps(job, default=str)]
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise InputError("site.step_failed", said=done.stderr.strip()[-3000:])
    return done.stdout
