"""The static site between the click on a link and the live app."""

import json

import pytest
from playwright.sync_api import expect

from linreg_app.wording.text import Text
from tests.browser import hosts
from tests.browser.driver import Tab, link
from tests.browser.own_data import upload
from tests.browser.site_host import hosting, workbook

SAYS = Text("en").topic("site")
LARGE_FILES = r"\.bin$|/stlite-"


@pytest.fixture
def host(site_folder):
    with hosting(site_folder) as host:
        yield host


@pytest.fixture
def tab(browser, host, request):
    tab = Tab(browser, host.address, service_workers="block", **getattr(request, "param", {}))
    yield tab
    tab.context.close()


def arrive(tab, fragment=""):
    tab.page.goto(f"{tab.address}#{fragment}" if fragment else tab.address, wait_until="commit")


def status(tab):
    return tab.page.locator("#lab-status")


def python_worker(tab):
    [worker] = (worker for worker in tab.page.workers if worker.url.endswith("/worker.js"))
    return worker


def test_the_first_picture_plays_and_python_takes_over_without_a_jump(tab, host):
    host.held = LARGE_FILES
    arrive(tab)
    tab.button("Pause").click()
    tab.page.get_by_role("slider", name="Step", exact=True).press("Home")
    for _ in range(3):
        tab.button("Step forward").click()
    tab.expect(step=3)
    expect(tab.page.get_by_role("progressbar")).to_be_visible()
    assert tab.player.get_attribute("data-live") is None

    parts = [tab.player, tab.verdict, tab.panel("data"), tab.button("Play")]
    before = [part.bounding_box() for part in parts]
    words = tab.player.inner_text()
    tab.player.evaluate(
        """player => {
            window.hiddenFrames = 0;
            const watch = () => {
                if (!player.checkVisibility({ opacityProperty: true })) hiddenFrames++;
                requestAnimationFrame(watch);
            };
            watch();
        }"""
    )
    host.released.set()
    tab.wait_until_live().expect(step=3)

    assert tab.page.evaluate("hiddenFrames") == 0
    for part, box in zip(parts, before, strict=True):
        assert part.bounding_box() == pytest.approx(box, abs=1)
    assert tab.player.inner_text() == words
    assert tab.lab.step == 3
    expect(tab.page.locator(".lab-shell")).to_have_count(0)
    assert host.asked_for("/lib-") == []
    assert [path for path in host.requests if not path.startswith("/maths%20101/lab/")] == []
    assert tab.problems == []


def test_dialogs_are_styled_as_in_the_served_app(browser, served_address, site_address):
    styles = """parts => parts.map((part) => {
        const { boxSizing, fontFamily, fontSize, lineHeight, marginBottom } = getComputedStyle(part);
        return [part.tagName, boxSizing, fontFamily.split(",")[0], fontSize, lineHeight, marginBottom].join();
    })"""
    found = []
    for address in (served_address, site_address):
        tab = Tab(browser, address, service_workers="block").open().press("Share")
        expect(tab.page.get_by_test_id("share-link")).to_be_visible()
        found.append(set(tab.dialog.locator(".lab-text, [data-testid=share-link]").evaluate_all(styles)))
        tab.context.close()
    assert found[0] == found[1] != set()


def test_the_large_downloads_wait_for_the_first_picture(tab, host):
    host.held = "/previews/"
    arrive(tab)
    tab.page.wait_for_function("window.Plotly")
    tab.page.wait_for_timeout(300)
    assert host.asked_for(LARGE_FILES) == []


@pytest.mark.parametrize("tab", [{"locale": "zh-CN"}], indirect=True)
def test_an_example_has_its_picture_in_the_browsers_language_at_the_step_of_the_link(tab, host):
    host.held = LARGE_FILES
    arrive(tab, link("penguins", step=1) + "&utm_source=chat")
    tab.expect(step=1)
    expect(tab.button("播放")).to_be_visible()
    expect(status(tab)).to_have_text(Text("zh")("site.loader.downloading"))


