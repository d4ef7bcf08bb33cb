"""WebKit and Firefox as people have them, through Selenium. Playwright drives only builds of its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import psutil
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    JavascriptException,
    NoSuchFrameException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser import hosts
from tests.browser.driver import CALM

# Nothing is loaded from elsewhere and nothing is thrown: the page is asked afterwards, as the two
# drivers have no common way to listen.
_WATCH = """
    window.thrown = [];
    // An event with no error is the browser's notice that it has put off a resize until the next frame.
    addEventListener("error", ({ error }) => error && thrown.push(`${error} ${error.stack}`));
    addEventListener("unhandledrejection", (event) => thrown.push(String(event.reason)));
"""
_PROBLEMS = """return [...thrown, ...performance.getEntriesByType("resource").map(({ name }) => name)
    .filter((name) => name.startsWith("http") && !name.startsWith(location.origin))]"""


def programs(engine):
    """The paths of what `engine` needs, by name; None for one that is missing."""
    if engine == "firefox":
        firefox = os.environ.get("LINREG_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
        return {"firefox": firefox, "geckodriver": shutil.which("geckodriver")}
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    return {"MiniBrowser": browser} | {name: shutil.which(name) for name in ("WebKitWebDriver", "xvfb-run")}


@contextmanager
def firefox(home):
    found, options = programs("firefox"), webdriver.FirefoxOptions()
    options.binary_location = found["firefox"]
    options.page_load_strategy = "none"
    options.add_argument("--headless")
    # Firefox's own traffic (updates, settings, telemetry) goes to a proxy that is not there.
    nowhere = f"127.0.0.1:{hosts.free_port()}"
    options.proxy = webdriver.Proxy({"httpProxy": nowhere, "sslProxy": nowhere})
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(home))
    with webdriver.Firefox(options, webdriver.FirefoxService(found["geckodriver"])) as driver:
        yield Window(driver)


@contextmanager
def webkit(home):
    found, options, port = programs("webkit"), webdriver.WebKitGTKOptions(), hosts.free_port()
    options.binary_location = str(found["MiniBrowser"])
    options.page_load_strategy = "none"
    options.add_argument("--automation")
    address = f"http://127.0.0.1:{port}"
    screen = [found["xvfb-run"], "-a", "--server-args=-screen 0 1440x1000x24"]
    environment = os.environ | {"LIBGL_ALWAYS_SOFTWARE": "1", "HOME": str(home)}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with psutil.Popen(
        [*screen, found["WebKitWebDriver"], f"--port={port}"], env=environment, **quiet
    ) as server:
        try:
            hosts.wait_for(f"{address}/status")
            connection = RemoteConnection(client_config=ClientConfig(address, timeout=120))
            with webdriver.Remote(connection, options=options, file_detector=UselessFileDetector()) as driver:
                yield Window(driver)
        finally:
            for process in server.children(recursive=True):
                process.terminate()


class Window:
    """The lab in one window. Each action waits for what it acts on, and then for Python's answer."""

    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(1366, 900)
        driver.set_script_timeout(90)

    def until(self, condition, what):
        changing = (
            StaleElementReferenceException,
            ElementClickInterceptedException,
            NoSuchFrameException,
            JavascriptException,
        )
        try:
            return WebDriverWait(self.driver, 90, 0.1, changing).until(lambda _: condition())
        except TimeoutException:
            raise AssertionError(f"No {what} in: {self.run('return document.body.innerText')}") from None

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        by = By.XPATH if selector.startswith("/") else By.CSS_SELECTOR
        return self.until(lambda: self.driver.find_elements(by, selector), selector)[-1]

    def go(self, address):
        for place in ("about:blank", address):
            self.driver.get(place)
            self.until(lambda place=place: str(self.run("return location.href"))[:5] == place[:5], place)
        return self

    def wait_until_live(self):
        self.find("[data-testid=player][data-live=true]")
        self.run(_WATCH)
        return self.settle()

    def settle(self):
        self.run(f"return ({CALM})()")
        assert self.driver.find_elements(By.CSS_SELECTOR, "[data-testid=stException]") == []
        assert not (problems := self.run(_PROBLEMS)), problems
        return self

    def click(self, words):
        path = f"//*[self::button or self::label][normalize-space()='{words}' or @aria-label='{words}']"
        self.until(lambda: self.find(path).click() or True, f"click on {words}")
        return self.settle()

    def type(self, label, text):
        box = self.find(f":is(input, textarea)[aria-label='{label}']")
        box.click()
        self.run("arguments[0].select()", box)
        box.send_keys(text, Keys.TAB)
        return self.settle()

    def shows(self, selector, words):
        self.until(lambda: words in self.find(selector).get_property("textContent"), f"“{words}”")

    def save(self, words):
        """Press a button, and return the bytes of the file that the page then gives the browser."""
        self.run(
            """const create = URL.createObjectURL;
            window.saved = new Promise((done) => {
                URL.createObjectURL = (blob) => (done(blob), create(blob));
            });"""
        )
        self.click(words)
        return bytes(
            self.run("return saved.then(async (blob) => [...new Uint8Array(await blob.arrayBuffer())])")
        )
