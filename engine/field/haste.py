"""A window cannot wait for a long search. It may break one off and ask again, and the search goes on where it was."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_left: ContextVar[float | None] = ContextVar("left", default=None)


class Unfinished(Exception):
    pass


@contextmanager
def at_most(effort: float) -> Iterator[None]:
    """Within it, searches raise Unfinished once they have spent this much. It never changes what they find."""
    token = _left.set(effort)
    try:
        yield
    finally:
        _left.reset(token)


def spend(effort: float) -> None:
    if (left := _left.get()) is not None:
        if left <= 0:
            raise Unfinished
        _left.set(left - effort)
