"""What web/loader/outline.js needs to show a link that has no first picture."""

from collections.abc import Iterator
from typing import Any

from linreg_app.figures.axes import axis, layout, markers
from linreg_app.lessons import lesson_names, read_lesson
from linreg_app.lessons.facts import filled
from linreg_core.catalog import LANGUAGES
from linreg_core.data.examples import EXAMPLES, Example


def outlines() -> Iterator[tuple[str, Any]]:
    """Each outline's name and content."""
    for name in EXAMPLES:
        yield name, _points(Example(name))
    for language in LANGUAGES:
        yield f"lessons-{language}", _questions(language)


def _points(example: Example) -> dict[str, Any]:
    columns = {name: Example(example.name, y=name).load().y.tolist() for name in example.columns}
    axes = {side: axis("", (0, 1), autorange=True) for side in ("xaxis", "yaxis")}
    figure = {"data": [markers([], [], "points", 8, opacity=0.85)], "layout": layout(1, **axes)}
    return {"columns": columns, "own_x": example.load().x_names[0], "figure": figure}


def _questions(language: str) -> dict[str, tuple[str, str]]:
    return {
        f"{lesson.name}-{number}": (lesson.title[language], filled(lesson, question.ask[language]))
        for lesson in map(read_lesson, lesson_names())
        for number, question in enumerate(lesson.questions, 1)
    }
