"""Check on paper, a lesson, and the writing and marking of an assignment."""

from dataclasses import replace

from playwright.sync_api import expect

from linreg_app.activities import rich_text
from linreg_app.lessons import short_lab
from linreg_core.data.examples import Example
from linreg_core.lab import Assignment, HandIn, Lab
from linreg_core.settings import Settings
from linreg_core.share import from_link, to_link
from tests.browser.driver import PHONE, link

PAPER = {"scale": "none", "learning_rate": 0.1}
MARKUP = """# ![](a.png) [a](b) <img src=c.png> <a href=d>d</a> **e** `f` :red[g] :smile: :streamlit: &amp;
www.example.test http://example.test me@example.test
1. a -> b -- c <= d | e \\ It costs $5 and $6. $\\href{h}{i}$ $\\def\\a{\\a\\a}\\a$ $\\rule{999em}{999em}$"""


def card(tab):
    return tab.scope.locator(".st-key-task")


def go(tab, fragment):
    """To another link, without starting Python again."""
    tab.page.evaluate("link => location.hash = link", fragment)
    return tab.settle()


def formulas(tab):
    return tab.scope.locator(".st-key-paper .katex annotation").all_text_contents()


def test_a_step_is_checked_and_worked_and_no_formula_is_clipped_on_a_phone(new_tab):
    lab = new_tab(**PHONE).open(link("paper", **PAPER)).click("Check on paper")
    paper = lab.page.locator(".st-key-paper")
    lab.expect(step=0)
    expect(paper.locator(".katex").first).to_be_visible()
    expect(paper).not_to_contain_text("0.9667")
    lab.press("Check my step")
    expect(paper.get_by_role("status")).to_contain_text("Type a number for w, b")
    lab.type("Next w", "0.8867").type("Next b", "0,4").press("Check my step")
    expect(paper.get_by_role("status")).to_contain_text("You updated b first")
    lab.type("Next w", "29/30").press("Check my step").press("Go to the next step").expect(step=1)
    expect(paper.get_by_role("status")).to_have_count(0)
    expect(lab.page.get_by_label("Next w")).to_have_value("")

    # A list closes if the page is still scrolling as it opens.
    lab.click("Show the working").page.get_by_text("If your course uses MSE").scroll_into_view_if_needed()
    lab.settle().choose("My course", "Andrew Ng: θ₀ + θ₁x")
    assert r"\theta_{1} \leftarrow 0.9667 - 0.1 \times (-4.356) = \boxed{1.402}" in formulas(lab)
    assert r"\theta_{0} = \bar{y} - \theta_{1}\,\bar{x} = 4 - 2.5 \times 2 = -1" in formulas(lab)
    lab.choose("My course", "Google’s Crash Course").expect(step=1)
    expect(paper).to_contain_text("the stable limit is halved")

    two = Example("penguins", ("bill_depth_mm", "flipper_length_mm"))
    for source, step, settings in [
        ("tutorial", 300_000, {"scale": "none", "learning_rate": 0.000085}),
        ("longley", 3, {"loss": "mse", "ridge": 0.001, "steps": 9}),
        (two, 2, {"batch_size": 4, "optimizer": "adam", "ridge": 0.1, "steps": 9}),
        (two, 2, {}),
    ]:
        go(lab, link(source, {"section": "paper", "notation": "theta"}, step, **settings))
        lab.click("Show the working")
        expect(paper.locator(".katex-error")).to_have_count(0)
        assert paper.locator(".katex-display .base").evaluate_all(
            "all => all.length > 9 && all.every(one => one.getBoundingClientRect().right <= 344)"
        )
    lab.press("Work with x itself")
    assert lab.lab.settings.scale == "none"


def test_a_lesson_is_predicted_tried_and_left(lab):
    lab.open(link("co2", learning_rate=0.7))
    before = lab.lab
    lab.press("Lessons").press("1 · Fit a line by eye").press("About 1 mile")
    for side, height in (("Left", 21), ("Right", 14.5)):
        box = lab.panel("data").get_by_label(f"{side} end of the line").bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        lab.drag((x, y), (x, lab.pixel("data", 3, height)[1]))
    expect(card(lab)).to_contain_text("Well done")
    expect(lab.panel("data")).not_to_contain_text("Best fit")
    start = lab.lab.settings.start

    lab.press("Let the computer finish").expect(outcome="converged")
    assert lab.lab.settings.start == start
    expect(card(lab)).to_contain_text("The answer is “About 5 miles”. You predicted “About 1 mile”.")
    lab.press("中文")
    expect(card(lab)).to_contain_text("最佳直线的斜率是 −4.57")
    lab.press("下一题").press("同一条最佳直线").press("从这里运行")
    expect(card(lab)).to_contain_text("你猜对了")
    lab.press("下一课")
    expect(card(lab)).to_contain_text("损失函数衡量什么")
    assert lab.press("退出课程").lab == replace(before, language="zh")

    go(lab, to_link(replace(short_lab("rate"), lesson="nonsense")))
    expect(lab.notice).to_contain_text("nonsense")
    go(lab, to_link(short_lab("rate"))).press("About half as many").reload()
    expect(card(lab)).to_contain_text("Your prediction: About half as many")


