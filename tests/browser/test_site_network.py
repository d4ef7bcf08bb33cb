"""The network goes just after the lab has appeared, and comes back."""

import pytest
from playwright.sync_api import expect

from linreg_app.wording.text import Text
from linreg_core.data.examples import Example
from linreg_core.lab import Assignment, Lab
from linreg_core.share import from_link, to_link
from tests.browser.driver import Tab
from tests.browser.own_data import points, upload
from tests.browser.site_host import hosting, workbook

SAYS = Text("en").topic("network")
HOMEWORK = to_link(Lab(source=Example("paper"), assignment=Assignment(title="Three points"), step=1))


@pytest.fixture
def host(site_folder):
    with hosting(site_folder) as host:
        yield host


@pytest.fixture
def cut(browser, host):
    tab = Tab(browser, host.address, service_workers="block").open(HOMEWORK)
    host.dropped = "."
    yield tab
    tab.context.close()
    assert [problem for problem in tab.problems if "Failed to load resource" not in problem] == []


def waiting(tab):
    return tab.page.get_by_role("alert").filter(has_text=SAYS["waiting"])


def test_hand_in_waits_and_then_carries_on(cut, host):
    cut.press("Hand in").type("Your name", "Ada")
    expect(waiting(cut)).to_be_visible()
    host.dropped = None
    cut.type("Comment (optional)", "Late, but whole").press("Make my link")
    assert from_link(cut.page.get_by_test_id("share-link").input_value()).hand_in.comment == "Late, but whole"
    expect(waiting(cut)).to_have_count(0)


def test_own_data_has_its_chooser_and_a_reader_comes_once_it_can(cut, host):
    expect(upload(cut, "marks.xlsx", workbook()).dialog).to_contain_text("could not be downloaded")
    host.dropped = None
    upload(cut, "marks.xlsx", workbook()).press("Done")
    assert points(cut) == [[1, 2], [2, 3], [3, 7]]


def test_the_qr_code_and_the_saved_animation_come_once_they_can(cut, host):
    expect(cut.press("Share").click("QR code").dialog).to_contain_text("could not be downloaded")
    host.dropped = None
    expect(cut.press("Try again").dialog.locator(".lab-qr")).to_be_visible()

    host.dropped = "."
    cut.context.new_cdp_session(cut.page).send("Network.clearBrowserCache")
    cut.press("Close").press("Save").press("Animation (HTML)")
    expect(waiting(cut)).to_be_visible()
    with cut.page.expect_download():
        host.dropped = None


def test_a_3d_chart_waits_while_the_rest_goes_on(cut, host):
    cut.show_chart("surface", "Loss in 3-D")
    expect(waiting(cut)).to_be_visible()
    cut.type("Learning rate", "9").expect(outcome="diverged")
    host.dropped = None
    expect(cut.panel("surface").locator("canvas").first).to_be_visible()
    expect(waiting(cut)).to_have_count(0)


def test_formulas_and_then_their_fonts_come_once_they_can(cut, host):
    expect(waiting(cut.click("Check on paper"))).to_be_visible()
    host.dropped = r"\.woff2"
    expect(cut.page.locator(".katex").first).to_be_visible()
    cut.page.wait_for_function("[...document.fonts].some((face) => face.status === 'error')")
    expect(waiting(cut)).to_be_visible()
    host.dropped = None
    cut.page.wait_for_function(
        "[...document.fonts].some((face) => face.family === 'KaTeX_Math' && face.status === 'loaded')"
    )
    expect(waiting(cut)).to_have_count(0)


def test_a_part_that_the_host_has_lost_offers_a_reload(cut, host):
    host.dropped, host.missing = None, "/TextArea-"
    cut.type("Learning rate", "0.2").press("Hand in")
    expect(cut.page.get_by_text(SAYS["missing"])).to_be_visible()
    with cut.page.expect_navigation():
        cut.page.locator(".lp-late button").click()
    assert cut.wait_until_live().lab.settings.learning_rate == 0.2


def test_storing_the_site_resumes_after_a_cut_and_then_it_says_so(browser, host):
    host.dropped = "/lib-segno"
    tab = Tab(browser, host.address).open()
    ready = tab.page.get_by_text(SAYS["offline"])
    for _ in range(300):
        if len(host.asked_for("/sw.js")) < 2:
            tab.page.wait_for_timeout(200)
    assert len(host.asked_for("/sw.js")) >= 2
    expect(ready).to_be_hidden()
    host.dropped = None
    expect(ready).to_be_visible(timeout=60_000)
    assert len(host.asked_for("/lib-standard")) == 1
    host.stop()
    tab.reload().press("Share").click("QR code")
    expect(tab.dialog.locator(".lab-qr")).to_be_visible()
    tab.context.close()
