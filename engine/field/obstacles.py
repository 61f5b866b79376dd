"""Walls and bodies, grown by the room that a base needs, and the straight lines that get past them.

Each obstacle is a capsule: two circles and the strip between them. A body's two circles are one. Points are complex
numbers, and angles are radians.
"""

import cmath
import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Points = NDArray[np.complex128]
Numbers = NDArray[np.intp]

SLACK = 1e-5  # yards; a path may run along an edge
HAIR = 1e-7  # radians
SECTORS = 128
MANY = 1000  # capsules; among more, it pays to pick out those that a narrow fan faces
SIDES = np.array([[1.0], [-1.0]])


class Obstacles:
    def __init__(self, centres: Points, radii: Floats, ends: Numbers) -> None:
        """`ends` has two rows, which number each capsule's circles."""
        self.centres, self.radii, self.ends = centres, radii, ends
        self.tips, self.girths = centres[ends], radii[ends[0]]
        self.runs = self.tips[1] - self.tips[0]
        lengths = np.maximum(np.abs(self.runs), 1e-12)
        self.normals, self._along = 1j * self.runs / lengths, self.runs.conj() / lengths**2
        self.own_gates: dict[int, list[float]] = {}  # of its circles, filled in as they are needed

    def gaps(self, points: complex | Points, which: Numbers | slice = slice(None)) -> Floats:
        """From a point to the edge of each capsule; below 0 inside it."""
        offsets = points - self.tips[0, which]
        shares = np.minimum(np.maximum((offsets * self._along[which]).real, 0.0), 1.0)
        return np.asarray(np.abs(offsets - shares * self.runs[which]) - self.girths[which])

    def near(self, point: complex, within: float, first: int = 0) -> Numbers:
        """Among the capsules from the `first` on."""
        x, _, radii = self._bounds[:, first:]
        abreast = (np.abs(x - point.real) - radii < within).nonzero()[0] + first
        return np.asarray(abreast[self.gaps(point, abreast) < within])

    @cached_property
    def _bounds(self) -> Floats:
        """The x, y and radius of a circle round each capsule, in three rows."""
        middles = self.tips[0] + self.runs / 2
        return np.stack([middles.real, middles.imag, np.abs(self.runs) / 2 + self.girths])

    def facing(self, centre: complex, margin: float, first: float, last: float) -> tuple["Obstacles", Numbers]:
        """At least those that come near a wedge of under half a turn, and the numbers that their circles have here."""
        inwards = np.array([[-math.sin(first), math.cos(first), 1.0], [math.sin(last), -math.cos(last), 1.0]])
        depths, edges = inwards @ self._bounds, inwards @ (centre.real, centre.imag, -margin)
        ends = self.ends[:, ((depths[0] >= edges[0]) & (depths[1] >= edges[1])).nonzero()[0]]
        kept = np.zeros(len(self.radii), bool)
        kept[ends] = True
        numbers, places = kept.nonzero()[0], np.empty(len(kept), np.intp)
        places[numbers] = np.arange(len(numbers))
        return Obstacles(self.centres[numbers], self.radii[numbers], places[ends]), numbers

    def are_clear(self, points: Points, of: Numbers) -> list[bool]:
        return list(self.gaps(points[:, None], of).min(axis=1, initial=0.0) > -SLACK / 2)

    def gates(self, centre: complex, radius: float, first: int = 0) -> list[float]:
        """The angles at which a circle's rim passes into an obstacle."""
        near = self.near(centre, radius, first)
        capsules = zip(*(self.tips[:, near] - centre).tolist(), (self.girths[near] - SLACK).tolist(), strict=True)
        return [angle for a, b, girth in capsules for angle in _meetings(radius, a, b, girth)]


