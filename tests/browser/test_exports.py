"""Taking a run away."""

import csv
import io
import struct
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

from playwright.sync_api import expect

from linreg_core.lab import Assignment
from linreg_core.share import from_link, to_link
from tests.browser.driver import link


def test_pictures_steps_script_and_animation(new_tab, tmp_path):
    # The site's offline copy would still be downloading when the network is cut below.
    lab = new_tab(service_workers="block")
    shown = from_link(link("paper", {"large": "surface"}, 2, scale="none", learning_rate=0.1, steps=30))
    lab.open(to_link(replace(shown, assignment=Assignment(title="Week\x01\uffff3")))).press("Save")
    png = lab.download("Picture (PNG)")
    assert struct.unpack(">II", png[16:24]) == (1920, 1080)
    drawing = ElementTree.fromstring(lab.download("Picture (SVG)"))
    marks = {element.get("data-mark") for element in drawing.iter() if element.get("d")}
    assert {"curve", "errors", "trail", "head"} <= marks
    assert all(
        words in "".join(drawing.itertext()) for words in ("Week  3", "α = 0.1", "ŷ = 1.402 x + 0.5667")
    )
    places = {"".join(group[0].itertext()): group.get("transform") for group in drawing if len(group)}
    assert places["Loss contours"].startswith("translate(24 ")
    rows = list(csv.reader(io.StringIO(lab.download("Steps (CSV)").decode("utf-8-sig"))))
    assert [row[0] for row in rows[1:]] == [str(step) for step in range(31)]
    subprocess.run(
        [sys.executable, "-"], input=lab.download("Script (NumPy)"), check=True, capture_output=True
    )

    page = tmp_path / "saved.html"
    page.write_bytes(lab.download("Animation (HTML)"))
    lab.page.close()
    lab.context.set_offline(True)
    saved = lab.context.new_page()
    saved.goto(page.as_uri())
    expect(saved.get_by_test_id("player")).to_have_attribute("data-step", "30")
    # This run is out of steps, so in the app its verdict has a fix.
    expect(saved.get_by_test_id("verdict")).not_to_be_empty()
    expect(saved.locator("button.lp-button:visible")).to_have_count(4)
    saved.get_by_role("button", name="Step back").click()
    expect(saved.get_by_test_id("player")).to_have_attribute("data-step", "29")
    expect(saved.locator(".point")).to_have_count(4)
