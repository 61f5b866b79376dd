"""How much of a base can be seen from a point."""

import math
from collections.abc import Iterable, Iterator

from engine.field.geometry import Disc, Point, bearing, distance_to, step
from engine.field.terrain import Field
from engine.field.walls import indexed

ACROSS = (0.0, -0.24, 0.24, -0.48, 0.48, -0.72, 0.72, -0.96, 0.96)


def share_seen(field: Field, eye: Point, target: Disc, bodies: Iterable[Disc]) -> float:
    """The share of lines from `eye` to points across the target that neither a wall nor a body cuts."""
    return sum(clear_lines(field, eye, target, bodies)) / len(ACROSS)


def clear_lines(field: Field, eye: Point, target: Disc, bodies: Iterable[Disc]) -> Iterator[bool]:
    """Whether each of those lines is clear, the middle one first."""
    walls, apart = indexed(field.walls), math.dist(eye, target.centre)
    sideways = bearing(eye, target.centre) + 90
    in_the_way = [
        body
        for body in bodies
        if math.dist(eye, body.centre) < apart
        and distance_to(body.centre, eye, target.centre) < body.radius + target.radius
    ]

    def clear(point: Point) -> bool:
        if any(distance_to(body.centre, eye, point) < body.radius for body in in_the_way):
            return False
        if field.murk(eye, point) >= 1:
            return False
        # A base may overhang a wall; the part that sticks through it is not the fighter.
        return not walls.hides(eye, point) and not walls.hides(target.centre, point)

    return (clear(step(target.centre, sideways, share * target.radius)) for share in ACROSS)