def _meetings(radius: float, a: complex, b: complex, girth: float) -> Iterator[float]:
    for end in {a, b} - {0}:
        cosine = (radius**2 + abs(end) ** 2 - girth**2) / (2 * radius * abs(end))
        if abs(cosine) < 1:
            yield from (cmath.phase(end) + side * math.acos(cosine) for side in (1, -1))
    if a != b:
        along = (b - a) / abs(b - a)
        start = a / along
        for across in (start.imag + girth, start.imag - girth):
            if abs(across) < radius:
                half = math.sqrt(radius**2 - across**2)
                yield from (
                    cmath.phase(complex(x, across) * along) for x in (half, -half) if 0 <= x - start.real <= abs(b - a)
                )


def _wrapped(angles: Floats) -> Floats:
    return np.asarray(angles - np.floor(angles / math.tau) * math.tau)  # several times quicker than %


def _runs(firsts: Numbers, counts: Numbers) -> Numbers:
    """So many numbers from each first one on, all in a row."""
    return np.asarray((firsts - counts.cumsum() + counts).repeat(counts) + np.arange(counts.sum()))


# A free line to the rim of another circle: that circle; 1 if it would go on round it with the angles, or else -1; the
# line's heading; the turn round the first circle before it leaves; and its length.
Tangent = tuple[int, int, float, float, float]


