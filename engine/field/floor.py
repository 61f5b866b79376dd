"""The floor that a base's centre can reach, and shortest paths over it.

Walls and bodies are grown by the room that the base needs and cut out of the map. A shortest path then bends only at
the corners that jut into what is left, and only where it grazes them.
"""

import heapq
import math
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from engine.field.geometry import Disc, Path, Point, towards
from engine.field.walls import WallIndex

Floats = NDArray[np.float64]

FAR = 1e5
SLACK = 1e-5  # a path may run along an edge
MOST_CORNERS = 20_000  # a search is bounded by corners, never by the clock, so that it always gives the same answer


def cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


@lru_cache(maxsize=8)
def _between_walls(walls: WallIndex, size: Point | None, clearance: float) -> BaseGeometry:
    whole = shapely.box(0, 0, *size) if size else shapely.box(-FAR, -FAR, FAR, FAR)
    lines = [(wall.a, wall.b) for wall in walls.walls if wall.blocks_movement]
    if not lines:
        return whole
    grown = shapely.line_merge(shapely.MultiLineString(lines)).buffer(clearance, quad_segs=4)
    return whole.difference(grown.simplify(clearance / 100))


@lru_cache(maxsize=16)
def floor_for(
    walls: WallIndex, size: Point | None, start: Point, clearance: float, bodies: tuple[Disc, ...]
) -> "Floor":
    on_the_map = size and 0 <= start[0] <= size[0] and 0 <= start[1] <= size[1]
    free = _between_walls(walls, size if on_the_map else None, clearance)
    # A body that the walker already presses on shrinks to let them out.
    discs = [shapely.Point(c).buffer(min(radius, math.dist(c, start)), quad_segs=6) for c, radius in bodies]
    return Floor(walls, free.difference(shapely.union_all(discs)) if discs else free, start, clearance)


class Floor:
    def __init__(self, walls: WallIndex, free: BaseGeometry, start: Point, clearance: float) -> None:
        self._walls, self._free, self.start = walls, free, start
        rooms = sorted(shapely.get_parts(free), key=shapely.Point(start).distance)
        self.room, entry = shapely.Polygon(), start
        for room in rooms[:4]:
            if (way_in := self._way_into(room, start, 3 * clearance)) is not None:
                self.room, entry = shapely.orient_polygons(room), way_in
                break
        self._roomy = self.room.buffer(SLACK, join_style="mitre")
        shapely.prepare(self._roomy)

        # Corner 0 is where the walker comes in; it has no sides to graze.
        corners, back, ahead = [np.array([entry])], [np.zeros((1, 2))], [np.zeros((1, 2))]
        for ring in shapely.get_rings(self.room):
            points = shapely.get_coordinates(ring)[:-1]
            before, after = np.roll(points, 1, axis=0) - points, np.roll(points, -1, axis=0) - points
            juts = cross(before, after) > 0
            corners.append(points[juts])
            back.append(before[juts])
            ahead.append(after[juts])
        self.corners: Floats = np.concatenate(corners)
        self.back: Floats = np.concatenate(back)
        self.ahead: Floats = np.concatenate(ahead)
        self._neighbours: dict[int, list[tuple[int, float]]] = {}

    def corner(self, number: int) -> Point:
        x, y = self.corners[number].tolist()
        return x, y

    def nearest(self, point: Point, within: float) -> Point | None:
        """`point` if it is on this floor; the floor beside it if it is merely too near a wall or a body."""
        if shapely.contains_xy(self._roomy, *point):
            return point
        return None if shapely.contains_xy(self._free, *point) else self._way_into(self.room, point, within)

    def shortest(self, goal: Disc, spots: list[Point], fits: Callable[[Point], bool]) -> Path | None:
        """The shortest path to one of `spots` on the rim of `goal`, or straight to any point of it that `fits`."""
        spots = [spot for spot in spots if shapely.contains_xy(self._roomy, *spot)]
        if not spots:
            return None
        best: tuple[float, int, Point] | None = None
        came_from: dict[int, int] = {}
        for number, walked, hope in self.spread(
            came_from, lambda at: max(0.0, math.dist(at, goal.centre) - goal.radius)
        ):
            if best and hope >= best[0] - SLACK:
                break
            here = self.corner(number)
            head_on = towards(goal.centre, here, goal.radius)
            ends = [head_on, *spots] if fits(head_on) else spots
            for end, seen in zip(ends, self._sees(number, np.array(ends)), strict=True):
                if seen and (not best or walked + math.dist(here, end) < best[0]):
                    best = walked + math.dist(here, end), number, end
        if not best:
            return None
        trail = [best[1]]
        while trail[-1]:
            trail.append(came_from[trail[-1]])
        return tuple(dict.fromkeys((self.start, *map(self.corner, reversed(trail)), best[2])))

    def spread(self, came_from: dict[int, int], to_go: Callable[[Point], float]) -> Iterator[tuple[int, float, float]]:
        """A*: yield each corner with the yards to it and the least that the whole way can be."""
        queue, walked, settled = [(0.0, 0)], {0: 0.0}, set[int]()
        while queue and len(settled) < MOST_CORNERS:
            hope, number = heapq.heappop(queue)
            if number in settled:
                continue
            settled.add(number)
            yield number, walked[number], hope
            for other, yards in self._seen_from(number):
                if walked[number] + yards < walked.get(other, math.inf) - 1e-9:
                    walked[other], came_from[other] = walked[number] + yards, number
                    heapq.heappush(queue, (walked[other] + to_go(self.corner(other)), other))

    def _seen_from(self, number: int) -> list[tuple[int, float]]:
        if number not in self._neighbours:
            ways = self.corners - self.corners[number]
            grazes_there = cross(ways, self.back) * cross(ways, self.ahead) >= -1e-9
            grazes_here = cross(ways, self.back[number]) * cross(ways, self.ahead[number]) >= -1e-9
            others = np.flatnonzero(grazes_there & grazes_here)
            others = others[self._sees(number, self.corners[others])]
            self._neighbours[number] = list(zip(others.tolist(), np.hypot(*ways[others].T).tolist(), strict=True))
        return self._neighbours[number]

    def _sees(self, number: int, ends: Floats) -> NDArray[np.bool_]:
        lines = np.empty((len(ends), 2, 2))
        lines[:, 0], lines[:, 1] = self.corners[number], ends
        return np.asarray(shapely.contains_properly(self._roomy, shapely.linestrings(lines)))

    def _way_into(self, room: BaseGeometry, point: Point, within: float) -> Point | None:
        if room.is_empty:
            return None
        x, y = shapely.get_coordinates(shapely.shortest_line(room, shapely.Point(point)))[0].tolist()
        near = math.dist((x, y), point)
        if near < SLACK / 2:
            return point
        # Someone set down right on a wall may step off it to either side.
        return (x, y) if near <= within and not self._walls.bars(towards(point, (x, y), 1e-6), (x, y)) else None
