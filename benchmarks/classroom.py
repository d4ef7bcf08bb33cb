"""Memory after 500 changes of a setting in one tab, and thirty students on one `streamlit run` server.

A student here is a WebSocket client that speaks Streamlit's protocol. Each has data of their own and
changes the rate every four seconds or so; a wait runs from the change to the end of the rerun. Memory
in the browser is read after a collection, and its baseline is the same tab after 100 changes.
"""

import base64
import json
import os
import random
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest import mock

import numpy as np
import psutil
from playwright.sync_api import Browser, sync_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from benchmarks.report import Result
from linreg_app.site.build import build_site
from linreg_core.data.dataset import MAX_ROWS, Dataset
from linreg_core.data.simulate import Simulation
from linreg_core.settings import MAX_STEPS
from linreg_core.share import from_link
from tests.app.listener import Listener
from tests.browser import hosts
from tests.browser.driver import Tab, link

STUDENTS = 30
PAUSE_SECONDS = 4
LESSON_SECONDS = 20
WARM_UP, CHANGES = 100, 500
MEGABYTE = 1e6


class Student:
    """What a browser tab is to the server, without the browser. `message` and `scene` are the latest."""

    def __init__(self, address: str, fragment: str = "") -> None:
        stream = f"{address.replace('http', 'ws', 1)}_stcore/stream"
        self._closing = ExitStack()
        self._socket = self._closing.enter_context(
            connect(stream, subprotocols=["streamlit"], max_size=None, proxy=None, ping_interval=None)
        )
        self._ids: dict[str, str] = {}
        self._batches = 0
        self._listener = Listener()
        self._rerun()
        self.send(type="open", link=fragment, kept={}, browser={})

    def __enter__(self) -> "Student":
        return self

    def __exit__(self, *problem: object) -> None:
        self._closing.close()

    def send(self, **event: object) -> None:
        self._batches += 1
        batch = {
            "id": self._batches,
            "events": [event],
            "quick": False,
            "heard": self.message.get("number", 0),
        }
        self._rerun(id=self._ids["page"], json_value=json.dumps({"batch": batch}))

    def upload(self, name: str, content: bytes) -> None:
        self._rerun(id=self._ids["open-own_data"], trigger_value=True)
        arrival = {"event": "arrival", "value": {"name": name, "base64": base64.b64encode(content).decode()}}
        trigger = f"$$STREAMLIT_INTERNAL_KEY_{self._ids['intake']}__events"
        self._rerun(id=trigger, json_trigger_value=json.dumps([arrival]))

    def _rerun(self, **widget: object) -> None:
        request = BackMsg()
        request.rerun_script.SetInParent()
        if widget:
            request.rerun_script.widget_states.widgets.add(**widget)
        self._socket.send(request.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(self._socket.recv(timeout=120))
            if reply.HasField("new_session"):
                self.config = reply.new_session.config
            elif reply.delta.HasField("new_element"):
                self._see(reply.delta.new_element)
            elif reply.HasField("script_finished") and reply.script_finished == reply.FINISHED_SUCCESSFULLY:
                return

    def _see(self, element: object) -> None:
        kind = element.WhichOneof("type")
        part = getattr(element, kind)
        if kind == "exception":
            raise RuntimeError(f"{part.type}: {part.message}")
        if kind in ("button", "bidi_component"):
            key = part.id.split("-", 2)[2]
            self._ids[key] = part.id
            if key == "player":
                self.message = json.loads(part.json)
                if "scene_id" in self.message:
                    self.scene = self._listener.scene_of(self.message)


def own_data(seat: int) -> Dataset:
    x = np.arange(40.0)[:, None]
    return Dataset(x, seat * x[:, 0] + np.sin(x[:, 0]), (f"hours of seat {seat}.",), "marks")


def work(student: Student, seat: int, rate: float) -> float:
    """Change the rate, check that the answer is this student's own, and return the seconds waited."""
    started = time.perf_counter()
    student.send(type="rate", text=str(rate))
    while "more" in student.message:
        student.send(type="continue")
    waited = time.perf_counter() - started
    lab = from_link(student.message["address"])
    assert (lab.source, lab.settings.learning_rate) == (own_data(seat), rate)
    scene = json.dumps(student.scene)
    assert scene.count("hours of seat") == scene.count(f"hours of seat {seat}.") > 0
    return waited


def measure() -> Iterator[Result]:
    yield from _one_tab()
    yield from _one_server()


def _one_server() -> Iterator[Result]:
    # Streamlit keeps a closed session for two minutes, in case its student comes back.
    forgetful = mock.patch.dict(os.environ, STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="1")
    with forgetful, hosts.served_app() as (address, process):
        server = psutil.Process(process.pid)
        with Student(address):
            empty = server.memory_info().rss / MEGABYTE
        emptied = []
        for _ in range(4):
            with _class(address):
                pass
            emptied.append(_memory_once_forgotten(server, address))
        first, *_, last = emptied
        yield Result("Server memory once four classes have left", "MB", last, first, "one class", at_most=1.1)
        with _class(address) as students:
            alone = 1000 * statistics.median(work(students[0], 0, 0.1 + n / 100) for n in range(20))
            busy = sum(server.cpu_times()[:2])
            for seat, student in enumerate(students):
                work(student, seat, 0.45)
            busy = sum(server.cpu_times()[:2]) - busy
            yield Result("Server CPU for one change", "ms", 1000 * busy / STUDENTS)
            quiet = _lesson(students)
            yield Result("30 students: median wait", "ms", quiet[0], alone, "one student alone")
            yield Result("30 students: 95th percentile", "ms", quiet[1], at_most=500)
            with ThreadPoolExecutor(STUDENTS) as pool:
                waits = list(pool.map(work, students, range(STUDENTS), [0.7] * STUDENTS))
            yield Result("30 students in the same instant: longest wait", "ms", 1000 * max(waits))
            full = server.memory_info().rss / MEGABYTE
            yield Result("Server memory with 30 students", "MB", full, empty, "one student")
            for name, burden in (("huge run", _huge_run), ("nonstop 20 MB uploads", _huge_uploads)):
                with _beside(burden, address):
                    median, slow = _lesson(students)
                    loaded = server.memory_info().rss / MEGABYTE
                yield Result(f"Beside one student's {name}: median wait", "ms", median, quiet[0], "without")
                yield Result(f"Beside one student's {name}: 95th percentile", "ms", slow, at_most=1000)
                yield Result(f"Beside one student's {name}: server memory", "MB", loaded, full, "without")
        left = _memory_once_forgotten(server, address)
        yield Result("Server memory once all have left, the uploader too", "MB", left, empty, "one student")


@contextmanager
def _class(address: str) -> Iterator[list[Student]]:
    with ExitStack() as room:
        yield [room.enter_context(Student(address, link(own_data(seat)))) for seat in range(STUDENTS)]


def _memory_once_forgotten(server: psutil.Process, address: str) -> float:
    """Streamlit drops expired sessions only when it stores another, so one more student comes and goes."""
    for _ in range(2):
        time.sleep(1.5)
        with Student(address):
            pass
    return server.memory_info().rss / MEGABYTE


def _lesson(students: list[Student]) -> tuple[float, float]:
    """The median wait and the 95th percentile, in milliseconds."""
    end = time.perf_counter() + LESSON_SECONDS

    def attend(student: Student, seat: int) -> list[float]:
        chance, waits = random.Random(seat), []
        while time.perf_counter() + (pause := chance.uniform(0, 2 * PAUSE_SECONDS)) < end:
            time.sleep(pause)
            waits.append(work(student, seat, round(random.uniform(0.05, 1.5), 4)))
        return waits

    with ThreadPoolExecutor(STUDENTS) as pool:
        waits = np.concatenate(list(pool.map(attend, students, range(STUDENTS))))
    median, slow = 1000 * np.percentile(waits, [50, 95])
    return median, slow


@contextmanager
def _beside(burden: Callable[[str], Iterator[None]], address: str) -> Iterator[None]:
    """Keep one more student at `burden`, which yields after each rerun."""
    over, steps = threading.Event(), burden(address)
    next(steps)

    def keep_on() -> None:
        while not over.is_set():
            next(steps)
        steps.close()

    with ThreadPoolExecutor(1) as pool:
        busy = pool.submit(keep_on)
        try:
            yield
        finally:
            over.set()
        busy.result()


def _huge_run(address: str) -> Iterator[None]:
    endless = link(Simulation(points=MAX_ROWS), optimizer="adam", batch_size=1, steps=MAX_STEPS, stop="never")
    with Student(address, endless) as student:
        while True:
            assert "more" in student.message, "the huge run ended too soon to be a burden"
            student.send(type="continue")
            yield


def largest_table() -> bytes:
    """A CSV just inside the limits on rows and bytes."""
    numbers = np.random.RandomState(0).uniform(1, 9, (MAX_ROWS, 8))
    row = ",".join(["%.10f"] * 8)
    return "\n".join(["a,b,c,d,e,f,g,y", *(row % tuple(one) for one in numbers.tolist())]).encode()


def _huge_uploads(address: str) -> Iterator[None]:
    content = largest_table()
    with Student(address) as student:
        while True:
            student.upload("large.csv", content)
            assert "&held=" in student.message["address"], "the upload was refused"
            yield


def _one_tab() -> Iterator[Result]:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        browser = hosts.launch(playwright)
        with hosts.served_app() as (address, process):
            server = psutil.Process(process.pid)
            yield from _changes("Served", browser, address, "server", lambda tab: server.memory_info().rss)
        folder = Path(scratch, "lab")
        build_site(folder, lambda progress: None)
        [worker] = folder.glob("app-*/worker.js")
        worker.write_text(worker.read_text() + _REVEAL_MEMORY)
        with hosts.static_host(folder) as address:
            yield from _changes("Site", browser, address, "WebAssembly", _worker_memory)


# The worker keeps its memory to itself, but must ask it for its buffer.
_REVEAL_MEMORY = """
const { get } = Object.getOwnPropertyDescriptor(WebAssembly.Memory.prototype, "buffer");
self.memories = new Set();
Object.defineProperty(WebAssembly.Memory.prototype, "buffer", {
  get() { self.memories.add(this); return get.call(this); },
});
"""

# Every change is a new run; every tenth also swaps a chart, and every twenty-fifth flips a widget.
_CHANGE = """async ([first, count]) => {
  const player = document.querySelector("[data-testid=player]");
  const app = document.querySelector(".stApp");
  const set = (control, name, value) => {
    control[name] = value;
    control.dispatchEvent(new Event("change"));
  };
  for (let n = first; n < first + count; n++) {
    const charts = player.querySelector("[data-slot=data] select.lp-title");
    if (n % 10 === 0) set(charts, "selectedIndex", (n / 10) % 2);
    if (n % 25 === 0) document.querySelector("[class*=st-key-scale-] input").click();
    set(player.querySelector(".lp-rate-value"), "value", 0.05 + n / 2000);
    do await new Promise((resume) => setTimeout(resume, 5));
    while (player.dataset.busy !== "false" || app.dataset.testScriptState !== "notRunning");
  }
}"""


def _worker_memory(tab: Tab) -> int:
    total = "[...self.memories ?? []].reduce((sum, memory) => sum + memory.buffer.byteLength, 0)"
    return sum(worker.evaluate(total) for worker in tab.page.workers)


def _changes(
    form: str, browser: Browser, address: str, python: str, python_bytes: Callable[[Tab], int]
) -> Iterator[Result]:
    tab = Tab(browser, address, service_workers="block", reduced_motion="reduce").open()
    tools = tab.context.new_cdp_session(tab.page)

    def after(first: int, count: int) -> dict[tuple[str, str], float]:
        tab.page.evaluate(_CHANGE, [first, count])
        assert tab.settle().lab.settings.learning_rate == 0.05 + (first + count - 1) / 2000
        # Listeners come and go for a while after a rerun; a leak would show in the lowest count.
        counts = []
        for _ in range(6):
            tab.page.wait_for_timeout(500)
            tools.send("HeapProfiler.collectGarbage")
            counts.append(tools.send("Memory.getDOMCounters"))
        counters = min(counts, key=lambda count: count["jsEventListeners"])
        return {
            ("JavaScript heap", "MB"): tools.send("Runtime.getHeapUsage")["usedSize"] / MEGABYTE,
            ("DOM nodes", ""): counters["nodes"],
            ("event listeners", ""): counters["jsEventListeners"],
            (f"{python} memory", "MB"): python_bytes(tab) / MEGABYTE,
        }

    before = after(0, WARM_UP)
    for (name, unit), value in after(WARM_UP, CHANGES).items():
        yield Result(
            f"{form}, {CHANGES} changes: {name}", unit, value, before[name, unit], "before", at_most=1.25
        )
    assert not tab.problems, tab.problems
    tab.context.close()
