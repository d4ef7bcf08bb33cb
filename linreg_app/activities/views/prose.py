"""People's own words on the page, with their formulas typeset."""

import streamlit as st

from linreg_app.activities.rich_text import pieces, to_markdown
from linreg_app.page import markup


def text(words: str, key: str, heading: bool = False) -> None:
    parts = list(pieces(words))
    if any(formula for _, formula in parts):
        with st.container(key=f"prose-{'heading' if heading else 'text'}-{key}"):
            st.markdown(to_markdown(words))
    elif words.strip():
        markup.text("".join(piece for piece, _ in parts).strip(), "heading" if heading else "text")
