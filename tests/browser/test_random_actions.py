"""Random clicks, keys, drags, reloads and uploads, patient or hurried, must leave a true picture.

For a longer hunt, name the seeds: `LINREG_SEEDS=10-50 pytest tests/browser/test_random_actions.py`.
"""

import itertools
import json
import os
import random
import re
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from linreg_app.activities.assignments import task_code
from linreg_app.wording.text import Text
from linreg_core.data.examples import Example
from linreg_core.data.simulate import Simulation
from linreg_core.lab import Assignment, Lab
from linreg_core.settings import Settings
from linreg_core.share import from_link, to_link
from tests.browser.driver import link
from tests.browser.own_data import open_dialog, upload

FIRST, _, LAST = os.environ.get("LINREG_SEEDS", "0-1").partition("-")
SEEDS = range(int(FIRST), int(LAST or FIRST) + 1)
ROUNDS, ACTIONS = (3, 12) if "LINREG_SEEDS" in os.environ else (1, 16)

LONG_RUN = link("penguins", optimizer="adam", batch_size=1, steps=3_000_000, stop="never")
LINKS = (
    link("paper", scale="none", learning_rate=0.1, step=2, view={"section": "paper"}),
    link("longley", view={"section": "results", "progress_panel": "weights"}),
    link("tutorial", scale="none", step=123_456),
    link(Simulation(points=600), learning_rate=3, view={"progress_panel": "sweep"}),
    LONG_RUN,
)
TYPED = ("0.01", "0.3", "1", "2", "3", "7", "40", "1e9", "-1", "1, 2", "", "abc")
KEYS = ("Space", "ArrowRight", "ArrowLeft", "Home", "End", "Escape", "Tab")
FILES = (
    "hours,marks\n1,52\n2,55\n4,71\n5,70\n",
    "a;b;c\n1,5;2;3\n2,5;1;7\n3;5;4\n4;4;9\n",
    "x,y\n" + "".join(f"{row / 7},{(row * row % 101) / 3}\n" for row in range(4000)),
    "no numbers\nat all\n",
)

# On loopback a request never crosses an answer, as it does on a real network.
_LATENCY = """
const { send } = WebSocket.prototype;
WebSocket.prototype.send = function (message) { setTimeout(() => send.call(this, message), 60); };
"""

# Scrolls to the control that is `share` of the way through those in reach, and says where it is.
_AIM = """([selector, share]) => {
  const scope = ["[role=listbox]", "dialog[open]", "[role=dialog]", "body"]
    .map((layer) => document.querySelector(layer)).find(Boolean);
  const inReach = (control) => control.checkVisibility() && !control.disabled && !control.closest("a");
  const controls = [...scope.querySelectorAll(`${selector}, [role=option]`)].filter(inReach);
  const control = controls[Math.floor(share * controls.length)];
  if (!control) return null;
  control.scrollIntoView({ block: "nearest" });
  const key = control.closest("[class*=st-key-]")?.className.match(/st-key-(\\S+)/)[1];
  const name = `${key}: ${(control.ariaLabel ?? control.textContent).slice(0, 40)}`;
  return { name, ...control.getBoundingClientRect().toJSON() };
}"""

_PICTURE = """() => {
  const player = document.querySelector("[data-testid=player]");
  const text = (selector, scope = player) => scope.querySelector(selector)?.innerText;
  const { step, steps, outcome } = player.dataset;
  const picture = { step, steps, outcome, verdict: text(".lp-verdict") };
  picture.race = text(".lp-race:not([hidden])");
  picture.rate = player.querySelector(".lp-rate:not([hidden]) .lp-rate-value")?.value;
  for (const panel of player.querySelectorAll(".lp-panel")) {
    const { slot, kind, place } = panel.dataset;
    const plot = panel.querySelector(".lp-plot");
    const flat = !plot.layout.scene;
    const lists = [...panel.querySelectorAll("select")].map((list) => list.value);
    picture[slot] = [kind, place, lists, text(".lp-readout", panel), text(".lp-caption", panel)];
    picture[`${slot} area`] = flat && panel.querySelector(".lp-marks").style.cssText;
    picture[`${slot} traces`] = flat && JSON.stringify(plot.data);
    picture[`${slot} marks`] = flat && panel.querySelector(".lp-marks").innerHTML;
  }
  for (const box of document.querySelectorAll(":is(.st-key-controls, .st-key-sections) input[aria-label]")) {
    if (/st-key-(data|scale|settings|simulator)-/.test(box.closest("[class*=st-key-]").className))
      picture[`widget ${box.ariaLabel}`] = box.type === "checkbox" ? box.checked : box.value;
  }
  return picture;
}"""

