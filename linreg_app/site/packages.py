"""The pinned npm and PyPI packages: fetched by the user's own npm and pip, checked and unpacked."""

import hashlib
import importlib.util
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from linreg_app.site.cache import cached
from linreg_app.site.node import program
from linreg_app.wording.text import Text
from linreg_core.errors import InputError

PINS_FILE = Path(__file__).parent / "pins.toml"
WHEEL_TARGET = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")


@dataclass(frozen=True)
class Pin:
    registry: str
    name: str
    version: str
    sha256: str

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


PINS = {
    name: Pin(registry, name, **pin)
    for registry, pins in tomllib.loads(PINS_FILE.read_text("utf-8")).items()
    for name, pin in pins.items()
}


def fetch(pin: Pin, report: Callable[[str], None]) -> Path:
    """The folder that holds the package's files."""

    def make(folder: Path) -> None:
        report(Text()("site.build.download", package=pin))
        with tempfile.TemporaryDirectory() as scratch:
            unpack(pin, _download(pin, Path(scratch)), folder)

    folder = cached(f"{pin.name.split('/')[-1]}-{pin.version}-{pin.sha256[:12]}", make)
    return folder / "package" if pin.registry == "npm" else folder


def unpack(pin: Pin, file: Path, folder: Path) -> None:
    found = hashlib.sha256(file.read_bytes()).hexdigest()
    if found != pin.sha256:
        raise InputError("site.wrong_hash", package=pin, found=found, expected=pin.sha256)
    if pin.registry == "pypi":
        with zipfile.ZipFile(file) as wheel:
            wheel.extractall(folder)
    else:
        with tarfile.open(file) as archive:
            # Python before 3.11.4 has no extraction filter; the hash above vouches for the file.
            archive.extraction_filter = getattr(tarfile, "data_filter", None)
            archive.extractall(folder)


def _download(pin: Pin, folder: Path) -> Path:
    if pin.registry == "npm":
        command = [program("npm"), "pack", "--loglevel=error", f"{pin.name}@{pin.version}"]
    elif importlib.util.find_spec("pip"):
        wheel_only = ["--no-deps", "--only-binary=:all:", *WHEEL_TARGET]
        command = [sys.executable, "-m", "pip", "download", "-qq", *wheel_only, f"{pin.name}=={pin.version}"]
    else:
        raise InputError("site.needs_pip", python=sys.executable)
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise InputError("site.download_failed", package=pin, said=done.stderr.strip()[-600:])
    return next(folder.iterdir())
