"""A clock on which everyone takes a turn, highest initiative first."""

from abc import abstractmethod

from engine.model.ask import Refusal
from engine.model.battle import Battle
from engine.model.orders import Attack, Deed, Pass
from engine.model.time import Turn
from engine.rules.interface import RuleSet
from engine.rules.scene import Scene, T


class TurnBased(RuleSet[T]):
    @abstractmethod
    def initiative(self, scene: Scene[T], who: str) -> int: ...

    @abstractmethod
    def attack(self, scene: Scene[T], order: Attack) -> None: ...

    def open_round(self, scene: Scene[T]) -> None:
        for who in scene.battle.fighters:
            scene.change(who, turn=Turn(self.initiative(scene, who), over=False))

    def tick(self, scene: Scene[T]) -> bool:
        for who in (due := self.due(scene.battle)):
            self.end_turn(scene, who)
        return bool(due)

    def end_turn(self, scene: Scene[T], who: str) -> None:
        scene.change(who, turn=Turn(scene[who].turn.initiative))

    def due(self, battle: Battle) -> list[str]:
        waiting = [fighter for fighter in battle.fighters.values() if fighter.fighting and not fighter.turn.over]
        return [max(waiting, key=lambda fighter: fighter.turn.initiative).id] if waiting else []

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
