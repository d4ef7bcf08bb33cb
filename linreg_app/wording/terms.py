"""The words that explain themselves on a tap. locales/*/terms.toml lists them."""

import re

from linreg_app.wording.text import Text

# A sentence in pieces, each with its explanation if it is a term.
Parts = list[tuple[str, str | None]]


def explained(sentence: str, t: Text) -> Parts:
    """Each term is marked where it first stands."""
    words = t.topic("terms")
    names = [key.removesuffix(".spelled") for key in words if key.endswith(".spelled")]
    pattern = "|".join(f"(?P<{name}>{words[f'{name}.spelled']})" for name in names)
    parts: Parts = []
    seen, done = set(), 0
    for found in re.finditer(pattern, sentence, re.IGNORECASE):
        if found.lastgroup not in seen:
            seen.add(found.lastgroup)
            parts += [(sentence[done : found.start()], None), (found[0], words[f"{found.lastgroup}.means"])]
            done = found.end()
    return [part for part in (*parts, (sentence[done:], None)) if part[0]]
