"""Closing the chinks that map makers leave between walls."""

import heapq
import math
from collections import defaultdict

from engine.field.geometry import Point, Segment, distance_to, nearest_on
from engine.field.terrain import Wall
from engine.field.walls import WallIndex

ROUND_A_CORNER = 4  # times the widest gap: so far along its own line, a wall is a neighbour and leaves no gap


def _line_from(starts: Segment, meeting: dict[Point, list[Segment]], most: float) -> set[Segment]:
    """The walls that are come to by following walls for so far."""
    found, reached, queue = set[Segment](), set[Point](), [(0.0, start) for start in sorted(starts)]
    while queue and queue[0][0] <= most:
        far, here = heapq.heappop(queue)
        if here not in reached:
            reached.add(here)
            for a, b in meeting[here]:
                found.add((a, b))
                heapq.heappush(queue, (far + math.dist(a, b), b if a == here else a))
    return found


def close_gaps(walls: tuple[Wall, ...], widest: float) -> tuple[Wall, ...]:
    """Add a short wall from each end to each line of walls that it nearly meets.

    One to every piece of that line would fill a finely drawn statue with hundreds.
    """
    index, meeting = WallIndex(walls), defaultdict[Point, list[Segment]](list)
    for wall in walls:
        for end in (wall.a, wall.b):
            meeting[end].append((wall.a, wall.b))
    joins: dict[frozenset[Point], Segment] = {}
    for end, own in meeting.items():
        gaps = ((distance_to(end, other.a, other.b), (other.a, other.b)) for other in index.near(end, end, widest))
        if near := sorted(pair for pair in gaps if pair[0] < widest and pair[1] not in own):
            joined = _line_from((end, end), meeting, ROUND_A_CORNER * widest)
            for gap, other in near:
                if other not in joined:
                    if gap > 1e-9:
                        join = end, nearest_on(end, *other)
                        joins[frozenset(join)] = join
                    joined |= _line_from(other, meeting, widest)
    return walls + tuple(Wall(f"join{number}", a, b) for number, (a, b) in enumerate(joins.values(), 1))
