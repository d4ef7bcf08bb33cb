import math
from dataclasses import replace

import pytest

from linreg_app.activities.assignments import NEW_ASSIGNMENT, handed_in, task_code, what_was_run
from linreg_app.activities.feasibility import feasibility
from linreg_app.lessons import short_lab
from linreg_app.session import Session
from linreg_app.wording.text import Text
from linreg_core.catalog import LANGUAGES
from linreg_core.data.examples import Example
from linreg_core.goals import assess
from linreg_core.lab import CONTROL_OF, CONTROLS, HandIn, Lab, View
from linreg_core.run import run_dataset
from linreg_core.settings import Settings
from linreg_core.share import from_link, to_link

TASK = replace(NEW_ASSIGNMENT, title="Faster", goal="converge")
LAB = Lab(source=Example("paper"), settings=Settings(scale="none", learning_rate=0.1), assignment=TASK)


def searched(task, run):
    return feasibility(task, run, assess(task, run), math.inf)


def showing(*controls, **changes):
    return replace(TASK, hidden=frozenset(CONTROLS) - set(controls), **changes)


def changed(**changes):
    return replace(LAB, settings=replace(LAB.settings, **changes))


def to_share(session):
    return session.classroom.to_share()


def editing(lab):
    session = Session(to_link(lab))
    session.classroom.edit()
    return session


def test_students_get_neither_the_teachers_language_nor_playhead_unless_it_is_meant():
    session = editing(replace(LAB, language="zh", step=7, view=View(present=True)))
    assert to_share(session) == LAB
    session.note(keep_language=True, keep_step=True)
    assert to_share(session) == replace(LAB, language="zh", step=7)


def test_a_run_with_a_hidden_answer_does_not_play_itself():
    assert to_share(editing(replace(LAB, assignment=replace(TASK, hide_answer=True)))).step == 0


def test_a_lessons_start_is_shared_by_its_short_link():
    assert to_share(Session(to_link(short_lab("rate")))) == short_lab("rate")


def test_a_hand_in_replays_in_the_teachers_language_with_the_answer_on_show():
    student = replace(LAB, language="zh", step=3, assignment=replace(TASK, hide_answer=True))
    teacher = Session(to_link(handed_in(student, HandIn(student="小明"))))
    assert (teacher.t.language, teacher.lab.step, teacher.answer_hidden) == ("en", "play", False)


def test_the_task_code_ignores_what_students_may_change_and_never_changes():
    # Teachers write it down, so it must be the same in later releases.
    assert task_code(LAB, TASK) == "8220-079E"
    for lab in (changed(learning_rate=1, scale="standard"), replace(LAB, step=3, view=View(log_loss=True))):
        assert task_code(from_link(to_link(lab)), TASK) == task_code(LAB, TASK)


def test_the_task_code_tells_any_other_task_apart():
    tasks = [TASK, replace(TASK, goal_steps=31), replace(TASK, instructions="."), showing("rate")]
    labs = [changed(start=(-1, 2.5)), changed(tolerance=9), replace(LAB, source=Example("cars"))]
    labs += [replace(LAB, source=Example(name).load()) for name in ("paper", "cars")]
    codes = [task_code(LAB, task) for task in tasks] + [task_code(lab, TASK) for lab in labs]
    assert len(set(codes)) == len(codes)


def test_every_unusual_setting_of_a_hand_in_is_listed():
    lab = changed(start=(-1, 2.5), optimizer="adam")
    assert dict(what_was_run(lab, lab.dataset(), Text("en"))) == {
        "Data": "Three points (3 rows)",
        "Standardise x": "off",
        "Optimizer": "Adam",
        "Learning rate": "0.1",
        "Start": "-1, 2.5",
        "Could change": "Learning rate, Standardising, Chart options",
    }
    numbers = dict.fromkeys(("momentum", "decay", "ridge", "holdout", "tolerance", "huber_delta"), 0.3)
    numbers |= dict.fromkeys(("degree", "batch_size", "seed", "steps"), 2)
    lab = changed(no_intercept=True, optimizer="adam", start="random", stop="never", loss="mse", **numbers)
    for language in LANGUAGES:
        assert len(dict(what_was_run(lab, lab.dataset(), Text(language)))) == len(CONTROL_OF) + 2


@pytest.mark.parametrize(
    ("task", "code"),
    [
        (showing("rate", "scale"), "possible"),
        (showing("scale", goal_steps=200), "possible"),
        (showing("rate", goal_steps=400), "possible"),
        (showing("optimizer", goal_steps=400), "possible"),
        (showing("rate", goal="loss", goal_loss=0.5, goal_steps=3), "possible"),
        # The best rate needs over 300 steps.
        (showing("rate", goal_steps=100), "not_found"),
        (showing(), "not_found"),
        (showing("start", goal_steps=0), "by_start"),
        (showing("rate", goal_steps=2000), "already"),
        # The best loss is 0.25.
        (showing("rate", "start", goal="loss", goal_loss=0.2), "impossible"),
        (showing("model", goal="loss", goal_loss=0.2), "not_found"),
    ],
)
def test_a_teacher_is_told_whether_the_goal_can_be_met(task, code):
    found = searched(task, run_dataset(LAB.dataset(), LAB.settings))
    assert found.code == code
    if code == "possible":
        assert not {CONTROL_OF[name] for name, _ in found.changes} & task.hidden
        result = assess(task, run_dataset(LAB.dataset(), changed(**dict(found.changes)).settings))
        assert (result.met, result.step) == (True, found.step)


def test_a_hidden_step_limit_counts_against_the_goal():
    run = run_dataset(LAB.dataset(), changed(steps=50).settings)
    assert searched(showing("rate", goal_steps=400), run).code == "not_found"
    assert searched(showing("rate", "stopping", goal_steps=400), run).code == "possible"


def test_the_manuals_homework_needs_standardising():
    data, task = Example("co2").load(), showing("rate")
    assert run_dataset(data, Settings(scale="none", steps=0)).diagnosis.condition_number > 1e6
    assert assess(task, run_dataset(data, Settings(learning_rate=0.5))).met
