"""The parts of a large battle that can affect each other while moves and actions run their course."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from engine.field.geometry import between
from engine.model.battle import Battle
from engine.model.fighter import Fighter, Run

Cell = tuple[int, int]

FEW = 30  # a battle of up to so many is one knot
CELL = 2  # squares


def _course(battle: Battle, fighter: Fighter) -> set[Cell]:
    """The cells that the fighter will pass. A pursuer may cut across to where the quarry goes."""
    side, run = CELL * battle.field.square, fighter.doing
    path = (fighter.at, *run.path) if isinstance(run, Run) else (fighter.at,)
    if isinstance(run, Run) and (quarry := battle.fighters.get(run.target)) and isinstance(quarry.doing, Run):
        path += (*quarry.doing.path, fighter.at)
    points = list(path)
    for a, b in pairwise(path):
        steps = math.ceil(2 * math.dist(a, b) / side)
        points += [between(a, b, step / steps) for step in range(1, steps)]
    return {(int(x // side), int(y // side)) for x, y in points}


def _around(cells: set[Cell], rings: int = 1) -> set[Cell]:
    across = {(x + by, y) for x, y in cells for by in range(-rings, rings + 1)}
    return {(x, y + by) for x, y in across for by in range(-rings, rings + 1)}


def knots(battle: Battle) -> Iterator[tuple[Battle, set[str]]]:
    """For each knot, a battle of only it and its bystanders, and who is in it."""
    if len(battle.fighters) <= FEW:
        yield battle, set(battle.fighters)
        return
    side = CELL * battle.field.square
    busy = {who: fighter for who, fighter in battle.fighters.items() if fighter.doing}
    courses = {who: _around(_course(battle, fighter), fighter.squares // 2) for who, fighter in busy.items()}
    # Whoever works a door may be in anybody's way.
    doors = [who for who, f in busy.items() if f.doing and not isinstance(f.doing, Run) and f.doing.kind == "door"]
    standing = defaultdict[Cell, list[str]](list)
    for who, fighter in battle.fighters.items():
        if not fighter.doing:
            standing[int(fighter.at[0] // side), int(fighter.at[1] // side)].append(who)
    left = dict(busy)
    for first in busy:
        if not left.pop(first, None):
            continue
        knot, near = [first], set[Cell]()
        for who in knot:
            near |= (beside := _around(courses[who]))
            met = [other for other in left if not beside.isdisjoint(courses[other])]
            knot += met
            left = {other: fighter for other, fighter in left.items() if other not in met}
        kept = {*knot, *doors, *(who for cell in _around(near) & standing.keys() for who in standing[cell])}
        kept.update(run.target for who in knot if isinstance(run := busy[who].doing, Run))
        fighters = {who: fighter for who, fighter in battle.fighters.items() if who in kept}
        yield replace(battle, fighters=fighters | _partners(battle, fighters)), set(knot)


def with_pursuers(battle: Battle, who: str) -> list[str]:
    found = [who]
    for quarry in found:
        chasing = (f for f in battle.fighters.values() if isinstance(f.doing, Run) and f.doing.target == quarry)
        found += [fighter.id for fighter in chasing if fighter.id not in found]
    return found


def along(battle: Battle, whom: list[str]) -> Battle:
    """With only these fighters, their targets, and whoever stands by their way."""
    side, near = CELL * battle.field.square, set[Cell]()
    for who in whom:
        near |= _around(_course(battle, battle[who]), 2 + battle[who].squares // 2)
    kept = {*whom, *(run.target for who in whom if isinstance(run := battle[who].doing, Run))}
    fighters = {
        who: f
        for who, f in battle.fighters.items()
        if who in kept or (not f.doing and (int(f.at[0] // side), int(f.at[1] // side)) in near)
    }
    return replace(battle, fighters=fighters | _partners(battle, fighters))


def _partners(battle: Battle, fighters: dict[str, Fighter]) -> dict[str, Fighter]:
    partners = (fighter.riding.mount if fighter.riding else fighter.ridden_by for fighter in fighters.values())
    return {who: battle[who] for who in partners if who in battle.fighters}
