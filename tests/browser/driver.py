"""The lab in a browser tab, used as a student would use it."""

from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from linreg_core.data.examples import Example
from linreg_core.lab import Lab, View
from linreg_core.settings import Settings
from linreg_core.share import from_link, to_link

PATIENCE = 60_000
DESK = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
CALM = """async () => {
    const idle = () => document.querySelector('[data-testid=player]')?.dataset.busy === 'false'
        && document.querySelector('.stApp')?.dataset.testScriptState === 'notRunning';
    for (let quiet = 0, tries = 0; quiet < 8; tries++) {
        if (tries > 2400) throw new Error('the page never settled');
        quiet = idle() ? quiet + 1 : 0;
        await new Promise((resume) => setTimeout(resume, 25));
    }
}"""

expect.set_options(timeout=20_000)


def link(source="starter", view=None, step="play", **settings):
    source = Example(source) if isinstance(source, str) else source
    return to_link(Lab(source=source, settings=Settings(**settings), view=View(**view or {}), step=step))


class Tab:
    """`scope` is the page, or the frame that holds the lab. `problems` collects what must never happen."""

    def __init__(self, browser, address, **options):
        self.address = address
        self.problems = []
        self.context = browser.new_context(**DESK | options)
        self.context.set_default_timeout(PATIENCE / 2)
        self.context.on("request", self._requested)
        self.context.on("console", lambda said: said.type == "error" and self.problems.append(said.text))
        self.context.on(
            "weberror", lambda failure: self.problems.append(failure.error.stack or str(failure.error))
        )
        self.page = self.scope = self.context.new_page()

    def _requested(self, request):
        parts = urlsplit(request.url)
        if parts.scheme.startswith(("http", "ws")) and parts.hostname not in ("127.0.0.1", "localhost"):
            self.problems.append(f"request to another host: {request.url}")

    def open(self, fragment=""):
        self.page.goto(self.address + (f"#{fragment}" if fragment else ""))
        return self.wait_until_live()

    def reload(self):
        self.page.reload()
        return self.wait_until_live()

    def go(self, steps):
        """Back is -1, and Forward 1."""
        self.scope.evaluate(
            "steps => new Promise((moved) => ((window.onpopstate = () => moved()), history.go(steps)))",
            steps,
        )
        return self.settle()

    def wait_until_live(self):
        expect(self.player).to_have_attribute("data-live", "true", timeout=PATIENCE)
        return self.settle()

    def settle(self):
        """Wait until Python has answered everything and the answer is drawn."""
        self.scope.evaluate(CALM)
        assert self.scope.get_by_test_id("stException").all_inner_texts() == []
        return self

    @property
    def player(self):
        return self.scope.get_by_test_id("player")

    @property
    def verdict(self):
        return self.scope.get_by_test_id("verdict")

    @property
    def notice(self):
        return self.scope.get_by_test_id("notice")

    @property
    def dialog(self):
        return self.scope.get_by_role("dialog")

    @property
    def lab(self):
        """The lab that the address bar holds."""
        return from_link(self.scope.evaluate("location.href"))

    def panel(self, slot):
        return self.player.locator(f"[data-slot={slot}]")

    def button(self, name):
        return self.scope.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()
        return self.settle()

    def click(self, text):
        """Click a fold, a toggle, a tab or a section by its words."""
        self.scope.get_by_text(text, exact=True).locator("visible=true").first.click()
        return self.settle()

    def type(self, label, text):
        box = self.scope.get_by_label(label, exact=True).and_(self.scope.locator("input, textarea"))
        box.fill(str(text))
        box.blur()
        return self.settle()

    def choose(self, label, option):
        """Pick from one of Streamlit's lists."""
        named = self.scope.get_by_text(label, exact=True)
        box = self.scope.get_by_test_id("stSelectbox").filter(has=named).locator("input").last
        # A list closes when the page scrolls, so let the scrolling finish first.
        box.evaluate("box => box.scrollIntoView({ block: 'center' })")
        self.settle()
        box.click()
        listing = self.scope.get_by_role("listbox")
        wanted = listing.get_by_role("option", name=option, exact=True)
        # Only the options in view exist in the page, and a list that has just opened may yet scroll itself.
        for top in [*range(0, 2000, 200)] * 3:
            listing.evaluate("(list, top) => list.scrollTo(0, top)", top)
            self.page.wait_for_timeout(50)
            if wanted.count():
                break
        wanted.click()
        return self.settle()

    def show_chart(self, slot, title):
        self.panel(slot).locator("select.lp-title").select_option(label=title)
        return self.settle()

    def download(self, name):
        with self.page.expect_download() as saved:
            self.button(name).click()
        self.settle()
        return Path(saved.value.path()).read_bytes()

    def expect(self, **attributes):
        """For example `expect(step=3, outcome="converged")`."""
        for name, value in attributes.items():
            expect(self.player).to_have_attribute(f"data-{name}", str(value))

    def pixel(self, slot, x, y):
        """Where on the page the point (x, y) of a chart with linear axes is."""
        panel = self.panel(slot)
        panel.scroll_into_view_if_needed()
        box = panel.locator(".nsewdrag").bounding_box()
        (left, right), (bottom, top) = self.ranges(slot)
        return box["x"] + box["width"] * (x - left) / (right - left), box["y"] + box["height"] * (top - y) / (
            top - bottom
        )

    def ranges(self, slot):
        return (
            self.panel(slot)
            .locator(".lp-plot")
            .evaluate("plot => [plot.layout.xaxis.range, plot.layout.yaxis.range]")
        )

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=6)
        self.page.mouse.up()
        return self.settle()
