import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_app.own_data.typed_table import TypedTable
from linreg_core.data.dataset import Dataset
from linreg_core.numerals.typed import Typed

FINITE = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-9999, 9999).map(lambda n: n / 1000)


def column(*texts):
    return [row[0] for row in TypedTable(rows=tuple((text, "1") for text in texts)).cells.values()]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(FINITE, FINITE, FINITE), min_size=2, max_size=6))
def test_cells_left_alone_keep_their_values(rows):
    values = np.array(rows)
    dataset = Dataset(values[:, :2].copy(), values[:, 2].copy(), ("a", "b"), "c", rows_dropped=3)
    table = TypedTable.of(dataset)
    assert table.dataset() == dataset
    assert not any(cell.remark for row in table.cells.values() for cell in row)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(*[st.text("0123456789.,-e $%\0１", max_size=6) | st.text(max_size=3)] * 2)))
def test_every_row_is_fitted_or_marked_or_blank(rows):
    table = TypedTable(rows=(("1", "2"), ("2", "3"), *rows))
    dataset = table.dataset()
    blank = sum(not "".join(row).strip() for row in rows)
    assert len(dataset.y) + len(table.left_out) + blank == len(rows) + 2
    assert dataset.rows_dropped == len(table.left_out)
    assert np.isfinite([*dataset.x.flat, *dataset.y]).all()


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        (" −２．５ ", Typed(-2.5)),
        ("2,5", Typed(2.5)),
        ("1.234", Typed(1.234)),
        ("1e-3", Typed(0.001)),
        ("$1,234", Typed(1234, "read_as")),
        ("1O", Typed(1, "read_as")),
        ("1,234", Typed(None, "ambiguous", ("1234", "1,2340"))),
        ("", Typed(None, "missing")),
        *(
            (text, Typed(None, "not_number"))
            for text in ("-", "nan", "inf", "1e999", "=1+1", "5k", "1" * 999)
        ),
    ],
)
def test_one_cell(text, cell):
    assert column(text) == [cell]


def test_decimal_commas_elsewhere_settle_a_comma_and_unsettle_a_point():
    assert column("2,5", "1,234", "1.234") == [
        Typed(2.5),
        Typed(1.234),
        Typed(None, "ambiguous", ("1234", "1.2340")),
    ]
    assert [cell.value for cell in column("2,5", "1234", "1.2340")] == [2.5, 1234, 1.234]


def test_one_complete_row_is_no_dataset():
    assert TypedTable(rows=(("1", "2"), ("3", ""))).dataset() is None


def test_a_column_without_a_name_goes_by_its_role():
    dataset = TypedTable((" ", "age", ""), (("1", "2", "3"), ("4", "5", "7"))).dataset()
    assert (dataset.x_names, dataset.y_name) == (("x1", "age"), "y")
