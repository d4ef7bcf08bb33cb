"""The site's page and its service worker."""

import base64
import hashlib
import html
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import quote

from linreg_app.site.cache import fingerprint
from linreg_app.site.folder import Files
from linreg_app.style import CLASSROOM_STYLE, PAGE_STYLE
from linreg_app.wording.text import Text
from linreg_core.catalog import LANGUAGES
from linreg_core.data.examples import EXAMPLES

WEB = Path(__file__).parent / "web"


@dataclass(frozen=True)
class Plan:
    """What the loader is told about this build."""

    folders: dict[str, str]
    previews: dict[str, dict[str, str]]
    published: dict[str, dict[str, Any]]
    first_screen: list[str]
    font_size: int


def entry_files(plan: Plan, files: Files) -> Files:
    """index.html and sw.js: the only files whose names stay the same while their content changes."""
    page = _page(plan, files)
    release = {
        "version": fingerprint([page.encode(), *files.values()]),
        "files": {name: _integrity(content) for name, content in files.items()},
    }
    page = page.replace("{release}", str(release["version"]))
    worker = f"const RELEASE = {json.dumps(release, indent=1)};\n\n{(WEB / 'sw.js').read_text('utf-8')}"
    return {"index.html": page.encode(), "sw.js": worker.encode()}


def _page(plan: Plan, files: Files) -> str:
    from linreg_app.page.markup import ICON

    app = plan.folders["app"]
    binaries = {name: len(content) for name, content in files.items() if name.endswith(".bin")}
    told = asdict(plan) | {
        "sizes": binaries,
        "examples": EXAMPLES,
        "sentences": {language: Text(language).topic("site") for language in LANGUAGES},
        "language_tags": {language: Text(language)("player.language_tag") for language in LANGUAGES},
        "network": {language: Text(language).topic("network") for language in LANGUAGES},
    }
    modules = [f"{app}/{name}.js" for name in ("start", "outline", "live", "offline")]
    modules += [name for name in files if name.startswith(f"{app}/player/") and name.endswith(".js")]
    return Template((WEB / "index.html").read_text("utf-8")).substitute(
        plan.folders,
        title=html.escape(Text()("site.title")),
        description=html.escape(Text()("site.description")),
        needs_script=" ".join(html.escape(Text(code)("site.loader.needs_script")) for code in LANGUAGES),
        font_size=plan.font_size,
        icon=f"data:image/svg+xml,{quote(ICON)}",
        style=PAGE_STYLE + CLASSROOM_STYLE + (WEB / "shell.css").read_text("utf-8"),
        preloads="\n".join(f'<link rel="modulepreload" href="{name}">' for name in modules),
        plan=json.dumps(told, ensure_ascii=False).replace("<", "\\u003c"),
        shell=(WEB / "shell.js").read_text("utf-8"),
    )


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
