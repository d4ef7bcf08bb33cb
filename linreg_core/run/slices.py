"""Long work, done a slice of time at a time."""

import time
from collections.abc import Iterator
from typing import TypeVar

T = TypeVar("T")


def for_about(seconds: float, work: Iterator[T]) -> Iterator[T]:
    """The next pieces of `work`, until the time is up. Always at least one, if any is left."""
    deadline = time.perf_counter() + seconds
    for piece in work:
        yield piece
        if time.perf_counter() >= deadline:
            return
