"""Changing the run, beside the Plotly `frames` page of the playback table.

A drag moves the mouse once a frame, along the whole slider and back. A typed rate is timed from Enter to
the painted picture, the median of seven. The 99-step runs are those that the `frames` page shows; on the
opening example the number of steps, and so an axis, changes with each rate.
"""

import statistics
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.playback import FRAMES, SETTINGS
from benchmarks.report import Result
from benchmarks.stopwatch import PLAYER_CHANGED, seconds_until
from linreg_app.site.build import build_site
from linreg_app.starting import starting_lab
from linreg_core.data.simulate import Simulation
from linreg_core.lab import Lab
from linreg_core.share import to_link
from tests.browser import hosts
from tests.browser.driver import Tab

RATES = ("0.11", "0.12", "0.13", "0.14", "0.15", "0.16", "0.17")
OPENING = replace(starting_lab(), step=0)
MANY = replace(OPENING, source=Simulation(points=5000))
MOVES = 120

# While the button is down, counts the frames in which the mouse had moved, and in which an attribute had.
_COUNT = """([selector, attribute]) => {
    window.counted = new Promise((done) => {
        const read = () => document.querySelector(selector).getAttribute(attribute);
        let [started, moves, changes, before, moved, down] = [null, 0, 0, read(), false, true];
        const look = (now) => {
            started ??= now;
            [moves, changes, before, moved] = [moves + moved, changes + (read() !== before), read(), false];
            if (down) requestAnimationFrame(look);
            else done([changes, moves].map((count) => (1000 * count) / (now - started)));
        };
        addEventListener('pointerup', () => (down = false));
        addEventListener('pointermove', () => (moved = true));
        addEventListener('pointermove', () => requestAnimationFrame(look), { once: true });
    });
}"""


def measure() -> Iterator[Result]:
    with (
        TemporaryDirectory() as scratch,
        sync_playwright() as playwright,
        hosts.served_app() as (served, _),
        hosts.served_app("benchmarks/frames_app.py") as (frames, _),
    ):
        build_site(Path(scratch, "lab"), lambda progress: None)
        with hosts.static_host(Path(scratch, "lab")) as site:
            yield from compare(hosts.launch(playwright), {"site": site, "served": served}, frames)


def compare(browser: Browser, forms: dict[str, str], frames: str) -> Iterator[Result]:
    def opened(form: str, lab: Lab) -> Tab:
        return Tab(browser, forms[form], service_workers="block").open(to_link(lab))

    theirs = {points: _typed_in_frames(Tab(browser, f"{frames}?points={points}")) for points in (100, 5000)}
    for form in forms:
        for name, lab, points in (("opening example", OPENING, 100), ("5,000 points", MANY, 5000)):
            goal = 30 if form == "site" else None
            runs, _ = _drag_rate(opened(form, lab))
            yield Result(f"Dragging the rate, {name}, {form}: new runs", "/s", runs, at_least=goal)
            moves, refreshes = _drag_line(opened(form, lab))
            case = f"Dragging the line, {name}, {form}: moves"
            yield Result(case, "/s", moves, refreshes, "moves of the mouse", at_least=0.95)
            same = Lab(source=Simulation(points=points), settings=SETTINGS, step=0)
            for case, one in ((f"99 steps, {points:,} points", same), (name, lab)):
                ours = _typed(opened(form, one))
                yield Result(f"Typed rate, {case}, {form}", "ms", ours, theirs[points], FRAMES, at_most=0.1)


def _drag(page: Page, places: np.ndarray, watched: tuple[str, str]) -> tuple[float, float]:
    """Changes a second, and moves a second. Chromium takes one move of the mouse in each frame."""
    page.mouse.move(*places[0])
    page.mouse.down()
    page.evaluate(_COUNT, watched)
    for place in places[1:]:
        page.mouse.move(*place, steps=MOVES)
    page.mouse.up()
    with page.context:
        return page.evaluate("counted")


def _drag_rate(tab: Tab) -> tuple[float, float]:
    box = tab.page.get_by_role("slider", name="Rate on a log scale").bounding_box()
    ends = [(box["x"] + share * box["width"], box["y"] + box["height"] / 2) for share in (0.98, 0.02, 0.98)]
    return _drag(tab.page, np.array(ends), ("[data-testid=player]", "data-scenes"))


def _drag_line(tab: Tab) -> tuple[float, float]:
    box = tab.panel("data").locator(".lp-handle").last.bounding_box()
    ends = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 - lift) for lift in (0, 360, 0)]
    return _drag(tab.page, np.array(ends), ("[data-mark=curve]", "d"))


def _typed(tab: Tab) -> float:
    changes = []
    for typed in RATES:
        tab.page.get_by_role("slider", name="Step", exact=True).fill("0")
        box = tab.settle().page.get_by_label("Learning rate", exact=True)
        box.fill(typed)
        changes.append(seconds_until(tab.page, PLAYER_CHANGED, lambda box=box: box.press("Enter")))
    tab.context.close()
    return 1000 * statistics.median(changes)


def _typed_in_frames(tab: Tab) -> float:
    page, changes = tab.page, []
    page.goto(tab.address)
    page.wait_for_selector(".updatemenu-button", timeout=120_000)
    for typed in RATES:
        page.wait_for_timeout(1000)
        box = page.get_by_label("Learning rate", exact=True)
        box.fill(typed)
        drawn = f"document.querySelector('.gtitle')?.textContent === '{typed}'"
        changes.append(seconds_until(page, drawn, lambda box=box: box.press("Enter")))
    tab.context.close()
    return 1000 * statistics.median(changes)
