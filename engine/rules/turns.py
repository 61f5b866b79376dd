"""A clock on which everyone takes a turn, highest initiative first."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from engine.model.ask import Part, Refusal
from engine.model.battle import Battle
from engine.model.dice import seeded_roll
from engine.model.fighter import Fighter
from engine.model.orders import Attack, Deed, Pass
from engine.model.time import Turn
from engine.rules.interface import RuleSet
from engine.rules.mounts import rests
from engine.rules.scene import Scene, T


def rank(fighter: Fighter) -> tuple[int, ...]:
    return fighter.turn.initiative, *fighter.turn.ties


def in_order(fighters: Iterable[Fighter]) -> list[Fighter]:
    return sorted(fighters, key=rank, reverse=True)


def roll_initiative(
    scene: Scene[Any],
    fighters: Iterable[Fighter],
    parts: Callable[[Fighter], list[Part]],
    ties: Callable[[Fighter], tuple[int, ...]],
    sides: int = 10,
) -> None:
    """The program's dice come first, so that the players fill in one sheet with the foes already on it.

    The last tie is broken by lot and not by a die on the sheet, or twenty foes would roll off all evening.
    """
    for fighter in sorted(fighters, key=lambda fighter: fighter.own_dice):
        who, battle = fighter.id, scene.battle
        die = Part("die", scene.ask.roll(who, "initiative", sides, fighter.name))
        score = scene.ask.total(who, "initiative score", "Initiative", [die, *parts(fighter)])
        lot = seeded_roll(1_000_000, battle.seed, battle.round, who)
        scene.change(who, turn=Turn(score, scene[who].turn.over, True, (*ties(fighter), lot)))
        scene.tell("initiative", who, f"{fighter.name} has initiative {score}.", score=score)


class TurnBased(RuleSet[T]):
    def initiative(self, scene: Scene[T], who: str) -> int:
        raise NotImplementedError

    def attack(self, scene: Scene[T], order: Attack) -> None:
        raise NotImplementedError

    def open_round(self, scene: Scene[T]) -> None:
        for who in scene.battle.fighters:
            scene.change(who, turn=Turn(self.initiative(scene, who), over=False))

    def tick(self, scene: Scene[T]) -> bool:
        """Whoever is due lets the turn go by."""
        for who in (due := self.due(scene.battle)):
            self.end_turn(scene, who)
        return bool(due)

    def end_turn(self, scene: Scene[T], who: str) -> None:
        scene.change(who, turn=replace(scene[who].turn, over=True))

    def due(self, battle: Battle) -> list[str]:
        waiting = (f for f in battle.fighters.values() if not f.turn.over and f.fighting and not rests(battle, f))
        return [first.id] if (first := max(waiting, key=rank, default=None)) else []

    def cue(self, battle: Battle, deed: Deed) -> Deed | None:
        return deed if deed.who in self.due(battle) else None

    def carry_out(self, scene: Scene[T], deed: Deed) -> None:
        if isinstance(deed, Attack):
            if not scene.battle.within_reach(scene[deed.who], scene[deed.target]):
                raise Refusal(f"{scene[deed.target].name} is out of reach.")
            self.attack(scene, deed)
        elif not isinstance(deed, Pass):
            raise Refusal("That is no order in this game.")
        self.end_turn(scene, deed.who)
