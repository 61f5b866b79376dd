"""What the clock will do if nobody gives another order. It runs the clock's own functions, and keeps nothing."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.field.geometry import Point
from engine.model.ask import Ask
from engine.model.battle import Battle
from engine.model.fighter import Fighter, Run
from engine.model.time import TOP, Moment
from engine.rules.wfrp1 import clock
from engine.rules.wfrp1.knots import knots
from engine.rules.wfrp1.tables import Scene, Tables

ROUNDS_AHEAD = 9
KEPT = 64


class Ending(NamedTuple):
    when: Moment
    fighter: Fighter  # as the move or action leaves them
    points: int  # the EI that it took from now
    yards: float
    battle: Battle


class Future(NamedTuple):
    endings: dict[str, Ending]
    places: dict[str, dict[int, Point]]  # within this round


def rehearsal(tables: Tables, battle: Battle) -> Scene:
    """A scene in which any roll stops the order."""
    return Scene(battle, tables, Ask(lambda _: None))


def foresee(tables: Tables, battle: Battle, whom: set[str]) -> Future:
    future = Future({}, {})
    for knot, watched in knots(battle, whom):
        found = _kept_or_played(tables, knot, watched)
        future.endings.update(found.endings)
        future.places.update(found.places)
    return future


_kept: dict[frozenset[str], tuple[Tables, Battle, Future]] = {}


def _kept_or_played(tables: Tables, battle: Battle, whom: set[str]) -> Future:
    """An order leaves most knots as they were."""
    busy = frozenset(who for who in whom if battle[who].doing)
    battle = replace(battle, orders=0, serial=0)
    if not (known := _kept.pop(busy, None)) or known[0] is not tables or known[1] != battle:
        known = tables, battle, _played(tables, battle, busy)
    _kept[busy] = known
    if len(_kept) > KEPT:
        del _kept[next(iter(_kept))]
    return known[2]


def _played(tables: Tables, battle: Battle, whom: frozenset[str]) -> Future:
    scene, future = rehearsal(tables, battle), Future({}, {})
    busy = dict.fromkeys(whom, 0)
    while busy and scene.battle.round <= battle.round + ROUNDS_AHEAD:
        if scene.battle.at == 0:
            _next_round(scene)
        at, before = scene.battle.at, scene.battle
        ended = dict(clock.progress(scene))
        _shed(scene)
        for who in list(busy):
            doing, fighter = before[who].doing, scene[who]
            busy[who] += bool(doing and doing.since >= at)
            if isinstance(doing, Run) and scene.battle.round == battle.round:
                future.places.setdefault(who, {at: before[who].at})[at - 1] = fighter.at
            if not fighter.doing:
                gone = ended[who].yards if who in ended else 0.0
                future.endings[who] = Ending(scene.battle.now, fighter, busy.pop(who), gone, scene.battle)
    return future


def _next_round(scene: Scene) -> None:
    scene.set(round=scene.battle.round + 1, at=TOP, closed=False)
    _shed(scene)
    clock.new_sequences(scene)


def _shed(scene: Scene) -> None:
    """An injury that runs out on the way changes a mover's speed."""
    now = scene.battle.now
    for fighter in scene.battle.fighters.values():
        if fighter.conditions and fighter.doing:
            left = tuple(held for held in fighter.conditions if not (held.until and held.until.reached_by(now)))
            scene.change(fighter.id, conditions=left)
