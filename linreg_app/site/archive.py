"""Archives of Python files. inside/archives.py reads them.

They are gzipped here because many hosts compress only text. They are named .bin, not .gz, so that
no host undoes the compression on the way.
"""

import gzip
import marshal
from pathlib import Path


def archive_of(files: dict[str, bytes]) -> bytes:
    return marshal.dumps(dict(sorted(files.items())), 2)


def pack_files(files: dict[str, bytes]) -> bytes:
    return gzip.compress(archive_of(files), compresslevel=7, mtime=0)


def files_under(folder: Path) -> dict[str, Path]:
    """Each file by its path from `folder`, written with forward slashes."""
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}
