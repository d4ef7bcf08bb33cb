"""Bytes to text."""

from linreg_core.errors import InputError

# A table has too little prose to tell more encodings than these apart.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252")


def decode(content: bytes) -> str:
    import chardet

    encoding = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError("data.binary")
    return content.decode(encoding, errors="replace")