@pytest.mark.parametrize(
    "fragment", [link("penguins", learning_rate=0.3), link("penguins")[:-1], "constructor"]
)
def test_any_other_link_shows_progress_and_no_run(tab, host, fragment):
    host.held = r"snapshot\.bin"
    arrive(tab, fragment)
    tab.page.wait_for_function("document.querySelector('progress')?.value > 0.3")
    assert tab.page.locator("progress").evaluate("bar => bar.value") < 0.7
    assert tab.player.count() == 0
    assert host.asked_for("/previews/") == []


@pytest.mark.parametrize(
    "file",
    [
        "start.js",
        "player.js",
        "plotly-basic",
        "/previews/",
        "worker.js",
        "download.js",
        "zstddec.js",
        "pyodide.asm.js",
        "pyodide.bin",
        "app.bin",
        "BidiComponent",
    ],
)
def test_any_failed_download_offers_a_retry(tab, host, file):
    host.missing = file
    arrive(tab)
    expect(status(tab)).to_have_text(SAYS["loader.failed"])
    expect(tab.button("Try again")).to_be_visible()


def test_a_retry_opens_the_same_link_after_a_filter_answered_in_a_files_place(tab, host):
    host.replaced = r"snapshot\.bin"
    arrive(tab, link("paper", step=2, scale="none", learning_rate=0.1))
    expect(status(tab)).to_have_text(SAYS["loader.failed"])
    host.replaced = None
    tab.button("Try again").click()
    tab.wait_until_live().expect(step=2)
    assert tab.lab.settings.learning_rate == 0.1


def test_a_stalled_download_offers_a_retry(tab, host):
    host.held = LARGE_FILES
    tab.page.clock.install()
    arrive(tab, link("paper", learning_rate=0.3))
    expect(status(tab)).to_have_text(SAYS["loader.downloading"])
    tab.page.clock.fast_forward(31_000)
    expect(status(tab)).to_have_text(SAYS["loader.slow"])
    expect(tab.button("Try again")).to_be_visible()


def test_a_browser_too_old_is_told_so_and_downloads_no_python(tab, host):
    tab.context.add_init_script("delete window.DecompressionStream")
    arrive(tab)
    expect(status(tab)).to_have_text(SAYS["loader.too_old"])
    expect(tab.button("Pause")).to_be_visible()
    expect(tab.button("Try again")).to_be_hidden()
    assert host.asked_for(LARGE_FILES) == []


@pytest.mark.parametrize(("error", "sentence"), [("out of memory", "no_memory"), ("bad index", "crashed")])
def test_if_python_stops_the_page_says_why_and_a_retry_brings_the_lab_back(tab, error, sentence):
    tab.open(link("paper", learning_rate=0.3))
    python_worker(tab).evaluate("why => { self.postMessage = () => { throw new RangeError(why); }; }", error)
    tab.button("Share").click()
    expect(status(tab)).to_have_text(SAYS[f"loader.{sentence}"])
    with tab.page.expect_navigation():
        tab.button("Try again").click()
    assert tab.wait_until_live().lab.settings.learning_rate == 0.3


def before_python(tab, script):
    """Run `script` in Python's worker, ahead of its own code."""

    def prefix(route):
        route.fulfill(response=(reply := route.fetch()), body=f"{script};\n{reply.text()}")

    tab.context.route("**/linking.js", prefix)


# Counts the modules that use wasm-GC's `ref.test`. Only tiny ones are made from bytes.
COUNT_WASM_GC = """
self.wasmGC = 0;
const tests = (byte, i, bytes) => byte === 0xfb && bytes[i + 1] === 0x14;
const count = (bytes) => (wasmGC += bytes.length < 1000 && bytes.some(tests));
const { compile, Module } = WebAssembly;
WebAssembly.compile = (bytes) => (count(bytes), compile(bytes));
WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => (count(bytes), new Module(bytes)) });
"""
AS_A_MAC = 'Object.defineProperty(navigator, "platform", { value: "MacIntel" })'
IPHONE = {"user_agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) Version/18.3 Safari/604.1"}


