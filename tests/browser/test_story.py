"""A piece of homework from end to end on the static site: set, done on a phone in Chinese, and marked."""

import numpy as np
import pytest
from playwright.sync_api import expect

from linreg_app.lessons import short_lab
from linreg_core.share import from_link, to_link
from tests.browser import hosts, own_data
from tests.browser.driver import PHONE
from tests.browser.site_host import hosting

HOURS = np.array([1, 2, 3.5, 5, 6, 8])
MARKS = np.array([52, 55, 63, 70, 71, 84])
FILE = "Hours;Mark\n" + "".join(f"{x};{y}\n".replace(".", ",") for x, y in zip(HOURS, MARKS, strict=True))


@pytest.fixture
def address(site_address):
    return site_address


@pytest.fixture(params=["alone", "in a course page"])
def visit(request, tmp_path):
    """Opens a shared link in a tab: by itself, or in a frame of a page from another origin."""
    course = tmp_path / "course"
    course.mkdir()
    with hosts.static_host(course) as host:

        def visit(tab, link, snippet=None):
            if request.param == "alone":
                tab.page.goto(link)
            else:
                frame = snippet or f'<iframe src="{link}" width="100%" height="760"></iframe>'
                head = '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
                (course / "index.html").write_text(
                    f'<!doctype html>{head}<body style="margin:0">{frame}', "utf-8"
                )
                tab.page.goto(host.replace("127.0.0.1", "localhost"))
                tab.scope = tab.page.locator("iframe").element_handle().content_frame()
            return tab.wait_until_live()

        yield visit


def shared(tab, way="link"):
    return tab.scope.get_by_test_id(f"share-{way}").input_value()


def test_a_teacher_sets_homework_and_a_student_hands_it_in(new_tab, visit, address):
    teacher = visit(new_tab(), address)
    own_data.upload(teacher, "revision.csv", FILE).press("Done")
    teacher.click("Standardise x").type("Learning rate", "0.01").press("Step forward")
    teacher.press("Share").press("Make it an assignment").type("Title", "Revision and marks")
    teacher.type("Instructions", r"Work one step with $\alpha = 0.01$. Then make it converge quickly.")
    teacher.click("Hide the answer until students have changed something").choose("Goal", "Converge")
    expect(teacher.dialog).to_contain_text("students can meet it")
    teacher.press("Share it")
    code = teacher.dialog.get_by_text("Task code").inner_text().split()[2].strip(".")
    link, snippet = shared(teacher), shared(teacher.click("Course page"), "embed")
    teacher.page.close()

    student = visit(new_tab(**PHONE, locale="zh-CN"), link, snippet)
    task = student.scope.locator(".st-key-task")
    student.expect(step=0)
    expect(student.verdict).to_contain_text("先自己试一试")
    expect(task).to_contain_text("目标：在 30 步之内收敛。")
    expect(task.locator(".katex")).to_have_count(1)
    expect(student.button("使用自己的数据")).to_have_count(0)

    slope, intercept = 0.01 * np.mean(MARKS * HOURS), 0.01 * np.mean(MARKS)
    answer = student.scope.locator(".st-key-paper [role=status]")
    student.click("纸上验算").type("新的 w", f"{6 * slope:.4g}").type("新的 b", f"{6 * intercept:.4g}")
    student.press("检查我的结果")
    expect(answer).to_contain_text("漏掉了 1/m")
    student.type("新的 w", f"{slope:.4g}").type("新的 b", f"{intercept:.4g}").press("检查我的结果")
    expect(answer).to_have_text("✓ 正确。")
    expect(task).to_contain_text("还未达成目标")

    student.click("纸上验算").click("标准化 x").type("学习率", "0.5")
    steps = student.player.get_attribute("data-steps")
    expect(task).to_contain_text(f"已在第 {steps} 步达成目标")
    assert student.scope.evaluate("document.querySelector('[data-testid=stMain]').scrollWidth") <= 360
    student.press("交作业").type("你的姓名", "李小明").type("说明（可不填）", "先标准化，再取 $α=0.5$。")
    hand_in = shared(student.press("生成我的链接"))
    assert from_link(hand_in).settings == student.lab.settings
    student.page.close()

    marker = visit(new_tab(), hand_in)
    marker.expect(steps=steps, outcome="converged", step=steps)
    for words in (
        "Handed in by 李小明",
        "Revision and marks",
        f"Goal met at step {steps}.",
        "先标准化",
        code,
    ):
        expect(marker.scope.locator(".st-key-task")).to_contain_text(words)
    row = marker.click("Results").scope.get_by_role("row", name="w (Hours)")
    assert float(row.locator("td").first.inner_text()) == pytest.approx(
        np.polyfit(HOURS, MARKS, 1)[0], rel=1e-5
    )


def test_a_lesson_is_on_show_before_python_has_started(new_tab, site_folder):
    tab = new_tab(service_workers="block")
    with hosting(site_folder) as host:
        host.held = r"snapshot\.bin"
        tab.page.goto(f"{host.address}#{to_link(short_lab('rate'))}", wait_until="commit")
        tab.expect(step=0, steps=975)
        expect(tab.verdict).not_to_contain_text("Converged")
        assert tab.player.get_attribute("data-live") is None

        def charts():
            for width, height in ((390, 664), (844, 390), (1366, 768)):
                tab.page.set_viewport_size({"width": width, "height": height})
                yield tab.panel("data").bounding_box()

        before = list(charts())
        host.released.set()
        tab.wait_until_live().expect(step=0)
        assert list(charts()) == before
        expect(tab.button("About half as many")).to_be_visible()
