"""Numbers and dates, spelled as people spell them."""

import pytest

from linreg_core.data.read_options import AmbiguityError, ReadOptions
from linreg_core.data.reader import read_table
from linreg_core.data.selection import select
from linreg_core.errors import InputError
from linreg_core.numerals.typed import parse_number


def column(cells, name="v", separator="\t", **options):
    rows = [f"{cell}{separator}{row * row}" for row, cell in enumerate(cells.split("|"))]
    return select(read_table("\n".join([f"{name}{separator}y", *rows]), ReadOptions(**options)), [name], "y")


def values(cells, **options):
    return column(cells, **options).dataset.x[:, 0].tolist()


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *[(text, 1234.5) for text in ("1234.5", "1,234.5", "1.234,5", "1 234,5", "1\u202f234.5", "1'234.5")],
        *[(text, -40) for text in ("-40", "−40", "–40", "(40)", "($40)", "$(40)", "-$40", "$-40", "－４０")],
        *[(text, 12) for text in ("12%", "12 %", "12 kg", "12 m²", "12°C", "12 €", "R$ 12", "12.", "+12")],
        *[(text, None) for text in ("", "nan", "inf", "1_0", "1e999", "1,234", "1.2.3", "1,23,4", "--1")],
        *[(text, None) for text in ("10²", "½", "1/2", "10-20", "<5", "0x10", "3 4", "5k", "5,", "1e", "2π")],
        ("4,25,000", 425_000),
        ("$1,234", 1234),
        ("0,125", 0.125),
        ("1,5", 1.5),
        ("1.234", 1.234),
        (".5", 0.5),
        ("1,5E-03", 0.0015),
        ("2024年", 2024),
        ("1,234.5[2]", 1234.5),
    ],
)
def test_one_typed_cell(text, number):
    assert parse_number(text, units=True).value == number


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ("1,234|2,5|3", [1.234, 2.5, 3]),
        ("1,234|0,567", [1.234, 0.567]),
        ("1,234|1,234,567", [1234, 1234567]),
        ("1,234|812.5", [1234, 812.5]),
        ("1.234|1.234,5", [1234, 1234.5]),
        ("1.234|902,5|83,5", [1234, 902.5, 83.5]),
        ("7.00 / 10|9.50 / 10|10.00 / 10", [7, 9.5, 10]),
        ("7/10|9/10|15/20|8/10|6", [7, 9, 8, 6]),
        ("2.1 ± 0.1|-3.4±0.2|5 +/- 1|6.5|(7.5 ± 0.5)", [2.1, -3.4, 5, 6.5, 7.5]),
        ("2,1 ± 0,1 cm|(3,4 ± 0,2) cm|4 cm ± 1 mm|5 ± 2% cm", [2.1, 3.4, 4, 5]),
        ("1.5e-3 ± 2e-4|2.5e-3 ± 1e-4", [0.0015, 0.0025]),
        ("1.234|2.500", [1.234, 2.5]),
        ("1.5|2,5|3", [1.5, 2.5, 3]),
        ("$1,200|1,300|$ -|950", [1200, 1300, 950]),
        ("5 kg|6kg|300 g|7|8 Kg", [5, 6, 7, 8]),
        ("1 year|2 years|3 years", [1, 2, 3]),
        ("$5|€6|$7", [5, 7]),
        ("950|1.2k|3M|2万", [950, 1200, 3e6, 2e4]),
        ("$1.5m|$800k", [1.5e6, 8e5]),
        ("280 K|300 K", [280, 300]),
        ("2014|2015|150k|2016", [2014, 2015, 2016]),
        ("12%|15%|0.2", [12, 15]),
        ("1|NA|n/a|?|-|null|#DIV/0!|nan|inf|1e999|2|3|4", [1, 2, 3, 4]),
        ("315.7|-99.99|317.5|317.1", [315.7, 317.5, 317.1]),
        ("-800|-999|250|900", [-800, -999, 250, 900]),
        ("2010-11|2011-12|2012-13", [2010, 2011, 2012]),
        ("1:30|2:15|0:45", [1.5, 2.25, 0.75]),
        ("1:30:00|2:15:00", [1.5, 2.25]),
        ("12:30 AM|1:15 pm", [0.5, 13.25]),
    ],
)
def test_a_column_of_numbers(cells, numbers):
    selection = column(cells)
    assert selection.dataset.x[:, 0].tolist() == pytest.approx(numbers)
    assert selection.dataset.rows_dropped == len(selection.left_out) == cells.count("|") + 1 - len(numbers)


