"""The two forms of the app on loopback, and a Chromium to open them in. The benchmarks use these too."""

import os
import shutil
import socket
import subprocess
import sys
import threading
import time
import urllib.request
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).parents[2]


def chromium_path():
    """The setting LINREG_CHROMIUM, or else a Chromium or Chrome on PATH."""
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("LINREG_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    # Without a graphics card, WebGL needs the software renderer.
    return playwright.chromium.launch(executable_path=chromium_path(), args=["--enable-unsafe-swiftshader"])


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def served_app(script="app.py"):
    """`streamlit run app.py`. Yields its address and its process."""
    port = free_port()
    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        script,
        f"--server.port={port}",
        "--server.headless=true",
    ]
    address = f"http://127.0.0.1:{port}/"
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL) as process:
        try:
            wait_for(f"{address}_stcore/health")
            yield address, process
        finally:
            process.kill()


def wait_for(address):
    for _ in range(600):
        with suppress(OSError), urllib.request.urlopen(address):
            return
        time.sleep(0.1)
    raise TimeoutError(f"nothing answered at {address}")


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@contextmanager
def static_host(folder):
    """Serves `folder` as `python -m http.server` would, under the sub-path of its own name."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder.parent)) as server:
        server.handle_error = lambda *args: None
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()
