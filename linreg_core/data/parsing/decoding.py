"""Bytes to text."""

import codecs
import re

from linreg_core.errors import InputError

# Unicode, and what Excel saves a CSV in. A table has too little prose to tell more than these apart.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("gb18030", "big5", "cp932", "cp949", "cp1250", "cp1251", "cp1252", "cp1254"),
)
# These cells read the same in every encoding, and a few hundred of them drown the words of a header.
_PLAIN_CELLS = re.compile(rb"[,;\t\r\n][\t\r\n -~]*(?=[,;\t\r\n])")


def decode(content: bytes, encoding: str = "auto") -> tuple[str, str]:
    """The text, and its encoding as `ReadOptions.encoding` calls it, or "" for Unicode."""
    if encoding == "auto":
        import chardet

        words = _PLAIN_CELLS.sub(b"", content)
        found = chardet.detect(words, max_bytes=len(words) + 1, include_encodings=_ENCODINGS)["encoding"]
        if found is None:
            raise InputError("data.binary")
        encoding = codecs.lookup(found).name.removesuffix("hkscs")
    # Windows adds signs such as the euro to Big5.
    text = content.decode("cp950" if encoding == "big5" else encoding, errors="replace")
    return text, "" if encoding.startswith("utf") or content.isascii() else encoding
