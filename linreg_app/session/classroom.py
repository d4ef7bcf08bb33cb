"""What a lesson, an assignment or a hand-in adds to a session."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from linreg_app.activities.assignments import NEW_ASSIGNMENT, for_students, handed_in
from linreg_app.lessons import Place, lesson_names, read_lesson, short_lab
from linreg_app.lessons.lesson import Trial
from linreg_app.session.work import Dialog, Work, new_id
from linreg_app.starting import starting_lab
from linreg_core.lab import Assignment, HandIn, Lab
from linreg_core.options import options_of

if TYPE_CHECKING:
    from linreg_app.session.owner import Session


class Classroom:
    def __init__(self, session: "Session") -> None:
        self._session = session

    # A lesson.

    def begin(self) -> None:
        self.go_to(Place(read_lesson(lesson_names()[0])))

    def go_to(self, place: Place) -> None:
        """Each question is an entry of the history, whether or not its answer has been predicted."""
        session, lab = self._session, place.lab(self._session.lab)
        now = Place.of(session.lab) if session.lab.lesson else None
        if now and (now.lesson, now.index) == (place.lesson, place.index):
            session.enter(replace(session.work, lab=lab, opened=lab, dialog=None, worked=False))
        else:
            session.open(lab)

    def try_out(self, trial: Trial) -> None:
        session = self._session
        session.enter(replace(session.work, lab=Place.of(session.lab).trial_lab(trial, session.lab)))

    def leave(self) -> None:
        """Return to what waits behind the lessons or the preview."""
        session = self._session
        language, behind = session.lab.language, session.work.behind
        if behind is None:
            session.open(replace(starting_lab(), language=language))
            return
        dialog: Dialog | None = "assignment" if session.work.role == "preview" else None
        lab = replace(behind.lab, language=language)
        session.enter(replace(behind, lab=lab, id=new_id(), dialog=dialog, turned=False))

    # Writing an assignment.

    @property
    def draft(self) -> Assignment:
        lab = self._session.lab
        return (
            lab.assignment
            if lab.assignment and not lab.lesson
            else self._session.work.removed or NEW_ASSIGNMENT
        )

    def edit(self, **changes: Any) -> None:
        """The draft is part of the lab, and its author has every control on show."""
        work = self._session.work
        lab = replace(work.lab, assignment=replace(self.draft, **changes), lesson="", hand_in=None)
        self._session.enter(replace(work, lab=lab, role="author"), cue=False)

    def remove(self) -> None:
        work = self._session.work
        lab = replace(work.lab, assignment=None, hand_in=None)
        self._session.enter(
            replace(work, lab=lab, removed=self.draft, role="student", dialog=None), cue=False
        )

    def preview(self) -> None:
        self.edit()
        teachers = self._session.work
        lab = replace(self.to_share(), language=teachers.lab.language)
        self._session.enter(
            Work(
                lab=lab,
                opened=lab,
                usual=teachers.usual,
                origin=teachers.origin,
                role="preview",
                behind=teachers,
            )
        )

    def to_share(self) -> Lab:
        """What the Share button passes on."""
        session = self._session
        lab, work = session.lab, session.work
        if session.editing:
            return for_students(lab, session.t.language if work.keep_language else "auto", work.keep_step)
        if lab.lesson and lab.lesson == Place.of(lab).lesson.name:
            return replace(short_lab(lab.lesson), language=lab.language)
        return lab

    # Doing one.

    @property
    def changed(self) -> bool:
        now, opened = self._session.lab, self._session.work.opened
        return (now.source, now.settings, now.pinned) != (opened.source, opened.settings, opened.pinned)

    def start_again(self) -> None:
        """The student's run stays one step back in the history."""
        work = self._session.work
        self._session.enter(replace(work, lab=replace(work.opened, language=work.lab.language), id=new_id()))

    @property
    def hand_in(self) -> HandIn:
        work = self._session.work
        typed = {name: work.texts[name] for name in options_of(HandIn) if name in work.texts}
        return replace(work.opened.hand_in or HandIn(), **typed)

    def to_hand_in(self) -> Lab:
        return handed_in(self._session.lab, self.hand_in)

    def checked(self, step: str, answers: tuple[str, ...], correct: bool, readable: bool) -> None:
        """A step worked on paper has been checked."""
        session = self._session
        session.note(checked=step, answers=answers, worked=correct, tried=session.work.tried or readable)
