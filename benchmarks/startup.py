"""A first visit to the static site, with nothing cached, beside a page of stock stlite.

The stock page has one slider and one Plotly chart, with empty wheels in place of NumPy, pandas,
Pillow, Altair and fastparquet, so a real stock site is slower still. Times run from the start of
navigation and are the median of three visits (one on the slow link, which adds 20 ms a request).
Sizes are what the host had sent by then, gzipped. A later visit finds the site in the browser.
The teacher's link is an assignment on Penguins that was not published with the site. In WebKit each
visit has a new browser, and the page is looked at every 20 ms.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.report import Result
from benchmarks.slow_host import Link, body_of, slow_host
from linreg_app.site.build import build_site
from linreg_core.data.examples import Example
from linreg_core.lab import Assignment, Lab
from linreg_core.settings import Settings
from linreg_core.share import to_link
from tests.browser import engines
from tests.browser.hosts import launch

STOCK_TOOL = Path(__file__).parents[2] / "shared" / "tools" / "stock_stlite.py"
STOCK = "stock stlite"

LIVE = "[data-testid=player][data-live=true]"
HOMEWORK = Assignment(title="Week 3", instructions="Find a rate that converges in 30 steps.", goal="converge")
TEACHERS_LINK = to_link(
    Lab(source=Example("penguins"), settings=Settings(learning_rate=0.01), assignment=HOMEWORK)
)


@dataclass(frozen=True)
class Opening:
    """A link, and for each moment of its opening the selector that then first matches."""

    fragment: str
    moments: dict[str, str]


FRONT = Opening("", {"first playable picture": "[data-testid=player][data-step]", "live": LIVE})
TEACHERS = Opening(
    TEACHERS_LINK, {"task": "[data-testid=early-task]", "points": ".lab-points .point", "live": LIVE}
)
STOCKS = Opening("", {"live": ".js-plotly-plot .scatterlayer .trace"})
OURS = {"Front page": FRONT, "A teacher's link": TEACHERS}

# The page notes each moment itself, so that the driver's polling is not counted.
WATCH = """
window.moments = {};
new MutationObserver(() => {
  for (const [name, selector] of Object.entries(%s)) {
    if (!moments[name] && document.querySelector(selector)) moments[name] = performance.now();
  }
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-step", "data-live"] });
"""
_POLL = """return new Promise((done) => {
  const look = () =>
    document.querySelector(arguments[0]) ? done(performance.now() / 1000) : setTimeout(look, 20);
  look();
})"""


@dataclass(frozen=True)
class Moment:
    seconds: float
    megabytes: float


def _moments(page: Page, link: Link) -> dict[str, Moment]:
    page.wait_for_function("moments.live", polling=250, timeout=120_000)
    origin, moments = page.evaluate("[performance.timeOrigin, moments]")
    return {
        name: Moment(ms / 1e3, link.megabytes_before((origin + ms) / 1e3)) for name, ms in moments.items()
    }


def visit(
    browser: Browser, folder: Path, opening: Opening, megabits: float | None, again: bool = False
) -> dict[str, Moment]:
    link = Link(megabits)
    with (
        slow_host(folder, link) as address,
        browser.new_context(viewport={"width": 1366, "height": 768}) as tabs,
    ):
        tabs.add_init_script(WATCH % opening.moments)
        page = tabs.new_page()
        page.goto(f"{address}#{opening.fragment}", wait_until="commit")
        moments = _moments(page, link)
        if again:
            page.evaluate("navigator.serviceWorker.ready.then(() => null)")
            page.goto("about:blank")
            page.goto(address, wait_until="commit")
            moments = _moments(page, link)
        return moments


def _median(visits: list[dict[str, Moment]], name: str) -> Moment:
    found = [moments[name] for moments in visits]
    return Moment(median(one.seconds for one in found), median(one.megabytes for one in found))


def _compare(browser: Browser, site: Path, stock: Path | None, megabits: float | None) -> Iterator[Result]:
    our_visits, stock_visits = {case: [] for case in OURS}, []
    for _ in range(1 if megabits else 3):
        for case, opening in OURS.items():
            our_visits[case].append(visit(browser, site, opening, megabits))
        if stock:
            stock_visits.append(visit(browser, stock, STOCKS, megabits))
    theirs = stock and _median(stock_visits, "live")
    where = f" at {megabits} Mbit/s" if megabits else ""
    for case, opening in OURS.items():
        for name in opening.moments:
            ours = _median(our_visits[case], name)
            # On the slow link the time to live is that of the download, which has a goal of its own.
            share = 1 / 8 if name != "live" else 1 / 2 if megabits else 1 / 4
            row = f"{case}{where}: {name}"
            yield Result(row, "s", ours.seconds, theirs and theirs.seconds, STOCK, at_most=theirs and share)
            if not megabits:
                yield Result(
                    f"{row}, downloaded", "MB", ours.megabytes, at_most=10 if name == "live" else 0.8
                )
    if theirs and not megabits:
        yield Result("Stock stlite, downloaded", "MB", theirs.megabytes)


def _visit_in_webkit(folder: Path, opening: Opening) -> dict[str, float]:
    seen: dict[str, float] = {}
    with slow_host(folder, Link(None)) as address, tempfile.TemporaryDirectory() as home:
        with engines.webkit(Path(home)) as window:
            window.go(f"{address}#{opening.fragment}")
            for name, selector in opening.moments.items():
                seen[name] = window.run(_POLL, selector)
        return seen


def _in_webkit(site: Path, stock: Path | None) -> Iterator[Result]:
    ours = [_visit_in_webkit(site, TEACHERS) for _ in range(3)]
    theirs = stock and median(_visit_in_webkit(stock, STOCKS)["live"] for _ in range(3))
    for name in TEACHERS.moments:
        yield Result(
            f"A teacher's link in WebKit: {name}", "s", median(one[name] for one in ours), theirs, STOCK
        )


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site, stock = Path(scratch, "site"), Path(scratch, "stock") if STOCK_TOOL.exists() else None
        build_site(site, lambda progress: None)
        if stock:
            subprocess.run([sys.executable, STOCK_TOOL, stock], check=True, capture_output=True)
        for path in filter(Path.is_file, Path(scratch).rglob("*")):
            body_of(path)
        browser = launch(playwright)
        yield from _compare(browser, site, stock, None)
        yield from _compare(browser, site, stock, 10)
        yield Result(
            "Front page, later visit: live", "s", visit(browser, site, FRONT, None, True)["live"].seconds
        )
        if all(engines.programs("webkit").values()):
            yield from _in_webkit(site, stock)
