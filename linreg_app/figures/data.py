"""The data with the moving model: the fit itself, predicted against actual, and the residuals."""

from functools import partial
from typing import Any

import numpy as np

from linreg_app.figures.axes import Spec, axis, axis_titles, colour, key, layout, line, markers, plain
from linreg_app.figures.panel import TABLE_ROWS, Panel, Tracks, label, mark, tool, word_chooser
from linreg_app.figures.stage import Stage
from linreg_app.own_data.drawing import can_draw
from linreg_app.races import other_optima
from linreg_app.spans import Span, padded
from linreg_app.wording.text import number
from linreg_core.maths.numbers import Array
from linreg_core.run import Run
from linreg_core.run.frames import Frames

_MOST_SQUARES = 500
_MOST_TERMS = 4


def fit(stage: Stage) -> Panel:
    run, t, dataset = stage.run, stage.t, stage.run.dataset
    x, y = shown(stage)
    x_span, y_span = stage.canvas or (padded(x), _heights(y))
    curved = any(one.settings.degree > 1 for one in stage.runs)
    grid = np.linspace(*x_span, 200 if curved else 2)
    held = np.isin(stage.shown_rows, run.problem.holdout_rows)
    size = dot_size(stage)
    traces = [markers(x[~held, 0], y[~held], "points", size, opacity=0.85)]
    if held.any():
        traces.append(
            markers(x[held, 0], y[held], "ink", size + 1, "diamond-open", name=t("charts.held_out"))
        )
    if not stage.racing:
        traces.append(key(t("charts.model"), "run", 3 * stage.size))
    if not stage.answer_hidden:
        rivals = other_optima(stage.runs)
        name = t("charts.best_of", run=stage.letter(stage.current)) if rivals else t("charts.best")
        traces.append(line(grid, run.exact.predict(grid), "ink", 1.3 * stage.size, "dash", name=name))
    if dataset.truth and not stage.answer_hidden:
        truth = dataset.truth[0] + dataset.truth[1] * grid
        traces.append(line(grid, truth, "good", 1.6 * stage.size, "dot", name=t("charts.truth")))

    marks = _errors(stage, x[~held, 0], y[~held], run.problem.design(x[~held]))
    marks += _lit(stage, x=x[:, 0], y=y)
    for index, one in enumerate(stage.runs):
        marks.append(mark("curve", index, stage.stroke(index, 3), x=grid, rows=one.problem.design(grid)))
    if stage.racing:
        marks += [
            label(index, stage.ink(index, 15), stage.letter(index), "letter_x", "letter_y")
            for index in range(len(stage.runs))
        ]
    across, up = axis_titles(dataset.x_names[0], dataset.y_name)
    axes = {"xaxis": axis(across, x_span), "yaxis": axis(up, y_span)}
    kinds = ("lines", "squares", "none") if len(y) <= _MOST_SQUARES else ("lines", "none")
    panel = _panel(stage, "fit", traces, axes, marks)
    panel.tracks = lambda one, frames: _batch_track(stage, one, frames) | _letters(stage, x_span, one, frames)
    panel.controls = [word_chooser(stage, "errors", kinds), *panel.controls, *_drawing_tools(stage)]
    if stage.canvas:
        panel.gesture, panel.hint = {"kind": "points", "x": x[:, 0], "y": y}, t("charts.drawing")
    elif run.settings.degree == 1 and stage.allows("start"):
        ends = np.interp([0.15, 0.85], [0, 1], x_span)
        through = [line_through(ends, moved, run.settings.no_intercept) for moved in (0, 1)]
        panel.gesture = {"kind": "line", "x": ends, "rows": run.problem.design(ends), "through": through}
    return panel


def line_through(ends: Array, moved: int, no_intercept: bool) -> Array:
    """The matrix that turns a line's heights at `ends` into its intercept and slope.

    With no intercept, the line goes through the origin and the end that was `moved`.
    """
    left, right = ends
    if no_intercept:
        return np.outer([0, 1], np.eye(2)[moved]) / (ends[moved] or np.inf)
    return np.asarray(np.array([[right, -left], [-1, 1]]) / ((right - left) or np.inf))


def predicted(stage: Stage) -> Panel:
    t, name = stage.t, plain(stage.run.dataset.y_name)
    x, y = shown(stage)
    across, up = padded(y), _heights(y)
    traces = [line(across, across, "ink", 1.3 * stage.size, "dash", name=t("charts.perfect"))]
    rows = stage.run.problem.design(x)
    marks = _errors(stage, y, y, rows) + _lit(stage, x=y, rows=rows) + _dots(stage, "predictions", x=y)
    axes = {
        "xaxis": axis(t("charts.actual", name=name), across),
        "yaxis": axis(t("charts.predicted", name=name), up),
    }
    return _panel(stage, "predicted", traces, axes, marks)


def residuals(stage: Stage) -> Panel:
    run, t = stage.run, stage.t
    x, y = shown(stage)
    best = run.exact.predict(x)
    alone = x.shape[1] == 1
    across, title = (x[:, 0], plain(run.dataset.x_names[0])) if alone else (best, t("charts.best_prediction"))
    reach = float(np.abs(y - best).max())
    reach = reach if reach > 1e-9 * np.ptp(y) else float(np.ptp(y))
    span = padded(across)
    traces = [line(span, [0, 0], "ink", 1.3 * stage.size)]
    if not stage.answer_hidden:
        traces.append(
            markers(across, y - best, "points", dot_size(stage) + 3, "circle-open", name=t("charts.best"))
        )
    marks = _lit(stage, x=across, y=y, rows=run.problem.design(x)) + _dots(stage, "residuals", x=across, y=y)
    axes = {"xaxis": axis(title, span), "yaxis": axis(t("charts.residual"), padded([-reach, reach], 0.3))}
    return _panel(stage, "residuals", traces, axes, marks)


