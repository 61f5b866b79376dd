"""What stands on the map: walls, doors, and areas of special ground."""

import math
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from engine.field.geometry import EPSILON, Path, Point, between, crossing, edges, inside, towards


class Wall(Struct, frozen=True, omit_defaults=True):
    id: str
    a: Point
    b: Point
    sight: bool = True
    movement: bool = True
    door: bool = False
    open: bool = False
    secret: bool = False

    @property
    def blocks_sight(self) -> bool:
        return self.sight and not self.open

    @property
    def blocks_movement(self) -> bool:
        return self.movement and not self.open


class Area(Struct, frozen=True, omit_defaults=True):
    id: str
    kind: Literal["difficult", "raised"]
    outline: Path
    height: float = 0.0


class Field(Struct, frozen=True, omit_defaults=True):
    square: float = 1.0
    walls: tuple[Wall, ...] = ()
    areas: tuple[Area, ...] = ()
    size: Point | None = None  # a map's extent from the origin; a bare grid has no edge
    grid: Point = (0.0, 0.0)  # a place where two of its lines cross
    picture: str = ""  # the picture's digest: its bytes are no part of a battle

    def snapped(self, point: Point, squares: int = 1) -> Point:
        """The nearest place where a base this many squares across fits the grid."""
        shift = squares % 2 * self.square / 2
        x, y = (
            round((v - o - shift) / self.square) * self.square + o + shift
            for v, o in zip(point, self.grid, strict=True)
        )
        return x, y

    def height_at(self, point: Point) -> float:
        return max((a.height for a in self.areas if a.kind == "raised" and inside(point, a.outline)), default=0.0)

    def effort(self, path: Path) -> float:
        """The yards that a path counts for: difficult ground counts double."""
        return sum(math.dist(a, b) * weight for a, b, weight in self._legs(path))

    def walk(self, path: Path, effort: float) -> tuple[Path, Path]:
        """Split a path where `effort` yards' worth of it has been covered."""
        for index, leg in enumerate(pairwise(path), 1):
            for a, b, weight in self._legs(leg):
                cost = math.dist(a, b) * weight
                if cost > effort + EPSILON:
                    stop = towards(a, b, max(0.0, effort) / weight)
                    return (*path[:index], stop), (stop, *path[index:])
                effort -= cost
        return path, path[-1:]

    def _legs(self, path: Path) -> list[tuple[Point, Point, int]]:
        """The path in pieces, cut where the going changes, each with its weight."""
        rough = [area.outline for area in self.areas if area.kind == "difficult"]
        if not rough:
            return [(a, b, 1) for a, b in pairwise(path)]
        legs = []
        for a, b in pairwise(path):
            cuts = (crossing(a, b, *edge) for outline in rough for edge in edges(outline))
            for start, end in pairwise(sorted({0.0, 1.0, *(cut for cut in cuts if cut is not None)})):
                difficult = any(inside(between(a, b, (start + end) / 2), outline) for outline in rough)
                legs.append((between(a, b, start), between(a, b, end), 2 if difficult else 1))
        return legs
