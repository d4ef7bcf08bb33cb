"""One thing that is worth saying about a run: a code and its numbers, which the locales put into words."""

from dataclasses import dataclass, field
from typing import Any

# Changes to the settings, for `dataclasses.replace`.
Fix = dict[str, Any]


@dataclass(frozen=True)
class Finding:
    """`fix` was tried, and its run converged or settled close. It is empty if none was found."""

    code: str
    details: dict[str, Any] = field(default_factory=dict)
    fix: Fix = field(default_factory=dict)
    # Only a sign of the run's first finding, whose fix it shares. It needs no sentence of its own.
    symptom: bool = False
