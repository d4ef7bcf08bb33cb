"""A static host that a test can watch and interfere with."""

import io
import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import openpyxl


class Host:
    """Serves `folder` two levels down. Patterns are regular expressions, searched for in a request's path."""

    PATH = "/maths 101/lab/"

    def __init__(self, folder):
        self.folder = folder
        self.requests = []
        self.missing = self.replaced = self.held = self.dropped = None
        self.released = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, self))
        self._server.handle_error = lambda *args: None
        self.port = self._server.server_port
        self.address = f"http://127.0.0.1:{self.port}{self.PATH}".replace(" ", "%20")
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def asked_for(self, pattern):
        return [path for path in self.requests if re.search(pattern, path)]

    def stop(self):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *args):
        self.host = host
        super().__init__(*args, directory=host.folder)

    def do_GET(self):
        host = self.host
        host.requests.append(self.path)
        self.path = self.path.replace(host.PATH.replace(" ", "%20"), "/", 1)
        # Two test deployments can be made within the one second that this header can tell apart.
        del self.headers["If-Modified-Since"]
        if self._matches(host.held):
            host.released.wait()
        if self._matches(host.replaced):
            self.path = "/licences.txt"
        if self._matches(host.dropped):
            self.close_connection = True
        elif self._matches(host.missing):
            self.send_error(404)
        else:
            super().do_GET()

    def _matches(self, pattern):
        return pattern and re.search(pattern, self.path)

    def log_message(self, *args):
        pass


@contextmanager
def hosting(folder):
    host = Host(folder)
    try:
        yield host
    finally:
        host.stop()


def workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [("hours", "mark"), (1, 2), (2, 3), (3, 7)]:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()