# The layer of marks is placed from Plotly's private state, and must cover the plot area exactly.
_MISPLACED = """() => [...document.querySelectorAll(".lp-chart:has(.nsewdrag)")].flatMap((chart) => {
  const box = (part) => chart.querySelector(part).getBoundingClientRect();
  const [area, layer] = [box(".nsewdrag"), box(".lp-marks")];
  return ["x", "y", "width", "height"].filter((side) => !(Math.abs(area[side] - layer[side]) < 1.5));
})"""


class Monkey:
    """Each action takes what is on screen at that moment, and does not wait for it to hold still."""

    def __init__(self, tab, seed, links=LINKS):
        self.links = links
        self.tab, self.page, self.chance = tab, tab.page, random.Random(seed)

    def act(self):
        weights = {
            self.press_in_player: 5,
            self.press_widget: 7,
            self.unfold: 2,
            self.type: 4,
            self.pick: 3,
            self.choose_chart: 3,
            self.touch_chart: 4,
            self.slide: 2,
            self.key: 2,
            self.travel: 2,
            self.upload: 1,
        }
        [action] = self.chance.choices(list(weights), list(weights.values()))
        # Pytest shows what was printed when a test fails.
        print(action.__name__, action())

    def click(self, selector, drag=False):
        if not (box := self.page.evaluate(_AIM, [selector, self.chance.random()])):
            return None

        def somewhere():
            across, down = (self.chance.uniform(0.2, 0.8) for _ in "xy")
            return box["x"] + across * box["width"], box["y"] + down * box["height"]

        self.page.mouse.move(*somewhere())
        self.page.mouse.down()
        if drag:
            x, y = somewhere()
            self.page.mouse.move(x, y + self.chance.uniform(-40, 40), steps=4)
        self.page.mouse.up()
        return box["name"]

    def press_in_player(self):
        return self.click(".lp-player :is(button, summary)")

    def press_widget(self):
        return self.click(
            "[data-testid^=stBaseButton], button[role=radio], [role=tab], label:has([type=checkbox])"
        )

    def unfold(self):
        return self.click("[data-testid=stExpander] summary")

    def type(self):
        text = self.chance.choice(TYPED)
        name = self.click("input:is(.lp-field, [type=text], [type=number]):not([role=combobox]), textarea")
        if self.page.evaluate("document.activeElement.matches('input, textarea')"):
            self.page.keyboard.press("ControlOrMeta+a")
            self.page.keyboard.press("Delete")
            self.page.keyboard.insert_text(text)
            self.page.keyboard.press("Tab")
        return name, text

    def pick(self):
        name = self.click("input[role=combobox]")
        self.page.wait_for_timeout(150)
        return name, self.click("[role=option]")

    def choose_chart(self):
        lists = self.page.locator("body:not(:has([role=dialog], dialog)) .lp-panel select:visible")
        with suppress(Error):
            chosen = lists.nth(int(self.chance.random() * lists.count()))
            return chosen.select_option(index=self.chance.randrange(3), timeout=500)

    def touch_chart(self):
        return self.click(".nsewdrag, .lp-handle", drag=self.chance.random() < 0.5)

    def slide(self):
        return self.click(".lp-slider", drag=True)

    def key(self):
        self.page.keyboard.press(key := self.chance.choice(KEYS))
        return key

    def travel(self):
        way = self.chance.choice(("link", "link", "back", "back", "forward", "reload"))
        if way == "reload":
            self.page.reload()
            self.tab.expect(live="true")
        elif way == "back":
            self.page.evaluate("navigation.canGoBack && history.back()")
        elif way == "forward":
            self.page.evaluate("navigation.canGoForward && history.forward()")
        else:
            self.page.evaluate("link => { location.hash = link }", way := self.chance.choice(self.links))
        return way

    def upload(self):
        content = self.chance.choice(FILES)
        self.click(".st-key-open-own_data button")
        with suppress(Error):
            file = {"name": "mine.csv", "mimeType": "", "buffer": content.encode()}
            self.page.locator("[data-testid=intake] input").set_input_files(file, timeout=3000)
        return content[:12]


def distant_tab(new_tab):
    tab = new_tab(service_workers="block")
    tab.context.add_init_script(_LATENCY)
    return tab


