import ast
import re
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest

from linreg_app.wording.text import LOCALES
from linreg_core import goals
from linreg_core.catalog import CORE_LOCALES, LANGUAGES, read_topic

FOLDERS = {"core": CORE_LOCALES, "app": LOCALES}
TOPICS = sorted({(part, file.stem) for part, folder in FOLDERS.items() for file in folder.glob("*/*.toml")})
SOURCES = sorted(
    file for package in (CORE_LOCALES.parent, LOCALES.parents[1]) for file in package.rglob("*.py")
)
# The calls whose first argument is a key, and where each looks it up.
CALLS = {"t": "app", "Text": "app", "CommandError": "app", "InputError": "core", "AmbiguityError": "core"}


def placeholders(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name is not None}


def sentences(part):
    return {
        f"{topic}.{name}": sentence
        for owner, topic in TOPICS
        if owner == part
        for name, sentence in read_topic(FOLDERS[part], "en", topic).items()
    }


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize(("part", "topic"), TOPICS)
def test_every_language_has_the_same_keys_and_placeholders(part, topic, language):
    english, other = (read_topic(FOLDERS[part], each, topic) for each in ("en", language))
    assert {key: placeholders(text) for key, text in other.items()} == {
        key: placeholders(text) for key, text in english.items()
    }
    copied = [
        key for key, text in other.items() if text == english[key] and re.search(r"(\b[a-z]+ ){3}", text)
    ]
    assert not copied, "These sentences are still in English."


def lookups(file):
    """Each call with a key written in it: the catalog, the keys as a pattern, and the call itself."""
    for call in ast.walk(ast.parse(file.read_text("utf-8"))):
        if not isinstance(call, ast.Call) or not call.args:
            continue
        # `Text(language)("key")` is known by the inner call; `Text("en")` alone looks nothing up.
        inner = call.func.func if isinstance(call.func, ast.Call) else call.func
        name = getattr(inner, "id", None) or getattr(inner, "attr", None)
        if name in CALLS and (name != "Text" or inner is not call.func):
            yield from ((CALLS[name], pattern, call) for pattern in patterns(call.args[0]))


def patterns(key):
    if isinstance(key, ast.IfExp):
        return [*patterns(key.body), *patterns(key.orelse)]
    parts = key.values if isinstance(key, ast.JoinedStr) else [key]
    return ["".join(re.escape(part.value) if isinstance(part, ast.Constant) else ".*" for part in parts)]


def test_every_key_in_the_source_exists_and_is_given_its_values():
    catalogs, faults, checked = {part: sentences(part) for part in FOLDERS}, [], 0
    for file in SOURCES:
        for part, pattern, call in lookups(file):
            checked += 1
            given = {keyword.arg for keyword in call.keywords}
            found = [catalogs[part][key] for key in filter(re.compile(pattern).fullmatch, catalogs[part])]
            if not any(None in given or placeholders(text) <= given for text in found):
                faults.append(f"{Path(*file.parts[-2:])}:{call.lineno}: {ast.unparse(call)}")
    assert checked > 100
    assert not faults, "\n".join(faults)


def test_every_goal_result_has_its_sentence():
    assert {f"goals.result.{code}" for code in get_args(goals.Code)} <= sentences("app").keys()
