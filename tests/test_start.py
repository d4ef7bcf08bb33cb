"""start.py: what it says to an old Python, and when it installs the Node.js tools."""

import ast
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import start

ROOT = Path(__file__).parents[1]


def is_old(python):
    # A version manager leaves commands on PATH that do not run.
    code = "import sys; print((3, 6) <= sys.version_info < (3, 11))"
    return subprocess.run([python, "-c", code], capture_output=True, text=True).stdout.strip() == "True"


@pytest.fixture(scope="module")
def old_python():
    if chosen := os.environ.get("LINREG_OLD_PYTHON"):
        assert is_old(chosen), "LINREG_OLD_PYTHON is not a Python from 3.6 to 3.10"
        return chosen
    on_path = filter(None, (shutil.which(f"python3.{minor}") for minor in range(6, 11)))
    found = next(filter(is_old, on_path), None)
    if not found:
        reason = "no Python from 3.6 to 3.10 is on PATH or named by LINREG_OLD_PYTHON"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return found


@pytest.mark.parametrize("arguments", [[], ["test"]])
def test_an_old_python_is_told_which_one_is_needed(old_python, arguments, tmp_path):
    script = shutil.copy(ROOT / "start.py", tmp_path)
    done = subprocess.run([old_python, script, *arguments], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "Linear Regression Lab needs Python 3.11 or later.\n")
    assert [path.name for path in tmp_path.iterdir()] == ["start.py"]


def test_it_has_no_syntax_that_python_3_6_lacks():
    tree = ast.parse((ROOT / "start.py").read_bytes(), feature_version=(3, 6))
    assert "__future__" not in [node.module for node in tree.body if isinstance(node, ast.ImportFrom)]


class Npm:
    """Stands in for `start.run`, and does to node_modules what `npm ci` does."""

    def __init__(self, root):
        self.lock, self.modules = root / "package-lock.json", root / "node_modules"
        self.installs, self.fails = 0, False

    def __call__(self, *command):
        assert command[:2] == ("npm", "ci")
        self.installs += 1
        shutil.rmtree(self.modules, ignore_errors=True)
        self.modules.mkdir()
        if self.fails:
            raise SystemExit(1)

    def installs_for(self, lock):
        self.lock.write_text(lock)
        before = self.installs
        start.prepare_tests()
        return self.installs > before


@pytest.fixture
def npm(tmp_path, monkeypatch):
    npm = Npm(tmp_path)
    monkeypatch.setattr(start, "ROOT", tmp_path)
    monkeypatch.setattr(start, "run", npm)
    monkeypatch.setattr(start, "install", lambda target: None)
    monkeypatch.setattr(shutil, "which", lambda name: name)
    return npm


def test_npm_installs_only_when_the_lock_file_differs(npm):
    locks = ["one", "one", "two", "two", "one"]
    assert [npm.installs_for(lock) for lock in locks] == [True, False, True, False, True]


def test_npm_installs_again_when_its_folder_is_gone(npm):
    npm.installs_for("one")
    shutil.rmtree(npm.modules)
    assert npm.installs_for("one")


def test_npm_installs_again_after_a_failure(npm):
    npm.fails = True
    with pytest.raises(SystemExit):
        npm.installs_for("one")
    npm.fails = False
    assert npm.installs_for("one")