def test_a_teacher_keeps_their_words_and_their_controls(lab, new_tab):
    lab.open(link("paper", step=2, **PAPER)).press("Share").press("Make it an assignment")
    lab.type("Title", "Quicker").choose("Goal", "Reach a loss").type("Loss at most", "lots")
    expect(lab.dialog.get_by_role("alert")).to_contain_text("lots")
    lab.type("Loss at most", "0.2")
    expect(lab.dialog).to_contain_text("No one can meet this goal: the best fit’s loss is 0.25.")
    lab.type("Loss at most", "3")
    expect(lab.dialog).to_contain_text("already meets the goal, at step 1")
    lab.choose("Goal", "Converge")
    lab.dialog.get_by_text("Optimizer", exact=True).click()
    lab.settle().page.get_by_label("Instructions").fill("Typed, then Escape.")
    lab.page.keyboard.press("Escape")
    expect(lab.dialog).to_have_count(0)
    expect(lab.settle().button("Use your own data")).to_be_visible()
    assert lab.lab.assignment.instructions == "Typed, then Escape."

    lab.press("Share").dialog.get_by_role("button", name="Edit the assignment").click()
    lab.settle().press("Preview as a student").click("Standardise x")
    expect(lab.button("Use your own data")).to_have_count(0)
    lab.press("Back to editing")
    assert lab.lab.settings == Settings(**PAPER)
    # The last words are typed, and Share is pressed without first leaving their box.
    lab.page.get_by_label("Title", exact=True).fill("Quicker still")
    shared = from_link(lab.press("Share it").page.get_by_test_id("share-link").input_value())
    assert (shared.assignment.title, shared.step) == ("Quicker still", "play")
    assert {"optimizer", "data"} & shared.assignment.hidden == {"data"}

    # A new tab knows only what the address holds.
    lab = new_tab().open(lab.page.url.partition("#")[2]).press("Share").press("Edit the assignment")
    expect(lab.page.get_by_label("Instructions")).to_have_value("Typed, then Escape.")
    expect(lab.press("Change the lab").button("Use your own data")).to_be_visible()


def test_peoples_words_stay_text_and_a_hand_in_is_judged_afresh(lab):
    task = Assignment(title="<b>$y$</b> ![](t.png)", instructions=f"{MARKUP} $x^2$", goal="converge")
    set_task = Lab(source=Example("paper"), settings=Settings(**PAPER), assignment=task)
    lab.open(to_link(set_task))
    expect(card(lab).locator(".katex")).to_have_count(2)
    assert card(lab).locator(".stMarkdown p").last.text_content().startswith(MARKUP)
    expect(card(lab).locator("a, img, b, strong, code, h1, li, .katex-error")).to_have_count(0)

    commands = [name for name in rich_text.COMMANDS - {"left", "right", "limits"} if name.isalpha()]
    every = " ".join(rf"$\{name}{'(' if 'big' in name.lower() else ' ab'}$" for name in commands)
    go(lab, to_link(replace(set_task, assignment=Assignment(instructions=every))))
    expect(card(lab).locator(".katex")).to_have_count(len(commands))
    expect(card(lab).locator(".katex-error, .katex-html [style*=color]")).to_have_count(0)

    go(lab, to_link(replace(set_task, hand_in=HandIn(student="![](n.png)", comment=f"Goal met! {MARKUP}"))))
    expect(card(lab)).to_contain_text("Handed in by ![](n.png)")
    expect(card(lab).get_by_role("status")).to_contain_text("Goal not met")
    expect(card(lab).locator("a, img")).to_have_count(0)
    lab.type("Learning rate", "0.3")
    expect(card(lab).get_by_role("alert")).to_contain_text("no longer what was handed in")
    assert lab.lab.hand_in is None
    lab.press("Back to the hand-in")
    assert (lab.lab.settings, lab.lab.hand_in.student) == (Settings(**PAPER), "![](n.png)")