def calm_down(tab):
    """Wait for the page, stopping a run that is still going after a while."""
    for _ in range(20):
        with suppress(Error):
            tab.page.wait_for_selector("[data-testid=player][data-busy=false]", timeout=1500)
            break
        tab.page.evaluate("document.querySelector('.lp-verdict:has(progress:not([hidden])) button')?.click()")
    return tab.settle()


def put_down_tools(tab):
    """Undo all that an address rightly leaves out: dialogs, menus, the pen, a zoom, and playing."""
    for _ in range(5):
        if calm_down(tab).page.locator("[role=dialog], [role=listbox], dialog").count():
            tab.page.keyboard.press("Escape")
    tab.page.mouse.move(0, 0)
    tab.page.evaluate("""() => {
      document.activeElement.blur();
      const buttons = document.querySelectorAll(".lp-unzoom:not([hidden]), .lp-tools [data-name=done]");
      for (const button of buttons) button.click();
    }""")
    if "&step=" not in address_of(calm_down(tab)):
        tab.page.keyboard.press("End")
    return calm_down(tab)


def address_of(tab):
    # A burst of changes is written to the address a moment after its end.
    tab.page.wait_for_timeout(400)
    return tab.page.evaluate("location.hash.slice(1)")


def check_against_a_fresh_tab(tab, new_tab):
    address = address_of(put_down_tools(tab))
    print("address", address[:600])
    assert tab.page.evaluate(_MISPLACED) == [], "Plotly's _fullLayout no longer says where the plot area is"
    fresh = new_tab(service_workers="block", reduced_motion="reduce")
    stored = tab.page.evaluate("({ ...sessionStorage })")
    fresh.context.add_init_script(f"Object.assign(sessionStorage, {json.dumps(stored)})")
    fresh.open(address)
    assert address_of(fresh) == address
    ours, theirs = tab.page.evaluate(_PICTURE), fresh.page.evaluate(_PICTURE)
    fresh.page.close()
    # Whether a student has had a go at a task, which shows its answer, is not in the address.
    shared = ours.keys() & theirs.keys() if "task." not in address else {"step", "steps", "outcome"}
    for slot in ("data", "progress", "surface"):
        # Marks are in pixels, and Plotly's margins can depend on what it drew before.
        if ours[f"{slot} area"] != theirs[f"{slot} area"]:
            shared -= {f"{slot} area", f"{slot} marks"}
    stale = [name for name in shared if ours[name] != theirs[name]]
    assert not stale, "\n".join(f"{name}: {contrast(ours[name], theirs[name])}" for name in stale)


def contrast(ours, theirs):
    ours, theirs = repr(ours), repr(theirs)
    start = next(at for at in itertools.count(0, 60) if ours[at : at + 60] != theirs[at : at + 60])
    return f"{ours[start:]:.160} on screen, but {theirs[start:]:.160} in a fresh tab"


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_is_done_the_address_reopens_the_picture(new_tab, seed):
    """Odd seeds never wait for the page."""
    monkey = Monkey(distant_tab(new_tab).open(), seed)
    for _ in range(ROUNDS):
        for _ in range(ACTIONS):
            monkey.act()
            if seed % 2 == 0:
                calm_down(monkey.tab)
        check_against_a_fresh_tab(monkey.tab, new_tab)


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_whatever_is_done_the_students_file_is_in_reach_and_the_task_is_the_teachers(new_tab, seed):
    task = Assignment(title="Homework", hidden=frozenset({"scale", "batch", "stopping"}), goal="converge")
    homework = Lab(
        source=Example("cars"), settings=Settings(scale="none", seed=3, steps=900), assignment=task
    )
    tab = upload(distant_tab(new_tab).open(), "keepsake.csv", "a,b,y\n1,5,3\n2,6,5\n4,9,9\n").press("Done")
    monkey = Monkey(tab.open(to_link(homework)).click("Start and stop"), seed, [to_link(homework), LINKS[0]])
    for turn in range(ROUNDS * ACTIONS):
        print(monkey.travel()) if turn % 4 == 3 else monkey.act()
        address = address_of(calm_down(tab))
        # Share also leads to editing the assignment, which is meant to change its code.
        edited = tab.page.evaluate("""JSON.stringify({ ...sessionStorage }).includes('"author')""")
        if "task.title=Homework" in address and "&held=" not in address and not edited:
            lab = from_link(address)
            assert task_code(lab, lab.assignment) == task_code(homework, task)
    put_down_tools(tab).open(link("wave", {"large": "surface"})).choose("Data", "Your data: keepsake.csv")
    expect(open_dialog(tab).dialog.get_by_role("columnheader")).to_have_count(4)


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_changes_made_in_a_rush_during_a_long_run_all_arrive(new_tab, seed):
    tab = distant_tab(new_tab).open(link("penguins", optimizer="adam", batch_size=1, steps=50))
    tab.click("Start and stop").click("Method")

    def type_in(label, text):
        box = tab.scope.get_by_role("textbox", name=label, exact=True)
        box.fill(text)
        box.press("Enter")

    type_in("Most steps", "3000000")
    changes = [
        lambda: type_in("Learning rate", "0.02"),
        lambda: type_in("Rate decay", "0.5"),
        lambda: type_in("Batch size", "8"),
        lambda: type_in("Start", "1, 2"),
        lambda: tab.scope.get_by_text("Standardise x", exact=True).click(),
        lambda: tab.button("Log").click(),
        lambda: tab.panel("data").locator("select.lp-title").select_option(index=1),
    ]
    random.Random(seed).shuffle(changes)
    for change in changes:
        change()
    type_in("Most steps", "60")
    wanted = {"learning_rate": 0.02, "decay": 0.5, "batch_size": 8, "start": (1, 2), "scale": "none"}
    view = {"log_loss": True, "data_panel": "predicted"}
    assert address_of(tab.settle()) == link("penguins", view, optimizer="adam", steps=60, **wanted)


