"""What a built site holds, and what it assumes of the private parts of its packages."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from linreg_app.site import frontend
from linreg_app.site.archive import files_under
from linreg_app.site.cache import cache_folder
from linreg_app.site.packages import PINS, fetch
from linreg_app.site.python import browser_python
from linreg_core import fit

ROOT = Path(__file__).parents[2]
PACKAGES = {f"/app/{name}": ROOT / name for name in ("linreg_app", "linreg_core")}


@pytest.fixture(scope="module")
def python(site_folder):
    return browser_python(print)


@pytest.fixture(scope="module")
def stlite(site_folder):
    return fetch(PINS["@stlite/browser"], print) / "build"


def test_it_is_within_the_limits_of_common_hosts(site_folder):
    files = files_under(site_folder)
    assert max(path.stat().st_size for path in files.values()) < 25e6
    assert len(files) < 1000
    assert len({name.lower() for name in files}) == len(files)


def test_it_tells_nothing_of_the_machine_that_built_it(site_folder, python):
    for path in (site_folder / "index.html", site_folder / "licences.txt", python.folder / "snapshot"):
        assert bytes(ROOT / "linreg_app") not in path.read_bytes()
        assert bytes(cache_folder()) not in path.read_bytes()


def test_the_service_worker_keeps_every_file(site_folder):
    release = json.loads(re.match(r"const RELEASE = (.*?);\n", (site_folder / "sw.js").read_text(), re.S)[1])
    published = {name for name in files_under(site_folder) if not name.startswith(".")}
    assert set(release["files"]) == published - {"index.html", "sw.js"}
    assert release["version"] in (site_folder / "index.html").read_text("utf-8")


def test_every_package_comes_with_a_licence(site_folder):
    licences = (site_folder / "licences.txt").read_text("utf-8")
    without_a_file = {
        "@stlite/browser": "Apache License",
        "streamlit": "Apache License",
        "pyodide": "Mozilla Public",
    }
    for name, pin in PINS.items():
        assert without_a_file.get(name, f"\n{pin}: ") in licences
    for words in ("PYTHON SOFTWARE FOUNDATION LICENSE", "\nreact-dom\n", "\nkatex\n", "Palmer"):
        assert words in licences


def test_streamlit_is_the_release_that_the_front_end_speaks(python, stlite):
    [wheel] = stlite.glob("wheels/streamlit-*.whl")
    reported = python.run("import streamlit; print(streamlit.__version__)", {}).strip()
    assert wheel.name.split("-")[1] == PINS["streamlit"].version == reported


def test_stlite_still_speaks_as_our_worker_does(stlite):
    """If this fails, read stlite's kernel.ts again beside web/loader/worker.js and live.js."""
    code = "".join((stlite / name).read_text("utf-8") for name in frontend.first_screen(stlite))
    worker = (ROOT / "linreg_app/site/web/loader/worker.js").read_text("utf-8")
    spoken = set(re.findall(r'"((?:event|websocket):\w+)"', worker))
    assert len(spoken) == 4
    assert [kind for kind in spoken if f'"{kind}"' not in code] == []
    assert "new Worker(" in code


def test_the_elements_named_for_the_front_end_still_exist(stlite):
    for pattern in (frontend.LEFT_OUT, frontend.FIRST_SCREEN):
        names = re.findall(r"\w+", pattern.pattern)
        assert [name for name in names if not list(stlite.glob(f"{name}-*.js"))] == []


def test_every_module_of_the_page_imports_in_pyodide(python):
    elsewhere = {"site", "commands", "cli", "__main__", "notebook"}
    paths = [
        path.relative_to(ROOT).with_suffix("")
        for folder in PACKAGES.values()
        for path in folder.rglob("*.py")
    ]
    names = [
        ".".join(path.parts).removesuffix(".__init__") for path in paths if path.parts[1] not in elsewhere
    ]
    names += ["chardet", "python_calamine", "xlrd", "segno", "numpy.random", "numpy.ma"]
    code = f"import importlib\nfor name in {names}: print(importlib.import_module(name).__name__)"
    assert python.run(code, PACKAGES).split() == names


def test_the_restored_numpy_gives_the_native_numbers(python):
    data = [[1, 5], [2, 3], [3, 4], [5, 1]], [2, 3, 7, 8]
    settings = {"optimizer": "adam", "batch_size": 2, "seed": 7, "steps": 200}
    code = f"""
from linreg_core import fit
run = fit(*{data}, **{settings})
print(run.intercept, *run.weights, run.exact.loss)
"""
    found = [float(word) for word in python.run(code, PACKAGES).split()]
    native = fit(*data, **settings)
    np.testing.assert_allclose(found, [native.intercept, *native.weights, native.exact.loss], rtol=1e-10)
