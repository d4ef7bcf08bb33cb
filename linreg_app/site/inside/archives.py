"""Modules that start-up does not need stay on the host until something imports them."""

import marshal
import sys
import zlib
from collections.abc import Callable
from pathlib import Path


def unpack(archive: bytes) -> None:
    """An archive is a marshalled dict of path to content, which unpacks far faster than a zip."""
    for name, content in marshal.loads(archive).items():
        path = Path(name)
        try:
            path.write_bytes(content)
        except FileNotFoundError:
            path.parent.mkdir(parents=True)
            path.write_bytes(content)
    # importlib.invalidate_caches would import importlib.metadata, and with it the email package.
    sys.path_importer_cache.clear()


class FirstUse:
    """An import hook that puts a module's file in place, then lets the usual finders load it."""

    def __init__(self, fetch: Callable[[str], bytes]) -> None:
        self.fetch = fetch
        # For each module, its archive and its path.
        self.index: dict[str, tuple[str, str]] = {}

    def find_spec(self, name: str, *_: object) -> None:
        if name in self.index:
            archive, path = self.index[name]
            if not Path(path).exists():
                unpack(zlib.decompress(self.fetch(archive), wbits=31))
