"""WFRP 2nd edition, as far as initiative and the roll to hit."""

from collections.abc import Mapping

from engine.model.ask import Part, Refusal
from engine.model.orders import Attack
from engine.rules import tables
from engine.rules.scene import Scene
from engine.rules.turns import TurnBased


class Tables(tables.Tables, frozen=True, kw_only=True):
    weapons: dict[str, tables.Gear]


class Wfrp2(TurnBased[Tables]):
    @property
    def weapons(self) -> Mapping[str, tables.Gear]:
        return self.tables.weapons

    def initiative(self, scene: Scene[Tables], who: str) -> int:
        fighter = scene[who]
        if scene.battle.round > 1:
            return fighter.turn.initiative
        score = fighter.profile["Ag"] + scene.ask.roll(who, "initiative", 10, "Initiative")
        scene.tell("initiative", who, f"{fighter.name} has initiative {score}.", score=score)
        return score

    def attack(self, scene: Scene[Tables], order: Attack) -> None:
        attacker, target = scene[order.who], scene[order.target]
        needs = scene.ask.total(order.who, "needs", "Needs", [Part("WS", attacker.profile["WS"])])
        if scene.ask.roll(order.who, "hit", 100, "To hit", needs) <= needs:
            raise Refusal("This version cannot work out a 2nd-edition hit.")
        facts = {"target": target.name, "distance": scene.battle.gap(attacker, target), "needs": needs}
        scene.tell("attack", order.who, f"{attacker.name} misses {target.name}.", hit=False, **facts)  # type: ignore[arg-type]
