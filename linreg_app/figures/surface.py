"""The loss over two parameters, as a contour map with the path on it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg_app.figures.axes import Spec, axis, colour, layout, line, markers
from linreg_app.figures.panel import Panel, Tracks, chooser, mark, step_columns, switch, trail
from linreg_app.figures.stage import Stage
from linreg_app.spans import Span, padded
from linreg_app.text import number
from linreg_core.maths.numbers import Array
from linreg_core.maths.quadratic.level_sets import level_sets
from linreg_core.run import Run
from linreg_core.run.frames import Frames

_LEVELS = 11
# Each contour is this share as far above the lowest loss as the one outside it.
_LEVEL_RATIO = 0.42


@dataclass(frozen=True)
class Plane:
    """Two parameters that vary, in the data's units or in descent's, while the rest stay at their best."""

    stage: Stage
    pair: tuple[int, int]

    @classmethod
    def of(cls, stage: Stage) -> "Plane":
        """The chosen pair. Left to itself it is the first two weights, or the intercept and the only one."""
        free, weights = stage.notation.free, stage.notation.weights
        usual = [*(weights if len(weights) > 1 else ()), *free]
        across = next(int(p) for p in (stage.view.across, *usual) if p in free)
        up = next(int(p) for p in (stage.view.up, *usual) if p in free and p != across)
        return cls(stage, (across, up))

    @property
    def coordinates(self) -> str:
        """In the data's units a slice through several weights is a sliver that says little."""
        several = len(self.stage.notation.weights) > 1
        chosen = self.stage.view.coordinates
        return chosen if chosen != "auto" else "descent" if several else "data"

    @property
    def in_descent(self) -> bool:
        return self.coordinates == "descent" and self.stage.run.settings.scale == "standard"

    @property
    def runs(self) -> list[int]:
        """The runs that have a place on this plane: those with the same parameters."""
        return [
            index
            for index, run in enumerate(self.stage.runs)
            if len(run.weights) == len(self.stage.run.weights)
        ]

    @property
    def names(self) -> tuple[str, str]:
        across, up = (
            self.stage.notation.parameter(position) + "′" * self.in_descent for position in self.pair
        )
        return across, up

    @cached_property
    def optimum(self) -> Array:
        return self.places(self.stage.run.exact.parameters)

    def places(self, parameters: Array) -> Array:
        problem = self.stage.run.problem
        return (problem.to_descent(parameters) if self.in_descent else parameters)[..., list(self.pair)]

    def parameters(self, places: Array) -> Array:
        problem = self.stage.run.problem
        full = np.tile(
            problem.optimum if self.in_descent else problem.exact.parameters, (*places.shape[:-1], 1)
        )
        full[..., list(self.pair)] = places
        return problem.from_descent(full) if self.in_descent else full

    def loss(self, places: Array) -> Array:
        return np.minimum(
            np.nan_to_num(self.stage.run.problem.loss(self.parameters(places)), nan=1e300), 1e300
        )

    @cached_property
    def spans(self) -> tuple[Span, Span]:
        """Room for the starts, the bowl around the optimum, and as much of each path as stays near."""
        run = self.stage.run
        framed = self.stage.still.runs
        paths = [one.frames.parameters for one in framed if len(one.weights) == len(run.weights)]
        # Zero is always in view, so that the map holds still while the start is dragged about.
        starts = np.array([0 * run.exact.parameters, *(path[0] for path in paths)])
        distances = np.abs(self.places(starts) - self.optimum).max(axis=0)
        radii = self._radii(float(run.problem.loss(starts).max()))
        reach = np.maximum(distances, np.clip(2.5 * distances, 0.02 * radii, 0.6 * radii))
        visited = self.places(np.vstack(paths))
        near = visited[(np.abs(visited - self.optimum) <= 2.5 * np.maximum(reach, radii / 2)).all(axis=1)]
        inside = np.vstack(
            [self.places(starts), near, *(self.optimum + side * reach for side in (-0.7, 0.7))]
        )
        return padded(inside[:, 0], 0.08), padded(inside[:, 1], 0.1)

    def _radii(self, loss: float) -> Array:
        """How far each parameter can move alone from the optimum before the loss reaches `loss`."""
        problem = self.stage.run.problem
        curvatures = (problem.hessian if self.in_descent else problem.data_hessian).diagonal()
        roots = np.sqrt(np.where(curvatures > 0, curvatures, np.inf))[list(self.pair)]
        return np.asarray(np.sqrt(2 * max(loss - problem.exact.loss, 0.0)) / roots)

    def tracks(self, run: Run, frames: Frames) -> Tracks:
        if len(run.weights) != len(self.stage.run.weights):
            return {}
        here, following = self.places(frames.parameters), self.places(frames.parameters + frames.move)
        moves = np.stack([here, following], axis=-1)
        return {"across": here[:, 0], "up": here[:, 1], "move_across": moves[:, 0], "move_up": moves[:, 1]}

    def described(self, kind: str) -> Spec:
        """What the flat map and the 3-D one share."""
        stage, t = self.stage, self.stage.t
        across, up = self.names
        path = self.places(stage.run.frames.parameters)
        words = t(f"charts.about.{kind}", across=across, up=up, start=", ".join(map(number, path[0])))
        if not stage.answer_hidden:
            end, best = (", ".join(map(number, place)) for place in (path[-1], self.optimum))
            words += " " + t("charts.about.path", end=end, best=best)
        notes = [t("charts.slice_caption")] if len(stage.notation.free) > 2 else []
        notes += [t("charts.descent_caption")] * self.in_descent
        notes += [t("charts.other_models")] * (len(self.runs) < len(stage.runs))
        systems = [(word, t(f"charts.coordinates.{word}")) for word in ("data", "descent")]
        controls = [chooser(stage, "coordinates", self.coordinates, systems)]
        if len(stage.notation.free) > 2:
            choices = parameter_choices(stage)
            controls += [
                chooser(stage, name, value, choices)
                for name, value in zip(("across", "up"), self.pair, strict=True)
            ]
        return {
            "description": words,
            "caption": " ".join(notes),
            "columns": step_columns(stage, (across, path[:, 0]), (up, path[:, 1])),
            "readings": [(across, "across"), (up, "up")],
            "controls": controls,
            "zoom_key": stage.zoom_key(kind, self.pair, self.in_descent, stage.view.equal_axes),
        }


