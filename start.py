"""Set up whatever is missing, then run the app (`python3 start.py`) or its tests (`python3 start.py test`).

`python3 start.py quick` runs the tests that need neither a browser nor a download.
Everything is installed in .venv beside this file. Further arguments go to `linreg app` or to pytest.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

# An older Python must get this far, so the whole file keeps to the syntax of 3.6.
if sys.version_info < (3, 11):
    sys.exit("Linear Regression Lab needs Python 3.11 or later.")

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")


def run(*command: str | Path) -> None:
    status = subprocess.run(command, cwd=ROOT).returncode
    if status:
        sys.exit(status)


def receipt_name(wanted: bytes) -> str:
    return f"installed-{hashlib.sha256(wanted).hexdigest()[:16]}"


def install(target: str) -> None:
    """Install `target` unless it is already installed from these very requirements."""
    wanted = target.encode() + b"".join(
        (ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.txt")
    )
    receipt = ENVIRONMENT / receipt_name(wanted)
    if not receipt.exists():
        print("Installing into .venv; this takes a minute, the first time only.", flush=True)
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", target)
        receipt.touch()


def install_node_modules(npm: str) -> None:
    """Install them unless they are already installed from this very lock file."""
    # `npm ci` empties the folder first, so an earlier receipt does not outlive its packages.
    receipt = ROOT / "node_modules" / f".{receipt_name((ROOT / 'package-lock.json').read_bytes())}"
    if not receipt.exists():
        run(npm, "ci", "--silent")
        receipt.touch()


def prepare_tests() -> None:
    install(".[dev]")
    # Without Node.js or a browser the tests that need them are skipped, with the reason.
    npm = shutil.which("npm")
    if npm:
        install_node_modules(npm)
    if not os.environ.get("LINREG_CHROMIUM") and not any(map(shutil.which, BROWSERS)):
        subprocess.run([PYTHON, "-m", "playwright", "install", "chromium"])


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["quick"]:
        install(".[dev]")
        run(
            PYTHON,
            "-m",
            "pytest",
            "-q",
            "--numprocesses=auto",
            "--ignore=tests/browser",
            "--ignore=tests/test_install.py",
            *arguments[1:],
        )
    elif arguments[:1] == ["test"]:
        prepare_tests()
        run(PYTHON, "-m", "pytest", *arguments[1:])
    else:
        install(".")
        run(PYTHON, "-m", "linreg_app", "app", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
