"""The ground that can be seen from a point.

Rays go all round, and just to either side of each wall's end. A wall is tried only against the rays within its angle.
"""

import math
from functools import lru_cache

import numpy as np
import shapely

from engine.field.geometry import Point, Region
from engine.field.obstacles import Floats
from engine.field.regions import THICKNESS, region_of
from engine.field.terrain import DEPTH, Area
from engine.field.walls import WallIndex

RANGE = 60  # squares
RAYS = 120
ASIDE = 1e-4  # radians
PACE = 0.5  # squares between the places at which a ray is tried for trees, fog and darkness


def cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


@lru_cache(maxsize=4)
def _screens(walls: WallIndex) -> Floats:
    return np.array([(wall.a, wall.b) for wall in walls.walls if wall.blocks_sight], float).reshape(-1, 2, 2)


@lru_cache(maxsize=256)
def horizon(walls: WallIndex, areas: tuple[Area, ...], square: float, eye: Point) -> Region:
    far, ends = RANGE * square, _screens(walls) - eye
    ends = ends[(ends.min(axis=1) < far).all(axis=1) & (ends.max(axis=1) > -far).all(axis=1)]
    turn = cross(ends[:, 0], ends[:, 1])
    ends = np.where((turn < 0)[:, None, None], ends[:, ::-1], ends)[abs(turn) > 1e-9]  # so that each runs clockwise
    spans = np.arctan2(ends[..., 1], ends[..., 0])
    corners = np.unique(spans)
    around = np.linspace(-math.pi, math.pi, RAYS, endpoint=False) + 0.001
    angles = np.sort((np.concatenate([around, corners - ASIDE, corners + ASIDE]) + math.pi) % math.tau - math.pi)
    rays = np.stack([np.cos(angles), np.sin(angles)], axis=1)

    first, last = np.searchsorted(angles, spans[:, 0]), np.searchsorted(angles, spans[:, 1], "right")
    counts = last - first + len(angles) * (spans[:, 1] < spans[:, 0])
    wall = np.repeat(np.arange(len(ends)), counts)
    ray = (np.arange(counts.sum()) + np.repeat(first - np.cumsum(counts) + counts, counts)) % len(angles)
    runs, yards = ends[:, 1] - ends[:, 0], np.full(len(angles), far)
    with np.errstate(divide="ignore"):
        np.minimum.at(yards, ray, np.abs(cross(ends[:, 0], runs)[wall] / cross(rays[ray], runs[wall])))
    if murky := [area for area in areas if area.kind in DEPTH]:
        yards = np.minimum(yards, _through(murky, square, eye, rays, yards))
    seen = shapely.Polygon(eye + rays * (yards + THICKNESS * square)[:, None])
    return region_of(shapely.make_valid(seen.simplify(0.03 * square, preserve_topology=False), method="structure"))


def _through(areas: list[Area], square: float, eye: Point, rays: Floats, yards: Floats) -> Floats:
    """How far along each ray the eye gets before the murk adds up to one."""
    steps = np.arange(PACE / 2, yards.max() / square + PACE, PACE) * square
    tried = steps < yards[:, None]
    spots, murk = (eye + rays[:, None] * steps[:, None])[tried], np.zeros(tried.shape)
    for kind in {area.kind for area in areas}:
        ground = shapely.union_all([shapely.Polygon(area.outline).buffer(0) for area in areas if area.kind == kind])
        murk[tried] += shapely.contains_xy(ground, *spots.T) * PACE / DEPTH[kind]
    return np.asarray((np.cumsum(murk, axis=1) <= 1 + 1e-9).sum(axis=1) * PACE * square)
