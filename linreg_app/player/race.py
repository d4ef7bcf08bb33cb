"""The table of a race: who runs, how each ended, and who won."""

from typing import Any

from linreg_app.exports.caption import with_rate
from linreg_app.figures.stage import Stage
from linreg_app.races import describe, remarks, result, strengths, winners
from linreg_app.wording.text import number
from linreg_core.run import Run


def race_table(stage: Stage) -> dict[str, Any]:
    """The player keeps `results`, `won` and `result` back while the ending is untold."""
    t, runs, hidden = stage.t, stage.runs, stage.answer_hidden
    columns = ("result", "steps", *("passes", "distance") * stage.view.race_details)
    won, helps = [] if hidden else winners(runs), strengths(runs, t)
    rows = [
        {
            "style": stage.stroke(index, 2.5),
            "label": with_rate(f"{stage.letter(index)}: {describe(run, runs, t)}", run, t),
            "about": helps[index : index + 1],
            "results": ["?" if hidden else _results(stage, run)[column] for column in columns],
            "won": index in won,
            "remove": t("race.remove", run=stage.letter(index))
            if stage.allows("race") and index != stage.current
            else None,
        }
        for index, run in enumerate(runs)
    ]
    details = {"label": t("race.details"), "value": stage.view.race_details}
    notes = [*([] if hidden else remarks(runs, t)), t("race.owner", run=stage.letter(stage.current))]
    return {
        "title": t("race.title"),
        "heads": [t(f"race.{head}") for head in ("run", *columns, *["helps"] * bool(helps))],
        "buttons": t("race.pinned"),
        "rows": rows,
        "result": "" if hidden else result(runs, t),
        "notes": " ".join(notes),
        "details": details if stage.allows("views") else None,
    }


def _results(stage: Stage, run: Run) -> dict[str, str]:
    hops = run.outcome == "noise_floor" and not run.problem.quadratic
    return {
        "result": stage.t(f"race.outcome.{'hopping' if hops else run.outcome}"),
        "steps": f"{run.steps:,}",
        "passes": f"{run.passes:,.1f}".removesuffix(".0"),
        "distance": number(run.distance, 2),
    }
