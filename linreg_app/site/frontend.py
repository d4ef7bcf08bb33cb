"""Streamlit's front end as stlite builds it, less the elements that the lab cannot use."""

import re
from functools import cache
from pathlib import Path

ENTRY = "stlite.js"
STYLE = "stlite.css"

# These need pandas, Arrow or a server, are media, or are emptied by inside/unused.py. They are most of
# stlite's size.
LEFT_OUT = re.compile(
    r"(ArrowVegaLiteChart|Audio|AudioInput|Balloons|CameraInput|ChatInput|ColorPicker|DataFrame|DateInput"
    r"|DateTimeInput|DeckGlJsonChart|Feedback|FileUploader|GraphVizChart|IFrame|ImageList|Json|MenuButton"
    r"|MermaidChart|Metric|Pagination|PlotlyChart|Slider|Snow|Table|TimeInput|Video|serialization)-"
)
# The elements of the first screen. Fetching them early saves a round trip when Python asks for them.
FIRST_SCREEN = re.compile(
    r"(BidiComponent|Button|ButtonGroup|Checkbox|Html|NumberInput|Selectbox|TextInput)-"
)

_STATIC_IMPORT = re.compile(r'^(?:import|export) (?:[^"\n]* from )?"\./([^"]+\.js)"', re.MULTILINE)
_DYNAMIC_IMPORT = re.compile(r'import\("\./([^"]+\.js)"\)')
_FONT = re.compile(r"url\(\./(assets/\w+\.woff2)\)")
# The lab's theme uses the system's fonts, and page.css draws its one icon. Those for formulas stay.
_UNUSED_FONT = re.compile(r"@font-face\{font-family:(?:Source|Material) [^}]*\}")
# A component's data could be Arrow tables, but the lab's are JSON.
_ARROW = re.compile(r'import \{ \w+ as (\w+) \} from "\./serialization-[^"]+";')
# Each kind of message can be made from a plain object, and Streamlit never does so.
_FROM_OBJECT = re.compile(r"^(\t+)\}, [\w$]+\.fromObject = function\b.*\n(?:\1\t.*\n)*", re.MULTILINE)
_SOURCE_MAP = re.compile(r"\n//# sourceMappingURL=\S+\s*$")
# An animation for the toolbar, which the lab hides, is an eighth of the main script's download.
_NEW_YEAR = re.compile(r'(?<=var newYearsRunning = )"data:[^"]+"')
# stlite nests Streamlit's style resets in a class, where they miss open lists and beat the app's own
# rules. Under :where(body) they reach as far, and weigh as little, as in the served app.
_RESETS = re.compile(r"(var appStyles = .*?)(\*,\*::before.*?\})(.*?font-smoothing:auto;)(.*?)(\[hidden\]\{)")


def frontend_files(build: Path) -> dict[str, bytes]:
    """The files of stlite's `build` folder that the site needs."""
    scripts = _reachable(build, [ENTRY], _STATIC_IMPORT, _DYNAMIC_IMPORT)
    style = _UNUSED_FONT.sub("", (build / STYLE).read_text("utf-8"))
    files = {STYLE: style.encode()} | {font: (build / font).read_bytes() for font in _FONT.findall(style)}
    code = {name: _SOURCE_MAP.sub("", (build / name).read_text("utf-8")) for name in scripts}
    [main] = (name for name in scripts if _RESETS.search(code[name]))
    code[main] = _NEW_YEAR.sub('""', _RESETS.sub(r"\1\3*:where(&,body){\2\4}\5", code[main]))
    code[main] = _FROM_OBJECT.sub("", code[main])
    early = first_screen(build)

    def patient(found: re.Match[str]) -> str:
        """The import, once its files have arrived. web/loader/offline.js says why."""
        needed = _reachable(build, [found[1]], _STATIC_IMPORT) if found[1] in scripts else []
        late = [name for name in needed if name not in early]
        return f"linregSite.whenHere(import.meta.url, {late}).then(() => {found[0]})" if late else found[0]

    return files | {
        name: _DYNAMIC_IMPORT.sub(patient, _ARROW.sub(r"const \1 = null;", text)).encode()
        for name, text in code.items()
    }


def first_screen(build: Path) -> list[str]:
    elements = sorted(path.name for path in build.glob("*.js") if FIRST_SCREEN.match(path.name))
    return _reachable(build, [ENTRY, *elements], _STATIC_IMPORT)


def _reachable(build: Path, roots: list[str], *imports: re.Pattern[str]) -> list[str]:
    found = list(roots)
    for name in found:
        for imported in (match for pattern in imports for match in _imports(build / name, pattern)):
            if imported not in found and not LEFT_OUT.match(imported) and (build / imported).exists():
                found.append(imported)
    return found


@cache
def _imports(script: Path, pattern: re.Pattern[str]) -> list[str]:
    return pattern.findall(script.read_text("utf-8"))
