import random

import pytest

from linreg_app.own_data.importing import Import
from linreg_app.own_data.sheet_rows import filled_lines, sheet_rows
from linreg_app.wording.text import Text
from linreg_core.catalog import LANGUAGES
from linreg_core.data.read_options import ReadOptions
from linreg_core.options import options_of
from tests.browser.own_data import workbook

TABLE = "a,b,c,y\n1,5,2,3\n2,,4,5\n4,7,1,9\n8,2,0,4\n"


def columns(attempt):
    return attempt.selection.dataset.x_names, attempt.selection.dataset.y_name


def test_no_choice_of_columns_uses_one_twice():
    first = Import("", TABLE).read()
    assert columns(first) == (("a",), "y")
    assert columns(first.choose_x("y")) == columns(first.choose_y("a")) == (("y",), "a")
    several = first.choose(("a", "b", "c"), "y")
    assert columns(several.choose_x("c")) == (("c", "b"), "y")
    assert columns(several.choose_y("a")) == (("b", "c"), "a")


def test_other_columns_need_no_second_reading():
    first = Import("", TABLE).read()
    other = first.choose_x("b")
    assert other.table is first.table
    assert (first.selection.dataset.rows_dropped, other.selection.dataset.rows_dropped) == (0, 1)


def test_an_answer_keeps_the_columns_that_raised_the_question():
    asked = Import("", "x\tsize\ty\n1\t1,234\t5\n2\t2,500\t7\n").read().choose_x("size")
    assert (asked.selection, asked.question.option) == (None, "decimal")
    assert asked.read(decimal="point").selection.dataset.x.tolist() == [[1234], [2500]]
    assert asked.choose_x("x").problem is None


def test_columns_are_guessed_again_when_their_names_are_gone():
    turned = Import("", "k,2000,2001,2002,2003\nu,1,2,4,5\nv,3,5,6,9\n").read().read(transpose=True)
    assert columns(turned) == (("year",), "v")
    assert turned.read(transpose=False).question.option == "transpose"


def test_a_sheet_that_is_refused_does_not_hide_the_others():
    wide = [list(range(row, row + 300)) for row in range(3)]
    refused = Import("a.xlsx", workbook(Wide=wide, Good=[[1, 2], [3, 5]])).read()
    assert (refused.table, refused.sheets) == (None, ("Wide", "Good"))
    assert refused.read(sheet="Good").selection.dataset.y.tolist() == [2, 5]


SUMMED = "Lab\nn,F,L\n,N,cm\n1,1,2\n2,2,\n3,3,7\n4,4,8\nSumme,10,17"


def shown(attempt):
    reading = attempt.table, attempt.selection
    return {row.line: row for row in sheet_rows(*reading, filled_lines(*reading), Text("en"))}


def test_every_line_is_shown_with_its_part():
    rows = shown(Import("", SUMMED).read())
    assert [(row.role, row.can_tick) for row in rows.values()] == [
        *(("note", False), ("names", False), ("units", False), ("used", True)),
        *(("left_out", False), ("used", True), ("used", True), ("left_out", True)),
    ]
    assert rows[5].why == "Left out: no value for “L (cm)”"
    assert rows[8].cells == ["Summe", "10", "17"]


def test_a_tick_that_is_taken_back_leaves_no_trace():
    first = Import("", SUMMED).read()
    ticked = first.ticked({8: True, 4: False, 6: True})
    assert ticked.selection.dataset.y.tolist() == [7, 8, 17]
    assert (ticked.options.use_lines, ticked.options.skip_lines) == ("8", "4")
    assert ticked.ticked({8: True}).choices == ticked.choices
    assert ticked.ticked({8: False, 4: True}).choices == first.choices
    assert ticked.read(transpose=True).options == ReadOptions(transpose=True)


def test_any_ticks_give_the_ticked_rows_and_can_be_undone():
    draw, attempt = random.Random(0), Import("", SUMMED).read()
    values, wanted = {4: 2, 6: 7, 7: 8, 8: 17}, {4: True, 6: True, 7: True, 8: False}
    for _ in range(150):
        ticks = {line: draw.random() < 0.5 for line in draw.sample(sorted(values), draw.randint(1, 3))}
        attempt, wanted = attempt.ticked(ticks), wanted | ticks
        used = [line for line in values if wanted[line]]
        if len(used) > 1:
            assert attempt.selection.dataset.y.tolist() == [values[line] for line in used]
        else:
            assert attempt.problem
        assert [line for line in values if shown(attempt)[line].role == "used"] == used


def test_ticking_out_the_cell_that_raised_a_question_settles_it():
    asked = Import("", "x;y\n1;2,50\n2;3,55\n3;4.125\n4;5,12").read()
    assert asked.question
    assert asked.ticked({4: False}).selection.dataset.y.tolist() == [2.5, 3.55, 5.12]


def test_columns_that_were_chosen_without_their_units_are_found_again():
    assert columns(Import("", SUMMED, x=("L",), y="F").read()) == (("L (cm)",), "F (N)")


def test_a_problem_holds_none_of_the_readers_memory():
    problem = Import("a.xlsx", b"PK\x03\x04 and no more").read().problem
    assert (problem.__traceback__, problem.__context__) == (None, None)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_way_of_reading_has_its_words(language):
    keys = {f"{name}.{word}" for name, option in options_of(ReadOptions).items() for word in option.words}
    assert keys <= set(Text(language).topic("own_data"))
