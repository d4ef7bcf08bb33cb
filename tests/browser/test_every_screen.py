"""Every lesson question, chart and section, on every screen: no text overlaps, is clipped or is covered.

With LINREG_PICTURES naming a folder, a picture of each is saved there to be looked at.
"""

import os
from dataclasses import replace
from itertools import cycle, zip_longest
from pathlib import Path

import pytest
from playwright.sync_api import expect

from linreg_app.lessons import Place, lesson_names, read_lesson, short_lab
from linreg_app.races import RACES, race
from linreg_app.starting import starting_lab
from linreg_core.catalog import LANGUAGES
from linreg_core.data.examples import Example
from linreg_core.lab import Lab, View
from linreg_core.options import options_of
from linreg_core.share import to_link
from tests.browser.driver import link

LEGIBLE = (Path(__file__).parent / "legible.js").read_text("utf-8")
PROJECTOR = (1024, 768)
SCREENS = [(360, 640), (390, 664), (844, 390), PROJECTOR, (1280, 720), (1366, 768)]
# Every chart has been plotted at the size of its box, and every formula typeset.
LAID_OUT = """async () => {
    const fits = ({ clientWidth, clientHeight, children: [, { layout }] }) =>
        layout?.width === clientWidth && layout.height === clientHeight;
    const typeset = () => [...document.querySelectorAll('.st-key-paper .stMarkdown')]
        .every((one) => one.querySelector('.katex'));
    for (let quiet = 0, tries = 0; quiet < 2; tries++) {
        if (tries > 3000) throw new Error('the page was never laid out');
        await new Promise(requestAnimationFrame);
        await document.fonts.ready;
        const ready = [...document.querySelectorAll('.lp-chart')].every(fits) && typeset()
            && !document.querySelector('[data-testid=stSkeleton]');
        quiet = ready ? quiet + 1 : 0;
    }
}"""
TOGETHER = """() => {
    if (!document.querySelector('.st-key-lesson-choices')) return true;
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    const [chart, card, choices] = ['[data-place=first]', '.st-key-task', '.st-key-lesson-choices'].map(box);
    const apart = chart.bottom <= card.top || chart.right <= card.left || chart.left >= card.right;
    return apart && [chart, choices].every(({ top, bottom }) => top >= 0 && bottom <= innerHeight);
}"""

pytestmark = pytest.mark.parametrize("address", ["served"], indirect=True)


def questions():
    """Each question as it is asked, tried (if that takes more than a button) and explained."""
    for lesson in map(read_lesson, lesson_names()):
        for index, question in enumerate(lesson.questions):
            asked = Place(lesson, index).lab(short_lab(lesson.name))
            yield asked.lesson, asked
            if question.controls or question.trying != question.lab:
                tried = Place(lesson, index, 0).lab(asked)
                yield tried.lesson, tried
            explained = Place(lesson, index, 0).trial_lab(question.trials[0], asked)
            yield explained.lesson, explained


def charts_and_sections():
    """Three charts and a section at a time, and a race."""
    options, opening = options_of(View), starting_lab()
    names = ("data_panel", "progress_panel", "surface_panel", "section")
    yield "opening", opening
    for words in zip_longest(*(options[name].words for name in names)):
        view = View(**{name: word for name, word in zip(names, words, strict=True) if word})
        two = Lab(source=Example("penguins", ("bill_depth_mm", "flipper_length_mm")))
        yield "-".join(filter(None, words)), replace(two if "plane" in words else opening, view=view, step=2)
    *pinned, last = race(next(iter(RACES)), opening.dataset(), opening.settings)
    yield "race", replace(opening, settings=last, pinned=tuple(pinned))


def show(tabs, lab):
    """The tabs, one for each language, are all asked before any is waited for."""
    for language, tab in tabs.items():
        tab.page.evaluate("link => location.hash = link", to_link(replace(lab, language=language)))
    for tab in tabs.values():
        tab.settle()


def faults(tabs, name, screen):
    width, height = screen
    for tab in tabs.values():
        tab.page.set_viewport_size({"width": width, "height": height})
    for language, tab in tabs.items():
        where = f"{language}-{name}-{width}x{height}"
        tab.page.evaluate(LAID_OUT)
        yield from (f"{where}: {fault}" for fault in tab.page.evaluate(LEGIBLE))
        if not tab.page.evaluate(TOGETHER):
            yield f"{where}: the question, its choices and its chart are not on screen together"
        if folder := os.environ.get("LINREG_PICTURES"):
            tab.page.screenshot(path=Path(folder) / f"{where}.png")


def test_all_text_can_be_read(new_tab):
    tabs = {
        language: new_tab(reduced_motion="reduce", color_scheme=scheme).open()
        for language, scheme in zip(LANGUAGES, cycle(("light", "dark")))
    }
    labs, found = [*questions(), *charts_and_sections()], []
    for index, (name, lab) in enumerate(labs):
        show(tabs, lab)
        # There and back again, which saves a change of size for each.
        for screen in SCREENS[:: 1 if index % 2 else -1]:
            found += faults(tabs, name, screen)
    for index, (name, lab) in enumerate(labs):
        show(tabs, replace(lab, view=replace(lab.view, present=True)))
        for tab in tabs.values() if index == 0 else ():
            tab.page.keyboard.press("r")
            expect(tab.page.get_by_test_id("rule")).to_be_visible()
        found += faults(tabs, f"{name}-present", PROJECTOR)
    assert not found, "\n".join(found)


def test_planted_faults_are_found(lab):
    lab.open(link(step=0)).page.evaluate(LAID_OUT)
    assert lab.page.evaluate(LEGIBLE) == []
    for fault, rule in [
        ("overlap: “Step” and", ".lp-counter span:first-child { translate: 30px; }"),
        ("clipped: “Linear Regression Lab”", ".lab-title { width: 90px; overflow: hidden; }"),
        ("clipped: “Data and fit”", "select.lp-title { width: 50px; }"),
        (
            "clipped: “Share” by the screen",
            ".st-key-open-sharing { position: fixed !important; top: -20px; }",
        ),
        (
            "covered: “Linear Regression Lab”",
            ".lp-activity { inset: 20px auto auto 30px; width: 30px; height: 30px; opacity: 1; }",
        ),
        ("covered: “Step”", ".lp-scrubber { margin-right: -40px; background: red; }"),
        ("too small", ".lp-readout span { font-size: 4px; }"),
    ]:
        planted = lab.page.add_style_tag(content=rule)
        assert any(one.startswith(fault) for one in lab.page.evaluate(LEGIBLE)), fault
        planted.evaluate("rule => rule.remove()")
