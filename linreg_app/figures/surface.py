"""The loss over two parameters, as a contour map with the path on it."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

import numpy as np

from linreg_app.figures.axes import Spec, axis, colour, layout, line, markers
from linreg_app.figures.panel import Panel, Tracks, chooser, mark, step_columns, switch, trail
from linreg_app.figures.stage import Stage, goes_straight_downhill
from linreg_app.races import other_optima
from linreg_app.spans import Span, padded
from linreg_app.wording.text import number
from linreg_core.maths.numbers import Array
from linreg_core.maths.quadratic.level_sets import level_sets
from linreg_core.run import Run
from linreg_core.run.frames import Frames

_LEVELS = 11
# Each contour is this share as far above the lowest loss as the one outside it.
_LEVEL_RATIO = 0.42
# On axes of one scale, a map that is longer than this for its width would be a streak.
_LONGEST_TO_SCALE = 8
_MOST_PAIRS_TRIED = 10
# A climb shows once it is this share of the path's greatest distance from the lowest point.
_VISIBLE_CLIMB = 0.03


@dataclass(frozen=True)
class Plane:
    """Two parameters that vary, in the data's units or in descent's, while the rest stay at their best."""

    stage: Stage
    pair: tuple[int, int]

    @classmethod
    def of(cls, stage: Stage) -> "Plane":
        """The chosen pair. Left to itself it is the first, weights before the intercept, that shows true."""
        free, weights = stage.notation.free, stage.notation.weights
        usual = list(dict.fromkeys([*(weights if len(weights) > 1 else ()), *free]))
        across = [int(stage.view.across)] if stage.view.across in free else usual
        up = [int(stage.view.up)] if stage.view.up in free and [stage.view.up] != across else usual
        pairs = [(one, other) for one in across for other in up if one != other]
        planes = (cls(stage, pair) for pair in pairs)
        first = next(planes)
        return next(
            (one for one in chain([first], islice(planes, _MOST_PAIRS_TRIED)) if not one.misleads), first
        )

    @property
    def in_descent(self) -> bool:
        return self.stage.view.coordinates != "data" and self.stage.run.settings.scale == "standard"

    @property
    def to_scale(self) -> bool:
        """Whether both axes have one scale, without which no angle is true."""
        view = self.stage.view
        if view.equal_axes or view.coordinates != "auto":
            return view.equal_axes
        short, long = sorted(high - low for low, high in self.spans)
        return not self.misleads and (self.in_descent or long <= _LONGEST_TO_SCALE * short)

    @cached_property
    @np.errstate(all="ignore")
    def misleads(self) -> bool:
        """Whether a path would seem to climb this slice while its loss falls through other parameters."""
        several = len(self.stage.notation.free) > 2
        return several and any(self._seems_to_climb(run.frames.parameters) for run in self._framed)

    @property
    def _framed(self) -> list[Run]:
        """The runs that the map is made to suit."""
        return [run for run in self.stage.still.runs if len(run.weights) == len(self.stage.run.weights)]

    def _seems_to_climb(self, path: Array) -> bool:
        problem, pair = self.stage.run.problem, list(self.pair)
        true, shown = problem.loss(path), self.loss(self.places(path))
        points = problem.to_descent(path) if self.in_descent else path
        moved = points[:-1].copy()
        moved[:, pair] = points[1:, pair]
        # What the moves of these two do to the loss. If the slice shows that, its climb is a true overshoot.
        own = (problem.loss_at(moved) if self.in_descent else problem.loss(moved)) - true[:-1]
        rise = np.diff(shown)
        false = (rise > 0) & (np.diff(true) < 0) & (np.abs(own - rise) > 0.1 * rise)
        distances = np.sqrt(np.maximum(shown - problem.exact.loss, 0))
        climbed = np.cumsum(np.where(false, np.diff(distances), 0))
        at_a_stretch = climbed - np.maximum.accumulate(np.where(false, 0, climbed))
        return bool((at_a_stretch > _VISIBLE_CLIMB * distances.max()).any())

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
        paths = [
            one.frames.parameters[: 3 if one.outcome == "diverged" and self.stage.racing else None]
            for one in self._framed
        ]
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
        reach = problem.reach_of(np.array(max(loss - problem.exact.loss, 0.0)))
        return np.asarray(reach * np.sqrt(problem.loss_factor) / roots)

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
        if not stage.ending_hidden:
            end, best = (", ".join(map(number, place)) for place in (path[-1], self.optimum))
            words += " " + t("charts.about.path", end=end, best=best)
        notes = [t("charts.slice_caption")] if len(stage.notation.free) > 2 else []
        if self.misleads:
            notes = [*notes, t("charts.floating")] if kind == "surface" else [t("charts.no_contours")]
        elif kind == "contours" and not stage.answer_hidden:
            notes = self._angles() + notes
        notes += [t("charts.descent_caption")] * self.in_descent
        notes += [t("charts.other_models")] * (len(self.runs) < len(stage.runs))
        systems = [(word, t(f"charts.coordinates.{word}")) for word in ("auto", "descent", "data")]
        controls = [chooser(stage, "coordinates", stage.view.coordinates, systems)]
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
            "zoom_key": stage.zoom_key(kind, self.pair, self.in_descent, self.to_scale),
        }

    def _angles(self) -> list[str]:
        """What the map shows of the angle between a step and a contour, where that is a right angle."""
        stage = self.stage
        scale = stage.run.settings.scale
        alike = all(one.settings.scale == scale for one in stage.runs) and not other_optima(stage.runs)
        if len(stage.notation.free) > 2 or not (alike and all(map(goes_straight_downhill, stage.runs))):
            return []
        true = self.to_scale and (self.in_descent or scale == "none")
        return [stage.t("charts.squarely" if true else "charts.stretched")]


def parameter_choices(stage: Stage) -> list[tuple[int, str]]:
    meanings = (stage.t("charts.intercept"), *stage.run.problem.feature_names)
    return [
        (position, f"{stage.notation.parameter(position)} ({meanings[position]})")
        for position in stage.notation.free
    ]


def contours(stage: Stage) -> Panel:
    plane, t = Plane.of(stage), stage.t
    traces, marks, backdrop = ([], [], []) if plane.misleads else _contour_lines(plane)
    if not stage.answer_hidden:
        for index in (index for index in other_optima(stage.runs) if index in plane.runs):
            x, y = plane.places(stage.runs[index].exact.parameters)
            traces.append(markers([x], [y], stage.colour_name(index), 13 * stage.size, "star"))
        traces.append(markers(plane.optimum[:1], plane.optimum[1:], "ink", 13 * stage.size, "star"))
    marks += [one for index in plane.runs for one in trail(stage, index, "across", "up", beads=True)]
    if not stage.racing:
        style = {"color": colour("ink"), "width": 1.6 * stage.size}
        marks.append(mark("arrow", stage.current, style, x="move_across", y="move_up"))
    across, up = (
        axis(
            f"{name} ({t('charts.intercept')})" if position == 0 else name,
            span,
            showgrid=plane.misleads,
            zeroline=False,
        )
        for name, position, span in zip(plane.names, plane.pair, plane.spans, strict=True)
    )
    if plane.to_scale:
        up["scaleanchor"] = "x"
    panel = Panel(
        figure={"data": traces, "layout": layout(stage.size, xaxis=across, yaxis=up)},
        marks=marks,
        backdrop=backdrop,
        tracks=plane.tracks,
        gesture={"kind": "pick", "event": "place_on_map"} if stage.allows("start") else None,
        **plane.described("contours"),
    )
    if stage.view.coordinates != "auto" or stage.view.equal_axes or not plane.to_scale:
        panel.controls.append(switch(stage, "equal_axes"))
    return panel


def _contour_lines(plane: Plane) -> tuple[list[Spec], list[Spec], list[Spec]]:
    """The rings, the mark that labels some of them, and as a backdrop the one through the start."""
    stage, lowest = plane.stage, plane.stage.run.exact.loss
    (left, right), (bottom, top) = plane.spans
    corners = np.array([(left, bottom), (left, top), (right, bottom), (right, top)])
    highest = max(float(plane.loss(corners).max()) - lowest, 0.0)
    # Plotly widens one axis of a map to scale, to suit the panel's shape.
    excesses = highest * _LEVEL_RATIO ** np.arange(-2 * plane.to_scale, _LEVELS)
    levels = np.array([_rounded(lowest, float(excess)) for excess in excesses])
    start = plane.places(stage.run.frames.parameters[0])
    *rings, first = _rings(plane, np.append(levels, plane.loss(start)) - lowest, corners)
    shading = {"fill": "toself", "fillcolor": colour("contour-fill")}
    traces = [line(ring[:, 0], ring[:, 1], "contour", stage.size, **shading) for ring in rings]
    tags = [
        {"text": number(level, 12), "places": places}
        for level, ring in list(zip(levels, rings, strict=True))[2 * plane.to_scale : -3 : 2]
        if len(number(level, 12)) <= 10 and len(places := _label_places(plane, ring))
    ]
    style = {"color": colour("muted"), "width": 11 * stage.size, "halo_color": colour("card")}
    labels = mark("tags", stage.current, style, tags=tags, avoid=np.array([plane.optimum, start]))
    look = {"color": colour("points"), "width": 2.2 * stage.size, "opacity": 0.9}
    return traces, [labels], [mark("line", stage.current, look, x=first[:, 0].copy(), y=first[:, 1].copy())]


def _rounded(lowest: float, excess: float) -> float:
    """A loss about `excess` above the lowest, with few digits."""
    excess = min(excess, 1e300)
    return round(lowest + excess, -math.floor(math.log10(excess / 4))) if excess > 1e-300 else lowest


@np.errstate(all="ignore")
def _label_places(plane: Plane, ring: Array) -> Array:
    """Some points of the ring that are on the map, beginning with the side opposite the start."""
    low, high = np.transpose(plane.spans)
    inside = ring[((ring >= low) & (ring <= high)).all(axis=1)]
    start = plane.places(plane.stage.still.run.frames.parameters[0])
    ways = (inside - plane.optimum) / (high - low)
    towards = ways @ ((start - plane.optimum) / (high - low)) / np.linalg.norm(ways, axis=1)
    return np.asarray(inside[np.argsort(towards)[:: len(inside) // 16 + 1]])


def _rings(plane: Plane, excesses: Array, corners: Array) -> Array:
    """The curves on which the loss is `excesses` above its least, at least as far out as `corners`."""
    reach = np.abs(corners - plane.optimum).max(axis=0)
    if plane.to_scale:
        reach[:] = reach.max()
    coordinates = "descent" if plane.in_descent else "data"
    return level_sets(plane.stage.run.problem, plane.pair, excesses, coordinates, reach=(reach[0], reach[1]))
