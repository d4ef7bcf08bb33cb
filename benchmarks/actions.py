"""Each action in a live tab, from the key or click to its picture (or to its progress bar); median of five.
On the static site, other changes of the rate are held against the first, which reruns the player alone.
The remaining actions rerun the page, and are held against a setting that does so too.
"""

import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.report import Result
from benchmarks.stopwatch import PLAYER_CHANGED, seconds_until
from linreg_app.site.build import build_site
from linreg_core.data.simulate import Simulation
from tests.browser import hosts
from tests.browser.driver import Tab, link

SHOWN = f"{PLAYER_CHANGED} || player().hasAttribute('data-working')"
REPEATS = 5
TUTORIAL = {"scale": "none", "start": (1, 1), "stop": "gradient", "tolerance": 0.001}


@dataclass(frozen=True)
class Action:
    """`prepare(tab, turn)` gets the page ready and returns the one key or click that is timed."""

    name: str
    opening: str
    prepare: Callable[[Tab, int], Callable[[], object]]
    done: str = SHOWN


def _typing(label: str, first: float, fold: str = "") -> Callable[[Tab, int], Callable[[], object]]:
    def prepare(tab: Tab, turn: int) -> Callable[[], object]:
        box = tab.page.get_by_label(label, exact=True)
        if not box.is_visible():
            tab.click(fold)
        box.fill(f"{first * (1 - turn / 100):.4g}")
        return lambda: box.press("Enter")

    return prepare


def _opening(links: Callable[[int], str]) -> Callable[[Tab, int], Callable[[], object]]:
    return lambda tab, turn: lambda: tab.page.evaluate("link => location.hash = link", links(turn))


def _pressing(*names: str, first: str = "") -> Callable[[Tab, int], Callable[[], object]]:
    def prepare(tab: Tab, turn: int) -> Callable[[], object]:
        button = tab.button(names[turn % len(names)])
        if first and not button.is_visible():
            tab.click(first)
        return button.click

    return prepare


def _chart(slot: str, *titles: str) -> Callable[[Tab, int], Callable[[], object]]:
    def prepare(tab: Tab, turn: int) -> Callable[[], object]:
        tab.show_chart(slot, titles[0])
        return lambda: tab.panel(slot).locator("select.lp-title").select_option(label=titles[1])

    return prepare


def _dialog(name: str) -> Callable[[Tab, int], Callable[[], object]]:
    def prepare(tab: Tab, turn: int) -> Callable[[], object]:
        _close_dialog(tab)
        return tab.button(name).click

    return prepare


def _section(tab: Tab, turn: int) -> Callable[[], object]:
    tab.click("Results")
    return tab.page.get_by_text("Check on paper").click


def _saving(name: str) -> Action:
    def prepare(tab: Tab, turn: int) -> Callable[[], object]:
        tab.page.evaluate(
            "() => { window.saved = false; HTMLAnchorElement.prototype.click = () => (window.saved = true); }"
        )
        return _pressing(name, first="Save")(tab, turn)

    return Action(f"Save: {name}", link(scale="none"), prepare, "window.saved")


def _uploading(rows: int, columns: int) -> Callable[[Tab, int], Callable[[], object]]:
    def prepare(tab: Tab, turn: int) -> Callable[[], object]:
        x = np.random.default_rng(turn).normal(50, 10, (rows, columns))
        lines = [",".join(f"c{column}" for column in range(columns + 1))]
        lines += [",".join(f"{value:.3f}" for value in (*row, sum(row))) for row in x.tolist()]
        _close_dialog(tab)
        tab.press("Use your own data")
        file = {"name": f"{turn}.csv", "mimeType": "text/csv", "buffer": "\n".join(lines).encode()}
        return lambda: tab.dialog.locator("input[type=file]").set_input_files(file)

    return prepare


def _close_dialog(tab: Tab) -> None:
    if tab.dialog.count():
        tab.dialog.get_by_role("button", name="Close").click()
        tab.settle()


