"""Progress against the step: the loss curve, and each weight on its way to its exact value."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from linreg_app.figures.axes import Spec, axis, colour, key, layout, line, log_axis
from linreg_app.figures.panel import Panel, Tracks, label, mark, step_columns, switch, trail
from linreg_app.figures.stage import Stage
from linreg_app.spans import Span, padded
from linreg_app.wording.text import number
from linreg_core.maths.numbers import Array
from linreg_core.run import Run
from linreg_core.run.frames import Frames

# Beyond this many steps a linear axis would hide the first ones, where most happens.
_LONGEST_LINEAR = 100
_WEIGHT_COLOURS = ("run", "pinned-0", "pinned-2", "pinned-1", "warn", "muted")
_MOST_LABELS = 10


def loss(stage: Stage) -> Panel:
    run, t = stage.run, stage.t
    step_axis, place = _step_axis(stage.still)
    tested = run.frames.holdout_loss
    log = stage.view.log_loss
    span = _loss_span(stage.still)
    traces = []
    if not stage.answer_hidden:
        traces.append(line(step_axis["range"], [run.exact.loss] * 2, "ink", stage.size, "dash"))
    marks = [
        one
        for index in range(len(stage.runs))
        for one in trail(stage, index, "along", "loss", run.steps <= 60)
    ]
    columns = [(t("charts.loss"), run.frames.loss)]
    readings = [(t("charts.loss"), "loss")]
    if tested is not None:
        style = {"color": colour("ink"), "width": 2 * stage.size, "dash": [0.1, 2]}
        marks.append(mark("trail", stage.current, style, x="along", y="holdout_loss"))
        training = t("charts.training_penalty" if run.settings.ridge else "charts.training")
        traces.append(key(training, "run", 2))
        traces.append(key(t("charts.held_out"), "ink", 2, "dot"))
        columns.append((t("charts.held_out"), tested))
        readings = [(training, "loss"), (t("charts.held_out"), "holdout_loss")]

    def tracks(one: Run, frames: Frames) -> Tracks:
        held_out = {} if frames.holdout_loss is None else {"holdout_loss": frames.holdout_loss}
        return {"along": place(frames.index), **held_out}

    alike = all(one.settings.loss == run.settings.loss for one in stage.runs)
    name = t(f"settings.loss.{run.settings.loss}" if alike else "charts.own_losses")
    loss_axis = log_axis(name, *span) if log else axis(name, padded([0, span[1]]))
    parts = layout(stage.size, xaxis=step_axis, yaxis=loss_axis)
    ends = {"first": number(run.frames.loss[0]), "last": number(run.loss), "steps": f"{run.steps:,}"}
    return Panel(
        figure={"data": traces, "layout": parts},
        marks=marks,
        backdrop=[] if stage.ending_hidden else _ahead(stage, place),
        tracks=tracks,
        description=t("charts.about.loss_hidden" if stage.ending_hidden else "charts.about.loss", **ends),
        columns=step_columns(stage, *columns),
        readings=readings,
        controls=[switch(stage, "log_loss", "heading")],
        zoom_key=stage.zoom_key("loss", log, step_axis["title"]),
    )


def weights(stage: Stage) -> Panel:
    run, t, notation = stage.run, stage.t, stage.notation
    step_axis, place = _step_axis(stage.still)
    # Several weights share an axis fairly only once each is multiplied by its feature's spread.
    several = len(notation.weights) > 1
    positions = notation.weights if several else notation.free
    scales = np.append(1.0, run.problem.feature_deviations) if several else np.ones(2)
    exact, framed = run.exact.parameters * scales, stage.still.run
    traces, marks = [], []
    for order, position in enumerate(positions):
        name = _WEIGHT_COLOURS[order % len(_WEIGHT_COLOURS)]
        style, track = {"color": colour(name), "width": 2 * stage.size}, f"weight{position}"
        if not stage.answer_hidden:
            traces.append(line(step_axis["range"], [exact[position]] * 2, name, stage.size, "dot"))
        marks.append(mark("trail", stage.current, style, x="along", y=track))
        if len(positions) <= _MOST_LABELS:
            big = style | {"width": 13 * stage.size}
            marks.append(label(stage.current, big, notation.parameter(position), "along", track, 1.6 * order))

    def tracks(one: Run, frames: Frames) -> Tracks:
        own = {f"weight{p}": frames.parameters[:, p] * scales[p] for p in positions} if one is run else {}
        return {"along": place(frames.index), **own}

    visited = (framed.frames.parameters * scales)[: 3 if framed.outcome == "diverged" else None, positions]
    span = padded(np.append(visited, exact[positions]), 0.12)
    value_axis = axis(t("charts.scaled_weight" if several else "charts.value"), span)
    return Panel(
        figure={"data": traces, "layout": layout(stage.size, xaxis=step_axis, yaxis=value_axis)},
        marks=marks,
        tracks=tracks,
        description=t("charts.about.weights"),
        caption="" if stage.answer_hidden else t("charts.weights_caption"),
        columns=step_columns(
            stage, *((notation.parameter(p), run.frames.parameters[:, p]) for p in notation.free[:12])
        ),
        readings=[(t("charts.loss"), "loss")],
        zoom_key=stage.zoom_key("weights", positions, step_axis["title"]),
    )


def _step_axis(stage: Stage) -> tuple[Spec, Callable[[ArrayLike], Array]]:
    """The axis, and where each step lies on it. A log axis has no zero, so long runs use log(1 + step)."""
    last = _rounded_up(max(1, *(run.steps for run in stage.runs)))
    if last <= _LONGEST_LINEAR:
        whole = {"dtick": 1} if last < 6 else {}
        return axis(stage.t("charts.step"), padded([0, last], 0.03), **whole), lambda steps: np.asarray(
            steps, float
        )

    def place(steps: ArrayLike) -> Array:
        return np.asarray(np.log10(np.asarray(steps, float) + 1))

    # A narrow chart has room for five labels.
    decades = int(math.log10(last))
    powers = range(1, decades + 1) if decades <= 4 else range(2, decades + 1, 2)
    ticks = {0: "0"} | {
        10**power: f"10<sup>{power}</sup>" if power > 2 else str(10**power) for power in powers
    }
    labels = {"tickvals": place(list(ticks)).tolist(), "ticktext": list(ticks.values()), "tickangle": 0}
    return axis(stage.t("charts.log_step"), padded(place([0, last]), 0.03), **labels), place


def _rounded_up(steps: int) -> int:
    """Runs of about the same length share an axis, which makes them easier to compare and quicker to draw."""
    power = 10 ** (len(str(steps)) - 1)
    leads = range(1, 11) if steps <= _LONGEST_LINEAR else (1, 2, 5, 10)
    return next(int(lead * power) for lead in leads if lead * power >= steps)


def _loss_span(stage: Stage) -> Span:
    """From the lowest loss to the highest, but a blow-up leaves through the top and flattens nothing."""
    curves = [
        curve
        for run in stage.runs
        for curve in (run.frames.loss, run.frames.holdout_loss)
        if curve is not None
    ]
    start = max(float(curve[0]) for curve in curves)
    headroom = 1e4 if stage.view.log_loss else 1.5 if stage.racing else 4
    high = min(max(float(curve.max()) for curve in curves), min(start, 1e290) * headroom)
    low = min(stage.run.exact.loss, *(float(curve.min()) for curve in curves))
    return max(low, 1e-16 * high), high


def _ahead(stage: Stage, place: Callable[[ArrayLike], Array]) -> list[Spec]:
    """Each whole curve, faintly, for the moving one to follow."""
    return [
        mark("line", index, stage.ink(index, 1, opacity=0.25), x=place(run.frames.index), y=run.frames.loss)
        for index, run in enumerate(stage.runs)
    ]
