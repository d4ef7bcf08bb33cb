"""`linreg app`: Streamlit on this computer alone, with the package's own options."""

import os
import socket
from pathlib import Path

from linreg_app.commands.terminal import CommandError
from linreg_core.catalog import read_topic

_PACKAGE = Path(__file__).parents[1]


def serve(port: int | None, open_browser: bool) -> None:
    """Without a port, Streamlit takes the first free one from 8501."""
    options = streamlit_options()
    if port is not None:
        _require_free(options["server.address"], port)
        options["server.port"] = str(port)
    if not open_browser:
        options["server.headless"] = "true"
    from streamlit.web import cli

    # Flags outrank the user's own Streamlit configuration, which might listen on every interface.
    flags = [f"--{name}={value}" for name, value in options.items()]
    script = Path(__file__).with_name("page_script.py")
    cli.main(["run", str(script), *flags], prog_name="streamlit", standalone_mode=False)


def streamlit_options() -> dict[str, str]:
    """streamlit.toml under the dotted names that Streamlit's flags have."""
    options = read_topic(_PACKAGE, ".", "streamlit")
    # Some options take a word or a switch, and know a switch only in TOML's spelling.
    return {name: value.lower() if value in ("True", "False") else value for name, value in options.items()}


def _require_free(address: str, port: int) -> None:
    try:
        socket.create_server((address, port)).close()
    except OSError as error:
        raise CommandError("cli.error.port", port=port, reason=os.strerror(error.errno or 0)) from None
