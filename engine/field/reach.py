"""The ground that a walker can reach within some number of yards.

It is a fan of rays all round the start, and a thin fan into the shadow behind each corner that a path bends at.
"""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from engine.field.floor import FAR, Floats, Floor, cross
from engine.field.geometry import Path
from engine.field.routes import Walker
from engine.field.terrain import ROUGH

RAY_GAP = 0.4  # yards between the tips of neighbouring rays
MOST_RAYS = 720


def reach(walker: Walker, limits: Sequence[float]) -> list[list[Path]]:
    """For each limit, polygons that together cover the ground within it. Merging them would cost ten times as much."""
    floor, furthest = walker.floor(), max(limits)
    outlines = (area.outline for area in walker.field.areas if area.kind in ROUGH and len(area.outline) > 2)
    rough = shapely.union_all([shapely.Polygon(outline).buffer(1e-4, join_style="mitre") for outline in outlines])
    sides, edges = _sides(floor.room), _sides(rough)
    if not len(sides):
        return [[] for _ in limits]
    across = float(np.ptp(sides, axis=(0, 1)).max())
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
        rays = _rays(floor, number, came_from, min(furthest - walked, across / 2))
        # From a point on the floor's very edge, some rays head straight into a wall and would come out beyond it.
        free = np.where(shapely.contains_xy(floor.room, *(origin + rays * 1e-3).T), _cast(origin, rays, sides), 0.0)
        in_rough = bool(shapely.contains_xy(rough, *origin))
        for polygons, limit in zip(fans, limits, strict=True):
            if limit > effort[number]:
                tips = (
                    origin
                    + rays * np.minimum(free, _range(origin, rays, edges, in_rough, limit - effort[number]))[:, None]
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


def _sides(ground: BaseGeometry) -> Floats:
    rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(ground))]
    return np.concatenate([np.empty((0, 2, 2)), *(np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings)])


def _meetings(origin: Floats, rays: Floats, sides: Floats) -> Floats:
    """How far each ray goes before it meets each side."""
    starts, runs = sides[:, 0] - origin, sides[:, 1] - sides[:, 0]
    with np.errstate(divide="ignore", invalid="ignore"):
        slant = cross(rays[:, None], runs)
        yards, along = cross(starts, runs) / slant, cross(starts, rays[:, None]) / slant
    return np.where((yards > 0) & (along >= 0) & (along <= 1), yards, FAR)


def _cast(origin: Floats, rays: Floats, sides: Floats) -> Floats:
    facing = cross(sides[:, 0] - origin, sides[:, 1] - origin) > 1e-9
    return np.asarray(_meetings(origin, rays, sides[facing]).min(axis=1, initial=FAR))


def _range(origin: Floats, rays: Floats, edges: Floats, in_rough: bool, effort: float) -> Floats:
    """How far along each ray `effort` lasts. The going changes at each edge of the difficult ground."""
    changes = np.sort(_meetings(origin, rays, edges), axis=1)
    legs = np.diff(changes, axis=1, prepend=0.0, append=FAR)
    weights = 1 + (np.arange(legs.shape[1]) + in_rough) % 2
    spent_before = np.cumsum(legs * weights, axis=1) - legs * weights
    return np.asarray(np.clip((effort - spent_before) / weights, 0, legs).sum(axis=1))
