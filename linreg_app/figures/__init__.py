"""Runs to Plotly figure specs: which chart each of the three panels shows."""

from collections.abc import Callable

from linreg_app.figures import data, progress, section, solids, surface, sweep
from linreg_app.figures.axes import Spec
from linreg_app.figures.panel import Panel, chooser
from linreg_app.figures.stage import Stage
from linreg_core.run.sweep import can_sweep

_Charts = dict[str, Callable[[Stage], Panel]]


def panels_of(stage: Stage) -> list[Panel]:
    return [_panel(stage, slot, charts) for slot, charts in _charts(stage).items()]


def _charts(stage: Stage) -> dict[str, _Charts]:
    """The charts that suit this model, for each panel. The first stands in for one that does not."""
    columns = stage.notation.columns
    of_data: _Charts = {"fit": data.fit} if columns == 1 else {}
    of_data |= {"predicted": data.predicted, "residuals": data.residuals}
    if columns == 2:
        of_data["plane"] = solids.plane
    of_progress: _Charts = {"loss": progress.loss, "weights": progress.weights}
    if can_sweep(stage.run.settings) and not stage.answer_hidden:
        of_progress["sweep"] = sweep.sweep
    of_surface: _Charts = {"slice": section.section}
    if len(stage.notation.free) > 1:
        of_surface = {"contours": surface.contours, **of_surface, "surface": solids.bowl}
    return {"data_panel": of_data, "progress_panel": of_progress, "surface_panel": of_surface}


def _panel(stage: Stage, slot: str, charts: _Charts) -> Panel:
    wanted = "fit" if stage.canvas and slot == "data_panel" else getattr(stage.view, slot)
    kind = wanted if wanted in charts else next(iter(charts))
    panel = charts[kind](stage)
    titles = {name: stage.t(f"charts.title.{name}") for name in charts}
    panel.kind, panel.title = kind, titles[kind]
    if stage.racing:
        panel.owner = stage.letter(stage.current)
        panel.marks = panel.marks if panel.solid else _diverging_behind(stage, panel.marks)
    if not stage.allows("views"):
        panel.controls = [control for control in panel.controls if "event" in control]
    elif len(charts) > 1:
        panel.controls.append(chooser(stage, slot, kind, titles.items(), "title"))
    return panel


def _diverging_behind(stage: Stage, marks: list[Spec]) -> list[Spec]:
    """A run that blows up sweeps the whole chart, so it goes under its rivals and fades as it climbs."""
    fades = {
        index: int(run.frames.index[(run.frames.loss > run.frames.loss[0]).argmax()])
        for index, run in enumerate(stage.runs)
        if run.outcome == "diverged"
    }
    lost = [one for one in marks if one["run"] in fades and one["kind"] not in ("label", "note", "tags")]
    kept = [one for one in marks if not any(one is other for other in lost)]
    return [one | {"lost_from": fades[one["run"]]} for one in lost] + kept
