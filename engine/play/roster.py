"""The GM's changes to who is in the battle, and where."""

import re
from itertools import count
from typing import Any

from msgspec.structs import asdict, replace

from engine.field.routes import free_spot
from engine.files import limits
from engine.files.encounter import facing_a_foe
from engine.files.names import folded, match
from engine.model.ask import Refusal
from engine.model.battle import Battle
from engine.model.fighter import Run
from engine.model.orders import Add, Edit, Halt, Mark, Place, Remove
from engine.model.time import Sequence, Turn
from engine.rules import ground
from engine.rules.interface import Rules
from engine.rules.scene import Scene, listed


def new_names(battle: Battle, name: str, wanted: int) -> list[str]:
    """Six orcs are Orc 1 to Orc 6, and the next is Orc 7."""
    taken = {folded(fighter.name) for fighter in battle.fighters.values()}
    stem = re.sub(r"\s+\d+$", "", name)
    if wanted == 1 and folded(name) not in taken and (stem != name or folded(f"{stem} 1") not in taken):
        return [name]
    free = (f"{stem} {n}" for n in count(1 + (folded(stem) in taken)) if folded(f"{stem} {n}") not in taken)
    return [next(free) for _ in range(wanted)]


def _side(battle: Battle, side: str) -> str:
    if not side.strip():
        raise Refusal("A fighter needs a side.")
    return match(side, (fighter.side for fighter in battle.fighters.values())) or side.strip()


def add(rules: Rules, scene: Scene[Any], order: Add) -> None:
    if not order.fighter.name.strip():
        raise Refusal("A fighter needs a name.")
    if len(scene.battle.fighters) + order.count > limits.FIGHTERS:
        raise Refusal(f"A battle holds at most {limits.FIGHTERS:,} fighters.")
    fresh = replace(order.fighter, doing=None, released=None, before=None, sequence=Sequence(), turn=Turn())
    fresh = replace(fresh, side=_side(scene.battle, fresh.side), dealt={}, beaten=(), orders=0)
    names = new_names(scene.battle, fresh.name.strip(), order.count)
    for name in names:
        scene.set(serial=scene.battle.serial + 1)
        battle = scene.battle
        fighter = replace(
            fresh, id=f"f{battle.serial}", name=name, height=fresh.height or battle.field.height_at(fresh.at)
        )
        taken = tuple(ground.rim(battle, fighter, other) for other in battle.fighters.values())
        spot = free_spot(ground.walker(battle, fighter)._replace(bodies=taken), fighter.at, on_squares=True)
        fighter = facing_a_foe(battle, replace(fighter, at=spot))
        scene.put(rules.enlist(battle, fighter) if battle.started else fighter)
    scene.tell("added", "", f"Added: {listed(names)}.")


def edit(rules: Rules, scene: Scene[Any], order: Edit) -> None:
    old, new = scene[order.fighter.id], replace(order.fighter, name=order.fighter.name.strip())
    if not new.name:
        raise Refusal("A fighter needs a name.")
    if match(new.name, (f.name for f in scene.battle.fighters.values() if f.id != new.id)):
        raise Refusal(f"Another fighter is already called {new.name}.")
    scene.put(replace(new, side=_side(scene.battle, new.side), before=None))
    changed = [key.replace("_", " ") for key, value in asdict(old).items() if value != getattr(new, key)]
    scene.tell("edited", new.id, f"{new.name} is edited: {', '.join(changed) or 'no change'}.")


def remove(rules: Rules, scene: Scene[Any], order: Remove) -> None:
    names = [scene[who].name for who in order.fighters]
    scene.set(fighters={who: fighter for who, fighter in scene.battle.fighters.items() if who not in order.fighters})
    scene.tell("removed", "", f"Removed: {listed(names)}.")


def place(rules: Rules, scene: Scene[Any], order: Place) -> None:
    who = order.fighter
    if max(map(abs, order.at)) > limits.YARDS:
        raise Refusal(f"That is more than {limits.YARDS:,} yards away.")
    if isinstance(scene[who].doing, Run):
        rules.carry_out(scene, Halt(who))
    scene.change(who, at=order.at, height=ground.height_after(scene.battle, scene[who], order.at))
    started = scene.battle.started
    scene.tell("placed", who, f"{scene[who].name} is placed{' at no cost' * started}.", ruling=started or None)


def mark(rules: Rules, scene: Scene[Any], order: Mark) -> None:
    changes = {key: value for key, value in asdict(order).items() if value is not None and key != "fighters"}
    if order.side is not None:
        changes["side"] = _side(scene.battle, order.side)
    if order.arrives is not None:
        if order.arrives <= scene.battle.round:
            raise Refusal(f"Round {order.arrives} has already begun.")
        changes["status"] = "waiting"
    for who in order.fighters:
        scene.change(who, before=None, **changes)
    words = {
        "status": order.status,
        "side": f"on the side of {changes.get('side')}",
        "hidden": "hidden" if order.hidden else "in plain sight",
        "height": f"{order.height or 0:g} yd up",
        "arrives": f"waiting for round {order.arrives}",
        "own_dice": "player rolls" if order.own_dice else "program rolls",
    }
    said = ", ".join(word for key, word in words.items() if key in changes and word)
    scene.tell("marked", "", f"{listed([scene[who].name for who in order.fighters])}: {said}.")
