"""Steps to converge against the learning rate."""

from linreg_app.figures.axes import colour, key, layout, line, log_axis, markers
from linreg_app.figures.panel import Panel, mark
from linreg_app.figures.stage import Stage
from linreg_app.wording.text import number

# Runs that never arrive sit along the top, each kind with a shape of its own.
_UNFINISHED = {
    "out_of_steps": ("warn", "triangle-up"),
    "noise_floor": ("warn", "square-open"),
    "diverged": ("bad", "x"),
}


def sweep(stage: Stage) -> Panel:
    t, run = stage.t, stage.run
    assert stage.sweep, "the runner sweeps whenever this chart is chosen"
    trials, limit = stage.sweep.result(), stage.sweep.limit
    arrived = [trial for trial in trials if trial.outcome == "converged"]
    steps = [max(1, trial.steps) for trial in arrived]
    top = 3 * max(steps, default=stage.sweep.step_cap or 1)
    bottom = min(steps, default=1)
    heights = [bottom / 10, top * 10]
    curve = markers([trial.rate for trial in arrived], steps, "points", 6 * stage.size)
    traces = [curve | {"mode": "lines+markers", "line": {"color": colour("points"), "width": stage.size}}]
    for outcome, (name, symbol) in _UNFINISHED.items():
        if rates := [trial.rate for trial in trials if trial.outcome == outcome]:
            look = {"name": t(f"race.outcome.{outcome}"), "hoverinfo": "x"}
            traces.append(markers(rates, [top] * len(rates), name, 7 * stage.size, symbol, **look))
    traces.append(key(t("charts.this_rate"), "run", 2 * stage.size))
    chosen = mark("line", stage.current, stage.ink(stage.current, 2), x=[run.learning_rate] * 2, y=heights)
    if limit:
        traces.append(line([limit] * 2, heights, "bad", 1.3 * stage.size, "dash", name=t("charts.limit")))
    rates = [stage.still.run.learning_rate, *(trial.rate for trial in trials)]
    axes = {
        "xaxis": log_axis(t("player.rate"), min(rates), max(rates)),
        "yaxis": log_axis(t("race.steps"), bottom, top),
    }
    best = min(arrived, key=lambda trial: trial.steps, default=None)
    words = t("charts.about.sweep", count=len(trials), most=f"{stage.sweep.step_cap:,}")
    if best:
        words += " " + t("charts.about.sweep_best", rate=number(best.rate), steps=f"{best.steps:,}")
    clickable = stage.allows("rate")
    return Panel(
        figure={"data": traces, "layout": layout(stage.size, **axes)},
        marks=[],
        backdrop=[chosen],
        description=words,
        hint=t("charts.sweep_caption") if clickable else "",
        columns=[
            (t("player.rate"), [trial.rate for trial in trials]),
            (t("race.result"), [t(f"race.outcome.{trial.outcome}") for trial in trials]),
            (t("race.steps"), [trial.steps for trial in trials]),
        ],
        gesture={"kind": "pick", "event": "swept_rate"} if clickable else None,
        zoom_key=stage.zoom_key("sweep", trials[0].rate),
    )