@pytest.mark.parametrize(
    ("tab", "touch_points", "used"), [(IPHONE, 5, 0), ({}, 5, 0), ({}, 0, 2)], indirect=["tab"]
)
def test_iphones_and_ipads_run_python_without_wasm_gc(tab, touch_points, used):
    """An iPad says that it is a Mac. The last case, a real Mac, shows that the count can see wasm-GC."""
    tab.context.add_init_script(
        f'Object.defineProperty(navigator, "maxTouchPoints", {{value: {touch_points}}})'
    )
    before_python(tab, f"{AS_A_MAC};{COUNT_WASM_GC}")
    upload(tab.open(link("paper")), "marks.xlsx", workbook())
    expect(tab.player).to_contain_text("hours")
    assert python_worker(tab).evaluate("wasmGC") == used
    assert tab.problems == []


def test_an_engine_that_links_python_elsewhere_is_told_so(tab):
    grow = "WebAssembly.Table.prototype.grow"
    before_python(tab, f"const grow = {grow}; {grow} = function (by) {{ return grow.call(this, by + 1); }}")
    arrive(tab)
    expect(status(tab)).to_have_text(SAYS["loader.unsupported"])
    expect(tab.button("Try again")).to_be_hidden()


def test_opened_as_a_file_it_says_that_it_needs_a_host(tab, site_folder):
    tab.page.goto((site_folder / "index.html").as_uri())
    expect(status(tab)).to_have_text(SAYS["loader.needs_host"])


def test_a_reader_comes_on_first_use_and_a_failure_keeps_the_work(tab, host):
    tab.open(link("paper"))
    host.missing = "/lib-"
    table = "身高,体重\n1,2\n2,3\n3,7\n4,8\n".encode("gbk")
    upload(tab, "班级.csv", table)
    expect(tab.dialog).to_contain_text("could not be downloaded")
    assert tab.lab.source.name == "paper"
    host.missing = None
    upload(tab, "班级.csv", table)
    expect(tab.player).to_contain_text("体重")
    assert host.asked_for("lib-chardet")
    assert host.asked_for("lib-(python_calamine|segno|standard)") == []


def test_in_another_sites_frame_on_plain_http_with_storage_denied(browser, host, tmp_path):
    """As in a classroom, where the lab comes from the teacher's laptop and cookies are blocked."""
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(blocked))
    lab = host.address.replace("127.0.0.1", "teacher.test") + "#" + link("paper", step=1)
    course = tmp_path / "course"
    course.mkdir()
    page = f'<link rel="icon" href="data:,"><iframe src="{lab}" width="1200" height="700"></iframe>'
    (course / "index.html").write_text(page)
    with (
        hosts.static_host(course) as address,
        browser.browser_type.launch_persistent_context(
            tmp_path,
            executable_path=hosts.chromium_path(),
            args=["--host-resolver-rules=MAP teacher.test 127.0.0.1", "--no-proxy-server"],
        ) as context,
    ):
        errors = []
        context.on("console", lambda said: said.type == "error" and errors.append(said.text))
        context.on("weberror", lambda failure: errors.append(failure.error.message))
        page = context.new_page()
        page.goto(address)
        player = page.frame_locator("iframe").get_by_test_id("player")
        expect(player).to_have_attribute("data-live", "true", timeout=60_000)
        frame = page.frames[1]
        denied = "() => { try { return !localStorage } catch { return true } }"
        assert (frame.evaluate("isSecureContext"), frame.evaluate(denied)) == (False, True)
        frame.get_by_role("spinbutton", name="Learning rate").or_(
            frame.get_by_role("textbox", name="Learning rate")
        ).fill("3")
        page.keyboard.press("Enter")
        expect(player).to_have_attribute("data-outcome", "diverged")
        assert errors == []
