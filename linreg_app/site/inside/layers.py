"""What is done in Pyodide before each layer of the snapshot is saved."""

import gc
import importlib
import json
import os
import sys
from dataclasses import replace
from pathlib import Path

from . import adapter, bytecode, messages, session

WORK = Path("/work")

# Standard modules that the app or its first-use packages import, and the rehearsal does not.
ALSO_LOADED = "csv html importlib.readers importlib.resources._adapters secrets tomllib unicodedata zipfile"


def load_libraries() -> None:
    """Load what every visit needs, and list the modules that are left for first use."""
    for name in ["numpy", *ALSO_LOADED.split()]:
        importlib.import_module(name)
    adapter.install()
    adapter.run_once(str(Path(__file__).with_name("rehearsal.py")))

    modules = WORK / "modules.json"
    for name, (archive, path) in json.loads(modules.read_text()).items():
        if name not in sys.modules:
            session.first_use.index[name] = (sys.intern(archive), path)
    modules.write_text(json.dumps(session.first_use.index))
    sys.meta_path.insert(0, session.first_use)
    sys.path[:] = [session.APP_FOLDER, *(folder for folder in sys.path if folder.startswith("/lib/python3."))]
    _settle()


def load_app(options: str) -> None:
    """Compile the app and open its front page and a task. What those import need not be sent as files."""
    for package in ("linreg_app", "linreg_core"):
        bytecode.replace_sources(f"{session.APP_FOLDER}/{package}")
    sys.dont_write_bytecode = True
    adapter.configure(json.loads(options))
    for link in ("", _homework()):
        os.environ["LINREG_OPENING"] = json.dumps({"link": link, "browser": {}})
        adapter.run_once(session.SCRIPT)
    for name, module in sys.modules.items():
        if (
            name.startswith(("linreg_app", "linreg_core"))
            and module.__file__
            and module.__file__.endswith("c")
        ):
            Path(module.__file__).unlink()
    _settle()


def _homework() -> str:
    from linreg_app.starting import starting_lab
    from linreg_core.lab import Assignment
    from linreg_core.share import to_link

    return to_link(replace(starting_lab(), assignment=Assignment(title="A task", goal="converge")))


def _settle() -> None:
    adapter.forget_last_run()
    messages.forget_sources()
    sys.path_importer_cache.clear()
    sys._clear_internal_caches()  # type: ignore[attr-defined]
    gc.collect()
    # Nothing loaded so far is ever freed, so the collector need not walk it again.
    gc.freeze()
