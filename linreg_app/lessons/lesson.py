"""A lesson as its file describes it: named runs, and questions about them."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from linreg_app.spans import Span
from linreg_core.data.arrays import dataset_of
from linreg_core.data.examples import Example
from linreg_core.lab import Assignment, Lab, View
from linreg_core.settings import Settings

_FOLDER = Path(__file__).parent

# The same sentences in each language, by its code.
Words = dict[str, str]


@dataclass(frozen=True)
class Choice:
    """A prediction. It is right if the question's measure equals `equals`, or lies `between` two numbers."""

    words: Words
    equals: str | None = None
    between: tuple[float, float] | None = None

    def fits(self, value: float | str) -> bool:
        if isinstance(value, str):
            return value == self.equals
        return self.between is not None and self.between[0] <= value < self.between[1]


@dataclass(frozen=True)
class Trial:
    """A button that shows `lab`, with the settings (or "points") named in `keep` left as they are."""

    words: Words
    lab: Lab
    keep: tuple[str, ...] = ()


@dataclass(frozen=True)
class Question:
    # What is on show while the student predicts, and then while they try.
    lab: Lab
    trying: Lab
    ask: Words
    choices: tuple[Choice, ...]
    # The fact that decides which choice is right, or two facts whose ratio does.
    measure: tuple[str, ...]
    do: Words
    controls: frozenset[str]
    # The axes on which the student drags the points, if they do.
    canvas: tuple[Span, Span] | None
    goal: Assignment
    # The first tests the prediction; the others are offered with the explanation.
    trials: tuple[Trial, ...]
    why: Words


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    title: Words
    about: Words
    runs: dict[str, Lab]
    questions: tuple[Question, ...]


@cache
def _files() -> dict[str, Path]:
    """A file is called NUMBER-NAME.toml. The numbers give the order, and links use the names."""
    numbered = sorted((int(path.stem.partition("-")[0]), path) for path in _FOLDER.glob("*.toml"))
    return {path.stem.partition("-")[2]: path for _, path in numbered}


def lesson_names() -> tuple[str, ...]:
    return tuple(_files())


@cache
def read_lesson(name: str) -> Lesson:
    table = tomllib.loads(_files()[name].read_text("utf-8"))
    runs = {run: _run(**table["every_run"] | own) for run, own in table["runs"].items()}
    questions = tuple(_question(runs, **question) for question in table["questions"])
    return Lesson(name, table["title"], table["about"], runs, questions)


def _run(data: str = "", x: tuple[str, ...] = (), points: Any = None, **settings: Any) -> Lab:
    source = Example(data, tuple(x)) if data else dataset_of(*zip(*points, strict=True))
    return Lab(source=source, settings=Settings(**settings))


def _staged(runs: dict[str, Lab], show: list[str], view: dict[str, Any], step: int | str) -> Lab:
    """The last of `show` is the current run, and the others race against it."""
    *pinned, current = (runs[name] for name in show)
    return replace(current, pinned=tuple(lab.settings for lab in pinned), view=View(**view), step=step)


def _question(
    runs: dict[str, Lab],
    *,
    show: list[str],
    ask: Words,
    choices: list[dict[str, Any]],
    measure: str,
    do: Words,
    trials: list[dict[str, Any]],
    why: Words,
    step: int | str = 0,
    view: dict[str, Any] | None = None,
    section: str = "none",
    controls: tuple[str, ...] = (),
    canvas: list[list[float]] | None = None,
    goal: dict[str, Any] | None = None,
) -> Question:
    view = view or {}
    lab = _staged(runs, show, view, step)
    return Question(
        lab=lab,
        trying=replace(lab, view=replace(lab.view, section=section)),
        ask=ask,
        choices=tuple(_choice(**choice) for choice in choices),
        measure=tuple(fact.strip() for fact in measure.split("/")),
        do=do,
        controls=frozenset(controls),
        canvas=((canvas[0][0], canvas[0][1]), (canvas[1][0], canvas[1][1])) if canvas else None,
        goal=Assignment(**goal or {}),
        trials=tuple(_trial(runs, **trial | {"view": view | trial.get("view", {})}) for trial in trials),
        why=why,
    )


def _choice(equals: str | None = None, between: list[float] | None = None, **words: str) -> Choice:
    return Choice(words, equals, (between[0], between[1]) if between else None)


def _trial(
    runs: dict[str, Lab],
    show: list[str],
    view: dict[str, Any],
    step: int | str = "play",
    keep: tuple[str, ...] = (),
    **words: str,
) -> Trial:
    return Trial(words, _staged(runs, show, view, step), tuple(keep))
