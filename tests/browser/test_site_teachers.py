"""A teacher's own link on the static site: before Python has come, published, and in a course page."""

import shutil
from dataclasses import replace
from html import escape

import numpy as np
import pytest
from playwright.sync_api import expect

from linreg_app.lessons import Place, read_lesson, short_lab
from linreg_app.site.build import build_site
from linreg_app.wording.text import Text
from linreg_core import Settings, fit, share
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import Example
from linreg_core.lab import Assignment, Lab
from tests.browser.driver import Tab
from tests.browser.site_host import hosting

TASK = Assignment(title="<b>第三周</b> & more", instructions="Find $\\alpha$.\n<img src=x> Then hand in.")
HOMEWORK = Lab(source=Example("cars"), settings=Settings(learning_rate=0.3), assignment=TASK, step=2)
X = np.random.default_rng(0).normal(size=(4000, 1))
LARGE = Lab(source=Dataset(X, 3 * X[:, 0] + np.cos(9 * X[:, 0])), language="zh")


@pytest.fixture(scope="module")
def published(site_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    files = {folder / "Week 3.linreg": HOMEWORK, folder / "大数据.linreg": LARGE}
    for path, lab in files.items():
        path.write_bytes(share.to_file(lab))
    build_site(folder / "site", lambda progress: None, list(files))
    return folder / "site"


@pytest.fixture
def visit(browser, published):
    """Opens a link while Python is held back."""
    with hosting(published) as host:
        host.held = r"snapshot\.bin"
        tab = Tab(browser, host.address, service_workers="block")

        def visit(fragment):
            tab.page.goto(f"{host.address}#{fragment}", wait_until="commit")
            return tab, host.released.set

        yield visit
        tab.context.close()
        assert tab.problems == []


@pytest.mark.parametrize(
    "example",
    [
        Example("cars"),
        Example("penguins"),
        Example("penguins", ("bill_depth_mm", "body_mass_g"), "bill_length_mm"),
        Example("penguins", y="flipper_length_mm"),
        Example("penguins", ("body_mass_g",)),
    ],
)
def test_any_link_shows_its_task_as_text_and_its_examples_points(visit, example):
    tab, _ = visit(share.to_link(replace(HOMEWORK, source=example)).replace("&", "&amp;"))
    task, data = tab.page.get_by_test_id("early-task"), example.load()
    expect(task.locator("p")).to_have_text([TASK.title, TASK.instructions])
    expect(tab.page.locator(".lab-points .point")).to_have_count(len(data.y))
    drawn = tab.page.locator(".lab-points > div").evaluate("({ data: [one] }) => [one.x, one.y]")
    assert drawn == [data.x[:, 0].tolist(), data.y.tolist()]
    assert tab.player.count() == 0


def test_a_link_with_own_data_shows_its_task_until_the_live_one_takes_its_place(visit):
    lab = replace(HOMEWORK, source=Dataset(X[:9], X[:9, 0] ** 2))
    tab, release = visit(share.to_link(lab))
    expect(tab.page.get_by_test_id("early-task")).to_contain_text(TASK.title)
    assert tab.page.locator(".lab-points").count() == 0
    release()
    assert tab.wait_until_live().lab == lab
    expect(tab.page.get_by_text(TASK.title)).to_have_count(1)


def test_a_link_into_a_lesson_shows_its_question(visit):
    lesson = read_lesson("rate")
    tab, _ = visit(share.to_link(replace(Place(lesson, 1).lab(short_lab("rate")), language="zh")))
    expect(tab.page.get_by_test_id("early-task")).to_contain_text(lesson.title["zh"])
    expect(tab.page.get_by_test_id("early-task")).to_contain_text(lesson.questions[1].ask["zh"][:6])


def test_a_published_lab_has_its_whole_picture_at_a_short_address(visit):
    tab, release = visit("Week-3?from=chat")
    data = HOMEWORK.dataset()
    tab.expect(step=2, steps=fit(data.x, data.y, learning_rate=0.3).steps)
    expect(tab.page.get_by_test_id("early-task")).to_contain_text(TASK.title)
    assert tab.player.get_attribute("data-live") is None
    release()
    assert tab.wait_until_live().lab == HOMEWORK

    # Another, typed into the same tab, whose data no link could hold.
    tab.page.evaluate("location.hash = '大数据'")
    expect(tab.button("分享")).to_be_visible(timeout=60_000)
    assert share.from_file(tab.reload().press("分享").download("保存实验文件")).source == LARGE.source


def test_a_published_lab_whose_data_the_tab_cannot_keep_says_so(visit):
    tab, release = visit("Week-3")
    release()
    tab.wait_until_live().page.evaluate("""() => {
      for (let size = 2 ** 22, count = 0; size > 20_000; count++) {
        try { sessionStorage.setItem(`other-${count}`, "x".repeat(size)); } catch { size /= 2; }
      }
      location.hash = "大数据";
    }""")
    expect(tab.page.get_by_text(Text("zh")("page.not_kept.data"))).to_be_visible(timeout=60_000)


def test_in_a_course_page_of_the_same_origin_links_point_at_the_lab(browser, site_folder, tmp_path):
    shutil.copytree(site_folder, tmp_path / "school/gd")
    frame = f'<iframe src="gd/#{escape(share.to_link(HOMEWORK))}" width="1300" height="740"></iframe>'
    (tmp_path / "school/course.html").write_text(f'<link rel="icon" href="data:,">{frame}')
    with hosting(tmp_path / "school") as host:
        tab = Tab(browser, host.address, service_workers="block")
        tab.page.goto(f"{host.address}course.html")
        tab.scope = tab.page.locator("iframe").element_handle().content_frame()
        tab.wait_until_live().type("Learning rate", "0.7").press("Share")
        assert tab.scope.get_by_test_id("share-link").input_value().startswith(f"{host.address}gd/#v=1&")
        tab.press("Close").press("Hand in").type("Your name", "Ada").press("Make my link")
        handed_in = tab.scope.get_by_test_id("share-link").input_value()
        assert handed_in.startswith(f"{host.address}gd/#v=1&")
        assert share.from_link(handed_in).settings.learning_rate == 0.7
        tab.context.close()
