"""`linreg serve`: a built site for this computer or, with --lan, for a classroom."""

import errno
import ipaddress
import json
import os
import socket
import sys
from argparse import Namespace
from pathlib import Path

from linreg_app.commands import terminal
from linreg_app.commands.terminal import CommandError
from linreg_app.site.folder import MARKER
from linreg_app.site.host import SiteServer
from linreg_app.wording.text import Text

_USUAL_PORTS = range(8000, 8100)
_LOOPBACK = "127.0.0.1"


def serve(arguments: Namespace, t: Text) -> None:
    folder: Path = arguments.folder
    # The marker is a hidden file, which copying a site often leaves behind.
    if not (folder / "index.html").is_file() or not (
        (folder / MARKER).is_file() or any(folder.glob("python-*"))
    ):
        raise CommandError("cli.error.not_a_site", folder=folder)
    first, *others = network_addresses() if arguments.lan else [_LOOPBACK]
    with _listening(folder, "" if arguments.lan else _LOOPBACK, arguments.port) as server:
        address, *more = (f"http://{host}:{server.server_port}/" for host in (first, *others))
        if arguments.json:
            print(json.dumps({"address": address, "other_addresses": more, "lan": arguments.lan}), flush=True)
        elif arguments.lan:
            _show_code(address)
            terminal.show(
                t("cli.serve.lan", address=address), *(t("cli.serve.other", address=one) for one in more)
            )
        else:
            terminal.show(t("cli.serve.local", address=address))
        server.serve_forever()


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses on its networks, those that look most like a classroom's first."""
    import psutil

    states = psutil.net_if_stats()
    found = [
        ipaddress.ip_address(one.address)
        for card, addresses in psutil.net_if_addrs().items()
        for one in addresses
        if one.family == socket.AF_INET and card in states and states[card].isup
    ]
    usable = [address for address in found if not address.is_loopback and not address.is_link_local]
    if not usable:
        raise CommandError("cli.error.no_network")
    # Docker and WSL make networks of their own in 172.16.0.0/12.
    likely = ("192.168.", "10.")
    return sorted(map(str, usable), key=lambda address: [not address.startswith(start) for start in likely])


def _listening(folder: Path, host: str, port: int | None) -> SiteServer:
    for candidate in _USUAL_PORTS if port is None else [port]:
        try:
            return SiteServer((host, candidate), folder)
        except OSError as error:
            reason = os.strerror(error.errno or errno.EADDRINUSE)
    raise CommandError("cli.error.port", port=candidate, reason=reason)


def _show_code(address: str) -> None:
    import segno

    code = segno.make_qr(address, error="L")
    try:
        "▀▄█".encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        code.terminal(sys.stdout, border=2)
    else:
        code.terminal(sys.stdout, border=2, compact=True)
