"""One step, encoded. Neighbours are much alike, so a run of them packs into a thirtieth of its size."""

import lzma
from collections.abc import Iterator, Sequence
from functools import lru_cache

Kept = bytes | tuple[bytes, int, int]  # as it is, or a packed run and where it lies in that

# As quick as the quickest preset, and a quarter smaller, since records repeat at length.
PACKING = {"id": lzma.FILTER_LZMA2, "preset": 0, "mf": lzma.MF_HC4, "nice_len": 273, "depth": 8}

_unpacked = lru_cache(maxsize=2)(lzma.decompress)  # steps are mostly read in order


def _read(kept: Kept) -> bytes:
    return kept if isinstance(kept, bytes) else _unpacked(kept[0])[kept[1] : kept[2]]


def _packed(run: list[bytes]) -> Iterator[Kept]:
    packed, start = lzma.compress(b"".join(run), filters=[PACKING]), 0
    for own in run:
        yield packed, start, (start := start + len(own))


class Entry:
    """What it holds never changes, though another thread may pack it."""

    __slots__ = "_changes", "_events", "name"

    def __init__(self, name: str, changes: bytes, events: bytes) -> None:
        self.name = name
        self._changes: Kept = changes
        self._events: Kept = events

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entry) and self.parts == other.parts

    @property
    def parts(self) -> tuple[str, bytes, bytes]:
        return self.name, self.changes, self.events

    @property
    def changes(self) -> bytes:
        return _read(self._changes)

    @property
    def events(self) -> bytes:
        return _read(self._events)


def pack(entries: Sequence[Entry]) -> None:
    """The events go apart from the changes, since the log reads them alone and they are far smaller."""
    if isinstance(entries[-1]._changes, bytes):
        changes, events = _packed([entry.changes for entry in entries]), _packed([entry.events for entry in entries])
        for entry in entries:
            entry._events, entry._changes = next(events), next(changes)
