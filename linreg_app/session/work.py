"""A lab with all that a person has done in it. Each is one entry of the browser's history."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from linreg_app.spans import Span
from linreg_core.lab import Assignment, Lab
from linreg_core.settings import Settings

Dialog = Literal["assignment", "hand_in", "lessons", "own_data", "saving", "sharing"]
# An author is a teacher who is writing the lab's assignment, and from whom nothing is hidden.
Role = Literal["student", "author", "preview"]


def new_id() -> str:
    return secrets.token_hex(5)


@dataclass(frozen=True, kw_only=True)
class Work:
    lab: Lab
    # The lab as it was opened, to which Start again returns.
    opened: Lab
    # The settings that these data came with, to tell the student's own changes from.
    usual: Settings
    id: str = field(default_factory=new_id)
    # The link with which the page was loaded. A course page loads its frame with that link again.
    origin: str = ""
    role: Role = "student"
    # What waits for the end of the lessons, or of the preview.
    behind: "Work | None" = None
    # Whether the student has had a go, after which a hidden answer shows.
    tried: bool = False
    dialog: Dialog | None = None
    # Whether the dialog has gone on from its boxes to its link.
    turned: bool = False
    # What is typed in each box that is no part of the lab, by the box's name.
    texts: Mapping[str, str] = field(default_factory=dict)

    # For an author: an assignment that was removed, and what of their own screen students are to get.
    removed: Assignment | None = None
    keep_language: bool = False
    keep_step: bool = False

    # On paper: the step that was checked last, the answers given to it, and whether they were right.
    checked: str = ""
    answers: tuple[str, ...] = ()
    worked: bool = False
    show_working: bool = False

    # While points are being drawn, the axes; and whether the table on show is a new one.
    canvas: tuple[Span, Span] | None = None
    new_table: bool = False
