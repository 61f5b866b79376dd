"""Whether two places are joined at all. Without this, a search for a way into a shut room would try the whole map.

Obstacles that overlap are linked, and the links form rings. Two free points are in the same room just when they lie
inside the same rings.
"""

from functools import cached_property, reduce
from itertools import count
from operator import xor

import numpy as np
import shapely

from engine.field.obstacles import SLACK, Numbers, Obstacles, Points


class Links:
    """Each runs from one capsule's first tip, across the narrowest gap, to the other's."""

    def __init__(self, obstacles: Obstacles, known: "Links | None" = None) -> None:
        """`known` has the links among the first of these obstacles."""
        old = len(known.shapes) if known else 0
        tips = obstacles.tips[:, old:].T.copy().view(np.float64).reshape(-1, 2, 2)
        new, discs = np.asarray(shapely.linestrings(tips)), obstacles.runs[old:] == 0
        new[discs] = shapely.points(tips[discs, 0])
        self.shapes: np.ndarray = np.concatenate([known.shapes, new]) if known else new
        girths = obstacles.girths
        one, other = shapely.STRtree(self.shapes).query(new, "dwithin", girths[old:] + girths.max(initial=0.0))
        pairs = np.stack([one + old, other])[:, other < one + old]
        gaps = shapely.get_coordinates(shapely.shortest_line(*self.shapes[pairs])).view(np.complex128).reshape(-1, 2).T
        shut = np.abs(gaps[0] - gaps[1]) < girths[pairs].sum(axis=0) - SLACK
        routes = np.stack([obstacles.tips[0, pairs[0]], *gaps, obstacles.tips[0, pairs[1]]])
        self.pairs: Numbers = np.hstack([known.pairs, pairs[:, shut]]) if known else pairs[:, shut]
        self.routes: Points = np.hstack([known.routes, routes[:, shut]]) if known else routes[:, shut]

    @cached_property
    def _rings(self) -> list[int]:
        """For each link, a bit for each ring that it is part of. Each link outside a spanning forest closes one."""
        linked: list[list[tuple[int, int]]] = [[] for _ in self.shapes]
        for link, (one, other) in enumerate(self.pairs.T.tolist()):
            linked[one].append((other, link))
            linked[other].append((one, link))
        rings, through, seen = [0] * self.pairs.shape[1], [0] * len(linked), [False] * len(linked)
        bits = (1 << number for number in count())
        for root in range(len(linked)):
            tree = [(root, root, -1)] * (not seen[root])
            seen[root] = True
            for capsule, _, came_by in tree:
                for other, link in linked[capsule]:
                    if not seen[other]:
                        seen[other] = True
                        tree.append((other, capsule, link))
                    elif link != came_by:
                        rings[link] = rings[link] or next(bits)
                        through[capsule] ^= rings[link]
            for capsule, parent, link in reversed(tree[1:]):
                rings[link] = through[capsule]
                through[parent] ^= through[capsule]
        return rings

    def room_of(self, point: complex) -> int:
        """The rings that a ray from the point crosses an odd number of times."""
        below = self.routes.imag > point.imag
        legs, links = (below[:-1] != below[1:]).nonzero()
        a, b = self.routes[legs, links] - point, self.routes[legs + 1, links] - point
        crossed = links[a.real - a.imag * (b - a).real / (b - a).imag > 0]
        return reduce(xor, (self._rings[link] for link in crossed.tolist()), 0)
