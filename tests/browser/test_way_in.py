from dataclasses import replace

from playwright.sync_api import expect

from linreg_app.lessons import Place, read_lesson, short_lab
from linreg_core.share import to_link
from tests.browser.driver import PHONE, link


def test_a_beginner_on_a_phone_is_told_the_task_each_step_and_where_to_start(new_tab):
    lab = new_tab(**PHONE).open(link(scale="none", step=0))
    expect(lab.verdict).to_contain_text("first guess")
    top = lab.panel("data").bounding_box()["y"]
    lab.page.evaluate("document.querySelector('.lp-transport .lp-primary').click()")
    lab.page.wait_for_function("document.querySelector('.lp-player').dataset.untold === 'true'")
    expect(lab.verdict).to_contain_text("fitting a line to these points")
    expect(lab.button("Start here")).to_be_in_viewport()

    lab.type("Go to iteration", 357)
    expect(lab.verdict).to_contain_text("Converged in 357 steps")
    expect(lab.press("Step back").verdict).to_contain_text("Step 356 subtracts")
    lab.page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 0)")
    assert lab.settle().panel("data").bounding_box()["y"] == top
    lab.verdict.get_by_role("button", name="gradient").tap()
    expect(lab.page.get_by_test_id("meaning")).to_contain_text("points uphill")
    expect(lab.page.get_by_test_id("meaning")).to_be_in_viewport(ratio=1)
    assert lab.press("Step forward").press("Start here").lab.lesson
    expect(lab.page.get_by_test_id("meaning")).to_have_count(0)

    lab.open(link("paper", scale="none", learning_rate=0.1, step=2))
    expect(lab.verdict).to_contain_text("w ← 0.9667 − 0.1 × (−4.356) = 1.402")
    expect(lab.type("Learning rate", "0.2").verdict).to_contain_text("Converged")


def test_the_code_follows_the_step(lab):
    code = lab.open(link("paper", scale="none", learning_rate=0.1)).click("Code").page.get_by_test_id("code")
    expect(code).to_contain_text("sums = errors(x, y, point).dot(x)sums = [−12, −29]")
    lab.press("Step forward")
    expect(code).to_contain_text("point = [0.5667, 1.402]")


def test_a_lesson_on_a_phone_waits_for_its_run_which_plays_while_any_chart_is_in_view(new_tab):
    lab = new_tab(**PHONE | {"viewport": {"width": 390, "height": 664}}).open(link(step=0))
    page, words = lab.page.get_by_test_id("stMain"), lab.page.locator(".st-key-lesson-now")
    expect(lab.button("Lessons")).to_be_in_viewport(ratio=1)
    lab.panel("surface").evaluate("chart => chart.scrollIntoView()")
    expect(lab.panel("data")).not_to_be_in_viewport()
    lab.button("Play").dispatch_event("click")
    expect(lab.player).not_to_have_attribute("data-step", "0")
    lab.button("↓ Settings").click()
    page.evaluate("main => main.scrollTo(0, main.scrollHeight)")
    expect(lab.button("↑ Chart")).to_be_visible()
    assert page.bounding_box()["height"] <= lab.button("↑ Chart").bounding_box()["y"]
    lab.press("↑ Chart").press("Lessons").page.locator(".st-key-lesson-rate button").tap()

    expect(words).to_be_focused()
    words.get_by_role("button", name="gradient").tap()
    expect(lab.page.get_by_test_id("meaning")).to_be_in_viewport(ratio=1)
    lab.page.keyboard.press("Escape")
    # A link holds the run at a step, so that nothing here depends on how fast it plays.
    lesson = read_lesson("rate")
    tried = Place(lesson, 0, 0).trial_lab(lesson.questions[0].trials[0], lab.lab)
    lab.open(to_link(replace(tried, step=3))).expect(step=3, untold="true")
    expect(words.get_by_text("You were right")).to_be_hidden()
    lab.press("Skip to the end").expect(untold="false")
    expect(words).to_be_focused()
    expect(lab.press("Step back").page.get_by_text("You were right")).to_be_visible()
    lab.press("Next question")
    expect(words).to_be_focused()
    expect(lab.panel("data")).to_be_in_viewport(ratio=1)
    expect(lab.press("Leave the lesson").button("Lessons")).to_be_focused()


def test_a_class_votes_and_the_clicker_reveals(new_tab):
    lab = new_tab(viewport={"width": 1024, "height": 768}, reduced_motion="reduce")
    lab.open(to_link(short_lab("rate"))).page.get_by_label("Go to iteration").click()
    lab.page.mouse.click(*lab.pixel("data", 1, 9))
    lab.page.keyboard.press("ArrowRight")
    lab.expect(step=1)

    def key(name):
        lab.page.keyboard.press(name)
        return lab.settle().lab.lesson

    expect(lab.press("Present").button("About half as many")).to_be_in_viewport(ratio=1)
    expect(lab.press("Update rule").page.get_by_test_id("rule")).to_contain_text("w ← w − α × ∂J/∂w")
    assert key("PageDown") == "rate-1-done"
    expect(lab.page.get_by_text("The answer is “About half as many”.")).to_be_visible()
    assert [key(name) for name in ("PageDown", "3", "PageDown")] == ["rate-2", "rate-2c", "rate-2c-done"]
    expect(lab.page.get_by_text("You were right")).to_be_visible()
    # A teacher who goes back through the run steps forward through it again.
    assert [key("PageUp"), key("PageDown"), key("PageDown")] == ["rate-2c-done", "rate-2c-done", "rate-3"]
