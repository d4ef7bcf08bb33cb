"""Axes, layouts and traces. Colours are the page's own `var(--lab-…)`, filled in where a figure is drawn."""

import html
import math
from typing import Any

from numpy.typing import ArrayLike

from linreg_app.spans import Span, padded
from linreg_app.wording.text import one_line
from linreg_core.data.names import telling_names

Spec = dict[str, Any]

_LONGEST_NAME = 44
_FONT = "system-ui, -apple-system, Segoe UI, Roboto, Noto Sans, PingFang SC, Microsoft YaHei, sans-serif"


def colour(name: str) -> str:
    return f"var(--lab-{name})"


def axis_titles(*names: str) -> list[str]:
    """Columns' names for the axes of one chart, where two that begin alike must still differ."""
    shorter = telling_names(names, _LONGEST_NAME // 2)
    return [plain(short or name) for name, short in zip(names, shorter, strict=True)]


def plain(words: str) -> str:
    """Users' text for Plotly, which would read tags, $formulas$ and %{templates} in it."""
    words = one_line(words)
    short = words if len(words) <= _LONGEST_NAME else words[: _LONGEST_NAME - 1] + "…"
    return html.escape(short, quote=False).replace("$", "&#36;").replace("%", "&#37;")


def axis(title: str, span: Span, **more: Any) -> Spec:
    return {
        "title": {"text": title, "standoff": 4},
        "range": list(span),
        "type": "linear",
        "gridcolor": colour("grid"),
        "zerolinecolor": colour("line"),
        "exponentformat": "power",
        "minexponent": 5,
        "automargin": True,
        **more,
    }


def log_axis(title: str, low: float, high: float) -> Spec:
    top = math.log10(max(high, 1e-300))
    bottom = min(math.log10(max(low, 1e-300)), top - 0.3)
    decades = {"dtick": math.ceil((top - bottom) / 5)} if top - bottom > 1.6 else {}
    return axis(title, padded([bottom, top]), type="log", **decades)


def layout(size: float, **parts: Any) -> Spec:
    """`size` is 1 on a desk and larger on a projector."""
    return {
        "font": {"family": _FONT, "size": 12 * size, "color": colour("muted")},
        "margin": {"l": 54 * size, "r": 14, "t": 6, "b": 38 * size},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "showlegend": False,
        "hovermode": "closest",
        **parts,
    }


def solid_layout(size: float, titles: tuple[str, ...], spans: tuple[Span, Span, Span], revision: str) -> Spec:
    axes = {
        f"{letter}axis": {
            "title": {"text": title},
            "range": list(span),
            "gridcolor": colour("line"),
            "zeroline": False,
            "showspikes": False,
            "nticks": 5,
            "tickfont": {"size": 10 * size},
        }
        for letter, title, span in zip("xyz", titles, spans, strict=True)
    }
    camera = {"eye": {"x": -1.0, "y": -1.5, "z": 0.8}, "center": {"x": 0, "y": 0, "z": -0.2}}
    scene = axes | {"aspectmode": "manual", "aspectratio": {"x": 1, "y": 1, "z": 0.7}, "camera": camera}
    return layout(size, scene=scene, margin=dict.fromkeys("lrtb", 0), uirevision=revision, hovermode=False)


def line(x: ArrayLike, y: ArrayLike, ink: str, width: float, dash: str = "solid", **more: Any) -> Spec:
    """A line that holds still, in the page's colour `ink`."""
    look = {"color": colour(ink), "width": width, "dash": dash}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": look, "hoverinfo": "skip", **more}


def key(name: str, ink: str, width: float, dash: str = "solid") -> Spec:
    """An entry in the legend for a moving mark, of which Plotly knows nothing."""
    return line([], [], ink, width, dash, name=name) | {"x": [None], "y": [None]}


def markers(x: ArrayLike, y: ArrayLike, ink: str, size: float, symbol: str = "circle", **more: Any) -> Spec:
    look = {"color": colour(ink), "size": size, "symbol": symbol}
    return {"type": "scatter", "mode": "markers", "x": x, "y": y, "marker": look, "hoverinfo": "x+y", **more}
