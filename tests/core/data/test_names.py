"""What columns are called, and which are guessed."""

import random

import pytest

from linreg_core.data.names import short_names
from linreg_core.data.read_options import AmbiguityError, ReadOptions
from linreg_core.data.reader import read_table
from linreg_core.data.selection import select

TWO = "1.5,2\n2.5,3\n4,7.25\n"
FOUR = "10,5,10,3\n20,9,20,7\n30,16,30,8\n"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("wire A,,wire B,\nU,I,U,I\n" + FOUR, "wire A U|wire A I|wire B U|wire B I"),
        ("wire A,,wire B\nU,I,U,I\n" + FOUR, "wire A U|wire A I|wire B U|wire B I"),
        ("Title\n\nA,A,B,B\nU,I,U,I\n" + FOUR, "A U|A I|B U|B I"),
        ("A,,B,,C,\nU,I,U,I,U,I\n10,5,10,3,10,2\n20,9,20,7,20,4", "A U|A I|B U|B I|C U|C I"),
        ("1,,2,\nU,I,U,I\n" + FOUR, "1 U|1 I|2 U|2 I"),
        ("20 °C,,40 °C,\nU,I,U,I\nV,mA,V,mA\n" + FOUR, "20 °C U (V)|20 °C I (mA)|40 °C U (V)|40 °C I (mA)"),
        ("A,,B,\nU1,I1,U2,I2\n" + FOUR, "U1|I1|U2|I2"),
        ("A,,,B,\nU,I,,U,I\n1,2,,3,4\n2,5,,6,9", "A U|A I|B U|B I"),
        ("n,A,,B,\nn,U,I,U,I\n1,1,2,3,4\n2,2,5,6,9", "n|A U|A I|B U|B I"),
        ("Force,Length\nN,cm\n" + TWO, "Force (N)|Length (cm)"),
        ("Force,Length\n[N],(cm)\n" + TWO, "Force (N)|Length (cm)"),
        ("Force,Ratio\nN·m,\n" + TWO, "Force (N·m)|Ratio"),
        ("Сила,Длина\nН,см\n" + TWO, "Сила (Н)|Длина (см)"),
        ("E,B\nlux,mT\n" + TWO, "E (lux)|B (mT)"),
        ("Force,Length\n\n/N,/cm\n\n" + TWO, "Force (N)|Length (cm)"),
        ("Height,Weight\ninches,pounds\n" + TWO, "Height (inches)|Weight (pounds)"),
        (",L,,\nMass,1,2,3\n" + FOUR, "Mass|L 1|L 2|L 3"),
        ("R,a\nΩ,m/s^2\n" + TWO, "R (Ω)|a (m/s^2)"),
        ("Force (N),Length (cm)\n±0.01,±0.1\n" + TWO, "Force (N)|Length (cm)"),
        ("Force,Length\n± 0.01 N,(+/-0.1 cm)\n" + TWO, "Force (N)|Length (cm)"),
        ("Force,Length\nN,cm\n±0.01,±0.1\n" + TWO, "Force (N)|Length (cm)"),
        ("Force,Force\n±0.01,±0.1\n" + TWO, "Force|Force (2)"),
        ("n,Force,Length\nError,±0.01,±0.1\n1,1,2\n2,3,5", "n|Force|Length"),
        ("n,Force,Length\nn,N,cm\n1,1,2\n2,3,5", "n|Force (N)|Length (cm)"),
    ],
)
def test_a_header_of_several_rows_gives_one_name_to_each_column(text, names):
    table = read_table(text)
    assert table.names == tuple(names.split("|"))
    assert select(table).dataset.rows_dropped == 0


def test_a_chosen_header_line_keeps_its_units():
    assert read_table("Force,Length\nN,cm\n" + TWO, ReadOptions(header=1)).names == (
        "Force (N)",
        "Length (cm)",
    )


