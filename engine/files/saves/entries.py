"""One step, encoded. Neighbours are much alike, so a run of them packs into a thirtieth of its size."""

import lzma
from collections.abc import Sequence
from functools import lru_cache

_unpacked = lru_cache(maxsize=1)(lzma.decompress)  # steps are mostly read in order


class Entry:
    """What it holds never changes, though another thread may pack it."""

    __slots__ = "_changes", "events", "name"

    def __init__(self, name: str, changes: bytes, events: bytes) -> None:
        self.name, self.events = name, events
        self._changes: bytes | tuple[bytes, int, int] = changes  # or a packed run, and where they lie in it

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entry) and self.parts == other.parts

    @property
    def parts(self) -> tuple[str, bytes, bytes]:
        return self.name, self.changes, self.events

    @property
    def changes(self) -> bytes:
        kept = self._changes
        return kept if isinstance(kept, bytes) else _unpacked(kept[0])[kept[1] : kept[2]]


def pack(entries: Sequence[Entry]) -> None:
    if isinstance(entries[-1]._changes, bytes):
        changes, start = [entry.changes for entry in entries], 0
        packed = lzma.compress(b"".join(changes), preset=0)
        for entry, own in zip(entries, changes, strict=True):
            entry._changes = packed, start, (start := start + len(own))