class Fan:
    """The lines that leave a circle along its tangents, as a path turns round it from `heading` by up to `sweep`.

    With no radius they are the rays from a point, and may begin `skip` yards out. One capsule may be left out.
    """

    def __init__(
        self,
        obstacles: Obstacles,
        centre: complex,
        radius: float = 0.0,
        side: int = 1,
        heading: float = 0.0,
        sweep: float = math.tau,
        skip: float = 0.0,
        without: int | None = None,
    ) -> None:
        self._numbers = None  # of the circles, if only some are kept
        if sweep < 3 and without is None and len(obstacles.girths) > MANY:
            first, last = sorted((heading, heading + side * sweep))
            obstacles, self._numbers = obstacles.facing(centre, radius + 0.01, first, last)
        self.obstacles, self.centre, self.side, self.heading, self.sweep = obstacles, centre, side, heading, sweep
        self._shift = skip - 1j * side * radius  # of a line's start from the centre, if its heading is 0
        self._skip = skip
        ways = obstacles.centres - centre
        self._apart = apart = np.maximum(np.abs(ways), 1e-12)
        self._rises = SIDES * obstacles.radii - side * radius
        bearings = np.arctan2(ways.imag, ways.real)
        self._headings = bearings - np.arcsin(np.minimum(np.maximum(self._rises / apart, -1.0), 1.0))

        # Each capsule stops the lines between two headings, so that a line is tried against few of them.
        a, b = obstacles.ends
        laps = np.rint((bearings[a] - bearings[b]) / math.tau) * math.tau
        least = np.minimum(self._headings[0][a], self._headings[0][b] + laps)
        most = np.maximum(self._headings[1][a], self._headings[1][b] + laps)
        self._first = _wrapped(least - heading if side > 0 else heading - most) + HAIR
        self._last = self._first + (most - least - 2 * HAIR)
        self._nearest, self._furthest = obstacles.gaps(centre) - radius, np.maximum(apart[a], apart[b])
        touching = self._nearest < skip + SLACK
        self._first[touching], self._last[touching], self._furthest[touching] = -1.0, math.tau - HAIR, math.inf
        if without is not None:
            self._last[without] = self._first[without] = -1.0

    def tangents(self) -> list[Tangent]:
        turns = _wrapped(self.side * (self._headings - self.heading) + HAIR).ravel()
        real = (self._apart >= np.abs(self._rises) - SLACK) & (self._apart > 1e-9)
        found = (real.ravel() & (turns <= self.sweep + 2 * HAIR)).nonzero()[0]
        if len(found) > 2 * SECTORS:
            sectors = np.minimum(turns[found] * (SECTORS / (self.sweep + HAIR)), SECTORS - 1).astype(np.intp)
            beyond = np.tile(self._apart, 2)[found] - np.abs(self._rises.ravel()[found])
            found = found[beyond <= self._horizon()[sectors]]
        found = found[turns[found].argsort()]
        turns, (rows, circles) = turns[found] - HAIR, np.divmod(found, len(self._apart))
        yards = np.sqrt(np.maximum(self._apart[circles] ** 2 - self._rises.ravel()[found] ** 2, 0.0))
        lines, capsules = self._pairs(turns)
        free = yards >= self._skip - SLACK
        free[lines[self._furthest[capsules] < yards[lines]]] = False
        doubtful = (free[lines] & (self._nearest[capsules] < yards[lines])).nonzero()[0]
        lines, capsules = lines[doubtful], capsules[doubtful]
        free[lines[self._entries(turns[lines], capsules) <= yards[lines]]] = False
        circles = circles if self._numbers is None else self._numbers[circles]
        columns = circles, 1 - 2 * rows, self.heading + self.side * turns, turns, yards
        return list(zip(*(column[free].tolist() for column in columns), strict=True))

    def lines(self, turns: Floats) -> tuple[Points, Points]:
        """Where each line begins, and a yard of it."""
        ways = np.exp(1j * (self.heading + self.side * turns))
        return self.centre + ways * self._shift, ways

    def depths(self, turns: Floats, most: Floats) -> Floats:
        """How far the lines get, up to `most`. `turns` must be in order."""
        lines, capsules = self._pairs(turns)
        depths = most.copy()
        np.minimum.at(depths, lines, self._furthest[capsules])
        doubtful = (self._nearest[capsules] < depths[lines]).nonzero()[0]
        np.fmin.at(depths, lines[doubtful], self._entries(turns[lines[doubtful]], capsules[doubtful]))
        return depths

    def _horizon(self) -> Floats:
        """For each sector of the sweep, a distance that no line in it gets past. It spares most of the exact work."""
        laps = np.where((self._first > self.sweep) | (self._first + self._last > 2 * math.tau), math.tau, 0.0)
        scale = SECTORS / (self.sweep + HAIR)
        first = np.maximum(np.ceil((self._first - laps + HAIR) * scale), 0)
        counts = np.minimum(np.floor((self._last - laps - HAIR) * scale), SECTORS) - first
        wide = (counts > 0).nonzero()[0]
        horizon, counts = np.full(SECTORS, math.inf), counts[wide].astype(np.intp)
        np.minimum.at(horizon, _runs(first[wide].astype(np.intp), counts), self._furthest[wide].repeat(counts))
        return horizon

    def _pairs(self, turns: Floats) -> tuple[Numbers, Numbers]:
        """Each line with each capsule that it heads for."""
        ahead = ((self._first <= self.sweep) | (self._last >= math.tau)).nonzero()[0]
        twice = np.concatenate([turns, turns + math.tau])
        first = twice.searchsorted(self._first[ahead])
        counts = np.maximum(twice.searchsorted(self._last[ahead]) - first, 0)
        lines = _runs(first, counts)
        return lines - len(turns) * (lines >= len(turns)), ahead.repeat(counts)

    def _entries(self, turns: Floats, capsules: Numbers) -> Floats:
        """How far from its tangent point each line enters its capsule; NaN if it does not."""
        starts, ways = self.lines(turns)
        back, girths = ways.conj(), self.obstacles.girths[capsules] - SLACK
        tips = (self.obstacles.tips[:, capsules] - starts) * back  # now the line is the real axis
        run, edges = tips[1] - tips[0], tips[0] + SIDES * (self.obstacles.normals[capsules] * back * girths)
        with np.errstate(divide="ignore", invalid="ignore"):
            half, shares = np.sqrt(girths**2 - tips.imag**2), -edges.imag / run.imag
            across = np.where((shares >= 0) & (shares <= 1), edges.real + shares * run.real, np.nan)
        enters, leaves = np.fmin(tips.real - half, across), np.fmax(tips.real + half, across)
        return np.where(np.fmax(*leaves) > 0, np.maximum(np.fmin(*enters), 0.0) + self._skip, np.nan)
