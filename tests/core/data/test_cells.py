"""Numbers and dates, spelled as people spell them."""

import pytest

from linreg_core.data.read_options import AmbiguityError, ReadOptions
from linreg_core.data.reader import read_table
from linreg_core.data.selection import select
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
        ("1,234|12.5", [1234, 12.5]),
        ("1.234|1.234,5", [1234, 1234.5]),
        ("1.234|2,5|3,5", [1234, 2.5, 3.5]),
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
        ("7,5|1.234|2.500", "\t", [1.234, 2.5], [7.5, 1234, 2500]),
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
