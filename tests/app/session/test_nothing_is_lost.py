"""Whatever a person does, in whatever order, all that they entered can still be reached, and no control
that an assignment offers changes its task code.

For a longer hunt: `LINREG_HUNT=2000 pytest tests/app/session/test_nothing_is_lost.py --hypothesis-seed=1`.
"""

import itertools
import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from linreg_app import lessons
from linreg_app.activities.assignments import task_code
from linreg_app.player.events import handle
from linreg_app.races import RACES, race
from linreg_core import Settings, share
from linreg_core.data.examples import Example
from linreg_core.data.simulate import Simulation
from linreg_core.lab import CONTROLS, Assignment, Lab
from tests.app.session.tab import Tab

HUNT = int(os.environ.get("LINREG_HUNT", 0))
SMALL = ("starter", "paper", "cars", "longley")
CHANGES = [
    {"learning_rate": 0.02},
    {"scale": "none"},
    {"degree": 2},
    {"no_intercept": True},
    {"optimizer": "adam", "batch_size": 2},
    {"start": (1, 2)},
    {"holdout": 0.3, "seed": 4},
    {"steps": 9},
]


class Person(RuleBasedStateMachine):
    """Every thing entered carries a number of its own, by which it is looked for afterwards."""

    @initialize()
    def arrive(self):
        self.tab, self.marks = Tab(), itertools.count(7001)
        # The marks in tables, files and simulations.
        self.entered = set()

    @property
    def session(self):
        return self.tab.session

    def act(self, action, *arguments, **changes):
        with self.session.reporting():
            action(*arguments, **changes)
            return True
        return False

    @precondition(lambda self: self.session.allows("data"))
    @rule(half=st.booleans())
    def type_a_table(self, half):
        self.session.own.type_afresh()
        for row_is_half in (half, False):
            self.tab.sync()
            self.type_a_row(row_is_half)

    @precondition(lambda self: self.session.allows("data"))
    @rule(half=st.booleans())
    def type_a_row(self, half):
        table, mark = self.session.own.draft.table, next(self.marks)
        row = (f"{mark}..9" if half else str(mark), *[str(mark % 7)] * (len(table.names) - 1))
        self.session.own.retype(table.names, (*table.rows, row), receipt=1)
        self.entered.add(mark)

    @precondition(lambda self: self.session.allows("data"))
    @rule(pasted=st.booleans(), other_columns=st.booleans())
    def bring_a_table(self, pasted, other_columns):
        own, mark = self.session.own, next(self.marks)
        text = f"a,b,unused,y\n1,5,{mark},3\n2,6,1,5\n4,9,2,{mark / 1e4}\n5,,3,4\n"
        own.receive(*(("", text) if pasted else ("a.csv", text.encode())))
        if not own.waiting:
            self.entered.add(mark)
            if other_columns:
                own.use(own.used.choose(("b",), "y"))

    @precondition(lambda self: self.session.allows("data"))
    @rule()
    def simulate(self):
        own, mark = self.session.own, next(self.marks)
        before = own.simulation.slope
        if self.act(self.session.load, own.simulation) and self.act(own.simulate, slope=mark):
            self.entered = self.entered - {before} | {mark}

    @rule(name=st.sampled_from(SMALL))
    def look_at_an_example(self, name):
        self.act(self.session.load, Example(name))

    @precondition(lambda self: self.session.own.shelf.items)
    @rule(data=st.data())
    def choose_own_data(self, data):
        self.act(self.session.load, data.draw(st.sampled_from(self.session.own.shelf.items)).source)

    @rule(
        hidden=st.frozensets(st.sampled_from(CONTROLS)),
        changes=st.sampled_from(CHANGES),
        start=st.sampled_from(("zeros", "random", (3, 4))),
        as_file=st.booleans(),
    )
    def open_a_task(self, hidden, changes, start, as_file):
        task = Assignment(title="Task", hidden=hidden, hide_answer=True, goal="converge")
        lab = Lab(source=Example("cars"), settings=Settings(**{"start": start} | changes), assignment=task)
        if as_file:
            self.session.own.receive("task.linreg", share.to_file(lab))
        else:
            self.tab.follow(share.to_link(lab))

    @rule(changes=st.sampled_from(CHANGES))
    def set(self, changes):
        self.act(self.session.set, **changes)

    @rule(presses=st.integers(1, 3))
    def press_random(self, presses):
        seed = self.session.lab.settings.seed
        for _ in range(presses):
            self.act(self.session.start_at_random)
        assert self.session.lab.settings.seed == seed

    @rule(name=st.sampled_from(list(RACES)))
    def race(self, name):
        self.act(lambda: self.session.race(race(name, self.session.dataset, self.session.lab.settings)))

    @rule()
    def stop(self):
        self.session.runner.advance(1e-9)
        handle(self.session, {"type": "stop"})

    @rule(box=st.sampled_from(("student", "comment", "title", "instructions", "predict_1")))
    def write(self, box):
        self.act(self.session.write, box, f"words {next(self.marks)}")

    @rule(dialog=st.sampled_from((None, "hand_in", "assignment")))
    def show_dialog(self, dialog):
        self.session.show_dialog(dialog)

    @rule(name=st.sampled_from(("rate", "by-hand")), preview=st.booleans(), reloads=st.booleans())
    def go_away_and_return(self, name, preview, reloads):
        if self.session.lab.lesson:
            return
        if preview:
            self.session.classroom.edit()
        before = self.tab.sync().work
        if preview:
            self.session.classroom.preview()
            self.set({"learning_rate": 0.123})
        else:
            self.session.classroom.go_to(lessons.Place(lessons.read_lesson(name)))
            self.session.classroom.go_to(lessons.Place.of(self.tab.sync().lab).following)
        (self.tab.again() if reloads else self.tab.sync()).classroom.leave()
        after = self.session.work
        assert (after.lab, after.texts, after.role) == (before.lab, before.texts, before.role)

    @rule(name=st.sampled_from(lessons.lesson_names()))
    def follow_a_lesson_link(self, name):
        self.tab.follow(share.to_link(lessons.short_lab(name)))

    @rule()
    def reload(self):
        before = self.session.work
        assert self.tab.again().work == before

    @rule(steps=st.sampled_from((-1, -1, -2, 1)))
    def go(self, steps):
        seen = dict(self.tab.seen)
        work = self.tab.go(steps).work
        then = seen[work.id]
        assert work.id == self.tab.entries[self.tab.at][1]
        assert (work.lab, work.texts, work.role, work.tried) == (then.lab, then.texts, then.role, then.tried)

    @invariant()
    def all_that_was_entered_is_within_reach(self):
        shelf = self.tab.sync().own.shelf
        sources = [item.source for item in shelf.items]
        on_offer = [*(Example(name) for name in SMALL), Simulation(), *sources]
        beside = {"new", *(getattr(one, "load", lambda one=one: one)().digest for one in on_offer)}
        found = [item.file.content for item in shelf.items if item.file]
        found += [table.rows for key, table in shelf.tables.items() if key in beside]
        found += [one.slope if isinstance(one, Simulation) else one.x.tolist() for one in sources]
        assert [mark for mark in self.entered if str(mark) not in repr(found)] == []

    @invariant()
    def the_task_code_is_still_the_teachers(self):
        work = self.session.work
        if work.role != "author" and work.lab.assignment and not work.lab.lesson:
            assert task_code(work.lab, work.lab.assignment) == task_code(work.opened, work.opened.assignment)


TestPerson = Person.TestCase
TestPerson.settings = settings(
    max_examples=HUNT or 60,
    stateful_step_count=25,
    derandomize=not HUNT,
    suppress_health_check=list(HealthCheck),
)
