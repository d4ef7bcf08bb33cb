"""The one-parameter picture: the loss along one parameter, its tangent, and the step that follows."""

import numpy as np

from linreg_app.figures.axes import axis, colour, layout, line
from linreg_app.figures.panel import Panel, Tracks, chooser, mark, step_columns
from linreg_app.figures.stage import Stage
from linreg_app.figures.surface import parameter_choices
from linreg_app.spans import padded
from linreg_core.run import Run
from linreg_core.run.frames import Frames

_GRID_POINTS = 41


def section(stage: Stage) -> Panel:
    """Drawn where descent runs, since only there is the step the rate times the slope."""
    run, t, free = stage.run, stage.t, stage.notation.free
    problem, frames = run.problem, run.frames
    along = stage.view.along if stage.view.along in free else free[-1]
    standard = run.settings.scale == "standard"
    name = stage.notation.parameter(along) + "′" * standard
    curvature, best = problem.hessian[along, along], problem.optimum[along]
    framed = stage.still.run
    early = slice(3 if framed.outcome == "diverged" else None)
    reach = float(np.abs(framed.frames.points[early, along] - best).max())
    span = padded([best - reach, best + reach], 0.12)
    grid = np.linspace(*span, _GRID_POINTS)

    def tracks(one: Run, shown: Frames) -> Tracks:
        if one is not run:
            return {}
        here, loss, slope = shown.points[:, along, None], shown.loss[:, None], shown.gradient[:, along, None]
        offsets = grid - here
        touch = np.array([-0.16, 0.16]) * (span[1] - span[0])
        move = problem.to_descent(shown.move)[:, along, None]
        return {
            "value": here[:, 0],
            "slope": slope[:, 0],
            "grid": np.tile(grid, (len(shown), 1)),
            "parabola": loss + slope * offsets + curvature / 2 * offsets**2,
            "tangent_x": here + touch,
            "tangent_y": loss + slope * touch,
            "step_x": np.hstack([here, here + move]),
            "step_y": np.hstack([loss, loss]),
        }

    def drawn(kind: str, ink: str, width: float, x: str, y: str) -> dict[str, object]:
        return mark(kind, stage.current, {"color": colour(ink), "width": width * stage.size}, x=x, y=y)

    heights = padded([0, 1.25 * float(framed.frames.loss[early].max())])
    lowest = [line(span, [run.exact.loss] * 2, "ink", stage.size, "dash")]
    traces = [] if stage.answer_hidden else lowest
    axes = {"xaxis": axis(name, span), "yaxis": axis(t(f"settings.loss.{run.settings.loss}"), heights)}
    notes = [t("charts.section_caption")] + [t("charts.section_moves")] * (len(free) > 1)
    return Panel(
        figure={"data": traces, "layout": layout(stage.size, **axes)},
        marks=[
            drawn("shape", "points", 2.2, "grid", "parabola"),
            drawn("shape", "run", 2.2, "tangent_x", "tangent_y"),
            drawn("arrow", "ink", 1.8, "step_x", "step_y"),
            drawn("head", "run", 11, "value", "loss"),
        ],
        tracks=tracks,
        description=t("charts.about.slice", name=name),
        caption=" ".join(notes + [t("charts.descent_caption")] * standard),
        columns=step_columns(
            stage, (name, frames.points[:, along]), (t("charts.slope"), frames.gradient[:, along])
        ),
        readings=[(name, "value"), (t("charts.slope"), "slope")],
        controls=[chooser(stage, "along", along, parameter_choices(stage))] * (len(free) > 1),
        zoom_key=stage.zoom_key("slice", along, standard),
    )
