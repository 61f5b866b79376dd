"""Searching ahead of time for the routes that a drag may ask for."""

import contextlib
import math
from collections.abc import Iterator
from functools import cache
from itertools import count

from engine.field.geometry import Point
from engine.field.haste import Unfinished, at_most
from engine.model.ask import Refusal
from engine.model.battle import Battle
from engine.model.fighter import Fighter
from engine.rules.ground import plan, walker, ways

SPACING, REACH = 4, 48  # squares between the places that are tried, and to the furthest
EFFORT = 8  # at one step: about 3 ms


@cache
def _offsets() -> list[Point]:
    line = range(-REACH, REACH + 1, SPACING)
    return sorted(((x, y) for x in line for y in line if 0 < math.hypot(x, y) <= REACH), key=lambda at: math.hypot(*at))


def scout(battle: Battle, mover: Fighter) -> Iterator[object]:
    """Plan to places all round the mover, nearest first and a little at each step.

    A near place may be a long way round, or only to be reached by a liberty, and that is just what a drag would wait
    for. The work is not lost for as long as what is yielded is kept.
    """
    walks = (walker(battle, mover), walker(battle, mover, yards=math.inf))
    floors = frozenset(way.floor() for walk in walks for way, _ in ways(battle, mover, walk))
    square, size = battle.field.square, battle.field.size
    for across, down in _offsets():
        x, y = mover.at[0] + across * square, mover.at[1] + down * square
        if size and not (0 <= x <= size[0] and 0 <= y <= size[1]):
            continue
        for effort in count(EFFORT):
            yield floors
            with contextlib.suppress(Unfinished), at_most(effort):
                with contextlib.suppress(Refusal):
                    plan(battle, mover, (x, y), (), squeeze=True)
                break
