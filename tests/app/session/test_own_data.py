import json

import pytest

from linreg_app.session import Session
from linreg_core.data.examples import Example
from linreg_core.settings import MAX_FEATURES, Settings
from linreg_core.share import to_file
from tests.app.session.tab import Tab

FILE = b"a,b,y\n1,5,3\n2,6,5\n4,9,9\n"
ROWS = (("1", "2"), ("2", "3"), ("3", "7"))


def type_rows(session, rows):
    session.own.retype(["x", "y"], rows, receipt=1)


@pytest.fixture
def typed():
    """A session with a typed table on the chart."""
    session = Session()
    session.own.type_afresh()
    type_rows(session, ROWS)
    return session


def test_ticks_and_the_encoding_outlast_a_reload():
    tab = Tab()
    own = tab.session.own
    own.receive("a.csv", "n,Ύψος,y\n1,1,2\n2,2,3\n3,3,7\nΣ,6,12".encode("cp1253"))
    own.use(own.used.read(encoding="cp1253").ticked({2: False, 5: True}))
    session = tab.again()
    assert session.own.used.selection.dataset == session.dataset
    assert (session.dataset.x_names, session.dataset.y.tolist()) == (("Ύψος",), [3, 7, 12])


def test_a_file_that_was_stored_with_fewer_options_opens():
    tab = Tab()
    tab.session.own.receive("a.csv", FILE)
    tab.sync()
    [name] = [name for name in tab.storage if name.startswith("item:")]
    record = json.loads(tab.storage[name])
    options = {"sheet": "", "decimal": "auto", "date_order": "auto", "transpose": False}
    record["file"]["options"] = options | {"header": "auto", "separator": "auto"}
    tab.storage[name] = json.dumps(record)
    assert tab.reload().own.used.selection.dataset.y.tolist() == [3, 5, 9]


def test_a_new_table_starts_from_the_default_settings(typed):
    assert (typed.dataset.y.tolist(), typed.lab.settings) == ([2, 3, 7], Settings())


def test_a_file_after_an_edited_example_starts_from_the_default_settings():
    session = Session()
    session.load(Example("paper"))
    type_rows(session, (*ROWS, ("4", "9")))
    assert session.lab.settings.learning_rate == 0.1
    session.own.receive("a.csv", FILE)
    assert session.lab.settings == Settings()


@pytest.mark.parametrize("content", [b"", b"\0\1\2" * 99, "just words", b"Linear Regression Lab file\nv=1&"])
def test_a_bad_file_changes_nothing(typed, content):
    typed.own.receive("good.csv", FILE)
    work = typed.own
    before = typed.lab, [*work.shelf.items], work.used
    typed.own.receive("bad.csv", content)
    assert work.waiting.problem
    assert (typed.lab, [*work.shelf.items], work.used) == before


def test_too_many_features_are_refused_in_the_dialog():
    session, width = Session(), MAX_FEATURES + 2
    rows = ([str(row * column + row) for column in range(width)] for row in range(2, 70))
    session.own.receive("", "\n".join(map(",".join, rows)))
    work = session.own
    *x, y = work.used.table.names
    session.own.use(work.used.choose(tuple(x), y))
    assert str(MAX_FEATURES) in str(work.waiting.problem)
    assert session.dataset.x.shape[1] == 1


def upload_and_choose_columns(session):
    session.own.receive("a.csv", FILE)
    session.own.use(session.own.used.choose_x("b"))


def open_a_lab_file(session):
    other = Session()
    other.own.receive("a.csv", FILE)
    session.own.receive("a.linreg", to_file(other.lab))


def draw_then_upload(session):
    session.own.draw(afresh=True)
    session.own.receive("a.csv", FILE)


def edit_an_example(session):
    session.load(Example("paper"))
    type_rows(session, ROWS[:2])


@pytest.mark.parametrize(
    "way", [upload_and_choose_columns, open_a_lab_file, draw_then_upload, edit_an_example]
)
def test_typed_data_can_be_brought_back(typed, way):
    dataset = typed.dataset
    way(typed)
    assert typed.own.earlier == dataset != typed.dataset


def test_half_typed_rows_come_back_with_their_data(typed):
    rows = (*ROWS, ("4", "soon"))
    type_rows(typed, rows)
    edition = typed.own.draft.edition
    typed.load(Example("paper"))
    assert typed.own.draft.table.rows == ROWS
    typed.load(typed.own.earlier)
    assert typed.own.draft.table.rows == rows
    assert typed.own.draft.edition != edition


def test_too_few_rows_stay_in_the_table_and_off_the_chart(typed):
    type_rows(typed, ROWS[:1])
    assert (typed.own.draft.table.rows, len(typed.dataset.y)) == (ROWS[:1], 3)


def test_a_blank_row_leaves_an_example_alone():
    session = Session()
    draft = session.own.draft
    session.own.retype(draft.table.names, (*draft.table.rows, ("", " ")))
    assert session.lab.source == Example("starter")
