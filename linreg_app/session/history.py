"""The works that Back and Forward can reach, by the ids that the browser's history holds."""

from collections.abc import Iterable, Mapping

from linreg_app.session.work import Work
from linreg_core.lab import Lab, Source

# Browsers themselves keep fifty entries.
_MOST_WORKS = 50


class History:
    def __init__(self, works: Iterable[Work]) -> None:
        # The one that was last on show comes last.
        self.works = {work.id: work for work in works}

    def record(self, work: Work) -> None:
        self.works.pop(work.id, None)
        self.works[work.id] = work
        if len(self.works) > _MOST_WORKS:
            del self.works[next(iter(self.works))]

    def find(self, entry: str) -> Work | None:
        return self.works.get(entry)

    def latest_from(self, origin: str) -> Work | None:
        return next((work for work in reversed(self.works.values()) if work.origin == origin), None)

    def texts_for(self, lab: Lab) -> Mapping[str, str]:
        """A student who opens the same task again finds their name, comment and answers."""
        same = (work.texts for work in reversed(self.works.values()) if work.opened == lab)
        return next(same, {})

    def forget(self, source: Source) -> None:
        """Let go of data that the shelf has let go of."""
        self.works = {
            entry: work
            for entry, work in self.works.items()
            if source not in (work.lab.source, work.opened.source)
        }
