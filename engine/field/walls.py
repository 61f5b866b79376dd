"""Find the walls near a line without looking at all of them."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from engine.field.geometry import Point, between, crossing, distance_to, nearest_on
from engine.field.terrain import Wall

BUCKET = 4.0
FEW = 16  # up to this many walls, trying them all is quicker than the buckets


def _buckets(a: Point, b: Point, margin: float) -> set[tuple[int, int]]:
    pieces = int(math.dist(a, b) / BUCKET) + 1
    found: set[tuple[int, int]] = set()
    for piece in range(pieces):
        ends = zip(between(a, b, piece / pieces), between(a, b, (piece + 1) / pieces), strict=True)
        columns, rows = (range(int((min(v) - margin) // BUCKET), int((max(v) + margin) // BUCKET) + 1) for v in ends)
        found.update((column, row) for column in columns for row in rows)
    return found


class WallIndex:
    """Hashed by identity, so whatever else is derived from the walls can be cached under it."""

    def __init__(self, walls: tuple[Wall, ...]) -> None:
        self.walls = walls
        self._in: dict[tuple[int, int], list[int]] = defaultdict(list)
        for number, wall in enumerate(walls):
            for bucket in _buckets(wall.a, wall.b, 1e-6):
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


_recent: dict[int, WallIndex] = {}


def indexed(walls: tuple[Wall, ...]) -> WallIndex:
    # An index holds its walls, so their id cannot be reused while it is cached.
    if id(walls) not in _recent:
        if len(_recent) >= 8:
            del _recent[next(iter(_recent))]
        _recent[id(walls)] = WallIndex(walls)
    return _recent[id(walls)]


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
