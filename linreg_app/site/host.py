"""A web server for a built site, and for nothing else in its folder."""

import gzip
import sys
from functools import lru_cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import Any
from urllib.parse import unquote, urlsplit

from linreg_app.site.folder import is_part

# Python's own table comes from the Windows registry, where .js can be text/plain. Browsers refuse that.
_TEXT = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".linreg": "text/plain",
    ".txt": "text/plain",
}
_BINARY = {".bin": "application/octet-stream", ".woff2": "font/woff2"}


class SiteServer(ThreadingHTTPServer):
    # A whole class opens the link in the same second, with six connections each.
    request_queue_size = 512
    # On Windows this would let two servers share a port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, address: tuple[str, int], folder: Path) -> None:
        self.folder = folder.resolve()
        super().__init__(address, _Handler)

    def server_bind(self) -> None:
        """The usual one asks a name server what this computer is called, which can hang without internet."""
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError | TimeoutError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 300

    def do_HEAD(self) -> None:
        self._answer()

    def do_GET(self) -> None:
        body = memoryview(self._answer())
        # The timeout is for each write, so a slow phone is not cut off.
        for start in range(0, len(body), 1 << 18):
            self.wfile.write(body[start : start + (1 << 18)])

    def _answer(self) -> bytes:
        """Send the headers, and return the body."""
        try:
            path = self._file()
            packed = path.suffix in _TEXT and "gzip" in self.headers.get("Accept-Encoding", "")
            body = _body(path, path.stat().st_mtime_ns, packed)
        except (OSError, ValueError):
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        lasting = is_part(path.relative_to(self.server.folder).parts[0])
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", _BINARY.get(path.suffix) or f"{_TEXT[path.suffix]}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=31536000, immutable" if lasting else "no-cache")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Vary", "Accept-Encoding")
        if packed:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        return body

    def _file(self) -> Path:
        """The file asked for, if the build wrote it. Whatever else is in the folder stays private."""
        path = (
            self.server.folder / (unquote(urlsplit(self.path).path).lstrip("/") or "index.html")
        ).resolve()
        top, *_ = path.relative_to(self.server.folder).parts
        ours = is_part(top) or top in ("index.html", "sw.js", "licences.txt", "labs")
        if not ours or path.suffix not in _TEXT | _BINARY:
            raise FileNotFoundError(path)
        return path

    def log_message(self, format: str, *args: Any) -> None:
        pass


@lru_cache(maxsize=512)
def _body(path: Path, changed: int, packed: bool) -> bytes:
    """One copy serves the whole class."""
    return gzip.compress(path.read_bytes(), 6) if packed else path.read_bytes()
