"""The one-parameter picture: the loss along one parameter, its slope, and the step that follows."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg_app.figures.axes import Spec, axis, colour, key, layout, line
from linreg_app.figures.panel import Panel, Tracks, chooser, mark, step_columns, tool, word_chooser
from linreg_app.figures.stage import Stage, goes_straight_downhill
from linreg_app.figures.surface import parameter_choices
from linreg_app.spans import Span, padded
from linreg_core.maths.numbers import Array
from linreg_core.run import Run
from linreg_core.run.frames import Frames

# A curve that moves is sent for every frame, and one that holds still only once.
_MOVING_POINTS, _STILL_POINTS = 41, 161
# The secant's run at each value of `View.closer`, as a share of its first.
_RUNS = (1, 0.5, 0.1, 0.01, 0.001)
# In reaches from the best value: the chart's edge, and how far the point can be dragged.
_EDGE, _FURTHEST = 1.25, 1.2


@dataclass(frozen=True)
class Section:
    """One parameter varies, where descent runs, since only there is the step the rate times the slope."""

    stage: Stage

    @property
    def along(self) -> int:
        free = self.stage.notation.free
        return self.stage.view.along if self.stage.view.along in free else free[-1]

    @property
    def alone(self) -> bool:
        return len(self.stage.notation.free) == 1

    @property
    def best(self) -> float:
        return float(self.stage.run.problem.optimum[self.along])

    @property
    def _framed(self) -> Array:
        """The points that the axes make room for."""
        run = self.stage.still.run
        return run.frames.points[: 3 if run.outcome == "diverged" else None]

    @cached_property
    def reach(self) -> float:
        """From the best value to zero, unless the run leaves that chart: a dragged point moves no axis."""
        visited = float(np.abs(self._framed[:, self.along] - self.best).max())
        return (abs(self.best) if visited <= _EDGE * abs(self.best) else visited) or 1.0

    def within(self, reaches: float) -> Span:
        return self.best - reaches * self.reach, self.best + reaches * self.reach

    @property
    def unit(self) -> float:
        """A round length, near a fifth of the chart's width."""
        power = 10.0 ** math.floor(math.log10(self.reach / 2))
        return max(lead * power for lead in (1, 2, 5) if lead == 1 or lead * power <= self.reach / 2)

    @cached_property
    def grid(self) -> Array:
        return np.linspace(*self.within(_EDGE), _STILL_POINTS if self.alone else _MOVING_POINTS)

    def losses(self, points: Array, values: Array) -> Array:
        """For each of `points`, a row of losses with the parameter at `values` instead."""
        moved = np.repeat(points[:, None], values.shape[-1], axis=1)
        moved[..., self.along] = values
        flat = self.stage.run.problem.loss_at(moved.reshape(-1, points.shape[1]))
        return flat.reshape(moved.shape[:2])

    @np.errstate(all="ignore")
    def curves(self, points: Array) -> tuple[Array, Array]:
        """The curve through each point, and the loss that its height is measured from.

        The other parameters' share of the loss can be many times this one's, and would flatten it.
        """
        if self.alone:
            return self.losses(points[:1], self.grid), np.zeros(len(points))
        curves = self.losses(points, self.grid)
        floors = np.minimum(curves.min(axis=1), self.stage.run.problem.loss_at(points))
        return curves - floors[:, None], floors

    @property
    def heights(self) -> Span:
        problem, early = self.stage.run.problem, self._framed[:30]
        visited = problem.loss_at(early) - self.curves(early)[1]
        highest = max(float(self.curves(problem.optimum[None])[0].max()), float(visited.max()))
        return padded([0, min(highest, 1e300)])

    def tracks(self, run: Run, frames: Frames) -> Tracks:
        if run is not self.stage.run:
            return {}
        curves, floors = self.curves(frames.points)
        here, height = frames.points[:, self.along], frames.loss - floors
        slope = frames.gradient[:, self.along]
        tracks = {"value": here, "height": height} | ({} if self.alone else {"curve": curves})
        ends = np.array([-0.4, 0.4]) * self.reach
        if self.stage.view.slope_as == "secant":
            length = _RUNS[self.stage.view.closer] * self.unit
            rise = self.losses(frames.points, here[:, None] + length)[:, 0] - frames.loss
            slope, ends = rise / length, ends + np.array([0, length])
            tracks |= _triangle(here, height, length, rise)
        elif self.stage.view.slope_as == "step":
            move = run.problem.to_descent(frames.move)[:, self.along]
            landing = self.losses(frames.points, (here + move)[:, None])[:, 0] - floors
            tracks |= {
                "move": move,
                "step_x": np.column_stack([here, here + move]),
                "step_y": np.column_stack([height, height]),
                "drop_x": np.column_stack([here + move] * 2),
                "drop_y": np.column_stack([height, landing]),
            }
        return tracks | {
            "slope": slope,
            "straight_x": here[:, None] + ends,
            "straight_y": height[:, None] + slope[:, None] * ends,
        }


