import pytest

from linreg_app.own_data.reading_notes import describe
from linreg_app.wording.text import Text
from linreg_core.data.reader import read_table
from linreg_core.data.selection import select
from linreg_core.errors import InputError

TABLE = read_table(
    "id,Who,Shoe Size,height,mass\n1,Ann,38,160,NA\n2,Bo,44,181,80\n3,Cy,,170,66\n4,Di,39,166,58"
)


def test_rows_are_dropped_only_for_the_chosen_columns():
    assert select(TABLE, ["id"], "height").dataset.rows_dropped == 0
    selection = select(TABLE, ["shoe_size", "4"], " MASS ")
    assert selection.dataset.x.tolist() == [[44, 181], [39, 166]]
    assert selection.dataset.x_names == ("Shoe Size", "height")
    assert [(row.line, row.reason, row.column) for row in selection.left_out] == [
        (2, "missing", "mass"),
        (4, "missing", "Shoe Size"),
    ]


def test_what_is_left_open_is_guessed():
    assert TABLE.usable == ("id", "Shoe Size", "height", "mass")
    assert TABLE.guess() == (("Shoe Size",), "mass")
    assert select(TABLE, ["mass"]).y == "height"
    assert select(TABLE, y="shoe size").x == ("height",)


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        (["age"], "mass", "no column “age”. The columns are: id, Who"),
        (["6"], "mass", "no column “6”"),
        (["mass"], "5", "chosen twice"),
        (["who"], "mass", "holds text such as “Ann”"),
    ],
)
def test_a_bad_choice_is_explained(x, y, message):
    with pytest.raises(InputError, match=message):
        select(TABLE, x, y)


def test_a_total_without_a_label_is_left_out():
    selection = select(read_table("a,b\n1,2\n2,3\n3,7\n4,8\n5,9\n15,29"))
    assert [(row.line, row.reason) for row in selection.left_out] == [(7, "total")]
    assert len(selection.dataset.y) == 5


def test_the_account_of_many_dropped_rows_stays_short():
    table = read_table("a,b\n" + "1,2\n3,oops\n4,5\n" * 1000)
    selection = select(table)
    assert len(selection.left_out) == 20
    assert describe(table, selection, Text("en")) == [
        "Using 2,000 of 3,000 rows, with a as x and b as y.",
        "Left out lines 3, 6, 9, 12, 15, 18, 21, 24 and 992 more: “b” is not a number (“oops”).",
    ]


def test_the_account_covers_every_line_in_both_languages():
    table = read_table(
        "Title\nday;cost\n13/1/20;1,5 kg\n14/1/20;\nsoon;2 kg\n1;2;3\n15/1/20;3 kg\nSource: me"
    )
    selection = select(table)
    assert describe(table, selection, Text("en")) == [
        "Using 2 of 5 rows, with day as x and cost as y.",
        "Left out line 6: more cells than the table has columns (“1;2;3”).",
        "Left out line 5: “day” is not a date (“soon”).",
        "Left out line 4: no value for “cost”.",
        "The column names are on line 2.",
        "Skipped lines 1, 8: titles, units or notes.",
        "The dates in “day” are read as day, month, year.",
        "The two-digit years in “day” are read as 2020 to 2020.",
        "The dates in “day” are counted in days since 2020-01-13.",
        "The numbers in “cost” are in “kg”, just as they are written.",
        "In “cost”, “1,5 kg” is read as 1.5, and others like it in the same way.",
    ]
    assert describe(table, selection, Text("zh"))[3] == "未使用第 4 行：“cost”没有值。"
