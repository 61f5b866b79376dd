"""The shortest way for a base to a point, or to touch another base."""

import math
from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from engine.field.geometry import EPSILON, Disc, Path, Point, bearing, between, distance_to, segment_gap, step, towards
from engine.field.terrain import Field
from engine.field.walls import indexed

if TYPE_CHECKING:
    from engine.field.floor import Floor

# Real doors are 0.75 to 1 square wide, so a route keeps less than half a base's width from walls.
CLEARANCE = 0.35
SPOTS = 48  # places tried round a target


class Walker(NamedTuple):
    """Who is to be routed. Each disc is already grown by the walker's own radius."""

    field: Field
    start: Point
    width: float
    bodies: tuple[Disc, ...] = ()  # to go round
    reserved: tuple[Disc, ...] = ()  # may be crossed, but not stopped in

    @property
    def clearance(self) -> float:
        return CLEARANCE * self.width

    def can_go_straight(self, end: Point) -> bool:
        """Whoever starts too near a wall or a body may leave it, so long as they get no nearer."""
        start, middle, half = self.start, between(self.start, end, 0.5), math.dist(self.start, end) / 2
        for centre, radius in self.bodies:
            near = math.dist(centre, middle) < half + radius
            if near and distance_to(centre, start, end) < min(radius, math.dist(centre, start)) - EPSILON:
                return False
        for wall in indexed(self.field.walls).near(self.start, end, self.clearance):
            if wall.blocks_movement:
                room = min(self.clearance, distance_to(self.start, wall.a, wall.b))
                if segment_gap(self.start, end, wall.a, wall.b) < max(room - EPSILON, EPSILON):
                    return False
        return True

    def can_stop(self, point: Point) -> bool:
        return all(math.dist(point, centre) >= radius - EPSILON for centre, radius in self.bodies + self.reserved)

    def can_touch_from(self, point: Point, target: Disc) -> bool:
        return self.can_stop(point) and not indexed(self.field.walls).bars(point, target.centre)

    def around(self, centre: Point, yards: float) -> "Walker":
        """With only the discs that come within these yards of a place."""
        bodies, reserved = (
            tuple(disc for disc in discs if math.dist(disc.centre, centre) < disc.radius + yards)
            for discs in (self.bodies, self.reserved)
        )
        return self._replace(bodies=bodies, reserved=reserved)

    def floor(self) -> "Floor":
        # numpy and shapely are slow to load, and a straight line needs neither.
        from engine.field.floor import floor_for

        return floor_for(indexed(self.field.walls), self.field.size, self.start, self.clearance, self.bodies)


def free_spot(walker: Walker, wanted: Point, on_squares: bool = False) -> Point:
    """`wanted`, or if that is taken the nearest place beside it, on the walker's side for choice."""
    if walker.can_stop(wanted):
        return wanted
    beside = walker._replace(start=wanted, bodies=())
    walker = walker if on_squares else walker.around(wanted, 4 * walker.width)
    spots = _squares_round(wanted, walker.field.square) if on_squares else _rings_round(wanted, walker)
    return next((spot for spot in spots if walker.can_stop(spot) and beside.can_go_straight(spot)), wanted)


def _rings_round(centre: Point, walker: Walker) -> Iterator[Point]:
    home, turns = bearing(centre, walker.start), sorted(range(-165, 181, 15), key=abs)
    return (step(centre, home + turn, ring * walker.width / 8) for ring in range(1, 33) for turn in turns)


def _squares_round(centre: Point, square: float) -> Iterator[Point]:
    offsets = sorted(product(range(-12, 13), repeat=2), key=lambda offset: (math.hypot(*offset), abs(offset[0])))
    return ((centre[0] + x * square, centre[1] + y * square) for x, y in offsets)


def route_to(walker: Walker, goal: Point) -> Path | None:
    if walker.can_go_straight(goal):
        return walker.start, goal
    floor = walker.floor()
    return next(filter(None, map(floor.path_to, floor.beside(goal, within=walker.width))), None)


def straight_to_touch(walker: Walker, target: Disc) -> Path | None:
    end = towards(target.centre, walker.start, target.radius)
    if math.dist(walker.start, target.centre) <= target.radius + EPSILON:
        return None if indexed(walker.field.walls).bars(walker.start, target.centre) else (walker.start,)
    return (walker.start, end) if walker.can_touch_from(end, target) and walker.can_go_straight(end) else None


def route_to_touch(walker: Walker, target: Disc) -> Path | None:
    """The shortest way to a free place on the rim of `target`, with no wall between there and its centre.

    The target may be among the bodies. Then one floor serves for every target.
    """
    bodies, reserved = (
        tuple(disc for disc in discs if disc.centre != target.centre) for discs in (walker.bodies, walker.reserved)
    )
    others = walker._replace(bodies=bodies, reserved=reserved)
    if path := straight_to_touch(others, target):
        return path
    home, close = bearing(target.centre, walker.start), others.around(target.centre, target.radius)
    rim = [step(target.centre, home + 360 * spot / SPOTS, target.radius) for spot in range(SPOTS)]
    floor = (walker._replace(bodies=(*walker.bodies, target)) if others.bodies == walker.bodies else walker).floor()
    path = floor.path_to_touch(target, rim, lambda spot: close.can_touch_from(spot, target))
    if path and len(path) > 2:  # the last step in may need no corner
        outside = distance_to(target.centre, path[-3], path[-1]) >= target.radius - EPSILON
        if outside and others._replace(start=path[-3]).can_go_straight(path[-1]):
            return (*path[:-2], path[-1])
    return path
