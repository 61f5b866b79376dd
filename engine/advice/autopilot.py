"""What a fighter would do, left to the program: the aims are the same in every game, and the orders are its own."""

import math
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, partial
from itertools import chain, islice
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.advice import ways
from engine.advice.tactics.base import POOR, Plan, Plans, Tactics
from engine.advice.tactics.wfrp1 import Wfrp1Tactics
from engine.advice.wits import Memory, foes_in_sight, friends_in_sight, is_down
from engine.field.geometry import Path
from engine.field.terrain import same_level
from engine.field.walls import indexed
from engine.model.battle import Battle
from engine.model.dice import seeded_roll
from engine.model.fighter import Fighter, Run
from engine.model.orders import Attack, Mark, Move, Order
from engine.play.attempt import Outcome, attempt
from engine.rules.conditions import cannot_act
from engine.rules.interface import Rules

TACTICS: dict[str, Callable[[Any], Tactics[Any]]] = {"wfrp1": Wfrp1Tactics}

PATIENCE = 2  # rounds for which the cautious and the cowardly let the foe come to them
TRIED = 3  # foes that a fighter looks for a way to, or a shot at
HOPELESS = 5  # per cent to hit
# In squares.
CLOSE = 8  # nearer than this, nobody reaches for a bow, and the aggressive put theirs away
CROWD = 1.5  # how much further off a foe seems for each friend who is after them already


class Suggestion(NamedTuple):
    who: str
    plan: Plan
    foe: str  # whom it is aimed at
    path: Path


class Autopilot:
    """It keeps each fighter's memory of one fight. Asking it twice about one moment gives the same answer."""

    def __init__(self, rules: Rules, game: str) -> None:
        self.rules, self.tactics = rules, TACTICS[game](rules)
        self.memories: dict[str, Memory] = defaultdict(Memory)

    def decide(self, battle: Battle, who: str, put: Callable[[Battle, Order], Outcome]) -> tuple[Plan, Outcome]:
        """The best plan that the rules allow. Only they know if there is a way somewhere, so each is put to them."""
        memory = self.memories[who]
        for plan in Mind(self.tactics, battle, battle[who], memory).plans():
            order = plan.order
            if isinstance(order, Move) and order in memory.barred[1] and memory.barred[0] == _stand(battle):
                continue
            outcome = put(battle, order)
            if not outcome.refusal and not _goes_nowhere(battle, order, outcome):
                return plan, outcome
            if isinstance(order, Move) and not (outcome.refusal and outcome.refusal.waits):
                stand, moves = memory.barred
                memory.barred = (now := _stand(battle)), (moves if stand == now else frozenset()) | {order}
        plan = self.tactics.wait(battle, battle[who])
        return plan, put(battle, plan.order)

    def suggest(self, battle: Battle, due: list[str]) -> list[Suggestion]:
        """Each allows for where those before are going. No die is rolled, so none gives away what the dice will say."""
        found = []
        for who in due:
            plan, outcome = self.decide(battle, who, partial(attempt, self.rules, pause=True))
            order, after = plan.order, outcome.battle[who]
            aim = order.target if isinstance(order, Attack) else order.to if isinstance(order, Move) else ""
            path = after.doing.path if isinstance(after.doing, Run) else dict.fromkeys((battle[who].at, after.at))
            found.append(Suggestion(who, plan, aim if isinstance(aim, str) else "", tuple(path)))
            battle = outcome.battle if outcome.done else battle
        return found

    def in_order(self, battle: Battle, due: list[str]) -> list[str]:
        """Of those due at once, blows come before moves, and chance settles the rest: never the order in the file."""
        if len(due) < 2:
            return due
        lots = {who: seeded_roll(2**32, battle.seed, battle.round, battle.at, who) for who in due}
        return sorted(due, key=lambda who: (not self._has_a_blow(battle, battle[who]), lots[who]))

    def _has_a_blow(self, battle: Battle, fighter: Fighter) -> bool:
        return self.tactics.is_missile(fighter.weapon) or not fighter.fighting or bool(battle.engaged_with(fighter))

    def is_decided(self, battle: Battle, due: list[str]) -> bool:
        """Blows at one moment are simultaneous, so one from someone who has just fallen may still make it a draw."""
        first = None
        for fighter in battle.fighters.values():
            if fighter.side != first and not fighter.dead and self._counts(fighter):
                if first is not None:
                    return False
                first = fighter.side
        return all(battle[who].fighting for who in due)

    def sides_left(self, battle: Battle) -> set[str]:
        return {fighter.side for fighter in battle.fighters.values() if self._counts(fighter)}

    def _counts(self, fighter: Fighter) -> bool:
        """Whether the fighter can still fight, or is yet to come."""
        there = fighter.status == "fighting" or (fighter.status == "waiting" and fighter.arrives > 0)
        return there and not is_down(fighter) and not self.tactics.is_harmless(fighter)


