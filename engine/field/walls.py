"""Find the walls near a line without looking at all of them."""

import threading
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from engine.field.geometry import Point, crossing, distance_to, nearest_on
from engine.field.terrain import Wall

BUCKET = 4.0
FEW = 16  # up to this many walls, trying them all is quicker than the buckets


def _buckets(a: Point, b: Point, margin: float) -> list[tuple[int, int]]:
    """Column by column, the rows that the segment passes."""
    (left, first), (right, last) = (a, b) if a <= b else (b, a)
    slope = (last - first) / (right - left) if right - left > 1e-9 else None
    found = []
    margin += 1e-6
    for column in range(int((left - margin) // BUCKET), int((right + margin) // BUCKET) + 1):
        top, foot = first, last
        if slope is not None:
            top += slope * max(0.0, column * BUCKET - margin - left)
            foot -= slope * max(0.0, right - (column + 1) * BUCKET - margin)
        top, foot = (top, foot) if top < foot else (foot, top)
        for row in range(int((top - margin) // BUCKET), int((foot + margin) // BUCKET) + 1):
            found.append((column, row))
    return found


class WallIndex:
    """Hashed by identity, so whatever else is derived from the walls can be cached under it."""

    def __init__(self, walls: tuple[Wall, ...]) -> None:
        self.walls = walls
        self._in: dict[tuple[int, int], list[int]] = defaultdict(list)
        for number, wall in enumerate(walls):
            for bucket in _buckets(wall.a, wall.b, 0.0):
                self._in[bucket].append(number)

    @cached_property
    def high(self) -> tuple[Wall, ...]:
        """Without the railings and other low walls, which a jump clears."""
        return tuple(wall for wall in self.walls if not wall.low)

    def near(self, a: Point, b: Point, margin: float = 0.0) -> Iterable[Wall]:
        """At least every wall within `margin` of the segment."""
        if len(self.walls) <= FEW:
            return self.walls
        numbers = {number for bucket in _buckets(a, b, margin) for number in self._in.get(bucket, ())}
        return [self.walls[number] for number in sorted(numbers)]

    def hides(self, a: Point, b: Point) -> bool:
        return any(w.blocks_sight and crossing(a, b, w.a, w.b) is not None for w in self.near(a, b))

    def parts(self, a: Point, b: Point) -> bool:
        """Whether something too high to fight across stands between."""
        return any(w.blocks_movement and not w.low and crossing(a, b, w.a, w.b) is not None for w in self.near(a, b))

    def low_between(self, a: Point, b: Point) -> bool:
        return any(w.low and crossing(a, b, w.a, w.b) is not None for w in self.near(a, b))

    def bars(self, a: Point, b: Point) -> bool:
        return any(w.blocks_movement and crossing(a, b, w.a, w.b) is not None for w in self.near(a, b))


_lock = threading.Lock()
_recent: dict[int, WallIndex] = {}


def indexed(walls: tuple[Wall, ...]) -> WallIndex:
    # An index holds its walls, so their id cannot be reused while it is cached.
    if index := _recent.get(id(walls)):
        return index
    index = WallIndex(walls)
    with _lock:
        if len(_recent) >= 8:
            del _recent[next(iter(_recent))]
        return _recent.setdefault(id(walls), index)


def close_gaps(walls: tuple[Wall, ...], widest: float) -> tuple[Wall, ...]:
    """Add a short wall from each loose end to whatever it nearly meets."""
    index = WallIndex(walls)
    joins: dict[frozenset[Point], tuple[Point, Point]] = {}
    for wall in walls:
        for end, far_end in ((wall.a, wall.b), (wall.b, wall.a)):
            for other in index.near(end, end, widest):
                gap = distance_to(end, other.a, other.b)
                # A neighbour in the same line of short pieces is no gap.
                if 1e-9 < gap < widest and distance_to(far_end, other.a, other.b) > 1e-9:
                    meets = nearest_on(end, other.a, other.b)
                    joins[frozenset((end, meets))] = end, meets
    return walls + tuple(Wall(f"join{number}", a, b) for number, (a, b) in enumerate(joins.values(), 1))
