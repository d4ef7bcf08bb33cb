"""`linreg serve`, on loopback."""

import gzip
import http.client
import io
import json
import mimetypes
import socket
import subprocess
import sys
import threading
from types import SimpleNamespace

import psutil
import pytest
import segno

from linreg_app import cli
from linreg_app.commands import serve
from linreg_app.site.folder import write_site
from linreg_app.site.host import SiteServer

PART = "app-0123456789ab"
FILES = {
    "index.html": "text/html; charset=utf-8",
    "sw.js": "text/javascript; charset=utf-8",
    f"{PART}/player/main.js": "text/javascript; charset=utf-8",
    f"{PART}/player.css": "text/css; charset=utf-8",
    f"{PART}/a.json": "application/json; charset=utf-8",
    f"{PART}/layer.bin": "application/octet-stream",
    f"{PART}/a.woff2": "font/woff2",
}


@pytest.fixture
def folder(tmp_path):
    write_site(tmp_path / "site", {name: name.encode() * 50 for name in FILES})
    return tmp_path / "site"


@pytest.fixture
def get(folder):
    def get(path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", server.server_port)
        connection.request(
            "GET", path, headers={name.replace("_", "-"): one for name, one in headers.items()}
        )
        reply = connection.getresponse()
        return reply, reply.read()

    with SiteServer(("127.0.0.1", 0), folder) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield get
        server.shutdown()


def test_types_do_not_depend_on_the_system(get, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    for name, kind in FILES.items():
        reply, body = get(f"/{name}?from=chat")
        assert (reply.status, reply.headers["Content-Type"], body) == (200, kind, name.encode() * 50)


def test_text_is_compressed_and_only_the_page_is_asked_for_again(get, folder):
    reply, body = get(f"/{PART}/player/main.js", Accept_Encoding="gzip, br")
    assert gzip.decompress(body) == (folder / PART / "player/main.js").read_bytes()
    assert "immutable" in reply.headers["Cache-Control"]
    assert get("/")[0].headers["Cache-Control"] == "no-cache"
    (folder / "index.html").write_text("rebuilt")
    assert get("/")[1] == b"rebuilt"


@pytest.mark.parametrize(
    "path", ["/marks.txt", "/.git/config", "/../secret.txt", f"/{PART}/../../secret.txt", f"/{PART}/", "/%00"]
)
def test_nothing_else_is_served(get, folder, path):
    (folder / ".git").mkdir()
    for file in (folder / "marks.txt", folder / ".git/config", folder.parent / "secret.txt"):
        file.write_text("private")
    assert get(path)[0].status == 404


def test_by_default_it_listens_on_loopback_alone(folder):
    command = [sys.executable, "-m", "linreg_app", "serve", folder, "--json"]
    with psutil.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            told = json.loads(server.stdout.readline())
            [(host, port)] = [one.laddr for one in server.net_connections()]
            assert (host, told["address"]) == ("127.0.0.1", f"http://127.0.0.1:{port}/")
        finally:
            server.kill()


def networks(monkeypatch, *addresses):
    cards = {one: [SimpleNamespace(family=socket.AF_INET, address=one)] for one in ("127.0.0.1", *addresses)}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: cards)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(cards, SimpleNamespace(isup=True)))


def test_lan_prints_the_likeliest_address_and_its_qr_code(folder, monkeypatch, capsys):
    """The networks are made up, and the server is kept on loopback."""
    networks(monkeypatch, "172.17.0.1", "169.254.3.4", "192.168.1.20")
    asked = []

    def listening(address, folder):
        asked.append(address)
        server = SiteServer(("127.0.0.1", 0), folder)
        server.serve_forever, server.server_port = lambda: None, address[1]
        return server

    monkeypatch.setattr(serve, "SiteServer", listening)
    assert cli.main(["serve", str(folder), "--lan", "--port", "8123"]) == 0
    printed, code = capsys.readouterr().out, io.StringIO()
    segno.make_qr("http://192.168.1.20:8123/", error="L").terminal(code, border=2, compact=True)
    assert asked == [("", 8123)]
    assert printed.startswith(f"{code.getvalue()}The lab is at http://192.168.1.20:8123/")
    assert printed.endswith("try http://172.17.0.1:8123/\n")


def test_each_refusal_names_its_cause(folder, monkeypatch, capsys):
    networks(monkeypatch)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for words, cause in (
            ([folder.parent], "is not a built site"),
            ([folder / "absent"], "is not a built site"),
            ([folder, "--lan"], "on no network"),
            ([folder, "--port", "0"], "port"),
            ([folder, "--port", taken.getsockname()[1]], "cannot be used"),
        ):
            assert cli.main(["serve", *map(str, words)]) == 2
            assert cause in capsys.readouterr().err