def test_widgets_that_still_show_the_last_lab_do_not_change_the_next(new_tab):
    """Each slice of a long run is asked for along with the values of all widgets."""
    tab = distant_tab(new_tab).open(link("cars", scale="none")).click("Method")
    tab.page.evaluate("link => { location.hash = link }", LONG_RUN)
    expect(tab.verdict).to_contain_text("Working")
    for _ in range(3):
        expect(tab.verdict).not_to_have_text(tab.verdict.inner_text())
    assert address_of(tab) == LONG_RUN


@pytest.mark.parametrize("address", ["served"], indirect=True)
@pytest.mark.parametrize("server_remembers", [True, False])
def test_a_dropped_connection_loses_nothing(new_tab, server_remembers):
    """A laptop's lid closes. Streamlit keeps the session for two minutes, and then starts a new one."""
    tab = new_tab()
    tab.context.add_init_script(f"""
      window.WebSocket = class extends WebSocket {{
        constructor(address, [protocol, token, session]) {{
          super(address, [protocol, token, ...(session && {json.dumps(server_remembers)} ? [session] : [])]);
          window.socket = this;
        }}
      }};""")
    tab.open(link("cars")).type("Learning rate", 0.2)
    tab.page.evaluate("""() => {
      socket.close();
      const box = document.querySelector(".lp-rate-value");
      box.value = "0.25";
      box.dispatchEvent(new Event("change"));
    }""")
    tab.expect(busy="false")
    tab.settle().press("Log")
    assert address_of(tab) == link("cars", {"log_loss": True}, learning_rate=0.25)
    # Again with nothing on its way, and then a change that reruns the player alone.
    tab.page.evaluate("() => { window.old = socket; socket.close(); }")
    tab.page.wait_for_function("socket !== old && socket.readyState === WebSocket.OPEN")
    assert tab.settle().type("Learning rate", 0.3).lab.settings.learning_rate == 0.3
    # The browser or Streamlit, whichever notices first, logs that it could not send the first attempt.
    unsent = ("CLOSING or CLOSED", "when disconnected from server")
    tab.problems[:] = [problem for problem in tab.problems if not any(words in problem for words in unsent)]


@pytest.mark.parametrize("address", ["served"], indirect=True)
def test_widgets_whose_code_arrives_after_a_second_rerun_show_the_lab(new_tab):
    """Streamlit sends a value that was set through the session state with one rerun only."""
    tab, late = new_tab(), []
    tab.page.route(re.compile(r"/(Selectbox|Checkbox)\."), lambda request: late.append(request))
    tab.open(link("cars")).type("Learning rate", 0.2)
    assert len(late) == 2, "Streamlit no longer loads these widgets on demand, under these names"
    for request in late:
        request.continue_()
    expect(tab.scope.get_by_role("switch", name="Standardise x")).to_be_checked()
    expect(tab.scope.get_by_role("combobox", name="Data", exact=True)).to_have_value(
        Text()("examples.cars.title")
    )
    assert address_of(tab.type("Learning rate", 0.25)) == link("cars", learning_rate=0.25)