@pytest.mark.parametrize(
    ("cells", "separator", "point", "comma"),
    [
        ("7|1,234|2,500", "\t", [7, 1234, 2500], [7, 1.234, 2.5]),
        ('7|"1,234"|"2,500"', ",", [7, 1234, 2500], [7, 1.234, 2.5]),
        ("7|1.234|2.500", ";", [7, 1.234, 2.5], [7, 1234, 2500]),
        ("950|1.234|2.500", "\t", [950, 1.234, 2.5], [950, 1234, 2500]),
        ("7,5|1.234|2.500", "\t", [7.5, 1.234, 2.5], [7.5, 1234, 2500]),
        ("2,50|1.234|3,55|5,12", "\t", [2.5, 1.234, 3.55, 5.12], [2.5, 1234, 3.55, 5.12]),
        ("2.50|1,234|3.55|5.12", "\t", [2.5, 1234, 3.55, 5.12], [2.5, 1.234, 3.55, 5.12]),
    ],
)
def test_an_ambiguous_number_is_asked_about(cells, separator, point, comma):
    with pytest.raises(AmbiguityError, match=r"“1.234” on line 3") as question:
        values(cells, separator=separator)
    assert (question.value.option, question.value.choices) == ("decimal", ("point", "comma"))
    assert values(cells, separator=separator, decimal="point") == point
    assert values(cells, separator=separator, decimal="comma") == comma


def test_other_columns_settle_a_doubt_and_unchosen_ones_raise_none():
    assert select(read_table("a;b\n1.200;0,5\n2.300;0,7")).dataset.x[:, 0].tolist() == [1200, 2300]
    assert select(read_table("a\tb\n1,200\t0.5\n2,300\t0.7")).dataset.x[:, 0].tolist() == [1200, 2300]
    table = read_table("a;b;c;d\n1;2;1,234;01/02/2020\n2;5;2,345;03/04/2020")
    assert select(table, ["a"], "b").dataset.y.tolist() == [2, 5]


@pytest.mark.parametrize(
    "cells",
    [
        "2020-02-28|2020-03-01",
        "2020/2/28|2020/3/1",
        "2020.02.28|2020.03.01",
        "2020年2月28日|2020年3月1日",
        "20200228|20200301",
        "28/02/2020|01/03/2020",
        "2/28/2020|3/1/2020",
        "2/28/20|3/1/20",
        "28/2/20|1/3/20",
        "28.02.20|01.03.20",
        "28 Feb 2020|1 March 2020",
        "28-Feb-20|01-MAR-20",
        "28FEB2020|01MAR2020",
        "Feb 28, 2020|Sunday, March 1st, 2020",
        "2020-02-28 00:00:00|2020-03-01T00:00:00.000Z",
        "2020-02-28T08:00+08:00|2020-02-29T19:00-05:00",
        "2/28/2020 12:00 AM|3/1/2020 0:00",
        "2020/02/28 8:00:00 AM GMT+8|2020/03/01 5:30:00 AM GMT+5:30",
        "2020/02/28 8:00:00 上午 GMT+8|2020/02/29 7:00:00 PM EST",
        "20200228T000000|20200301T000000Z",
        "Fri Feb 28 00:00:00 UTC 2020|Sun Mar 01 2020 08:00:00 GMT+0800 (China Standard Time)",
        "2020-02-28|2020-02-30|1 Mar 2020",
    ],
)
def test_dates_count_days_from_the_first(cells):
    dataset = column(cells).dataset
    assert dataset.x[:, 0].tolist() == [0, 2]
    assert dataset.x_names == ("v (days since 2020-02-28)",)


@pytest.mark.parametrize(
    "cells",
    [
        "2020-01|2020-04",
        "Jan 2020|April 2020",
        "Jan-20|Apr-20",
        "1/2020|4/2020",
        "2020Q1|Q2 2020",
        "2020年1月|2020年4月",
    ],
)
def test_months_and_quarters_start_on_their_first_day(cells):
    assert values(cells) == [0, 91]


def test_times_of_day_are_fractions():
    assert values("2020-01-01 06:00|2020-01-02 6:00 pm") == [0.25, 1.75]


