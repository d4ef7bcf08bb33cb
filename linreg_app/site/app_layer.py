"""The app as the worker gets it: a layer of the snapshot, and the files that are not in that layer."""

import json
import shutil
import tempfile
import tomllib
from pathlib import Path
from typing import Any

import linreg_app
import linreg_core
from linreg_app.site.archive import archive_of, files_under
from linreg_app.site.folder import Files
from linreg_app.site.library import INSIDE
from linreg_app.site.python import BrowserPython

APP = Path(linreg_app.__file__).parent
SHRINK = "import sys; sys.path.append('/inside'); import shrink; shrink.shrink('/layer')"
SCRIPT = "from linreg_app.page.frame import main\n\nmain()\n"


def streamlit_options() -> dict[str, Any]:
    """The options of streamlit.toml that mean something without a server, by their dotted names."""
    options = _dotted(tomllib.loads((APP / "streamlit.toml").read_text("utf-8")))
    kept = ("theme.", "client.", "runner.", "server.maxWidgetStateSize")
    return {name: value for name, value in options.items() if name.startswith(kept)}


def _dotted(table: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in table.items():
        flat |= _dotted(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value}
    return flat


def app_files(python: BrowserPython) -> Files:
    with tempfile.TemporaryDirectory() as scratch:
        folder, layer = Path(scratch, "app"), Path(scratch, "layer")
        for package in (APP, Path(linreg_core.__file__).parent):
            left_out = shutil.ignore_patterns("__pycache__", "site", "assets", "commands", "cli.toml")
            shutil.copytree(package, folder / package.name, ignore=left_out)
        (folder / "app.py").write_text(SCRIPT, "utf-8")
        layer.mkdir()
        load = f"from linreg_inside.layers import load_app; load_app({json.dumps(streamlit_options())!r})"
        python.run(load, {"/app": folder}, save=layer / "layer")
        files = {f"/app/{name}": path.read_bytes() for name, path in files_under(folder).items()}
        (layer / "app").write_bytes(archive_of(files))
        python.run(SHRINK, {"/inside": INSIDE, "/layer": layer})
        return {name: path.read_bytes() for name, path in files_under(layer).items()}
