"""Writing to a console, whatever its encoding and whatever is in the user's text."""

import codecs
import io
import re
import sys

from linreg_app.wording.text import Text
from linreg_core.errors import InputError

# Characters that move the cursor, send the terminal commands, or turn the line around.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_STAND_INS = str.maketrans(
    {"“": '"', "”": '"', "’": "'", "–": "-", "…": "...", "×": "*", "²": "^2", "³": "^3"}
)


class CommandError(InputError):
    """Bad input that only the command line can meet, so its words are among the app's."""

    def message(self, language: str = "en") -> str:
        return Text(language)(self.code, **self.details)


def show(*lines: str) -> None:
    print(*map(_inert, lines), sep="\n", flush=True)


def warn(line: str) -> None:
    print(_inert(line), file=sys.stderr)


def tolerate_any_encoding() -> None:
    codecs.register_error("linreg", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="linreg")


def _inert(line: str) -> str:
    # A plain hyphen lets a negative number be pasted into a flag or a program.
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], line).replace("−", "-")


def _stand_in(error: UnicodeError) -> tuple[bytes, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    unwritable = error.object[error.start : error.end]
    return unwritable.translate(_STAND_INS).encode("ascii", "backslashreplace"), error.end
