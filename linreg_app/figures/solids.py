"""The 3-D charts: the plane through data with two features, and the loss surface."""

import numpy as np

from linreg_app.figures.axes import Spec, axis_titles, colour, solid_layout
from linreg_app.figures.data import described, dot_size, shown
from linreg_app.figures.panel import Panel, Tracks, mark
from linreg_app.figures.stage import Stage
from linreg_app.figures.surface import Plane
from linreg_app.spans import Span, padded
from linreg_core.maths.numbers import Array
from linreg_core.run import Run
from linreg_core.run.frames import Frames

_DASHES = ("dash", "dot", "dashdot")


def plane(stage: Stage) -> Panel:
    dataset = stage.run.dataset
    x, y = shown(stage)
    traces = [_dots(x[:, 0], x[:, 1], y, "points", 0.45 * dot_size(stage))]
    marks = []
    for index, run in enumerate(stage.runs):
        side = 2 if run.settings.degree == 1 else 14
        grid = _grid(padded(x[:, 0], 0), padded(x[:, 1], 0), side).reshape(-1, 2)
        corner = np.arange(side * side).reshape(side, side)[:-1, :-1].ravel()
        triangles = {
            "i": np.r_[corner, corner],
            "j": np.r_[corner + 1, corner + side],
            "k": np.tile(corner + side + 1, 2),
        }
        rows = run.problem.design(grid)
        sheet = {"x": grid[:, 0], "y": grid[:, 1], "z": rows @ run.frames.parameters[0]}
        look = {
            "color": colour(stage.colour_name(index)),
            "opacity": 0.5,
            "lighting": {"ambient": 1, "diffuse": 0.1},
        }
        marks.append(mark("plane", index, {}, trace=len(traces), rows=rows))
        traces.append(
            {"type": "mesh3d", **sheet, **look, **{name: part.tolist() for name, part in triangles.items()}}
        )
    titles = tuple(axis_titles(*dataset.x_names[:2], dataset.y_name))
    spans = (padded(x[:, 0]), padded(x[:, 1]), padded(y, 0.25))
    figure = {"data": traces, "layout": solid_layout(stage.size, titles, spans, dataset.digest)}
    return Panel(figure=figure, marks=marks, solid=True, **described(stage, "plane"))


def bowl(stage: Stage) -> Panel:
    floor, run = Plane.of(stage), stage.run
    grid = _grid(*floor.spans, 45)
    heights = floor.loss(grid)
    top = float(heights.max())
    if floor.misleads:
        top = max(top, float(stage.still.run.frames.loss[0]))
    sheet = {
        "type": "surface",
        "x": grid[0, :, 0],
        "y": grid[:, 0, 1],
        "z": heights,
        "colorscale": [[0, colour("points")], [1, colour("contour")]],
        "opacity": 0.55,
        "showscale": False,
        "contours": {"z": {"show": True, "color": colour("points"), "highlight": False}},
    }
    traces, marks = [sheet], []
    if not stage.answer_hidden:
        traces.append(
            _dots(floor.optimum[:1], floor.optimum[1:], np.array([run.exact.loss]), "ink", 4 * stage.size)
        )
    nowhere = np.zeros(0)
    for index in floor.runs:
        name = stage.colour_name(index)
        dash = "solid" if index == stage.current else _DASHES[index]
        head = _dots(nowhere, nowhere, nowhere, name, 6 * stage.size)
        path = head | {
            "mode": "lines",
            "line": {"color": colour(name), "width": 6 * stage.size, "dash": dash},
        }
        for kind, trace in (("trail", path), ("head", head)):
            marks.append(mark(kind, index, {}, trace=len(traces), x="across", y="up", z="height"))
            traces.append(trace)

    def tracks(one: Run, frames: Frames) -> Tracks:
        flat = floor.tracks(one, frames)
        if not flat:
            return {}
        # Laid on the slice this path would seem to climb, so it floats at its true loss.
        heights = frames.loss if floor.misleads else floor.loss(floor.places(frames.parameters))
        # WebGL's numbers are single precision, which a blow-up would overflow.
        return flat | {"height": np.minimum(heights, 1e6 * top)}

    parts = floor.described("surface")
    titles, spans = (*floor.names, stage.t("charts.loss")), (*floor.spans, padded([0, top], 0.02))
    figure = {"data": traces, "layout": solid_layout(stage.size, titles, spans, parts["zoom_key"])}
    return Panel(figure=figure, marks=marks, tracks=tracks, solid=True, **parts)


def _grid(across: Span, up: Span, side: int) -> Array:
    return np.stack(np.meshgrid(np.linspace(*across, side), np.linspace(*up, side)), axis=-1)


def _dots(x: Array, y: Array, z: Array, name: str, size: float) -> Spec:
    return {
        "type": "scatter3d",
        "mode": "markers",
        "x": x,
        "y": y,
        "z": z,
        "marker": {"color": colour(name), "size": size},
    }