def parameter_choices(stage: Stage) -> list[tuple[int, str]]:
    meanings = (stage.t("charts.intercept"), *stage.run.problem.feature_names)
    return [
        (position, f"{stage.notation.parameter(position)} ({meanings[position]})")
        for position in stage.notation.free
    ]


def contours(stage: Stage) -> Panel:
    plane, t = Plane.of(stage), stage.t
    shading = {"fill": "toself", "fillcolor": colour("contour-fill")}
    traces = [line(ring[:, 0], ring[:, 1], "contour", stage.size, **shading) for ring in _rings(plane)]
    if not stage.answer_hidden:
        traces.append(markers(plane.optimum[:1], plane.optimum[1:], "ink", 13 * stage.size, "star"))
    marks = [one for index in plane.runs for one in trail(stage, index, "across", "up", beads=True)]
    if not stage.racing:
        style = {"color": colour("ink"), "width": 1.6 * stage.size}
        marks.append(mark("arrow", stage.current, style, x="move_across", y="move_up"))
    across, up = (
        axis(
            f"{name} ({t('charts.intercept')})" if position == 0 else name,
            span,
            showgrid=False,
            zeroline=False,
        )
        for name, position, span in zip(plane.names, plane.pair, plane.spans, strict=True)
    )
    if stage.view.equal_axes:
        up["scaleanchor"] = "x"
    panel = Panel(
        figure={"data": traces, "layout": layout(stage.size, xaxis=across, yaxis=up)},
        marks=marks,
        tracks=plane.tracks,
        gesture={"kind": "pick", "event": "place_on_map"} if stage.allows("start") else None,
        **plane.described("contours"),
    )
    panel.controls.append(switch(stage, "equal_axes"))
    return panel


def _rings(plane: Plane) -> Array:
    run = plane.stage.run
    (left, right), (bottom, top) = plane.spans
    corners = np.array([(left, bottom), (left, top), (right, bottom), (right, top)])
    highest = max(float(plane.loss(corners).max()) - run.exact.loss, 0.0)
    reach = np.abs(corners - plane.optimum).max(axis=0)
    if plane.stage.view.equal_axes:
        # Plotly widens one axis to suit the panel's shape.
        reach[:] = reach.max()
    levels = highest * _LEVEL_RATIO ** np.arange(_LEVELS)
    coordinates = "descent" if plane.in_descent else "data"
    return level_sets(run.problem, plane.pair, levels, coordinates, reach=(reach[0], reach[1]))
