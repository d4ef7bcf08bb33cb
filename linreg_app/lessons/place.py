"""How far a student is through a lesson. It is kept in the lab, so a reload or a link finds it again."""

import re
from dataclasses import dataclass, replace
from string import ascii_lowercase

from linreg_app.lessons.lesson import Lesson, Question, Trial, lesson_names, read_lesson
from linreg_app.spans import Span
from linreg_app.wording.text import Text
from linreg_core.errors import InputError
from linreg_core.lab import CONTROLS, Lab

# "loss" is a lesson's start, "loss-2" its second question, "loss-2b" that question with its second
# choice predicted, and "loss-2b-done" the same with the answer on show. After a vote in a class,
# "loss-2-done" shows the answer with no prediction.
_PLACE = re.compile(r"([a-z-]+?)(?:-([1-9])([a-z])?(-done)?)?")


@dataclass(frozen=True)
class Place:
    lesson: Lesson
    index: int = 0
    prediction: int | None = None
    done: bool = False

    @classmethod
    def of(cls, lab: Lab) -> "Place":
        found = _PLACE.fullmatch(lab.lesson)
        if found and found[1] in lesson_names():
            prediction = ascii_lowercase.index(found[3]) if found[3] else None
            place = cls(read_lesson(found[1]), int(found[2] or 1) - 1, prediction, bool(found[4]))
            if place.index < len(place.lesson.questions) and (prediction or 0) < len(place.question.choices):
                return place
        raise InputError("lessons.unknown", name=lab.lesson)

    def __str__(self) -> str:
        choice = "" if self.prediction is None else ascii_lowercase[self.prediction]
        question = f"-{self.index + 1}" if self.index or choice or self.done else ""
        return f"{self.lesson.name}{question}{choice}{'-done' if self.done else ''}"

    @property
    def question(self) -> Question:
        return self.lesson.questions[self.index]

    @property
    def following(self) -> "Place | None":
        """The next question, which may open the next lesson."""
        if self.index + 1 < len(self.lesson.questions):
            return Place(self.lesson, self.index + 1)
        names = lesson_names()
        later = names[names.index(self.lesson.name) + 1 :]
        return Place(read_lesson(later[0])) if later else None

    @property
    def step_on_paper(self) -> int | None:
        """The step that the student is asked to work by hand, wherever the player has since been moved."""
        asked = self.question.trying
        by_hand = asked.view.section == "paper" and not self.done
        return asked.step if by_hand and isinstance(asked.step, int) else None

    @property
    def canvas(self) -> tuple[Span, Span] | None:
        """The axes on which the points can be dragged, once the prediction is made."""
        return None if self.prediction is None else self.question.canvas

    def awaited(self, t: Text) -> str:
        """What the student has yet to do for the answer to show."""
        if self.prediction is None:
            return t("lessons.after_prediction")
        return t("lessons.after_trial", button=self.question.trials[0].words[t.language])

    def lab(self, now: Lab) -> Lab:
        """What is on show on arriving here from the lab `now`."""
        return self._around(self.question.lab if self.prediction is None else self.question.trying, now)

    def trial_lab(self, trial: Trial, now: Lab) -> Lab:
        kept = {name: getattr(now.settings, name) for name in trial.keep if name != "points"}
        source = now.source if "points" in trial.keep else trial.lab.source
        lab = replace(trial.lab, source=source, settings=replace(trial.lab.settings, **kept))
        return replace(self, done=True)._around(lab, now)

    def _around(self, lab: Lab, now: Lab) -> Lab:
        # Nothing can be changed before the prediction, and the charts' own options come with the answer.
        controls = self.question.controls if self.done or self.prediction is not None else frozenset()
        hidden = frozenset(CONTROLS) - controls - ({"views"} if self.done else set())
        assignment = replace(self.question.goal, hide_answer=not self.done, hidden=hidden)
        view = replace(lab.view, present=now.view.present)
        return replace(lab, lesson=str(self), assignment=assignment, view=view, language=now.language)


def short_lab(name: str) -> Lab:
    """The lab of a lesson's short link, which names it and leaves the rest to `opened`."""
    lab = read_lesson(name).questions[0].lab
    return Lab(source=lab.source, step=lab.step, lesson=name)


def opened(lab: Lab) -> Lab:
    """`lab` with its lesson set up, if it only names one. An unknown lesson is an InputError."""
    if not lab.lesson:
        return lab
    place = Place.of(lab)
    return lab if lab.assignment else replace(place, done=False).lab(lab)
