"""Which rows are readings, and the student's last word on that."""

import random
import statistics

import numpy as np
import pytest

from linreg_core.data.line_ranges import read_lines, write_lines
from linreg_core.data.read_options import ReadOptions
from linreg_core.data.reader import read_table
from linreg_core.data.selection import select
from linreg_core.errors import InputError

FORCES = [0.49, 0.98, 1.47, 1.96, 2.45, 2.94, 3.43, 3.92]
LENGTHS = [12.1, 14.0, 16.2, 18.1, 20.0, 22.1, 24.2, 26.0]
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def rows(labels):
    return "".join(f"{label},{x},{y}\n" for label, x, y in zip(labels, FORCES, LENGTHS, strict=True))


TRIALS = "Trial,x,y\n" + rows(range(1, 9))
MASSES = "Mass,x,y\n" + rows(range(50, 450, 50))
PUPILS = "Who,x,y\n" + rows(NAMES)
BARE = "x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(FORCES, LENGTHS, strict=True))


def read(content, x="x", y="y", **options):
    return select(read_table(content, ReadOptions(**options)), [x], y)


def reasons(selection):
    assert len(selection.reasons) == selection.dataset.rows_dropped
    return {line: reason for line, (reason, _) in selection.reasons.items()}


@pytest.mark.parametrize("name", ["average_and_deviation", "sum_and_slope", "uncertainty_row"])
def test_a_lab_sheet_gives_the_slope_of_its_readings(shared_data, name):
    table = read_table((shared_data / "faults" / f"{name}.xlsx").read_bytes())
    for selection in (select(table), select(table, ["Force"], "Length")):
        dataset = selection.dataset
        assert (dataset.x_names, dataset.y_name) == (("Force (N)",), "Length (cm)")
        assert np.polyfit(dataset.x[:, 0], dataset.y, 1)[0] == pytest.approx(4.0792, abs=5e-5)


NO_READINGS = {
    "words under trial numbers": TRIALS + "Keskiarvo,2.205,19.088\nKeskihajonta,1.2,4.897",
    "words under measurements": MASSES + "Погрешность,0.01,0.1",
    "a word and then none": TRIALS + "평균,2.205,19.088\n,1.2,4.897",
    "results": TRIALS + "Soma,17.64,152.7\n\nDeclive,4.08,\nOrdenada,10.09,",
    "short results": TRIALS + "\nk,4.08\nc,10.09",
    "a word in the middle": TRIALS.replace("\n5,", "\nMittel,1.225,15.1\n5,"),
    "a word at the top": TRIALS.replace("y\n", "y\nOsäkerhet,0.01,0.1\n"),
    "a word at the top of measurements": MASSES.replace("y\n", "y\nOsäkerhet,0.01,0.1\n"),
    "a word under dates": "Day,x,y\n" + rows(f"2024-03-1{day}" for day in range(8)) + "Błąd,0.01,0.1",
    "trial numbers last": "x,y,Trial\n"
    + "".join(f"{x},{y},{n}\n" for n, (x, y) in enumerate(zip(FORCES, LENGTHS, strict=True), 1))
    + "1.2,4.9,Desvío",
    "a label in the margin": ",x,y\n" + rows([""] * 8) + "Gemiddelde,2.205,19.09\nAfwijking,1.2,4.9",
    "no trial number": TRIALS + ",2.205,19.0875\n,1.2,4.897",
    "no trial number after a gap": TRIALS + "\n,3,20",
    "a sum among names": PUPILS + "Итого,17.64,152.7",
    "a mean among names": PUPILS + "Promedio,2.205,19.0875\nDesviación,1.2,4.9\nMáximo,3.92,26",
    "a gap among names": PUPILS + "\nIncertitude,0.01,0.1",
    "a total and more among names": PUPILS + "Total,17.64,152.7\nErreur,0.01,0.1",
    "a bare mean after a gap": BARE + "\n2.205,19.09\n1.2,4.9",
    "bare constants after a gap": BARE + "\n0.7,30",
    "constants under their names": BARE + "L,d\n0.7,30",
    "constants under a heading": BARE + "Unsicherheit\n0.01,0.1",
    "a word among codes": "id,x,y\n" + rows(f"A{n}" for n in range(8)) + "Incertitude,0.01,0.1",
    "a word in the right margin": BARE.replace("\n", ",\n") + "0.01,0.1,epävarmuus",
    "a second table": BARE + "\nL,d\n0.7,30",
    "a wider second table": BARE + "\nL,d,m\n0.7,30,2",
    "a narrower second table": TRIALS + ",,\nL,d,\n0.7,30,\n0.8,31,",
    "a second table of results": TRIALS + "\n,slope,intercept\n,4.08,10.09",
    "double spacing": (TRIALS + "Média,2.205,19.088").replace("\n", "\n\n"),
}


