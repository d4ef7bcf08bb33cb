"""What the tab stores, so that a reload loses nothing: named texts in its sessionStorage.

    work:ID, item:ID  an entry of the history or of the shelf, as JSON, with links for its labs
    order             the names of those, oldest first
    data:DIGEST       numbers, as a lab file packs them
    file:DIGEST       a file as it came, compressed
    table:DIGEST      a table as it was typed
    waiting           a file that has not reached the chart

The browser forgets them when the tab closes. One that cannot be read is passed over.
"""

import base64
import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from typing import Any

from linreg_app.own_data.importing import Import
from linreg_app.own_data.typed_table import TypedTable
from linreg_app.session.shelf import Item, Shelf
from linreg_app.session.work import Work
from linreg_core import share
from linreg_core.data.dataset import Dataset
from linreg_core.data.examples import Example
from linreg_core.data.limits import MAX_BYTES
from linreg_core.data.read_options import ReadOptions
from linreg_core.lab import Lab
from linreg_core.share.envelope import seal, unseal
from linreg_core.share.packing import unpack_dataset

# Browsers give a tab about five million characters. Nothing larger is sent, or even packed.
_MOST_CHARACTERS = 5_000_000
_MOST_NUMBERS, _LARGEST_FILE = 2_000_000, 12_000_000
_UNREADABLE = (ValueError, KeyError, TypeError, IndexError, AttributeError, zlib.error)
# Stands in where only an assignment or settings are stored, since only a whole lab can be written.
_ANY = Example("paper")

# The large texts that a record names, each with the way to make it.
_Named = dict[str, Callable[[], str | None]]


class Memory:
    def __init__(self, kept: Mapping[str, str]) -> None:
        self._kept = dict(kept)
        self._dataset = cache(lambda digest: unpack_dataset(self._kept[f"data:{digest}"].partition(".")[2]))
        # For each record, what it was made from and the large texts that it names.
        self._written: dict[str, tuple[object, _Named]] = {}
        # The names that the tab has no room for.
        self.refused: set[str] = set()

    def data(self, digest: str) -> str | None:
        return self._kept.get(f"data:{digest}")

    def refuse(self, names: Iterable[str]) -> None:
        self.refused |= set(names)

    # Reading.

    def works(self) -> list[Work]:
        return [work for _, work in self._records("work", self._read_work)]

    def shelf(self) -> Shelf:
        def table(record: dict[str, Any]) -> TypedTable:
            return TypedTable(tuple(record["names"]), tuple(map(tuple, record["rows"])), record["dropped"])

        return Shelf(
            items=[item for _, item in self._records("item", self._read_item)],
            tables=dict(self._records("table", table)),
            waiting=dict(self._records("waiting", self._read_file)).get(""),
        )

    def _records(self, kind: str, read: Callable[[dict[str, Any]], Any]) -> Iterator[tuple[str, Any]]:
        order = self._kept.get("order", "")
        for name in sorted((name for name in self._kept if name.partition(":")[0] == kind), key=order.find):
            with suppress(*_UNREADABLE):
                yield name.partition(":")[2], read(json.loads(self._kept[name]))

    def _read_lab(self, text: str) -> Lab:
        return unseal(text, lambda pairs: self._dataset(pairs.pop("held")))

    def _read_work(self, record: dict[str, Any]) -> Work:
        others = self._read_lab(record["usual"])
        parts: dict[str, Any] = {
            "lab": self._read_lab(record["lab"]),
            "opened": self._read_lab(record["opened"]),
            "usual": others.settings,
            "removed": others.assignment,
            "behind": record["behind"] and self._read_work(record["behind"]),
            "answers": tuple(record["answers"]),
            "canvas": record["canvas"] and tuple(map(tuple, record["canvas"])),
        }
        return Work(**record | parts)

    def _read_item(self, record: dict[str, Any]) -> Item:
        parts: dict[str, Any] = {
            "source": self._read_lab(record["source"]).source,
            "file": record["file"] and self._read_file(record["file"]),
        }
        return Item(**record | parts)

    def _read_file(self, record: dict[str, Any]) -> Import | None:
        if (packed := self._kept.get(record["content"])) is None:
            return None
        content = zlib.decompressobj().decompress(base64.b64decode(packed), 4 * MAX_BYTES)
        options, x = ReadOptions(**record["options"]), tuple(record["x"])
        return Import(
            record["name"], content.decode() if record["text"] else content, options, x=x, y=record["y"]
        )

    # Writing.

    def news(self, works: Iterable[Work], shelf: Shelf) -> dict[str, str | None]:
        """What the tab must store, or with None remove, to be up to date. Each change is given once."""
        subjects: dict[str, Any] = {f"work:{work.id}": work for work in works}
        subjects |= {f"item:{item.id}": item for item in shelf.items}
        wanted = {"order": " ".join(subjects)}
        subjects |= {f"table:{key}": table for key, table in shelf.tables.items()}
        subjects |= {"waiting": shelf.waiting} if shelf.waiting and shelf.waiting.content else {}
        before, self._written = self._written, {}
        for name, subject in subjects.items():
            if name in before and before[name][0] is subject:
                wanted[name], self._written[name] = self._kept[name], before[name]
            else:
                named: _Named = {}
                wanted[name], self._written[name] = json.dumps(_record(subject, named)), (subject, named)
        large = {name: make for _, named in self._written.values() for name, make in named.items()}
        self.refused &= large.keys()
        for name in large.keys() - self.refused:
            text = self._kept.get(name) or large[name]()
            if text and len(text) < _MOST_CHARACTERS:
                wanted[name] = text
            else:
                self.refused.add(name)
        changed = {name: text for name, text in wanted.items() if self._kept.get(name) != text}
        gone: dict[str, str | None] = dict.fromkeys(self._kept.keys() - wanted.keys())
        self._kept = wanted
        return gone | changed


def data_name(dataset: Dataset) -> str:
    return f"data:{dataset.digest}"


def file_name(file: Import) -> str:
    return f"file:{file.digest}"


def _record(subject: Work | Item | TypedTable | Import, named: _Named) -> dict[str, Any]:
    def name_data(dataset: Dataset) -> dict[str, str]:
        named[data_name(dataset)] = partial(_packed_data, dataset)
        return {"held": dataset.digest}

    if isinstance(subject, TypedTable):
        return {"names": subject.names, "rows": subject.rows, "dropped": subject.dropped_before}
    if isinstance(subject, Import):
        named[file_name(subject)] = partial(_packed_file, subject.raw)
        choices = {"options": vars(subject.options), "x": subject.x, "y": subject.y}
        return {"name": subject.name, "content": file_name(subject), "text": subject.is_text, **choices}
    if isinstance(subject, Item):
        file = subject.file and _record(subject.file, named)
        return vars(subject) | {"source": seal(Lab(source=subject.source), name_data), "file": file}
    return vars(subject) | {
        "lab": seal(subject.lab, name_data),
        "opened": seal(subject.opened, name_data),
        "usual": seal(Lab(source=_ANY, settings=subject.usual, assignment=subject.removed), name_data),
        "removed": None,
        "behind": subject.behind and _record(subject.behind, named),
    }


def _packed_data(dataset: Dataset) -> str | None:
    return share.pack(dataset) if dataset.x.size + dataset.y.size <= _MOST_NUMBERS else None


def _packed_file(content: bytes) -> str | None:
    return base64.b64encode(zlib.compress(content, 1)).decode() if len(content) <= _LARGEST_FILE else None