RATE = Action("Change the rate", link(scale="none"), _typing("Learning rate", 0.2))
LONG = Action(
    "Change the rate, 462,079 steps", link("tutorial", **TUTORIAL), _typing("Learning rate", 0.000085)
)
UPLOAD = Action("Upload a CSV of 100,000 rows", link(), _uploading(100_000, 1), PLAYER_CHANGED)
SETTING = Action(
    "Change ridge, line search", link("cars", optimizer="line-search"), _typing("Ridge λ", 0.1, "Model")
)
OTHERS = [
    replace(RATE, name="Change the rate, 3 rows", opening=link("paper", scale="none")),
    replace(RATE, name="Change the rate, 200,000 rows", opening=link(Simulation(points=200_000))),
    Action("Change the rate, 6 features", link("longley"), _typing("Learning rate", 0.2)),
    Action("Change the rate, 50 features", link("longley", degree=8), _typing("Learning rate", 0.01)),
    *(
        Action(f"Change the rate, {name}", link("penguins", optimizer=name), _typing("Learning rate", rate))
        for name, rate in (("momentum", 0.1), ("nesterov", 0.1), ("rmsprop", 30), ("adam", 100))
    ),
    Action("Change the rate, batches of 16", link("penguins", batch_size=16), _typing("Learning rate", 0.05)),
    Action("Open a link", link(), _opening(lambda turn: link(("cars", "penguins", "co2")[turn % 3]))),
    Action("Switch language", link(), _pressing("中文", "English")),
    Action(
        "Start a race of four",
        link("cars"),
        _pressing("Four learning rates", "Four optimizers", first="Race"),
    ),
    Action("Show the rate sweep", link("cars"), _chart("progress", "Loss curve", "Rate sweep")),
    Action("Show the residuals", link("penguins"), _chart("data", "Data and fit", "Residuals")),
    Action("Show the loss in 3-D", link(step=5), _chart("surface", "Loss contours", "Loss in 3-D")),
    Action(
        "Check on paper", link("paper", step=1), _section, "document.querySelector('.st-key-section .katex')"
    ),
    Action("Open Share", link(), _dialog("Share"), "document.querySelector('[data-testid=share-link]')"),
    *map(_saving, ("Picture (PNG)", "Animation (HTML)", "Steps (CSV)", "Script (NumPy)")),
]


def measure() -> Iterator[Result]:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright, hosts.served_app() as (served, _):
        folder = Path(scratch, "lab")
        build_site(folder, lambda progress: None)
        browser = hosts.launch(playwright)
        with hosts.static_host(folder) as site:

            def both(action: Action) -> list[tuple[float, bool]]:
                return [
                    _time(Tab(browser, address, service_workers="block"), action)
                    for address in (site, served)
                ]

            usual = {}
            for action, goal in ((RATE, 2), (SETTING, 2), (LONG, 2), (UPLOAD, 5)):
                (usual[action], _), (when_served, _) = both(action)
                yield Result(
                    f"{action.name}, static site", "ms", usual[action], when_served, "served", at_most=goal
                )
            for action in OTHERS:
                (on_site, progress), (when_served, _) = both(action)
                case = f"{action.name} (served: {when_served:.0f} ms)"
                like, name = (RATE, "the rate") if action.name.startswith(RATE.name) else (SETTING, "ridge")
                yield Result(case, "ms", on_site, usual[like], name, at_most=2, showed_progress=progress)


def _time(tab: Tab, action: Action) -> tuple[float, bool]:
    """Milliseconds, and whether the middle turn showed progress meanwhile."""
    tab.open(action.opening)
    times = []
    for turn in range(REPEATS):
        # Start each turn at rest, not in the middle of the last turn's playback.
        if tab.button("Pause").count() and not tab.dialog.count():
            tab.page.locator(".lp-scrubber").fill("1")
        act = action.prepare(tab.settle(), turn)
        seconds = seconds_until(tab.page, action.done, act)
        times.append((1000 * seconds, tab.page.evaluate("showedProgress")))
        tab.settle()
    tab.context.close()
    return statistics.median_low(times)
