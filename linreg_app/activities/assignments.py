"""Assignments and hand-ins as labs: what is passed on, and how to tell that a task is unchanged."""

import hashlib
import json
from dataclasses import replace

from linreg_app.wording.text import Text
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import Example
from linreg_core.lab import CONTROL_OF, CONTROLS, Assignment, HandIn, Lab
from linreg_core.options import to_text
from linreg_core.settings import Settings
from linreg_core.share.version1 import DEFAULTS

# With the data, the start or the stopping rule in a student's hands, most goals are met without learning.
NEW_ASSIGNMENT = Assignment(hidden=frozenset(CONTROLS) - {"rate", "scale", "views"})


def for_students(lab: Lab, keep_language: str = "auto", keep_step: bool = False) -> Lab:
    """The teacher's lab without what only describes the teacher's own screen."""
    hidden = lab.assignment is not None and lab.assignment.hide_answer
    step = lab.step if keep_step and lab.step not in (0, "play") else 0 if hidden else "play"
    return replace(lab, step=step, language=keep_language, view=replace(lab.view, present=False))


def handed_in(lab: Lab, hand_in: HandIn) -> Lab:
    """The student's run, to be replayed from its start in the teacher's own language."""
    return replace(lab, hand_in=hand_in, step="play", language="auto", view=replace(lab.view, present=False))


def task_code(lab: Lab, assignment: Assignment) -> str:
    """A few letters that stand for the task: its words, its goal, and all that students cannot change."""
    usual = DEFAULTS[Settings]
    fixed = {
        name: value
        for name, value in vars(lab.settings).items()
        if CONTROL_OF[name] in assignment.hidden and value != usual[name]
    }
    source = lab.source.digest if isinstance(lab.source, Dataset) else vars(lab.source)
    task = [vars(assignment), fixed, source if "data" in assignment.hidden else None]
    digest = hashlib.sha256(json.dumps(task, sort_keys=True, default=sorted).encode()).hexdigest().upper()
    return f"{digest[:4]}-{digest[4:8]}"


def what_was_run(lab: Lab, dataset: Dataset, t: Text) -> list[tuple[str, str]]:
    """The data, the rate, the scaling, each other setting that is not the usual one, and what was open."""
    source, usual = lab.source, Settings()
    if isinstance(source, Dataset):
        x = t("task.comma").join(dataset.x_names[:3]) + ("…" if len(dataset.x_names) > 3 else "")
        name = t("task.columns", x=x, y=dataset.y_name)
    else:
        name = t(f"examples.{source.name}.title" if isinstance(source, Example) else "page.simulator")
    rows = [(t("page.data"), t("task.data", name=name, rows=f"{len(dataset.y):,}"))]
    rows += [
        written_setting(setting, value, t)
        for setting, value in vars(lab.settings).items()
        if setting in ("scale", "learning_rate") or value != getattr(usual, setting)
    ]
    hidden = lab.assignment.hidden if lab.assignment else frozenset()
    shown = [t(f"assignment.control.{control}") for control in CONTROLS if control not in hidden]
    return [*rows, (t("task.controls"), t("task.comma").join(shown) or "–")]


def written_setting(name: str, value: object, t: Text) -> tuple[str, str]:
    """A setting's label and its value, as the controls word them."""
    if name == "learning_rate":
        return t("player.rate"), t("player.auto") if value == "auto" else to_text(value)
    label = t(f"settings.{name}.label")
    if name in ("scale", "no_intercept"):
        return label, t("task.on" if value in ("standard", True) else "task.off")
    return label, t.topic("settings").get(f"{name}.{value}", to_text(value).replace(",", ", "))
