"""The served app beside a Streamlit page that shows the same three panels as a Plotly `frames` figure
(frames_app.py: 100 frames, moving traces only, no redraw). Main-thread time is Chromium's TaskDuration.
"""

from collections.abc import Iterator
from dataclasses import replace

from playwright.sync_api import Page, sync_playwright

from benchmarks.report import Result
from linreg_core.data.simulate import Simulation
from linreg_core.lab import Lab
from linreg_core.settings import Settings
from linreg_core.share import to_link
from tests.browser import hosts
from tests.browser.driver import Tab

FRAMES = "Plotly `frames`"
SETTINGS = Settings(scale="none", learning_rate=0.1, stop="never", steps=99)

# Counts the screen refreshes in which the line had moved.
_WATCH = """([selector, seconds]) => new Promise((done) => {
    let [started, moves, before] = [null, 0, null];
    const look = (now) => {
        started ??= now;
        const path = document.querySelector(selector).getAttribute('d');
        [moves, before] = [moves + (path !== before), path];
        if (now - started < 1000 * seconds) requestAnimationFrame(look);
        else done([moves - 1, (now - started) / 1000]);
    };
    requestAnimationFrame(look);
})"""
_TICKS = """(seconds) => new Promise((done) => {
    const plot = document.querySelector('.js-plotly-plot');
    const started = performance.now();
    let frames = 0;
    const finish = () => done([frames, (performance.now() - started) / 1000]);
    plot.on('plotly_animatingframe', () => frames++);
    plot.on('plotly_animated', finish);
    setTimeout(finish, 1000 * seconds);
    document.querySelector('.updatemenu-button').dispatchEvent(new MouseEvent('click', { bubbles: true }));
})"""


def measure() -> Iterator[Result]:
    with (
        sync_playwright() as playwright,
        hosts.served_app() as (ours, _),
        hosts.served_app("benchmarks/frames_app.py") as (theirs, _),
    ):
        browser = hosts.launch(playwright)
        for points in (100, 5000):
            lab = Lab(source=Simulation(points=points), settings=SETTINGS, step=0)
            rate, busy = _player(Tab(browser, ours), lab)
            their_rate, their_busy = _frames(Tab(browser, f"{theirs}?points={points}"))
            yield Result(f"Frames a second, {points:,} points", "/s", rate, at_least=55)
            yield Result(f"The same for {FRAMES}", "/s", their_rate)
            yield Result(
                f"Main thread a frame, {points:,} points", "ms", busy, their_busy, FRAMES, at_most=1 / 3
            )
        rivals = tuple(replace(SETTINGS, optimizer=name) for name in ("momentum", "rmsprop", "adam"))
        race = Lab(source=Simulation(points=100), settings=SETTINGS, pinned=rivals, step=0)
        yield Result(
            "Frames a second, a race of four", "/s", _player(Tab(browser, ours), race)[0], at_least=55
        )


def _playing(page: Page, script: str, argument: object) -> tuple[float, float]:
    """Frames a second, and main-thread milliseconds a frame."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")

    def busy() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    before = busy()
    frames, seconds = page.evaluate(script, argument)
    return frames / seconds, 1000 * (busy() - before) / frames


def _player(tab: Tab, lab: Lab) -> tuple[float, float]:
    tab.open(to_link(lab)).press("Play")
    with tab.context:
        return _playing(tab.page, _WATCH, ["[data-mark=curve]", 2.5])


def _frames(tab: Tab) -> tuple[float, float]:
    tab.page.goto(tab.address)
    tab.page.wait_for_selector(".updatemenu-button", timeout=120_000)
    tab.page.wait_for_timeout(2000)
    with tab.context:
        return _playing(tab.page, _TICKS, 6)
