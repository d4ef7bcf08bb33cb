"""What the worker calls once the snapshot is restored."""

import json
import os
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pyodide.ffi import to_js  # type: ignore[import-not-found]

from . import adapter, archives

APP_FOLDER = "/app"
SCRIPT = f"{APP_FOLDER}/app.py"

# During a build the archives are in a mounted folder.
first_use = archives.FirstUse(lambda name: Path("/archives", name).read_bytes())


def start(archive: Any, opening: str, fetch: Any, send: Any) -> Any:
    """`archive` is a JavaScript byte array; `fetch` and `send` are JavaScript functions.

    The result is the connection's `receive` and `work`, the page's quick answer and a turn of
    practice, for JavaScript to call.
    """
    from linreg_app.page.frame import answer_quickly
    from linreg_core.errors import InputError

    def download(name: str) -> bytes:
        content = fetch(name)
        if content is None:
            # The page shows this kind of error as a sentence, and keeps the student's work.
            raise InputError("site.not_downloaded")
        return bytes(content.to_bytes())

    first_use.fetch = download
    random.seed()  # Every visitor would otherwise start from the snapshot's state.
    archives.unpack(archive.to_bytes())
    os.environ["LINREG_OPENING"] = opening
    connection = adapter.Connection(SCRIPT, lambda message: send(to_js(message)))

    def answer(batch: str) -> str:
        # Whatever reached Streamlit earlier comes first.
        connection.work()
        return answer_quickly(connection.state, batch)

    return to_js(
        [lambda message: connection.receive(message.to_bytes()), connection.work, answer, _practice()]
    )


def _practice() -> Callable[[int], object]:
    """Changes the rate in a lab that nobody sees. A browser compiles code well only once it has run often."""
    from linreg_app.page.frame import answer_quickly
    from linreg_app.player.exchange import Messenger
    from linreg_app.session import Session

    state = {"messenger": Messenger(), "session": Session()}

    def practise(turn: int) -> object:
        event = {"type": "rate", "text": str(0.05 + turn / 200)}
        return len(answer_quickly(state, json.dumps({"id": turn + 1, "events": [event]})))

    return practise
