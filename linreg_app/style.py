"""The page's style sheet, which is also where every colour is defined."""

import re
from functools import cache
from pathlib import Path

PAGE_STYLE = (Path(__file__).parent / "page" / "page.css").read_text("utf-8")
CLASSROOM_STYLE = (Path(__file__).parent / "page" / "classroom.css").read_text("utf-8")


@cache
def light_colours() -> dict[str, str]:
    """The value of each `var(--lab-…)` in the light theme, which comes first in the sheet."""
    return {
        f"var({name})": value for name, value in reversed(re.findall(r"(--lab-[\w-]+): (.+);", PAGE_STYLE))
    }
