"""The ground that a walker can reach within some number of yards.

It is a fan of rays all round the start, and a thin fan into the shadow behind each corner that a path bends at.
"""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from engine.field.floor import Floats, Floor, cross
from engine.field.geometry import Path
from engine.field.routes import Walker
from engine.field.terrain import Field

RAY_GAP = 0.25  # yards between the tips of neighbouring rays
MOST_RAYS = 720


def reach(walker: Walker, limits: Sequence[float]) -> list[list[Path]]:
    """For each limit, polygons that together cover the ground within it. Merging them would cost ten times as much."""
    floor, furthest = walker.floor(), max(limits)
    rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(floor.room)]
    if not rings:
        return [[] for _ in limits]
    sides = np.concatenate([np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings])
    shapely.prepare(floor.room)
    fans: list[list[Path]] = [[] for _ in limits]
    came_from: dict[int, int] = {}
    effort = {0: 0.0}
    for number, walked, _ in floor.spread(came_from, lambda _: 0.0):
        if walked >= furthest:
            break
        if number:
            last = came_from[number]
            effort[number] = effort[last] + walker.field.effort((floor.corner(last), floor.corner(number)))
        origin = floor.corners[number]
        rays = _rays(floor, number, came_from, furthest - walked)
        # From a point on the floor's very edge, some rays head straight into a wall and would come out beyond it.
        free = np.where(shapely.contains_xy(floor.room, *(origin + rays * 1e-3).T), _cast(origin, rays, sides), 0.0)
        for polygons, limit in zip(fans, limits, strict=True):
            if limit > effort[number]:
                tips = (
                    origin
                    + rays * np.minimum(free, _range(walker.field, origin, rays, limit - effort[number]))[:, None]
                )
                polygons.append(tuple(map(tuple, (np.vstack([origin, tips]) if number else tips).tolist())))
    return fans


def _rays(floor: Floor, number: int, came_from: dict[int, int], yards: float) -> Floats:
    first, sweep = 0.0, 2 * math.pi
    if number:
        onward = floor.corners[number] - floor.corners[came_from[number]]
        side = max(floor.back[number], floor.ahead[number], key=lambda side: side @ onward / np.hypot(*side))
        first, sweep = math.atan2(onward[1], onward[0]), math.atan2(cross(onward, side), onward @ side)
    # Just short of both ends: the last ray would run along the very side that it is tested against.
    angles = first + sweep * np.linspace(1e-4, 1 - 1e-4, min(MOST_RAYS, int(abs(sweep) * yards / RAY_GAP) + 3))
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


def _cast(origin: Floats, rays: Floats, sides: Floats) -> Floats:
    """How far each ray goes before it meets a side."""
    starts, ends = sides[:, 0] - origin, sides[:, 1] - origin
    facing = cross(starts, ends) > 1e-9
    starts, runs = starts[facing], (ends - starts)[facing]
    with np.errstate(divide="ignore", invalid="ignore"):
        slant = cross(rays[:, None], runs)
        yards, along = cross(starts, runs) / slant, cross(starts, rays[:, None]) / slant
    return np.asarray(np.where((yards > 0) & (along >= 0) & (along <= 1), yards, np.inf).min(axis=1, initial=np.inf))


def _range(field: Field, origin: Floats, rays: Floats, effort: float) -> Floats:
    """How far along each ray `effort` lasts, with difficult ground counted."""
    rough = [shapely.Polygon(area.outline) for area in field.areas if area.kind == "difficult"]
    if not rough:
        return np.full(len(rays), effort)
    paces = min(400, int(effort / 0.1) + 1)
    stride = effort / paces
    points = origin + rays[:, None] * ((np.arange(paces) + 0.5) * stride)[:, None]
    slow = np.any([shapely.contains_xy(area, points[..., 0], points[..., 1]) for area in rough], axis=0)
    return np.asarray((np.cumsum(1 + slow, axis=1) <= paces).sum(axis=1) * stride)
