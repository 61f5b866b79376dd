"""The ground that a walker can reach within some number of yards.

It is a fan of rays all round the start, and a fan into the shadow behind each bend that a path takes.
"""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import shapely

from engine.field.fans import Fans
from engine.field.floor import Bend
from engine.field.geometry import Path
from engine.field.obstacles import SLACK, Floats, Points
from engine.field.routes import Walker
from engine.field.terrain import ROUGH

FAR = 1e5
RAY_GAP = 0.4  # yards between the tips of neighbouring rays
MOST_RAYS = 720


def reach(walker: Walker, limits: Sequence[float]) -> list[Iterable[Path]]:
    """For each limit, polygons that together cover the ground within it. Merging them would cost ten times as much."""
    return [Patches(walker, limit) for limit in limits]


class Patches:
    """Each is worked out only when it is asked for, so that a window can take them a few at a time."""

    def __init__(self, walker: Walker, limit: float) -> None:
        self.walker, self.limit = walker, limit

    def __iter__(self) -> Iterator[Path]:
        field, floor = self.walker.field, self.walker.floor()
        outlines = (area.outline for area in field.areas if area.kind in ROUGH and len(area.outline) > 2)
        rough = shapely.union_all([shapely.Polygon(outline).buffer(1e-4, join_style="mitre") for outline in outlines])
        rings = [shapely.get_coordinates(ring) @ (1, 1j) for ring in shapely.get_rings(shapely.get_parts(rough))]
        edges = np.hstack([np.empty((2, 0)), *(np.stack([ring[:-1], ring[1:]]) for ring in rings)])
        efforts: dict[Bend, float] = {}
        for bend in floor.spread(self.limit):
            here, last = (bend.at.real, bend.at.imag), bend.last
            efforts[bend] = efforts[last] + field.effort((*floor.arc(last, bend.turn), here)) if last else 0.0
            if (left := self.limit - efforts[bend]) <= 0:
                continue
            sweep, radius = bend.sweep or 0.0, floor.radii[bend.circle]
            fan = Fans(floor.obstacles, [floor.fan(bend, sweep)])
            weight = 1 + bool(rings and shapely.contains_xy(rough, *here))
            # Just short of the end, where a ray would already head into the wall that it runs along.
            if radius:
                sweep = max(0.0, min(sweep - math.sqrt(2.01 * SLACK / radius), left / weight / radius))
            turns = np.linspace(1e-5, max(1e-5, sweep - 1e-5), min(MOST_RAYS, int(sweep * left / RAY_GAP) + 3))
            # A ray on each side of every shadow's edge, or a sliver would show between this fan and the next.
            rims = np.add.outer([turn for *_, turn, yards in fan.tangents()[0] if yards < left], (-1e-4, 1e-4)).ravel()
            turns = np.union1d(turns, rims[(rims > turns[0]) & (rims < turns[-1])])
            starts, rays = fan.lines(turns)
            ranges = left - weight * radius * turns
            if rings:
                ranges = _ranges(starts, rays, edges, shapely.contains_xy(rough, starts.real, starts.imag), ranges)
            outline = _corners(starts + rays * fan.depths(turns, np.maximum(ranges, 0.0)))
            patch = tuple(zip(outline.real.tolist(), outline.imag.tolist(), strict=True))
            yield (*patch, *reversed(floor.arc(bend, sweep))) if last else patch


def _cross(a: Points, b: Points) -> Floats:
    return np.asarray((a.conj() * b).imag)


def _corners(line: Points) -> Points:
    """Without the tips that lie in a row along one wall."""
    legs, keep = line[1:] - line[:-1], np.ones(len(line), dtype=bool)
    keep[1:-1] = np.abs(_cross(legs[:-1], legs[1:])) > 1e-9
    return line[keep]


def _ranges(starts: Points, rays: Points, edges: Points, in_rough: np.ndarray, efforts: Floats) -> Floats:
    """How far along each ray its effort lasts. The going changes at each edge of the difficult ground."""
    offsets, runs = edges[0] - starts[:, None], edges[1] - edges[0]
    with np.errstate(divide="ignore", invalid="ignore"):
        slant = _cross(rays[:, None], runs)
        yards, along = _cross(offsets, runs) / slant, _cross(offsets, rays[:, None]) / slant
    changes = np.sort(np.where((yards > 0) & (along >= 0) & (along <= 1), yards, FAR), axis=1)
    legs = np.diff(changes, axis=1, prepend=0.0, append=FAR)
    weights = 1 + (np.arange(legs.shape[1]) + in_rough[:, None]) % 2
    spent_before = np.cumsum(legs * weights, axis=1) - legs * weights
    return np.asarray(np.clip((efforts[:, None] - spent_before) / weights, 0, legs).sum(axis=1))
