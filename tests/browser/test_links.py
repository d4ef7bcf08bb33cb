"""The address bar, the Share dialog, and links that have been through other hands."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from linreg_core.share import from_file
from tests.browser.driver import link


def test_a_shared_link_gives_the_same_numbers_here_and_on_the_command_line(lab, new_tab):
    lab.open(link("penguins", batch_size=16, start="random", seed=7, holdout=0.2, steps=90))
    lab.press("Log").type("Go to iteration", "90").click("Results").press("中文").press("分享")
    shared = lab.page.get_by_test_id("share-link").input_value()
    assert shared == lab.page.url
    assert len(shared) < 200 + len(lab.address)
    lab.click("嵌入课程网页")
    assert (
        lab.page.get_by_test_id("share-embed")
        .input_value()
        .startswith(f'<iframe src="{lab.address}#v=1&amp;')
    )
    lab.click("二维码")
    lab.page.wait_for_function("document.querySelector('img.lab-qr')?.naturalWidth > 0")
    assert from_file(lab.download("保存实验文件")) == lab.lab

    other = new_tab()
    other.page.goto(shared.replace("#", "?from=chat#") + "&utm_source=mail")
    other.wait_until_live().expect(step=90)
    assert other.lab == lab.lab
    command = [sys.executable, "-m", "linreg_app", "fit", shared, "--json"]
    printed = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    shown = other.page.get_by_role("row", name="鳍肢长").locator("td").first.inner_text()
    assert float(shown) == pytest.approx(printed["weights"][0], rel=1e-6)


def test_copy_puts_the_link_on_the_clipboard(new_tab):
    lab = new_tab(permissions=["clipboard-read"]).open().press("Share").press("Copy")
    assert lab.page.evaluate("navigator.clipboard.readText()") == lab.page.url


def test_a_damaged_link_is_explained_and_shows_no_other_run(lab):
    good = link("paper", learning_rate=0.25)
    lab.open(good[:-14])
    expect(lab.verdict).to_contain_text("cut")
    expect(lab.panel("data")).to_be_hidden()
    assert lab.page.url.endswith(good[:-14])
    lab.press("Open a fresh lab").expect(outcome="converged")

    before = lab.lab
    lab.page.evaluate("link => location.hash = link", good.replace("0.25", "0.35"))
    expect(lab.notice).to_contain_text("edited")
    assert lab.settle().lab == before
