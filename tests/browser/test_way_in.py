from playwright.sync_api import expect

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
