"""What a fighter would usually do, so that the GM need not say it every time."""

from engine.model.ask import Line
from engine.model.battle import Battle
from engine.model.fighter import Fighter
from engine.model.orders import Attack, Pass
from engine.rules.conditions import cannot_attack
from engine.rules.interface import Rules


def usual_target(rules: Rules, battle: Battle, fighter: Fighter) -> Fighter | None:
    """The foe last fought if still within reach, or else the nearest; one who has just fallen comes last."""
    near = (battle[foe.id] for foe in rules.targets(battle, fighter))
    return min(
        near, key=lambda foe: (not foe.fighting, foe.id != fighter.target, battle.gap(fighter, foe)), default=None
    )


def usual_choice(battle: Battle, asked: Line) -> str:
    """On autopilot, the wary pay for a parry when none is free, and so does anyone who has no attack to lose."""
    fighter = battle.fighters.get(asked.who)
    if not fighter or not fighter.pilot or asked.purpose != "defends" or asked.usual != "none":
        return asked.usual
    if fighter.temperament not in ("cautious", "coward") and not cannot_attack(fighter):
        return asked.usual
    return next((way.name for way in asked.options if way.name in ("shield", "parry") and not way.barred), "none")


def foes_attacks(rules: Rules, battle: Battle) -> list[Attack]:
    """Every attack that is due now from someone for whom the program rolls."""
    guide = rules.guide()
    due = (battle[who] for who in rules.due(battle))
    able = (f for f in due if not f.own_dice and not f.player and guide.can_attack(battle, f))
    return [
        rules.usual_attack(battle, f.id, foe.id)
        for f in able
        if (foe := usual_target(rules, battle, f)) and foe.fighting
    ]


def next_of_volley(rules: Rules, battle: Battle, struck: str) -> Attack | Pass | None:
    """Where fighters take turns, the one who has just `struck` gives up what is left of theirs to let the next come."""
    if attacks := foes_attacks(rules, battle):
        return attacks[0]
    takes_turns = not rules.tables.game.clock
    return Pass(struck) if takes_turns and struck in rules.due(battle) and battle.engaged_with(battle[struck]) else None
