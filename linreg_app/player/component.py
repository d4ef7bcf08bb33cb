"""The player as a Streamlit component."""

import importlib.util
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

ASSETS = Path(__file__).parent / "assets"
OnBatch = Callable[[dict[str, Any]], None]

# This much is sent with every rerun; the player's own modules and Plotly load once, by address.
_STUB = """
export default function (component) {
  const folder = (name) => new URL(`component/${component.data.served[name]}/`, location.href).href;
  const plotly = () => `${folder("plotly")}plotly.min.js`;
  window.linregSite ??= { player: folder("player"), plotly: plotly(), plotly3d: plotly() };
  const mounted = import(`${window.linregSite.player}components.js`).then(({ NAME }) => NAME(component));
  return () => mounted.then((unmount) => unmount?.());
}
"""


def component(name: str) -> Callable[..., object]:
    """The component that assets/components.js exports under `name`."""
    # Plotly cannot measure itself inside a shadow root.
    script = _STUB.replace("NAME", name)
    return st.components.v2.component(f"linreg_{name}", js=script, isolate_styles=False)


def show_player(message: dict[str, Any], on_batch: OnBatch) -> None:
    _listening("player", message, on_batch)


def listen_for_page(on_batch: OnBatch) -> None:
    """Shows nothing. A batch that comes this way reruns the whole page, not just the player."""
    _listening("page", {}, on_batch)


def _listening(name: str, data: dict[str, Any], on_batch: OnBatch) -> None:
    component(name)(
        key=name,
        data=data | {"served": None if sys.platform == "emscripten" else _serve_folders()},
        on_batch_change=lambda: on_batch(st.session_state[name]["batch"]),
    )


def _serve_folders() -> dict[str, str]:
    """Declaring a component's folder is Streamlit's public way to serve files from inside a package."""
    from streamlit.components.v1 import declare_component

    plotly = importlib.util.find_spec("plotly")
    assert plotly and plotly.origin, "plotly is one of the requirements"
    folders = {"player": ASSETS, "plotly": Path(plotly.origin).parent / "package_data"}
    return {name: declare_component(name, path=folder).name for name, folder in folders.items()}