@pytest.mark.parametrize("text", NO_READINGS.values(), ids=NO_READINGS)
def test_rows_that_are_no_readings_are_left_out_and_counted(text):
    selection = read(text)
    assert (selection.dataset.x[:, 0].tolist(), selection.dataset.y.tolist()) == (FORCES, LENGTHS)
    assert reasons(selection)


@pytest.mark.parametrize("above", ["L,d\n0.7,30\n\n", "Title\n0.7,30\n\n", "L,0.7\nd,30\n\n"])
def test_constants_above_the_table_are_not_taken_for_it(above):
    table = read_table(above + BARE)
    assert (select(table, ["x"], "y").dataset.y.tolist(), table.skipped_lines) == (LENGTHS, (1, 2))


def test_a_second_table_is_found_under_one_with_no_names():
    selection = select(read_table("1,2\n2,4\n3,6\n4,8\n\nL,d\n0.7,30"))
    assert selection.dataset.y.tolist() == [2, 4, 6, 8]
    assert reasons(selection) == {6: "other_table", 7: "other_table"}


READINGS = {
    "a multiple of x": "x,y\n0,0\n1,0.1\n2,0.2\n3,0.3\n4,0.4\n10,1.0",
    "a multiple of x, with names": "who,x,y\nA,1,2\nB,2,4\nC,3,6\nD,6,12",
    "a reading at the mean": "x,y\n1,2\n2,4\n4,8\n5,10\n3,6",
    "a pupil at the mean": "who,x,y\nA,150,50\nB,170,66\nC,160,64\nD,160,60",
    "a gap before the last row": BARE.replace("\n3.92", "\n\n3.92"),
    "a gap in the middle": TRIALS.replace("\n5,", "\n\n5,"),
    "a second run": TRIALS + "\n1,0.49,12.3\n2,0.98,14.2",
    "an outlier": BARE + "0.7,30",
    "a word in another column": "x,y,z\n1,2,5\n2,4,7\n3,7,4\n4,8,9\n5,10,broken",
    "an unknown age": "age,x,y\n31,1,2\nunknown,2,4\n45,3,7\n27,4,8\n52,5,10\n38,6,13",
    "a state called SD": "state,x,y,z\nRI,1,2,5\nSC,2,4,6\nSD,3,7,\nTN,4,8,\nTX,5,11,",
    "an unknown answer": "smokes,x,y\n0,1,2\n1,2,4\n0,3,7\nunsure,4,8\n1,5,10\n0,6,13",
    "a repeated trial": TRIALS + "8b,3.92,26.2",
    "a remark on the last row": "x,y,note\n1,2,\n2,4,\n3,6,\n4,8,\n\n5,10,late",
}


@pytest.mark.parametrize("text", READINGS.values(), ids=READINGS)
def test_readings_are_kept(text):
    selection = read(text)
    assert (len(selection.dataset.y), selection.reasons) == (len(text.split()) - 1, {})


def test_a_row_that_is_kept_despite_a_sign_is_pointed_out():
    assert read(READINGS["a multiple of x"]).doubts == {7: ("total", "")}
    assert read(READINGS["a word in another column"]).doubts == {6: ("words", "z")}
    assert read(READINGS["a multiple of x"], use_lines="7").doubts == {}


def test_a_gap_among_the_readings_is_mentioned():
    assert [(note.code, note.details) for note in read_table(READINGS["a gap in the middle"]).notes] == [
        ("parted", {"line": 7})
    ]


def test_random_sheets_lose_their_summaries_and_no_reading():
    draw = random.Random(0)
    summaries = [sum, statistics.mean, statistics.stdev, max]
    for _ in range(300):
        count, slope, start = draw.randint(5, 15), draw.uniform(-5, 5), draw.uniform(-20, 20)
        xs = [round(0.5 * row + draw.random(), 1) for row in range(count)]
        ys = [round(start + slope * x + draw.gauss(0, 0.5), 2) for x in xs]
        lines = ["n,x,y", *(f"{n},{x},{y}" for n, (x, y) in enumerate(zip(xs, ys, strict=True), 1))]
        lines += [""] * draw.randint(0, 2)
        added = draw.sample(summaries, draw.randint(0, 3))
        lines += [f"{''.join(draw.choices('qжλ표合', k=4))},{of(xs):.4f},{of(ys):.4f}" for of in added]
        selection = read("\n".join(lines))
        assert (selection.dataset.y.tolist(), selection.dataset.rows_dropped) == (ys, len(added)), lines


