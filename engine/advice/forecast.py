"""What many fights add up to. It is all counts, so the order in which they end makes no difference."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Any

from engine.advice.autopilot import Autopilot
from engine.advice.fight import MOST_ROUNDS, Ending
from engine.model.battle import Battle
from engine.model.fighter import Fighter
from engine.rules.interface import Rules

FIGHTS = 500
Z = 1.96  # margins are those of 95 forecasts in 100
ASSUMES = "Everyone fights by autopilot tactics: no spells, no healing and no tricks."


def cannot_forecast(rules: Rules, battle: Battle) -> str:
    if len(Autopilot(rules, battle.rules).sides_left(battle)) < 2:
        return "A forecast needs two sides that can fight. Add fighters, or put some on another side."
    return ""


class Forecast:
    def __init__(self, battle: Battle, endings: Iterable[Ending] = ()) -> None:
        self.battle = battle
        self.fighters = [f for f in battle.fighters.values() if f.status != "bystander"]
        self.fights = self.draws = self.unfinished = 0
        self.wins = Counter(dict.fromkeys((fighter.side for fighter in self.fighters), 0))
        self.lengths = Counter[int]()
        self.down, self.dead = Counter[str](), Counter[str]()
        for ending in endings:
            self.add(ending)

    def add(self, ending: Ending) -> None:
        self.fights += 1
        self.draws += not ending.sides
        self.unfinished += len(ending.sides) > 1
        self.wins.update(ending.sides if len(ending.sides) == 1 else ())
        self.lengths[ending.rounds] += 1
        self.down.update(ending.down)
        self.dead.update(ending.dead)

    def share(self, count: int) -> float:
        return count / max(1, self.fights)

    def bounds(self, count: int) -> tuple[float, float]:
        """Wilson's interval, which still has a width when every fight has gone one way."""
        if not self.fights:
            return 0.0, 1.0
        share, pull = self.share(count), Z * Z / self.fights
        half = math.sqrt(pull * share * (1 - share) + pull * pull / 4)
        return max(0.0, (share + pull / 2 - half) / (1 + pull)), min(1.0, (share + pull / 2 + half) / (1 + pull))

    def margin(self, count: int) -> float:
        return max(abs(bound - self.share(count)) for bound in self.bounds(count))

    def chance(self, count: int) -> str:
        return f"{self.share(count):.0%} ± {max(1, round(100 * self.margin(count)))}"

    @property
    def rounds(self) -> float:
        return self.share(sum(rounds * count for rounds, count in self.lengths.items()))

    @property
    def heroes(self) -> list[Fighter]:
        """The players' characters, or else the first side."""
        return [f for f in self.fighters if f.player] or [f for f in self.fighters if f.side == self.fighters[0].side]

    def row(self) -> dict[str, Any]:
        everyone = self.battle.fighters.values()
        return {
            "fights": self.fights,
            "wins": {side: self.share(count) for side, count in self.wins.items()},
            "margins": {side: round(self.margin(count), 4) for side, count in self.wins.items()},
            "draws": self.share(self.draws),
            "unfinished": self.share(self.unfinished),
            "rounds": self.rounds,
            "down": {fighter.name: self.share(self.down[fighter.id]) for fighter in everyone},
            "dead": {fighter.name: self.share(self.dead[fighter.id]) for fighter in everyone},
        }

    def text(self) -> str:
        ends = {f"Won by {side}": count for side, count in self.wins.items()}
        ends |= {"Drawn": self.draws, f"Undecided after {MOST_ROUNDS} rounds": self.unfinished}
        wide = max(len(words) for words in (*ends, *(fighter.name for fighter in self.fighters))) + 2
        return "\n".join(
            [
                f"{self.battle.title or 'The battle'}, fought {self.fights:,} time{'s' * (self.fights != 1)}. {ASSUMES}",
                "",
                *(f"{words:<{wide}}{self.chance(count):>9}" for words, count in ends.items()),
                f"{'Mean length':<{wide}}{self.rounds:>4.1f} rounds",
                "",
                f"{'':<{wide}}down  dead",
                *(
                    f"{f.name:<{wide}}{self.share(self.down[f.id]):>4.0%}  {self.share(self.dead[f.id]):>4.0%}"
                    for f in self.fighters
                ),
            ]
        )
