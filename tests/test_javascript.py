"""The player's modules that need no page, under Node's own test runner."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parent.glob("js/*.test.mjs")), ids=lambda file: file.name
)
def test_with_node(file):
    if not (node := shutil.which("node")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node.js is not installed")
    done = subprocess.run([node, "--test", file], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