def test_the_sum_of_a_long_table_needs_no_label():
    pairs = [(row % 50, row % 7) for row in range(3000)]
    pairs.append(tuple(map(sum, zip(*pairs, strict=True))))
    assert reasons(read("x,y\n" + "\n".join(f"{x},{y}" for x, y in pairs))) == {3002: "total"}


@pytest.mark.parametrize(
    "text",
    [
        'x,y,note\n1,2,wet\n2,4,"\n3,7,dry\n4,8,"\n5,11,dry',
        'x,y,note\n1,2,wet\n2,4,"\n3,7,"\n4,8,"\n5,11,dry',
        'note,x,y\nwet,1,2\n",2,4\ndry,3,7\n",4,8\n",5,11',
        'x\ty\tnote\n1\t2\t"wet\n2\t4\t\n\n3\t7\tdry\n4\t8\t12"\n5\t11\tdry',
    ],
)
def test_ditto_marks_swallow_no_rows(text):
    assert read(text).dataset.y.tolist() == [2, 4, 7, 8, 11]


def test_a_quoted_cell_that_may_hold_rows_is_reported():
    table = read_table('x,y,note\n1,2,wet\n2,4,"see\n3,7\nabove"\n5,11,dry')
    assert [(note.code, note.details) for note in table.notes] == [("swallowed", {"first": 3, "last": 5})]
    assert not read_table('x,y,note\n1,2,"wet,\nthen dry"\n2,4,dry').notes


def test_a_hidden_row_is_left_out_until_it_is_asked_for(shared_data):
    content = (shared_data / "faults" / "hidden_row.xlsx").read_bytes()
    assert (read(content).dataset.y.tolist(), reasons(read(content))) == ([2, 4, 8], {4: "hidden"})
    for choice in ({"use_hidden": True}, {"use_lines": "4"}):
        assert read(content, **choice).dataset.y.tolist() == [2, 4, 60, 8]


MIXED = "Title\n0.5,1\n\nx,y\n1,2 kg\n2,4 kg\n3,-999\n4,300 g\n5,9 kg,7\n6,\n7,13 kg\n8,15 kg\n\nL,d\n9,30"


def test_any_row_with_numbers_can_be_ticked_in_or_out():
    assert read(MIXED).dataset.y.tolist() == [2, 4, 13, 15]
    everything = read(MIXED, use_lines="1-99")
    assert everything.dataset.y.tolist() == [1, 2, 4, -999, 300, 9, 13, 15, 30]
    assert reasons(everything) == {10: "missing", 14: "other_table"}
    fewer = read(MIXED, skip_lines="5, 12", use_lines="15")
    assert fewer.dataset.y.tolist() == [4, 13, 30]
    assert reasons(fewer)[5] == reasons(fewer)[12] == "unticked"


def test_a_tick_changes_no_other_row_and_no_guess():
    text = TRIALS + ",17.64,152.7"
    for line in range(2, 10):
        selection = select(read_table(text.replace("x,y", "F,L"), ReadOptions(skip_lines=str(line))))
        assert (reasons(selection), selection.x) == ({line: "unticked", 10: "total"}, ("F",))


def test_numbers_that_were_taken_for_names_can_be_ticked_in():
    assert select(read_table("2019,2020\n1,2\n3,5", ReadOptions(use_lines="1"))).dataset.y.tolist() == [
        2020,
        2,
        5,
    ]


def test_the_rows_of_a_turned_table_are_its_columns():
    assert read("x,1,2,3\ny,2,3,7", transpose=True, skip_lines="3").dataset.y.tolist() == [2, 7]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"use_lines": "3-"}, "“3-” is not a line"),
        ({"skip_lines": "0"}, "“0” is not a line"),
        ({"skip_lines": "5-2"}, "“5-2” is not a line"),
        ({"skip_lines": "2-4", "use_lines": "4"}, "Line 4 cannot be both"),
        ({"skip_lines": "40"}, "no line 40: the table ends at line 9"),
        ({"skip_lines": "2,40"}, "no line 40: the table ends at line 9"),
        ({"skip_lines": "2-9"}, "Fewer than two rows are in use"),
    ],
)
def test_bad_lists_of_lines_are_explained(options, message):
    with pytest.raises(InputError, match=message):
        read(BARE, **options)


def test_lists_of_lines_read_back():
    draw = random.Random(0)
    for _ in range(100):
        lines = set(draw.sample(range(1, 30), draw.randint(0, 20)))
        assert read_lines(write_lines(lines)) == lines
    assert read_lines("７–９，3 , 8 - 10") == {3, 7, 8, 9, 10}
