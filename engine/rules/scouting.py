"""Searching ahead of time for the routes that a drag may ask for."""

import contextlib
import math
from collections.abc import Callable, Iterator
from functools import cache, partial

from engine.field.geometry import Point
from engine.field.haste import in_instalments
from engine.field.routes import route_to
from engine.model.ask import Refusal
from engine.model.battle import Battle
from engine.model.fighter import Fighter
from engine.rules.ground import plan, walker, ways

LATTICES = (4, 16), (8, 48)  # squares between the places that are tried, and to the furthest of them
STEP = 3  # ms


@cache
def _offsets() -> set[Point]:
    lines = ((range(-reach, reach + 1, spacing), reach) for spacing, reach in LATTICES)
    return {(x, y) for line, reach in lines for x in line for y in line if 0 < math.hypot(x, y) <= reach}


def _searches(battle: Battle, mover: Fighter) -> Iterator[tuple[Point, Callable[[], object]]]:
    square = battle.field.square
    for across, down in _offsets():
        x, y = mover.at[0] + across * square, mover.at[1] + down * square
        if battle.field.holds((x, y)):
            yield (x, y), partial(plan, battle, mover, (x, y), (), squeeze=True)
    # A place that friends shut off may be too small for the lattice, but the way there passes through one of them.
    walk = walker(battle, mover)
    *_, (pushing, _) = ways(battle, mover, walk)
    for friend in walk.floor().shutting(set(walk.bodies) - set(pushing.bodies)):
        yield friend.centre, partial(route_to, pushing, friend.centre)


def scout(battle: Battle, mover: Fighter) -> Iterator[object]:
    """Plan to places all round the mover, nearest first and a little at each step.

    A near place may be a long way round, or only to be reached by a liberty, and that is just what a drag would wait
    for. The work is not lost for as long as what is yielded is kept.
    """
    walks = (walker(battle, mover), walker(battle, mover, yards=math.inf))
    floors = frozenset(way.floor() for walk in walks for way, _ in ways(battle, mover, walk))
    yield floors
    for _, search in sorted(_searches(battle, mover), key=lambda pair: math.dist(pair[0], mover.at)):
        yield floors
        with contextlib.suppress(Refusal):
            for _ in in_instalments(search, STEP):
                yield floors
