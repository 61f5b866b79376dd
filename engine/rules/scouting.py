"""Searching ahead of time for the routes that a drag may ask for."""

import heapq
import math
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from engine.field.routes import Walker
from engine.model.battle import Battle
from engine.model.fighter import Fighter
from engine.rules.ground import walker, ways
from engine.rules.lurkers import lurkers, unaware

if TYPE_CHECKING:
    from engine.field.floor import Floor

STEP = 8  # bends
MOST = 6000  # for one level; 2,000 walls and 200 bodies make about 1,600 on each floor
LEVELS = 3


def _floors(battle: Battle, mover: Fighter, walk: Walker) -> Iterator["Floor"]:
    """Pushing past friends opens no new ground unless one of them shuts some off."""
    for way, _ in ways(battle, mover, walk):
        if way.bodies is walk.bodies or walk.floor().is_shut_by(set(walk.bodies) - set(way.bodies)):
            yield way.floor()


def scout(battle: Battle, mover: Fighter) -> Iterator[object]:
    """Find the ways to all the ground, the mover's own level first, and a little at each step.

    A near place may be a long way round, or only to be reached by a liberty, and that is just what a drag would wait
    for. The work is not lost for as long as what is yielded is kept.
    """
    battle = unaware(battle, lurkers(battle, mover))
    heights = dict.fromkeys(fighter.height for fighter in (mover, *battle.fighters.values()))
    for height in islice(heights, LEVELS):
        walks = walker(battle, mover, heights=(height,)), walker(battle, mover, heights=(height,), yards=math.inf)
        floors = frozenset(floor for walk in walks for floor in _floors(battle, mover, walk))
        yield floors
        bends = heapq.merge(*(floor.spread(math.inf) for floor in floors), key=lambda bend: bend.yards)
        for _ in islice(bends, 0, MOST, STEP):
            yield floors
