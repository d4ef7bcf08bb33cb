"""Plain text on the page. Streamlit reads labels as Markdown, so users' text goes through here instead."""

from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st

from linreg_app.wording.terms import explained
from linreg_app.wording.text import Text

# An icon given as SVG text needs neither an image library nor a request.
ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">'
    '<rect width="32" height="32" rx="7" fill="#2456d6"/>'
    '<path d="M5 25 27 7" stroke="#fff" stroke-width="3"/><path d="M9 15h0m7 8h0m8-7h0M17 9h0" stroke="#fff" '
    'stroke-width="4" stroke-linecap="round"/></svg>'
)


def title(words: str) -> None:
    st.html(f'<h1 class="lab-title">{escape(words)}</h1>')


def text(words: str, style: str = "text") -> None:
    """`style` is text, note, heading, offline, good, warn or bad."""
    role = ' role="alert"' if style == "bad" else ""
    st.html(f'<p class="lab-text lab-{style}"{role}>{escape(words)}</p>')


def teaching(words: str, t: Text, style: str = "text") -> None:
    """The lab's own words, whose terms explain themselves: see assets/terms.js."""
    marked = (
        f'<dfn role="button" tabindex="0" data-means="{escape(means)}">{escape(piece)}</dfn>'
        if means
        else escape(piece)
        for piece, means in explained(words, t)
    )
    st.html(f'<p class="lab-text lab-{style}">{"".join(marked)}</p>')


def table(label: str, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in heads)
    body = "".join(
        f'<tr><th scope="row">{escape(first)}</th>{"".join(f"<td>{escape(cell)}</td>" for cell in rest)}</tr>'
        for first, *rest in rows
    )
    st.html(
        f'<div class="lab-scroll" tabindex="0" role="group" aria-label="{escape(label)}">'
        f'<table class="lab-table"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'
    )
