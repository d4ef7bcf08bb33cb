"""Zstandard for the large files. Pyodide's Python has it, and the builder's may not."""

from pathlib import Path

from compression import zstd  # type: ignore[import-not-found]


def shrink(folder: str) -> None:
    """Replace each file by its compressed form, named as web/loader/boot.js expects."""
    options = {zstd.CompressionParameter.compression_level: 19, zstd.CompressionParameter.window_log: 25}
    for path in list(Path(folder).iterdir()):
        name = path.name.partition(".")[0].lstrip("_")
        path.with_name(f"{name}.bin").write_bytes(zstd.compress(path.read_bytes(), options=options))
        path.unlink()
