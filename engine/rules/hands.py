"""Taking things up and letting them go."""

from msgspec.structs import replace

from engine.model.fighter import Fighter, Hand

ARMS: dict[Hand, str] = {"main": "right arm", "off": "left arm"}


def let_go(fighter: Fighter, *hands: Hand) -> Fighter:
    for hand in hands:
        if thing := fighter.holds(hand):
            fighter = replace(fighter.holding(hand, ""), dropped=(*fighter.dropped, thing))
    return fighter


def smashed(fighter: Fighter, *hands: Hand) -> Fighter:
    emptied = let_go(fighter, *hands)
    return replace(emptied, dropped=fighter.dropped, broken=fighter.broken + emptied.dropped[len(fighter.dropped) :])


def less_one(things: tuple[str, ...], thing: str) -> tuple[str, ...]:
    place = things.index(thing) if thing in things else len(things)
    return things[:place] + things[place + 1 :]