@pytest.mark.parametrize(
    ("cells", "numbers", "name"),
    [
        ("25:00|50:00|1:15:00|1:40:00", [25, 50, 75, 100], "v (minutes)"),
        ("1:10.50|1:02.00|58.20|51.70", [70.5, 62, 58.2, 51.7], "v (seconds)"),
        ("51,70|55,10|58,20|1:02,00", [51.7, 55.1, 58.2, 62], "v (seconds)"),
        ("1:10|1:02|58|51", [70, 62, 58, 51], "v"),
        ("1:30|2|2:45", [1.5, 2, 2.75], "v"),
        ("0|0:30|1:15", [0, 0.5, 1.25], "v"),
        ("1:30.00|2:15.00", [1.5, 2.25], "v (minutes)"),
        ("59:30.0|1:00:30.0", [59.5, 60.5], "v (minutes)"),
        ("0:45:00|26:30:00", [0.75, 26.5], "v (hours)"),
        ("11:30 AM|1:15:00 PM", [11.5, 13.25], "v (hours)"),
        ("9:00|14:30|11:15|17:00", [9, 14.5, 11.25, 17], "v"),
        ("2014|2015|1:30|2016", [2014, 2015, 2016], "v"),
    ],
)
def test_a_column_of_times_is_in_one_unit(cells, numbers, name):
    dataset = column(cells).dataset
    assert (dataset.x[:, 0].tolist(), dataset.x_names) == (pytest.approx(numbers), (name,))


@pytest.mark.parametrize(
    ("cells", "option", "answers"),
    [
        ("12:00|18:00|1:15:00", "clock", {"hours": [12, 18, 1.25], "minutes": [12, 18, 75]}),
        ("22:00|23:00|00:00|01:00", "run_on", {"yes": [22, 23, 24, 25], "no": [22, 23, 0, 1]}),
        ("01:00|00:00|23:00|22:00", "run_on", {"yes": [25, 24, 23, 22], "no": [1, 0, 23, 22]}),
        ("23:00|0:30|22:00|1:00", "run_on", {"yes": [23, 24.5, 22, 25], "no": [23, 0.5, 22, 1]}),
        ("11:00 PM|12:00 AM|1:00 AM", "run_on", {"yes": [23, 24, 25], "no": [23, 0, 1]}),
        ("11:00|12:00|1:00|2:00", "run_on", {"yes": [11, 12, 13, 14], "no": [11, 12, 1, 2]}),
        ("8:00|16:00|0:00|8:00|16:00|0:00", "run_on", {"yes": [8, 16, 24, 32, 40, 48], "no": [8, 16, 0] * 2}),
    ],
)
def test_ambiguous_times_are_asked_about(cells, option, answers):
    with pytest.raises(AmbiguityError) as question:
        values(cells)
    assert (question.value.option, question.value.choices) == (option, tuple(answers))
    for answer, numbers in answers.items():
        assert values(cells, **{option: answer, "run_on": answer if option == "run_on" else "no"}) == numbers


@pytest.mark.parametrize("cells", ["1/2|1/4|3/4", "1/5|2/5|3/5", "120/80|135/85|110/70", "±0.1|±0.2"])
def test_fractions_and_pairs_are_not_taken_for_scores(cells):
    with pytest.raises(InputError):
        values(cells)


@pytest.mark.parametrize("mark", [",", ";", "\t", " "])
def test_the_spaces_in_a_score_or_an_uncertainty_part_no_cells(mark):
    dataset = select(read_table("a|b\n7.00 / 10|2.1 ± 0.1\n9.00 / 10|3.4 ± 0.2".replace("|", mark))).dataset
    assert (dataset.x[:, 0].tolist(), dataset.y.tolist()) == ([7, 9], [2.1, 3.4])


def test_two_digit_years_run_across_the_century():
    assert column("12/31/99|1/1/00").dataset.x_names == ("v (days since 1999-12-31)",)
    assert values("12/31/68|1/1/69") == [0, 1]


@pytest.mark.parametrize(
    ("cells", "answers"),
    [
        ("01/01/2020|03/04/2020", {"dmy": [0, 93], "mdy": [0, 63]}),
        ("24/01/15|24/01/16", {"dmy": [0, 365], "ymd": [0, 1]}),
    ],
)
def test_an_ambiguous_date_is_asked_about(cells, answers):
    with pytest.raises(AmbiguityError, match=r"on line [23]") as question:
        values(cells)
    assert (question.value.option, question.value.choices) == ("date_order", tuple(answers))
    for order, days in answers.items():
        assert values(cells, date_order=order) == days


@pytest.mark.parametrize(
    ("text", "value"), [("3.50-", -3.5), ("2019-", None), ("45.-", None), ("-3.5-", None)]
)
def test_a_minus_after_an_amount_is_its_sign(text, value):
    assert parse_number(text, units=True).value == value