def _stand(battle: Battle) -> object:
    """All that a route depends on."""
    return battle.field, [(f.at, f.height, f.doing, f.fighting, f.down) for f in battle.fighters.values()]


def _goes_nowhere(battle: Battle, order: Order, outcome: Outcome) -> bool:
    if not isinstance(order, Move) or not outcome.done:
        return False
    before, after = battle[order.who], outcome.battle[order.who]
    struck = any(event.event == "attack" for event in outcome.events)
    return not (after.doing or struck) and math.dist(before.at, after.at) < 0.01


class Mind:
    """One fighter at one moment."""

    def __init__(self, tactics: Tactics[Any], battle: Battle, fighter: Fighter, memory: Memory) -> None:
        self.tactics, self.battle, self.me, self.memory = tactics, battle, fighter, memory
        self.temper = fighter.temperament or ("archer" if tactics.is_missile(fighter.weapon) else "aggressive")
        self.able = not cannot_act(fighter)  # if not, they have been struck at this very moment, and have a last blow
        memory.note_litter(fighter)

    def plans(self) -> Plans:
        """The best first. They are worked out only as far as they are wanted."""
        battle, me = self.battle, self.me
        engaged = battle.engaged_with(me)
        if not me.fighting:
            engaged = [battle[foe.id] for foe in battle.as_before().engaged_with(me.as_before())]
        if self.able:
            yield from self.tactics.first(battle, me)
        if me.ridden_by:  # a mount only kicks
            for foe in engaged:
                yield from self.tactics.strike(battle, me, foe, self.temper)
            return
        if self.able and self._afraid(engaged):
            yield from self._flee(engaged)
        if engaged:
            yield from self._fight(engaged)
        elif not self.able:
            yield from self._shoot() if self._can_shoot() else ()
        elif self.foes:
            self.memory.goal = self.foes[0].at
            yield from self._close_in()
        else:
            yield from self._look()

    @cached_property
    def foes(self) -> list[Fighter]:
        """Those in sight, the most inviting first."""
        battle, me = self.battle, self.me
        after = [f.target for f in battle.fighters.values() if f.side == me.side and f is not me and f.fighting]
        # The cautious would rather join a friend than open a fight of their own.
        crowd = CROWD * battle.field.square
        shy = self.temper in ("cautious", "coward")

        def appeal(foe: Fighter) -> tuple[bool, float]:
            friends = abs(after.count(foe.id) - shy)
            return is_down(foe) or self.tactics.is_harmless(foe), battle.gap(me, foe) + crowd * friends

        return sorted(foes_in_sight(battle, me), key=appeal)

    def _afraid(self, engaged: list[Fighter]) -> bool:
        me = self.me
        if self.memory.ran or (me.conditions and any(held.name == "must flee" for held in me.conditions)):
            return True
        if (me.conditions or not self._armed()) and engaged and self._is_hopeless(engaged):
            return True
        if self.temper != "coward":
            return False
        hurt = me.criticals or 2 * me.wounds <= me.profile[self.tactics.tables.game.wounds]
        foes = sum(not is_down(foe) for foe in self.foes)
        return bool(hurt) or foes > 2 * (1 + sum(not is_down(f) for f in friends_in_sight(self.battle, me)))

    def _is_hopeless(self, engaged: list[Fighter]) -> bool:
        """Alone against a foe, with next to no chance of a hit, and with nothing better to draw."""
        lasting = replace(self.me, conditions=tuple(held for held in self.me.conditions if not held.until))
        if self.tactics.chance(lasting) > HOPELESS or all(map(is_down, engaged)):
            return False
        able = (friend for friend in friends_in_sight(self.battle, self.me) if not is_down(friend))
        return not any(able) and not any(self._take(missile=False))

    def _flee(self, engaged: list[Fighter]) -> Plans:
        battle, me, memory = self.battle, self.me, self.memory
        foes = engaged + self.foes
        if not engaged and (not foes or (memory.ran and memory.ran != me.at)):
            yield Plan(Mark((me.id,), status="fled"), "gets away")
        memory.ran = memory.ran or me.at
        for spot in ways.flights(battle, me, foes):
            yield from self.tactics.flee(battle, me, spot)
        if engaged:
            yield Plan(Mark((me.id,), status="surrendered"), "is cornered, and surrenders")

    def _fight(self, engaged: list[Fighter]) -> Plans:
        battle, me, tactics = self.battle, self.me, self.tactics
        if self.able and (me.carried or me.dropped):
            yield from self._take(missile=False)
        foe = min(engaged, key=lambda f: (is_down(f), f.id != me.target, not f.prone)) if engaged[1:] else engaged[0]
        if self.able and is_down(foe) and self.foes and not is_down(self.foes[0]):
            yield from self._close_in()  # the helpless can wait
        yield from tactics.strike(battle, me, foe, self.temper)

    def _armed(self) -> bool:
        weapon = self.me.weapon
        return bool(weapon) and not self.tactics.is_missile(weapon) and self.tactics.worth(self.me, weapon) > 0

    def _can_shoot(self) -> bool:
        return self.tactics.is_missile(self.me.weapon) and self.tactics.worth(self.me, self.me.weapon) > 0

    def _take(self, missile: bool) -> Plans:
        me, tactics = self.me, self.tactics
        things = (*me.carried, *self.memory.at_feet(self.battle, me))
        held = tactics.worth(me, me.weapon) if me.weapon and tactics.is_missile(me.weapon) == missile else 0
        fit = [thing for thing in things if tactics.is_missile(thing) == missile and tactics.worth(me, thing) > held]
        if fit and held <= POOR:
            yield from tactics.take(self.battle, me, max(fit, key=lambda thing: tactics.worth(me, thing)))

    def _close_in(self) -> Plans:
        battle, me, tactics, nearest = self.battle, self.me, self.tactics, self.foes[0]
        close = battle.gap(me, nearest) < CLOSE * battle.field.square and self._open_ground(nearest)
        if self._can_shoot():
            if self.temper == "aggressive" and close:
                yield from self._take(missile=False)
            yield from self._shoot()
        elif self.temper != "aggressive" and not close:
            yield from self._take(missile=True)
        if close or not self._can_shoot():
            yield from self._take(missile=False)
        if self._hangs_back():
            return
        if not self._can_shoot() or close:
            for foe in self.foes[:TRIED]:
                yield from tactics.charge(battle, me, foe, self.temper)
        if path := ways.way_to(battle, me, nearest.at):
            short = battle.gap(me, nearest) / battle.field.square - 1
            yield from self._follow(path, f"goes towards {nearest.name}", min(ways.LEG, max(2, short)))
        elif not self._can_shoot():
            yield from self._take(missile=True)
        # Two who crowd one doorway may each keep the other out, until one of them gives way.
        jammed = path and not battle.engaged_with(nearest)
        for spot in islice(ways.steps_back(battle, me, nearest), 1) if jammed else ():
            yield from tactics.go(battle, me, spot, "makes room")

    def _open_ground(self, foe: Fighter) -> bool:
        return same_level(self.me.height, foe.height) and not indexed(self.battle.field.walls).bars(self.me.at, foe.at)

    def _hangs_back(self) -> bool:
        if self.temper not in ("cautious", "coward") or self.battle.round > PATIENCE:
            return False
        begun = any(self.battle.engaged_with(friend) for friend in friends_in_sight(self.battle, self.me))
        return not begun and not any(self.tactics.is_missile(foe.weapon) for foe in self.foes)

    def _shoot(self) -> Plans:
        battle, me, tactics = self.battle, self.me, self.tactics
        if self.able:
            yield from tactics.reload(battle, me)
        # A foe who is in among friends is a poor mark.
        marks = self.foes[: 2 * TRIED]
        best = (foe for foe in marks if not is_down(foe) and not battle.engaged_with(foe))
        if foe := next((foe for foe in chain(best, marks) if tactics.has_a_shot(battle, me, foe)), None):
            yield from tactics.shoot(battle, me, foe)
            yield tactics.wait(battle, me)
        for moved in ways.side_steps(battle, me, marks[0]) if marks and self.able else ():
            if tactics.has_a_shot(battle.having(moved), moved, marks[0]):
                yield from tactics.go(battle, me, moved.at, f"steps aside for a shot at {marks[0].name}")

    def _look(self) -> Plans:
        battle, me = self.battle, self.me
        if self._can_shoot():
            yield from self.tactics.reload(battle, me)
        else:
            yield from self._take(missile=False)
        if busy := next((friend for friend in friends_in_sight(battle, me) if battle.engaged_with(friend)), None):
            self.memory.goal = busy.at
        if (self.memory.goal or not self._hangs_back()) and (path := ways.search(battle, me, self.memory)):
            yield from self._follow(path, "goes looking for a foe")

    def _follow(self, path: Path, words: str, most: float = ways.LEG) -> Plans:
        for leg in ways.legs(self.battle, self.me, path, most):
            if leg.door:
                yield from self.tactics.open(self.battle, self.me, leg.door)
            else:
                yield from self.tactics.go(self.battle, self.me, leg.to, words)
