"""Nothing that a person typed, drew or uploaded is lost to a reload, Back, Forward, a link or a lab file."""

from dataclasses import replace
from html import escape

import numpy as np
import pytest
from playwright.sync_api import expect

from linreg_core import Settings
from linreg_core.data.examples import Example
from linreg_core.lab import Assignment, Lab
from linreg_core.share import from_file, to_file, to_link
from tests.browser.driver import Tab, link
from tests.browser.own_data import open_dialog, paste, points, upload, wait_until_read
from tests.browser.site_host import hosting

TASK = Assignment(title="Converge", hide_answer=True, goal="converge")
HOMEWORK = Lab(source=Example("cars"), settings=Settings(learning_rate=0.01), assignment=TASK, step=0)


def cell(tab, row, column):
    return tab.scope.locator(".lp-cells tbody tr").nth(row).locator("input").nth(column)


def field(tab, label):
    return tab.scope.get_by_role("textbox", name=label, exact=True)


def numbers(rows, seed):
    return "x,y\n" + "".join(f"{x},{y}\n" for x, y in np.random.default_rng(seed).normal(size=(rows, 2)))


def test_every_data_set_waits_in_the_list(lab):
    paste(open_dialog(lab.open()).press("Type a table"), "1\t2\n2\t5\n4\t6")
    for example, value in (("Three points", "8"), ("Seven cars", "9")):
        cell(lab.choose("Data", example), 0, 1).fill(value)
        wait_until_read(lab)
    lab.choose("Data", "Simulator").type("True slope", "-3").choose("Data", "Penguins").reload()

    assert points(lab.choose("Data", "Your data")) == [[1, 2], [2, 5], [4, 6]]
    assert points(lab.choose("Data", "Your data 2: Three points, edited"))[0] == [1, 8]
    assert lab.choose("Data", "Simulator").lab.source.slope == -3
    # Reloaded in the middle of a word, before even the table's own pause has passed.
    cell(lab.choose("Data", "Your data"), 3, 0).fill("3..9")
    expect(cell(lab.reload(), 3, 0)).to_have_value("3..9")
    expect(cell(lab.go(-1).go(1), 3, 0)).to_have_value("3..9")


def test_a_file_survives_a_reload_whole_and_its_dialog_is_a_step_in_the_history(lab):
    upload(lab.open(), "marks.csv", "hours,sleep,mark\n1,8,52\n2,7,55\nsoon,6,60\n4,9,71\n")
    lab.choose("Feature (x)", "hours").reload()
    expect(lab.dialog).to_contain_text("soon")
    lab.choose("Feature (x)", "sleep")
    expect(lab.go(-1).dialog).to_have_count(0)
    assert points(lab) == [[8, 52], [7, 55], [6, 60], [9, 71]]
    expect(lab.go(1).dialog).to_contain_text("marks.csv")
    # Closed with its own button, it leaves no entry behind.
    assert lab.press("Done").go(-1).lab.source == Example("starter")


def test_back_passes_an_entry_that_the_tab_has_forgotten(lab):
    lab.open(link("paper")).choose("Data", "Seven cars").choose("Data", "Penguins")
    open_dialog(lab).dialog.locator("textarea").fill("1 2")
    lab.page.evaluate(
        "Object.keys(sessionStorage).forEach((key) => /work:/.test(key) && delete sessionStorage[key])"
    )
    expect(open_dialog(lab.reload()).dialog.locator("textarea")).to_have_value("1 2")
    assert [lab.go(-1).lab.source.name for _ in range(4)] == ["penguins", "penguins", "cars", "paper"]


def test_large_tables_are_each_kept_or_said_to_be_too_large(lab):
    upload(lab.open(), "a.csv", numbers(3000, 0)).press("Done").open(link("cars"))
    upload(lab, "b.csv", numbers(3001, 1)).press("Done").reload().go(-2)
    expect(lab.page.get_by_text("3,000 rows.")).to_be_visible()

    expect(upload(lab, "c.csv", numbers(150_000, 2)).dialog).to_contain_text("no room to keep the whole file")
    upload(lab, "d.csv", numbers(150_001, 3))
    expect(lab.dialog).to_contain_text("a reload would lose them")
    with lab.page.expect_download() as saved:
        lab.dialog.get_by_role("button", name="Save a lab file").click()
    assert from_file(saved.value.path().read_bytes()).source.x.shape == (150_001, 1)


def test_a_lesson_keeps_the_lab_behind_it_its_questions_and_a_typed_answer(lab):
    upload(lab.open(), "mine.csv", "x,y\n1,2\n2,5\n4,6\n").press("Done").press("Lessons")
    lab.page.locator(".st-key-lesson-by-hand button").click()
    lab.settle().page.locator(".st-key-predict-0 button").click()
    field(lab.settle(), "Next w").fill("0.97")
    field(lab, "Next b").fill("0.4")
    lab.reload()
    expect(field(lab, "Next w")).to_have_value("0.97")
    expect(field(lab, "Next b")).to_have_value("0.4")

    lab.page.locator(".st-key-trial-0 button").click()
    lab.settle().button("Next question").dblclick(delay=150)
    assert lab.settle().lab.lesson == "by-hand-2"
    assert lab.go(-1).lab.lesson == "by-hand-1a-done"
    assert points(lab.go(1).reload().press("Leave the lesson")) == [[1, 2], [2, 5], [4, 6]]


