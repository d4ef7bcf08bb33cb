import re

import numpy as np
from playwright.sync_api import expect

from linreg_core.data.limits import MAX_BYTES
from linreg_core.share import from_file
from tests.browser.own_data import open_dialog, paste, points, upload, wait_until_read, workbook

HOUSES = "Houses sold\nid,area,rooms,price\n1,50,2,110\n2,NA,3,150\n3,80,3,170\n4,100,5,200\n5,65,2,140\n"
SIDEWAYS = "country,2000,2001,2002,2003\nChina,1.2,1.3,1.5,1.7\nIndia,0.4,0.5,0.5,0.6\n"


def test_a_file_goes_on_the_chart_and_bad_ones_leave_it_there(lab):
    upload(lab.open(), "HOUSES.DATA", HOUSES)
    assert points(lab) == [[50, 110], [80, 170], [100, 200], [65, 140]]
    expect(lab.dialog).to_contain_text("Using 4 of 5 rows, with area as x and price as y.")
    expect(lab.dialog).to_contain_text("Left out line 4: no value for “area”.")
    lab.expect(outcome="converged")

    bad_files = {
        "empty": b"",
        "not a table": bytes(range(256)) * 8,
        "only text": b"name,town\nAda,London\nBo,Paris\n",
        "only one row": b"x,y\n1,2\n",
        "larger than 20 MB": b"1,2\n" * (MAX_BYTES // 4 + 1),
    }
    for cause, content in bad_files.items():
        upload(lab, "bad.csv", content)
        expect(lab.dialog.get_by_role("alert")).to_contain_text(cause)
        assert len(points(lab)) == 4

    lab.press("Done")
    expect(lab.dialog).to_have_count(0)
    open_dialog(lab).choose("Feature (x)", "rooms")
    assert points(lab) == [[2, 110], [3, 150], [3, 170], [5, 200], [2, 140]]
    lab.choose("What to predict (y)", "rooms")
    assert (lab.lab.source.x_names, lab.lab.source.y_name) == (("price",), "rooms")
    lab.dialog.get_by_test_id("stMultiSelect").locator("input").click()
    lab.page.get_by_role("option", name="area", exact=True).click()
    assert lab.settle().lab.source.x_names == ("price", "area")
    assert points(lab.reload()) == [[110, 50, 2], [170, 80, 3], [200, 100, 5], [140, 65, 2]]


def test_sheets_questions_and_reading_options(lab):
    book = workbook(Notes=[["Read me"]], Spring=[["a", "b"], [1, 2], [2, 5]], Fall=[[3, 1], [4, 0], [6, 1]])
    upload(lab.open(), "terms.xlsx", book)
    assert points(lab) == [[1, 2], [2, 5]]
    lab.choose("Sheet", "Notes")
    expect(lab.dialog.get_by_role("alert")).to_contain_text("only text")
    assert points(lab.choose("Sheet", "Fall")) == [[3, 1], [4, 0], [6, 1]]

    upload(lab, "gdp.csv", SIDEWAYS)
    assert len(points(lab)) == 3
    lab.press("Turn the table").choose("What to predict (y)", "China")
    assert points(lab) == [[2000, 1.2], [2001, 1.3], [2002, 1.5], [2003, 1.7]]

    upload(lab, "dates.csv", "day,sold\n03/04/2020,5\n04/04/2020,7\n06/04/2020,8\n")
    assert points(lab.press("Day, month, year")) == [[0, 5], [1, 7], [3, 8]]
    expect(lab.dialog).to_contain_text("days since 2020-04-03")
    lab.click("Not read as you expected?").choose("Order of dates", "Month, day, year")
    assert points(lab) == [[0, 5], [31, 7], [92, 8]]

    upload(lab, "GBK.csv", "身高,体重\n160,50\n170,62\n180,71\n".encode("gbk"))
    assert lab.lab.source.x_names == ("身高",)


def test_rows_are_ticked_in_and_out_and_every_count_agrees(lab):
    def tick(line):
        return lab.dialog.get_by_role("checkbox", name=f"Use line {line}", exact=True)

    readings = "".join(f"{n},{n + 4},{n * n}\n" for n in range(1, 121))
    upload(lab.open(), "lab.csv", f"Trial,F,L\n{readings}Incertitude,0.1,0.2\n")
    expect(tick(1)).to_be_disabled()
    tick(2).click()
    tick(3).click()
    expect(lab.dialog).to_contain_text("Using 118 of 121 rows")
    lab.settle().press("Next")
    expect(tick(122)).to_have_accessible_description(re.compile("Left out: a word"))
    tick(122).click()
    expect(lab.dialog).to_contain_text("Using 119 of 121 rows")
    assert points(lab.settle())[-1] == [0.1, 0.2]

    lab.reload()
    expect(tick(2)).not_to_be_checked()
    expect(tick(4)).to_be_checked()
    lab.press("Done").click("Data table")
    expect(lab.page.get_by_text("Using 119 of 121 rows.", exact=True)).to_be_visible()
    expect(lab.page.get_by_test_id("grid-status")).to_contain_text("The fit uses 119 of 121 rows.")


def test_pasted_text_is_kept_and_earlier_data_come_back(lab):
    open_dialog(lab.open())
    text = "x\ty\n1\t1,234\n2\t2,500\n3\t3,750"
    paste(lab, text)
    expect(lab.dialog).to_contain_text("is ambiguous")
    assert points(lab.press("Comma (1,5)")) == [[1, 1.234], [2, 2.5], [3, 3.75]]

    upload(lab, "empty.csv", "").press("Done")
    box = open_dialog(lab).dialog.get_by_label("Paste a table")
    expect(box).to_have_value(text)
    box.fill("1 2\n2 3\n3 7")
    lab.button("Read this text").click()
    assert points(wait_until_read(lab)) == [[1, 2], [2, 3], [3, 7]]
    assert points(lab.press("Bring back my earlier data"))[0] == [1, 1.234]
    assert points(lab.press("Bring back my earlier data"))[0] == [1, 2]
    open_dialog(lab.press("Done").choose("Data", "Penguins"))
    assert points(lab.press("Use this table"))[0] == [1, 2]

    dropped = lab.page.evaluate_handle(
        """() => {
            const dropped = new DataTransfer();
            dropped.items.add(new File(["u;v\\n1,5;2\\n2,5;4"], "dropped.txt"));
            return dropped;
        }"""
    )
    lab.dialog.dispatch_event("drop", {"dataTransfer": dropped})
    assert points(wait_until_read(lab)) == [[1.5, 2], [2.5, 4]]


def test_data_too_large_for_a_link_outlast_a_reload_and_a_lab_file(new_tab):
    values = np.random.RandomState(4).normal(50, 10, (100_000, 2)).round(4)
    lab = upload(new_tab().open(), "big.csv", "x,y\n" + "\n".join(f"{x},{y}" for x, y in values.tolist()))
    expect(lab.dialog).to_contain_text("Read all 100,000 rows")
    lab.press("Done").expect(outcome="converged")
    expect(lab.panel("data")).to_contain_text("100,000")
    assert "&held=" in lab.page.url

    lab.reload().click("Data table")
    expect(lab.page.get_by_text("The first 100 of 100,000 rows.")).to_be_visible()
    content = lab.press("Share").download("Save a lab file")
    saved = from_file(content).source
    assert np.array_equal(np.column_stack([saved.x, saved.y]), values)

    other = upload(new_tab().open(), "cut.linreg", content[:-999])
    expect(other.dialog.get_by_role("alert")).to_contain_text("The chart has not changed.")
    upload(other, "lab.linreg", content)
    expect(other.dialog).to_have_count(0)
    assert other.page.url.partition("#")[2] == lab.page.url.partition("#")[2]
    other.reload().expect(outcome="converged")


def test_a_file_of_the_largest_size_is_read(lab):
    rows = "".join(f"{row},{row % 7},{'a remark ' * 1000}\n" for row in range(2000))
    upload(lab.open(), "largest.csv", f"x,y,remark\n{rows}".ljust(MAX_BYTES))
    expect(lab.dialog).to_contain_text("Read all 2,000 rows")