@pytest.mark.parametrize(
    ("text", "x", "y"),
    [
        ("wire A,,wire B,\nU,I,U,I\n" + FOUR, "wire A U", "wire A I"),
        ("A,,B,\nU1,I1,U2,I2\n" + FOUR, "U1", "I1"),
        ("Mass,L,,\n,one,two,three\n" + FOUR, "Mass", "three"),
        ("U,I,U,I\n" + FOUR, "U", "I"),
        ("a,b,extra\n1.5,2,\n2,3,7\n4,7,\n5,8,\n7,9,3\n9,12,", "a", "b"),
        ("extra,a,b\n,1.5,2\n7,2,3\nNA,4,7\n,5,8\n3,7,9\n,9,12", "a", "b"),
        ("Versuch,a,b\n1,5,2\n2,7,3\n3,8,7\n1,5,3\n2,7,4", "a", "b"),
        ("Probe,a,b\n101,5,2\n102,7,3\n103,8,7", "a", "b"),
        ("Trial,a,b\n1.,5,2\n2.,7,3\n4.,8,7\n5.,9,9\n6.,11,9", "a", "b"),
        ("When,a,b\n2024/03/05 6:00:00 AM GMT+8,1,5\n2024/03/05 6:10:00 AM GMT+8,2,7", "a", "b"),
        ("timestamp,a,b\n1700000000,4,5\n1700000060,2,7\n1700000120,3,9", "a", "b"),
        ("When,b\n2024-03-05 06:00,5\n2024-03-05 06:10,7", "When", "b"),
        ("t,x\n0,0\n1,2.1\n2,3.9", "t", "x"),
        ("x,t\n0,0\n2.1,0.5\n3.9,1.2", "t", "x"),
        ("t (s),x (m)\n0,0\n1,2.1\n2,3.9", "t (s)", "x (m)"),
        ("t,a,b\n0,0,5\n1,2.1,7\n2,3.9,8", "t", "b"),
        ("height,Time\n0,0\n2.1,0.5\n3.9,1", "Time", "height"),
        ("length,time\n0.2,0.9\n0.4,1.27\n0.6,1.55", "length", "time"),
        ("km,time\n5,25:00\n10,50:00\n15,1:15:00", "km", "time"),
    ],
)
def test_the_first_guess(text, x, y):
    assert read_table(text).guess() == ((x,), y)


def test_the_guess_stays_in_the_group_of_a_chosen_column():
    table = read_table("A,,B,\nU,I,U,I\n" + FOUR)
    assert (select(table, ["B U"]).y, select(table, y="B I").x) == ("B I", ("B U",))


@pytest.mark.parametrize(
    "text",
    [
        "Masse\n1,5\n2,5",
        "Masse (g)\n\n1,5\n2,5",
        "Masse\n1,5\n2\n2,5",
        "Price\n$1,200\n$2,450",
        "m\n1,5 kg\n2,5 kg\nNA",
        "1,05\n2,50\n3,25",
    ],
)
def test_one_column_with_commas_is_not_cut_in_two_unasked(text):
    with pytest.raises(AmbiguityError, match="single column") as question:
        read_table(text)
    assert (question.value.option, question.value.choices) == ("separator", ("comma",))
    assert len(read_table(text, ReadOptions(separator="comma")).names) == 2


def test_long_names_that_begin_alike_are_told_apart():
    start = "In a typical week of this school term, not counting holidays, " * 3
    long = [
        f"{start}how many hours do you {verb} at home or anywhere else that you go?"
        for verb in ("study", "sleep")
    ]
    table = read_table('"{}","{}"\n'.format(*long) + TWO)
    for names in (table.names, table.labels.values(), short_names(table.names, 26)):
        assert ["study" in name for name in names] == [True, False]
        assert ["sleep" in name for name in names] == [False, True]
    assert select(table, [long[1]], long[0]).dataset.y.tolist() == [1.5, 2.5, 4]


def test_short_names_differ_whenever_the_names_do():
    draw = random.Random(0)
    for _ in range(300):
        names = list({" ".join(draw.choices(["aaaaaaaaaaaa", "b"], [9, 1], k=9)) for _ in range(6)})
        short = short_names(names, 30)
        assert len(set(short)) == len(names)
        assert max(map(len, short)) <= 33


HEADERS = {
    "cp949": ["시간,거리", "온도(℃),판매량", "공부시간,점수"],
    "cp932": ["身長,体重", "時間,距離", "気温,アイスの売上"],
    "big5": ["身高,體重", "時間,距離", "溫度,銷售量"],
    "gb18030": ["身高,体重", "时间,距离", "面积,价格"],
    "cp1250": ["Výška,Hmotnost", "Czas,Prędkość", "Hőmérséklet,Idő"],
    "cp1251": ["Рост,Вес", "Время,Путь", "Маса,Довжина"],
    "cp1252": ["Größe,Preis €", "años,peso", "Température,Durée"],
    "cp1254": ["Boy,Ağırlık", "Sıcaklık,Satış", "Yaş,Maaş"],
}


@pytest.mark.parametrize("encoding", HEADERS)
@pytest.mark.parametrize("repeats", [1, 300])
def test_excels_encodings_are_told_apart_by_a_header(encoding, repeats):
    for header in HEADERS[encoding]:
        table = read_table(f"{header}\n{TWO * repeats}".replace("\n", "\r\n").encode(encoding))
        assert table.names == tuple(header.split(","))
        assert header.encode(table.encoding) == header.encode(encoding)


def test_an_encoding_can_be_chosen_and_unicode_needs_no_mention():
    content = f"Ύψος,Βάρος\n{TWO}"
    table = read_table(content.encode("cp1253"), ReadOptions(encoding="cp1253"))
    assert (table.names, table.encoding) == (("Ύψος", "Βάρος"), "cp1253")
    for unicode in (
        content.encode(),
        content.encode("utf-16"),
        TWO.encode(),
        TWO.encode("utf-16-le"),
        b"1,2\n3,4",
    ):
        assert read_table(unicode).encoding == ""