def test_a_teachers_draft_survives_typing_reloads_a_preview_and_a_lab_file(lab):
    field(
        lab.open(link("cars", learning_rate=0.01)).press("Share").press("Make it an assignment"), "Title"
    ).click()
    lab.page.keyboard.type("Week 3")
    lab.page.keyboard.press("Tab")
    lab.page.keyboard.type("Find a better rate, and say why.", delay=25)
    expect(field(lab.settle(), "Instructions")).to_have_value("Find a better rate, and say why.")
    expect(field(lab.reload(), "Instructions")).to_have_value("Find a better rate, and say why.")

    lab.press("Preview as a student").type("Learning rate", "0.9").reload().press("Back to editing")
    assert (lab.lab.settings.learning_rate, lab.lab.assignment.title) == (0.01, "Week 3")
    expect(lab.press("Change the lab").reload().page.get_by_text("You are writing")).to_be_visible()

    expect(upload(lab, "other.linreg", to_file(HOMEWORK)).notice).to_contain_text("Back returns to it")
    assert lab.go(-1).lab.assignment.title == "Week 3"


def test_a_dialog_stays_on_the_page_through_reruns_and_closes_in_three_ways(lab):
    lab.open(link("cars")).press("Share").press("Make it an assignment")
    lab.dialog.evaluate("dialog => (window.first = dialog)")
    for control in ("Data", "Start", "Optimizer", "Batch size", "Model", "Stopping", "Races"):
        lab.dialog.get_by_text(control, exact=True).click()
        lab.settle()
    assert lab.dialog.evaluate("dialog => dialog === window.first")

    lab.dialog.get_by_role("combobox").click()
    expect(lab.page.get_by_role("listbox")).to_be_visible()
    lab.page.keyboard.press("Escape")
    expect(lab.settle().dialog).to_be_visible()
    lab.press("Close")
    for close in (lambda: lab.page.keyboard.press("Escape"), lambda: lab.page.mouse.click(20, 400)):
        expect(lab.press("Lessons").dialog).to_be_focused()
        close()
        expect(lab.settle().dialog).to_have_count(0)
        expect(lab.button("Lessons")).to_be_focused()


def test_a_students_verdict_name_and_comment_survive(lab):
    lab.open(to_link(HOMEWORK)).type("Learning rate", "0.9").press("Hand in").type("Your name", "Ada")
    field(lab, "Comment (optional)").fill("Larger steps")
    expect(lab.go(-1).reload().page.locator(".st-key-task")).to_contain_text("Goal met")
    expect(field(lab.press("Hand in"), "Your name")).to_have_value("Ada")
    expect(field(lab, "Comment (optional)")).to_have_value("Larger steps")
    assert lab.press("Close").press("Start again").lab == HOMEWORK


def test_reloading_a_course_page_keeps_the_work_in_its_frame(browser, site_address, tmp_path):
    frame = f'<iframe src="{site_address}#{escape(to_link(HOMEWORK))}" width="1300" height="740"></iframe>'
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{frame}')
    with hosting(tmp_path) as course:
        tab = Tab(browser, course.address, service_workers="block")
        for load in (lambda: tab.page.goto(course.address), tab.page.reload):
            load()
            tab.scope = tab.page.locator("iframe").element_handle().content_frame()
            found = tab.wait_until_live().lab
            tab.type("Learning rate", "0.9")
        assert found == replace(HOMEWORK, settings=Settings(learning_rate=0.9), step="play")
        tab.context.close()


@pytest.mark.parametrize("address", ["site"], indirect=True)
def test_undo_a_second_paste_and_a_double_click_each_do_one_thing(lab):
    cell(lab.open(link("paper")).click("Data table"), 0, 1).fill("9")
    wait_until_read(wait_until_read(lab).press("Remove row 2")).page.keyboard.press("ControlOrMeta+z")
    assert points(wait_until_read(lab)) == [[1, 9], [2, 3], [3, 7]]

    open_dialog(lab).dialog.locator("textarea").click()
    paste(paste(lab, "1\t1\n2\t4\n3\t9"), "5\t1\n5.05\t1.02\n7\t3\n8\t5")
    assert points(lab) == [[5, 1], [5.05, 1.02], [7, 3], [8, 5]]

    lab.press("Edit the points on the chart")
    for place, count in (((5, 1), 3), ((6, 4), 4)):
        lab.page.mouse.dblclick(*lab.pixel("data", *place), delay=100)
        assert len(points(lab.settle())) == count
