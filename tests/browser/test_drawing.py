import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, link
from tests.browser.own_data import open_dialog, points


def near(*rows):
    return [pytest.approx(row, abs=0.1) for row in rows]


def click(tab, x, y):
    tab.page.mouse.click(*tab.pixel("data", x, y))
    return tab.settle()


def tap(tab, x, y):
    tab.page.touchscreen.tap(*tab.pixel("data", x, y))
    return tab.settle()


def swipe(tab, start, end):
    """Playwright can only tap, so the finger is moved by Chromium's own protocol."""
    finger = tab.context.new_cdp_session(tab.page)
    for share in range(9):
        x, y = (a + (b - a) * share / 8 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if share else "touchStart"
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        tab.page.wait_for_timeout(30)
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return tab.settle()


def test_drawing_by_mouse_with_undo_and_a_link(new_tab):
    lab = open_dialog(new_tab().open()).press("Draw new points")
    axes = lab.ranges("data")
    assert points(click(lab, 5, 9)) == near([2, 3], [8, 7], [5, 9])
    lab.drag(lab.pixel("data", 2, 3), lab.pixel("data", 1, 6))
    assert points(click(lab, 8, 7)) == near([1, 6], [5, 9])
    lab.expect(outcome="converged", step=lab.player.get_attribute("data-steps"))
    assert lab.ranges("data") == axes

    assert len(points(click(lab, 5, 9))) == 2
    expect(lab.notice).to_be_visible()
    assert points(lab.press("Undo").press("Undo")) == near([2, 3], [8, 7], [5, 9])

    # None is lost when they come faster than Python answers.
    for place in [lab.pixel("data", x, 1) for x in range(1, 10)]:
        lab.page.mouse.click(*place)
    drawn = points(lab.settle().press("Done"))
    assert drawn[3:] == near(*([x, 1] for x in range(1, 10)))
    assert points(click(lab, 4, 5)) == drawn
    assert points(new_tab().open(lab.page.url.partition("#")[2])) == drawn


def test_editing_an_example_by_touch(new_tab):
    phone = new_tab(**PHONE).open(link("paper", {"data_panel": "residuals"}))
    open_dialog(phone).press("Edit the points on the chart")
    expect(phone.panel("data").locator(".lp-sheet")).to_be_in_viewport(ratio=1)
    sheet = phone.panel("data").locator(".lp-sheet").bounding_box()
    assert min(sheet["width"], sheet["height"]) > 260
    assert points(tap(phone, 1.5, 6)) == near([1, 2], [2, 3], [3, 7], [1.5, 6])
    swipe(phone, phone.pixel("data", 3, 7), phone.pixel("data", 2.5, 2))
    assert points(tap(phone, 1, 2)) == near([2, 3], [2.5, 2], [1.5, 6])

    top = phone.panel("data").bounding_box()["y"]
    swipe(phone, phone.pixel("data", 3, 2), phone.pixel("data", 3, 7))
    assert phone.panel("data").bounding_box()["y"] < top
    assert points(phone.press("Undo").press("Undo").press("Undo")) == [[1, 2], [2, 3], [3, 7]]
