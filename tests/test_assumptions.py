"""What the served app takes for granted of Streamlit and Plotly, so that an upgrade fails here first.

Plotly's private state and a dropped connection need a browser: see browser/test_random_actions.py.
"""

import json
import re
import tomllib
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import streamlit
from plotly.offline import get_plotlyjs_version
from streamlit import config

from benchmarks.classroom import Student, own_data, work
from linreg_app.commands.app import streamlit_options
from linreg_core.data.limits import MAX_BYTES
from linreg_core.share import MAX_LAB_FILE, from_link
from tests.browser import hosts
from tests.browser.driver import link

APP = Path(__file__).parents[1] / "linreg_app"


@pytest.fixture(scope="module")
def address():
    with hosts.served_app() as (address, _):
        yield address


def read_all(folder, *patterns):
    return "\n".join(path.read_text("utf-8") for pattern in patterns for path in folder.rglob(pattern))


def test_streamlit_still_writes_every_name_that_our_selectors_use():
    ours = read_all(APP, "*.css", "*.js")
    names = set(re.findall(r"""(?:\.|data-testid\W+)(st[A-Z][A-Za-z]+)""", ours))
    names |= set(re.findall(r"st-key-|data-stale|data-test-[a-z-]+", ours))
    assert {"stApp", "stMainBlockContainer", "st-key-"} <= names
    theirs = read_all(Path(streamlit.__file__).parent / "static", "*.js")
    written = set(re.findall(r"\bst[A-Z][A-Za-z]+|st-key-|data-stale|data-test-[a-z-]+", theirs))
    assert names - written == set()


def test_streamlit_knows_each_of_our_options():
    """It only warns of an unknown one, and carries on with its own default."""
    assert streamlit_options().keys() - config.get_config_options().keys() == set()


def test_the_largest_file_fits_through_the_websocket():
    """Files travel in base64 as a component's state, and Streamlit hangs up on a larger message."""
    options = streamlit_options()
    for name in ("server.maxWidgetStateSize", "server.maxMessageSize"):
        megabytes = int(options.get(name, config.get_config_options()[name].default_val))
        assert megabytes * 10**6 > max(MAX_BYTES, MAX_LAB_FILE) * 4 / 3, name


def test_the_served_app_and_the_site_have_the_same_plotly_js():
    pins = tomllib.loads((APP / "site" / "pins.toml").read_text("utf-8"))["npm"]
    pinned = {pin["version"] for name, pin in pins.items() if name.startswith("plotly.js")}
    assert pinned == {get_plotlyjs_version()}


def test_a_declared_components_folder_is_served_as_a_browser_needs_it(address):
    """The player builds these addresses itself, and a module of any other type is refused."""
    with Student(address) as student:
        served = student.message["served"]
    for folder, name, kind in (
        ("player", "main.js", "javascript"),
        ("player", "player.css", "css"),
        ("plotly", "plotly.min.js", "javascript"),
    ):
        with urllib.request.urlopen(f"{address}component/{served[folder]}/{name}") as reply:
            assert reply.headers.get_content_subtype() == kind


def test_students_on_one_server_see_only_their_own_data(address):
    def attend(seat):
        """`work` checks each answer against the data of the seat."""
        data = own_data(seat)
        with Student(address, link(data) if seat % 2 else "") as student:
            if not seat % 2:
                rows = (f"{x!r},{y!r}" for x, y in zip(data.x[:, 0].tolist(), data.y.tolist(), strict=True))
                student.upload("marks.csv", "\n".join([f"{data.x_names[0]},marks", *rows]).encode())
            for rate in (0.2, 0.3 + seat / 100):
                work(student, seat, rate)

    with ThreadPoolExecutor(30) as pool:
        list(pool.map(attend, range(30)))
    with Student(address) as newcomer:
        assert from_link(newcomer.message["address"]).source.name == "starter"
        assert "hours of seat" not in json.dumps([newcomer.message, newcomer.scene])
