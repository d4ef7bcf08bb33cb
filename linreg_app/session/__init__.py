"""All that one student has in one tab. Views read a `Session` and call its methods; none assigns to it."""

from linreg_app.session.owner import Session

__all__ = ["Session"]
