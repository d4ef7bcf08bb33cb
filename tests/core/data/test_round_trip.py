"""A table written in any supported style reads back the same; a damaged one gets a message."""

import csv
import datetime
import io

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_core.data.parsing.column import Column
from linreg_core.data.parsing.number_column import Habits, read_by_shape, read_numbers
from linreg_core.data.read_options import AmbiguityError, ReadOptions
from linreg_core.data.reader import read_table
from linreg_core.data.selection import select
from linreg_core.errors import InputError
from linreg_core.numerals.written import decimal_votes

MARKS = [("", "."), ("", ","), (",", "."), (".", ","), ("\u00a0", ","), ("'", ".")]
WRAPPERS = ["{}", "${}", "{} €", "{}%", "{} kg"]
LABELS = ["Ann", "New York", "Lee, Jr", 'say "hi"', "two\nlines", "a;b", "Route 66", "", "café"]
DATE_FORMATS = {
    "%Y-%m-%d": "ymd",
    "%d/%m/%Y": "dmy",
    "%m/%d/%Y": "mdy",
    "%d.%m.%y": "dmy",
    "%m-%d-%y": "mdy",
    "%y/%m/%d": "ymd",
    "%d %b %Y": "dmy",
    "%A, %B %d, %Y": "mdy",
    "%Y年%m月%d日 %H:%M": "ymd",
}


def read_settling(content, option, choice, x):
    """Read with no help, and give the true choice only where the reader asks for it."""
    try:
        return select(read_table(content), x, "b")
    except AmbiguityError as question:
        assert question.option == option
        assert choice in question.choices
        return select(read_table(content, ReadOptions(**{option: choice})), x, "b")


@settings(max_examples=250)
@given(
    rows=st.lists(
        st.tuples(st.sampled_from(LABELS), st.integers(-(10**9), 10**9), st.integers(1, 10**5)),
        min_size=2,
        max_size=5,
    ),
    decimals=st.integers(1, 4),
    marks=st.sampled_from(MARKS),
    wrapper=st.sampled_from(WRAPPERS),
    separator=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ending=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    above=st.sampled_from([[], [["Results"], []], [["# made on Monday"]]]),
    below=st.sampled_from([[], [[], ["Source: me"]], [["", "", ""]]]),
)
def test_numbers_read_back(
    rows, decimals, marks, wrapper, separator, quoting, ending, encoding, above, below
):
    def written(whole):
        digits = f"{whole / 10**decimals:,.{decimals}f}"
        return wrapper.format(digits.translate({ord(","): marks[0], ord("."): marks[1]}))

    writer = csv.writer(text := io.StringIO(), delimiter=separator, quoting=quoting, lineterminator=ending)
    writer.writerows(
        [*above, ["who", "a", "b"], *([who, written(a), written(b)] for who, a, b in rows), *below]
    )
    decimal = "point" if marks[1] == "." else "comma"
    dataset = read_settling(text.getvalue().encode(encoding), "decimal", decimal, ["a"]).dataset
    assert dataset.x[:, 0].tolist() == [a / 10**decimals for _, a, _ in rows]
    assert dataset.y.tolist() == [b / 10**decimals for _, _, b in rows]
    assert dataset.rows_dropped == 0


@given(st.lists(st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 2), min_size=2, max_size=3))
def test_floats_read_back_exactly(rows):
    dataset = select(read_table("\n".join(f"{a!r} {b!r}" for a, b in rows)), ["1"], "2").dataset
    assert list(zip(dataset.x[:, 0], dataset.y, strict=True)) == rows


@given(
    st.lists(st.dates(datetime.date(1985, 1, 1), datetime.date(2030, 1, 1)), min_size=2, max_size=5),
    st.sampled_from(list(DATE_FORMATS)),
)
def test_dates_read_back(dates, spelling):
    text = "a\tb\n" + "\n".join(f"{date:{spelling}}\t{row}" for row, date in enumerate(dates))
    table = read_table(text, ReadOptions(date_order=DATE_FORMATS[spelling]))
    dataset = select(table, ["a"], "b").dataset
    assert dataset.x[:, 0].tolist() == [(date - min(dates)).days for date in dates]
    assert dataset.x_names == (f"a (days since {min(dates)})",)


@settings(max_examples=300)
@given(
    st.lists(
        st.from_regex(r" ?[-+]?[01 ]{0,5}\.?[05]{0,4}([eE]-?[01])?", fullmatch=True), min_size=1, max_size=3
    )
)
def test_the_short_cut_means_what_the_careful_path_does(cells):
    column = Column("a", "\n".join(cells), np.arange(len(cells)))
    habits = Habits(decimal_votes(column.shapes), semicolons=True)

    def outcome(read):
        try:
            return repr(read(column, "auto", habits).values.tolist())
        except AmbiguityError:
            return "asked"

    assert outcome(read_numbers) == outcome(read_by_shape)


PIECES = [
    *',;\t "\n\r#%()$-.:/|e019，年万\0\v\x1f٣²',
    "1e308",
    "1/2/03",
    "NA",
    "Total",
    "1,234",
    "2:30",
    "\ud800",
]
SEEDS = ['T\nwho,a,b\n"A",1.5,2\nB,2,3\nC,4,7\nTotal,7,12', "d;v\n13/2/03;5k\n1/2/03;6M", "x 1 2 3\ny 2 3 7"]


@settings(max_examples=400)
@given(
    text=st.sampled_from(SEEDS),
    edits=st.lists(st.tuples(st.integers(0, 40), st.integers(0, 3), st.sampled_from(PIECES)), max_size=6),
    options=st.builds(ReadOptions, transpose=st.booleans(), header=st.sampled_from(["auto", "none", 2])),
)
def test_damaged_text_gives_finite_data_or_a_message(text, edits, options):
    for place, cut, piece in edits:
        text = text[:place] + piece + text[place + cut :]
    try:
        dataset = select(read_table(text, options)).dataset
    except InputError as refusal:
        assert refusal.message("zh") != refusal.message("en")
    else:
        assert np.isfinite(dataset.x).all()
        assert np.isfinite(dataset.y).all()
        assert len(dataset.x) == len(dataset.y) >= 2
