"""Fantasy Imperium, as far as initiative, the roll to hit, and a shield's Parry & Attack."""

from collections.abc import Mapping

from engine.model.ask import Option, Part, Refusal
from engine.model.event import Fact
from engine.model.orders import Attack
from engine.rules import tables
from engine.rules.scene import Scene
from engine.rules.turns import TurnBased


class Tables(tables.Tables, frozen=True, kw_only=True):
    weapons: dict[str, tables.Gear]


class Imperium(TurnBased[Tables]):
    @property
    def weapons(self) -> Mapping[str, tables.Gear]:
        return self.tables.weapons

    def initiative(self, scene: Scene[Tables], who: str) -> int:
        profile = scene[who].profile
        score = scene.ask.roll(who, "initiative", 10, "Initiative") + profile["speed"] + profile["initiative"]
        scene.tell("initiative", who, f"{scene[who].name} has initiative {score}.", score=score)
        return score

    def attack(self, scene: Scene[Tables], order: Attack, counter: bool = False) -> None:
        ask, attacker, target = scene.ask, scene[order.who], scene[order.target]
        both = [self.tables.part("both")]
        needs = ask.total(order.who, "needs", "Needs", [Part("skill", attacker.profile["skill"]), *both * counter])
        hit = ask.roll(order.who, "counter hit" if counter else "hit", 100, "To hit", needs) <= needs
        facts: dict[str, Fact] = {"target": target.name, "distance": scene.battle.gap(attacker, target), "needs": needs}
        strikes_back = False
        if hit:
            parries = ask.choose(target.id, "defends", "Defence", [Option("none"), Option("shield")], "none")
            strikes_back = (
                ask.choose(target.id, "counters", "Attack too", [Option("none"), Option("yes")], "none").name == "yes"
            )
            parts = [Part("shield", target.profile["shield"]), *both * strikes_back]
            guard = ask.total(target.id, "defence needs", "Parry needs", parts)
            if (
                parries.name == "none"
                or target.turn.over
                or ask.roll(target.id, "defence", 100, "Parry", guard) > guard
            ):
                raise Refusal("This version cannot work out a Fantasy Imperium wound.")
            facts |= {"defence_needs": guard, "defended": True}
            self.end_turn(scene, target.id)
        scene.tell("attack", order.who, f"{attacker.name} attacks {target.name} in vain.", False, hit=hit, **facts)
        if strikes_back:
            self.attack(scene, Attack(target.id, order.who), counter=True)