def shown(stage: Stage) -> tuple[Array, Array]:
    dataset = stage.run.dataset
    return dataset.x[stage.shown_rows], dataset.y[stage.shown_rows]


def dot_size(stage: Stage) -> float:
    count = len(stage.shown_rows)
    return stage.size * (10 if count <= 20 else 8 if count <= 120 else 6 if count <= 600 else 3.5)


def described(stage: Stage, kind: str) -> dict[str, Any]:
    """What every chart of the data has: the equation, the words, the table and the note on sampling."""
    run, t, dataset, notation = stage.run, stage.t, stage.run.dataset, stage.notation
    x, y = shown(stage)
    rows = f"{len(dataset.y):,}"
    names = t("charts.comma").join(dataset.x_names)
    words = t(f"charts.about.{kind}", rows=rows, x=names, y=dataset.y_name)
    columns = [*zip(dataset.x_names, x[:TABLE_ROWS].T, strict=True), (dataset.y_name, y[:TABLE_ROWS])]
    if not stage.answer_hidden:
        words += " " + t("charts.about.best", rmse=number(run.exact.rmse))
        columns.append((t("charts.best_prediction"), run.exact.predict(x[:TABLE_ROWS])))
    if len(y) > TABLE_ROWS:
        words += " " + t("charts.about.first_rows", count=TABLE_ROWS)
    terms = [(position, notation.factor(position)) for position in notation.written_order]
    rest = " + …" * (len(terms) > _MOST_TERMS)
    return {
        "description": words,
        "columns": columns,
        "equation": {"left": notation.prediction, "terms": terms[:_MOST_TERMS], "rest": rest},
        "caption": t("charts.sample", shown=f"{len(y):,}", rows=rows) if len(y) < len(dataset.y) else "",
        "zoom_key": stage.zoom_key(kind),
    }


def _panel(stage: Stage, kind: str, traces: list[Spec], axes: Spec, marks: list[Spec]) -> Panel:
    figure = {"data": traces, "layout": layout(stage.size, **axes)}
    return Panel(figure=figure, marks=marks, tracks=partial(_batch_track, stage), **described(stage, kind))


def _heights(y: Array) -> Span:
    """Include zero, where the line starts, unless that would squash the data."""
    with_zero = np.append(y, 0.0)
    return padded(with_zero if np.ptp(with_zero) <= 2.5 * np.ptp(y) else y, 0.08)


def _errors(stage: Stage, x: Array, y: Array, rows: Array) -> list[Spec]:
    if stage.view.errors == "none" or stage.racing:
        return []
    squares = stage.view.errors == "squares" and len(stage.shown_rows) <= _MOST_SQUARES
    many = len(y) > 600
    style = stage.ink(stage.current, 1 if many else 1.2, opacity=0.22 if many else 0.5, crisp=many)
    return [
        mark(
            "errors",
            stage.current,
            style | {"fill": 0.12 if squares else None},
            x=x,
            y=y,
            rows=rows,
            squares=squares,
        )
    ]


def _dots(stage: Stage, kind: str, **places: Array) -> list[Spec]:
    x, _ = shown(stage)
    size = dot_size(stage) / stage.size
    # In a race each run's dots are smaller than the last, so that none hides another.
    return [
        mark(
            kind,
            index,
            stage.ink(index, size + 2.5 * (stage.current - index), opacity=0.8),
            rows=run.problem.design(x),
            **places,
        )
        for index, run in enumerate(stage.runs)
    ]


def _lit(stage: Stage, **places: Array) -> list[Spec]:
    style = {"color": colour("lit"), "width": dot_size(stage) + 9, "opacity": 0.55}
    return [mark("batch", stage.current, style, **places)] if stage.run.batch(0) is not None else []


def _batch_track(stage: Stage, run: Run, frames: Frames) -> Tracks:
    """A bit for each drawn point: whether the step that leaves this frame uses it."""
    if run is not stage.run or run.batch(0) is None:
        return {}
    place = np.full(len(run.dataset.y), -1)
    place[stage.shown_rows] = np.arange(len(stage.shown_rows))
    lit = np.zeros((len(frames), len(stage.shown_rows) + 1), bool)
    for frame, rows in enumerate(run.batches(frames.index)):
        lit[frame, place[rows]] = frames.index[frame] < run.steps
    return {"batch": np.packbits(lit[:, :-1], axis=1)}


def _letters(stage: Stage, span: Span, run: Run, frames: Frames) -> Tracks:
    """Where each runner's letter rides on its line."""
    if not stage.racing:
        return {}
    x = np.interp(0.3 + 0.12 * stage.runs.index(run), [0, 1], span)
    return {"letter_x": np.full(len(frames), x), "letter_y": frames.parameters @ run.problem.design(x)[0]}


def _drawing_tools(stage: Stage) -> list[Spec]:
    draw = {"type": "draw"}
    if stage.canvas:
        undo = tool(stage, "undo", {"type": "undo"}, "tools", not stage.can_undo)
        return [undo, *[tool(stage, "done", draw, "tools")] * stage.can_finish]
    return [tool(stage, "draw", draw, "menu")] if stage.allows("data") and can_draw(stage.run.dataset) else []
