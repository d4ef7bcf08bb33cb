"""The Share dialog: a link, a QR code, a snippet for a course page, and a lab file."""

from functools import partial
from html import escape
from urllib.parse import urlsplit

import streamlit as st

from linreg_app.page import markup, widgets
from linreg_app.page.copyable import copyable
from linreg_app.player.message import title_of
from linreg_app.session import Session
from linreg_core.data.dataset import Dataset
from linreg_core.errors import InputError
from linreg_core.lab import Lab
from linreg_core.share import to_link

# A denser QR code cannot be read from the back of a room.
_LONGEST_QR = 1200
# Chat apps cut messages, and links, from about this length.
_LONGEST_SAFE = 2000


def show(session: Session) -> None:
    offer(session, session.classroom.to_share())
    written = session.lab.assignment and not session.lab.lesson
    label = session.t("assignment.edit" if written else "sharing.assignment")
    widgets.opener(session, "assignment", label, key="share-assignment")


def offer(session: Session, lab: Lab) -> None:
    """Every way to pass `lab` on, the surest first."""
    t = session.t
    try:
        link = f"{session.browser.address}#{to_link(lab)}"
    except InputError as error:
        markup.text(error.message(t.language), "warn")
        _file(session, lab, "primary")
        return
    if len(link) > _LONGEST_SAFE:
        markup.text(t("sharing.long", characters=f"{len(link):,}"), "warn")
        _file(session, lab, "primary")
        _link(session, lab, link)
    else:
        _link(session, lab, link)
        _file(session, lab, "secondary")


def _file(session: Session, lab: Lab, look: str) -> None:
    t = session.t
    if not session.browser.saves_files:
        markup.text(t("saving.not_here"), "note")
        return
    widgets.button(session, t("sharing.file"), "save-lab", partial(session.save_lab, lab), type=look)
    markup.text(t("sharing.file_about"), "note")


def _link(session: Session, lab: Lab, link: str) -> None:
    t = session.t
    if isinstance(lab.source, Dataset):
        markup.text(
            t("sharing.has_data", rows=f"{len(lab.source.y):,}", columns=lab.source.x.shape[1] + 1), "warn"
        )
    if urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1"):
        markup.text(t("sharing.local"), "note")
    copy, code, embed = st.tabs(
        [t(f"sharing.{way}") for way in ("link", "qr", "embed")], key="ways", on_change="rerun"
    )
    with copy:
        copyable(t, "link", link)
    with embed:
        frame = f'<iframe src="{escape(link)}" title="{escape(title_of(session))}" width="100%" height="760"'
        copyable(t, "embed", f'{frame} style="border:0"></iframe>')
    if code.open:
        with code, widgets.downloading(session, "qr"):
            _qr(session, link)


def _qr(session: Session, link: str) -> None:
    if len(link) > _LONGEST_QR:
        markup.text(session.t("sharing.qr_too_long"), "warn")
        return
    import segno

    picture = segno.make_qr(link, error="L").svg_data_uri(light="white", omitsize=True)
    st.html(f'<img class="lab-qr" alt="{escape(session.t("sharing.qr"))}" src="{escape(picture)}">')