def _triangle(here: Array, height: Array, length: float, rise: Array) -> Tracks:
    """The secant's run and rise. Their corner is inside the bowl, where there is room for words."""
    there, falling = here + length, rise < 0
    corner, top = np.where(falling, there, here), np.maximum(height, height + rise)
    return {
        "run": np.full(len(here), length),
        "rise": rise,
        "second_x": there,
        "second_y": height + rise,
        "legs_x": np.column_stack([here, corner, there]),
        "legs_y": np.column_stack([height, top, height + rise]),
        "top_x": np.where(falling, here, there),
        "top_y": top,
        "side_x": corner,
        "side_y": height + rise / 2,
    }


def section(stage: Stage) -> Panel:
    cut, run, t = Section(stage), stage.run, stage.t
    standard, secant = run.settings.scale == "standard", stage.view.slope_as == "secant"
    name = stage.notation.parameter(cut.along) + "′" * standard
    span = cut.within(_EDGE)
    traces = [key(t("charts.secant" if secant else "charts.tangent"), "pinned-2", 2.2 * stage.size)]
    if cut.alone:
        traces.append(line(cut.grid, cut.curves(run.frames.points)[0][0], "points", 2.2 * stage.size))
    height = t(f"settings.loss.{run.settings.loss}" if cut.alone else "charts.extra_loss")
    axes = {"xaxis": axis(name, span), "yaxis": axis(height, cut.heights)}
    notes = [t("charts.section_moves")] * (not cut.alone) + [t("charts.descent_caption")] * standard
    notes += [t("charts.corners")] * run.problem.loss_function.has_corner
    frames = run.frames
    panel = Panel(
        figure={"data": traces, "layout": layout(stage.size, **axes)},
        marks=_marks(cut),
        tracks=cut.tracks,
        description=t("charts.about.secant" if secant else "charts.about.slice", name=name),
        caption=" ".join(notes),
        columns=step_columns(
            stage, (name, frames.points[:, cut.along]), (t("charts.slope"), frames.gradient[:, cut.along])
        ),
        readings=[(name, "value"), (t("charts.loss"), "loss")],
        controls=[word_chooser(stage, "slope_as", ("step", "tangent", "secant"))],
        zoom_key=stage.zoom_key("slice", cut.along, standard),
    )
    if not cut.alone:
        panel.controls.append(chooser(stage, "along", cut.along, parameter_choices(stage)))
    if stage.allows("start"):
        words = t("charts.point_handle", name=name)
        panel.gesture = {"kind": "slide", "label": words, "bounds": cut.within(_FURTHEST)}
        panel.gesture |= {"along": cut.along, "stride": cut.unit / 10}
        panel.controls += _secant_tools(stage) if secant else []
    return panel


def _secant_tools(stage: Stage) -> list[Spec]:
    wanted = {"closer": stage.view.closer + 1, "further": stage.view.closer - 1}
    return [
        tool(stage, name, {"type": "view", "name": "closer", "value": to}, "tools", not 0 <= to < len(_RUNS))
        for name, to in wanted.items()
    ]


def _marks(cut: Section) -> list[Spec]:
    """All but the point and its trail stay on the step that it is leaving, until it lands."""
    stage, t = cut.stage, cut.stage.t

    def drawn(kind: str, ink: str, width: float, x: object, y: str, **look: object) -> Spec:
        style = {"color": colour(ink), "width": width * stage.size, **look}
        return mark(kind, stage.current, style, x=x, y=y, held=True)

    def note(words: str, track: str, ink: str, **place: object) -> Spec:
        style = {"color": colour(ink), "width": 14 * stage.size, "halo_color": colour("card")}
        return mark("note", stage.current, style, text=words, value=track, held=True, **place)

    marks = [] if cut.alone else [drawn("shape", "points", 2.2, cut.grid, "curve")]
    marks += [
        mark("trail", stage.current, stage.ink(stage.current, 1.3, opacity=0.6), x="value", y="height"),
        mark("beads", stage.current, stage.ink(stage.current, 7, opacity=0.7), x="value", y="height"),
        drawn("shape", "pinned-2", 2.2, "straight_x", "straight_y"),
    ]
    match stage.view.slope_as:
        case "secant":
            marks += [
                drawn("shape", "ink", 1.5, "legs_x", "legs_y"),
                drawn("head", "pinned-2", 10, "second_x", "second_y"),
                note(t("charts.ratio"), "slope", "pinned-2", row=1),
                note(t("charts.run"), "run", "ink", x="top_x", y="top_y", away_from="slope", lift=0.7),
                note(t("charts.rise"), "rise", "ink", x="side_x", y="side_y", away_from="slope", lift=-0.6),
            ]
        case "tangent":
            marks.append(note(t("charts.slope"), "slope", "pinned-2", row=1))
        case _:
            step = t("charts.step_rule" if goes_straight_downhill(stage.run) else "charts.step_taken")
            marks += [
                drawn("shape", "muted", 1.5, "drop_x", "drop_y", dash=[0.1, 2.5]),
                drawn("arrow", "ink", 2, "step_x", "step_y"),
                note(t("charts.slope"), "slope", "pinned-2", row=1),
                # No step follows the last.
                note(step, "move", "ink", row=2, not_last=True),
            ]
    return [*marks, mark("head", stage.current, stage.ink(stage.current, 12), x="value", y="height")]
