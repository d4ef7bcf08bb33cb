"""Without the reference files, a contributor's run skips their tests and CI's run fails."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(("ci", "status", "summary"), [("", 0, "1 skipped"), ("true", 1, "1 error")])
def test_missing_reference_files(tmp_path, ci, status, summary):
    tests = tmp_path / "checkout" / "tests"
    tests.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("conftest.py"), tests)
    (tests / "test_one.py").write_text("def test_one(shared_data):\n    assert shared_data.is_dir()\n")
    command = [sys.executable, "-m", "pytest", "-q"]
    done = subprocess.run(command, cwd=tests, env=os.environ | {"CI": ci}, capture_output=True, text=True)
    assert done.returncode == status
    assert summary in done.stdout
