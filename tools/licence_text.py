"""Reading a package's licence files as its own copyright lines and terms that many packages share."""

import re
import textwrap
from dataclasses import dataclass, field
from pathlib import Path

from linreg_app.site.licences import LICENCE_FILE

_COPYRIGHT = re.compile(
    r"^[\s*/#!@>-]*((?:copyright:? +(?=\(c\)|©)|(?:copyright:? +|\(c\) ?|© ?)"
    r"(?!You )(?=\d{4}|(?-i:[A-Z]+,? ?[A-Z]?[a-z]))).*?)[\s*/]*$",
    re.IGNORECASE | re.MULTILINE,
)
_TERMS_START = re.compile(
    r"^[ \t]*(Permission (is|to)|Redistribution and use|This software is provided)", re.I | re.M
)
_TITLE = re.compile(r"[\W_]*((the )?(MIT|ISC|BSD[\w -]*)( licen[cs]e)?( \(MIT\))?|licen[cs]e)?[\W_]*", re.I)
_APACHE = re.compile(
    r"Apache License\s+Version 2\.0, January 2004.*?END OF TERMS AND CONDITIONS"
    r"(\s+APPENDIX: How to apply.*?limitations under the License\.)?",
    re.DOTALL,
)
_CLAIM = re.compile(r"(©|\([cC]\)) (?!You )\[?[A-Z\d]")
_README_LICENCE = re.compile(r"^\W*(licen[cs]e|credits?|legal|copyright)\b.{0,20}$", re.I | re.M)


@dataclass
class Reading:
    copyright: list[str] = field(default_factory=list)
    bodies: list[str] = field(default_factory=list)
    apache: bool = False


def copyright_lines(text: str) -> list[str]:
    """The lines that claim a copyright, less the blanks that a licence's template leaves to fill in."""
    return [line for line in _COPYRIGHT.findall(text) if not re.search(r"yyyy|<year>", line, re.IGNORECASE)]


def is_claimed(text: str) -> bool:
    """Whether anyone claims a copyright in `text`, even in the middle of a line."""
    return bool(copyright_lines(text) or _CLAIM.search(text))


def read_package(folder: Path) -> Reading:
    """What its licence files say. Its README may give a copyright line that they lack."""
    reading = Reading()
    files = sorted(path for path in folder.iterdir() if path.is_file())
    for path in files:
        if LICENCE_FILE.search(path.name) and path.suffix not in (".js", ".json", ".ts", ".spdx"):
            _read_licence(_text(path), reading)
    if not is_claimed("\n".join(reading.copyright + reading.bodies)):
        for text in (_text(path) for path in files if path.name.lower().startswith("readme")):
            if heading := _README_LICENCE.search(text):
                reading.copyright += filter(is_claimed, text[heading.start() :].splitlines())
    return reading


def _text(path: Path) -> str:
    return re.sub(r"[ \t]+$", "", path.read_text("utf-8-sig", "replace"), flags=re.MULTILINE)


def _read_licence(text: str, reading: Reading) -> None:
    if "<COPYRIGHT HOLDER>" in text:
        return
    if apache := _APACHE.search(text):
        reading.apache = True
        reading.copyright += copyright_lines(apache[0])
        text = text.replace(apache[0], "")
    elif (start := _TERMS_START.search(text)) and start.start() < 600:
        head, text = text[: start.start()], text[start.start() :]
        reading.copyright += [line.strip("# ") for line in head.splitlines() if not _TITLE.fullmatch(line)]
    if copyright_lines(text) == [text.strip()]:
        reading.copyright.append(text.strip())
    elif text.strip():
        reading.bodies.append(textwrap.dedent(text).strip())
