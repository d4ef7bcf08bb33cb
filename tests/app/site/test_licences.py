"""licences.txt has a notice for everything that the pins bundle, or the build stops."""

import dataclasses
import json
import re

import pytest

from linreg_app.site import licences as module
from linreg_app.site.licences import BUNDLED, CALAMINE, STLITE, licences
from linreg_app.site.packages import PINS
from tools.licence_text import is_claimed, read_package
from tools.notices import Texts, notice

DATA = json.loads(BUNDLED.read_bytes())
MIT = (module.NOTICES / "MIT.txt").read_text("utf-8")
APACHE = (module.NOTICES / "Apache-2.0.txt").read_text("utf-8")


@pytest.fixture
def build(tmp_path):
    """The text for a stlite and a python-calamine that bundle just what is named."""

    def build(npm="react", crate="zip", scope="required"):
        sources = {"sources": [f"../node_modules/a/node_modules/{npm}/index.js"], "sourcesContent": [None]}
        bill = {"components": [{"name": crate, "scope": scope, "licenses": [{"expression": "MIT"}]}]}
        for name, content in (("build/a.js.map", sources), ("a.dist-info/sboms/a.cyclonedx.json", bill)):
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(json.dumps(content))
        return licences({STLITE: tmp_path, CALAMINE: tmp_path}, ["a.js", "a.css"])

    return build


def sections(text):
    parts = re.split(r"^={80}\n(.+)\n={80}\n", text.removeprefix("\ufeff"), flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def test_every_package_has_its_terms_and_a_copyright_line_or_says_that_it_has_none(build):
    found = sections(build())
    lists = [text for title, text in found.items() if re.match("(Packages|Rust crates) inside", title)]
    entries = [entry for text in lists for entry in text.strip().split("\n\n")]
    assert len(entries) == sum(map(len, DATA["packages"].values()))
    for entry in entries:
        terms = "\n".join(found[title] for title in re.search(r"Terms: (.*)\.", entry)[1].split(", "))
        assert re.search(r"(?i)permission|redistribution|public domain", terms), entry
        own = "\n".join([entry, terms])
        assert "No copyright line was found. Author: " in entry or is_claimed(own), entry


@pytest.mark.parametrize(
    ("name", "holder", "words"),
    [
        ("react-dom", "Meta Platforms", "Permission is hereby granted"),
        ("moment", "JS Foundation", "Permission is hereby granted"),
        ("d3-format", "Mike Bostock", "Redistributions in binary form"),
        ("gl-plot3d", "Mikola Lysenko", "Permission is hereby granted"),
        ("calamine", "Johann Tuffe", "Permission is hereby granted"),
        ("encoding_rs", "WHATWG", "Redistributions in binary form"),
    ],
)
def test_known_notices(build, name, holder, words):
    text = build()
    entry = re.search(rf"\n{name}\n((?:    .*\n)+)", text)[1]
    terms = re.search(r"Terms: (.*)\.", entry)[1].split(", ")
    assert holder in entry
    assert any(words in sections(text)[title] for title in terms)


def test_it_stays_small(build):
    assert len(build().encode()) < 400_000


@pytest.mark.parametrize("inside", [{"npm": "@new/package"}, {"crate": "new-crate"}])
def test_a_package_without_a_notice_stops_the_build(build, inside):
    with pytest.raises(LookupError, match=f"notices for {next(iter(inside.values()))}. Run"):
        build(**inside)


def test_a_build_tool_needs_no_notice(build):
    assert "new-crate" not in build(crate="new-crate", scope="excluded")


@pytest.mark.parametrize(
    "pin", [STLITE, CALAMINE, "pyodide", "plotly.js-basic-dist-min", "plotly.js-gl3d-dist-min"]
)
def test_a_moved_pin_stops_the_build(build, pin, monkeypatch):
    monkeypatch.setitem(PINS, pin, dataclasses.replace(PINS[pin], version="999"))
    with pytest.raises(LookupError, match=f"{pin} 999"):
        build()


def gather(folder, files, licence="MIT", texts=None):
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    return notice("a", licence, "1.0", "Ann", read_package(folder), texts or Texts())


def test_a_licence_is_split_into_its_holders_and_shared_terms(tmp_path):
    holders = ["Copyright (c) 2020 Ann", "and Bob"]
    found = gather(tmp_path, {"LICENSE": "\n".join(["(The MIT License)", "", *holders, "", MIT])})
    assert found == {"licence": "MIT", "read_from": "1.0", "copyright": holders, "terms": ["MIT"]}


def test_other_terms_are_kept_word_for_word_and_once(tmp_path):
    texts, terms = Texts(), MIT + "\nAnd be kind."
    for layout in (terms, terms.replace("\n", " ")):
        assert gather(tmp_path, {"LICENSE": layout}, texts=texts)["terms"] == ["Text 1"]
    assert texts.by_title == {"Text 1": terms}


def test_a_readme_may_give_the_copyright_line(tmp_path):
    found = gather(tmp_path, {"README.md": "# a\n\n## Credits\n(c) 2013 Ann. MIT License\n"})
    assert (found["copyright"], found["terms"]) == (["(c) 2013 Ann. MIT License"], ["MIT"])


@pytest.mark.parametrize(("licence", "text"), [("MIT", MIT), ("Apache-2.0", APACHE)], ids=["MIT", "Apache"])
def test_no_copyright_line_is_made_up(tmp_path, licence, text):
    found = gather(tmp_path, {"LICENSE": text}, licence)
    assert (found["copyright"], found["author"], found["terms"]) == ([], "Ann", [licence])


def test_a_clause_of_a_licence_is_not_a_copyright_line():
    assert not any(is_claimed(text) for text in (MIT, APACHE.partition("APPENDIX")[0]))


@pytest.mark.parametrize("licence", ["AGPL-3.0-or-later", "MIT AND GPL-2.0", ""])
def test_an_unfamiliar_licence_is_left_to_a_person(tmp_path, licence):
    with pytest.raises(SystemExit, match="Read it"):
        gather(tmp_path, {"LICENSE": MIT}, licence)
