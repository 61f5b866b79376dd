"""Where a hit falls: parts out of reach, big monsters, and bodies that are not a man's (P10, P12 to P14)."""

from collections.abc import Collection

from engine.field.geometry import Point, angle_between, bearing
from engine.model.ask import Ask, Option
from engine.model.fighter import SQUARES, Fighter
from engine.rules.wfrp2.scores import protection
from engine.rules.wfrp2.tables import BodyPart, Tables

SIZES = tuple(SQUARES)
LEGS = ("right leg", "left leg")
EQUALLY_NEAR = 10  # degrees; nobody sets a miniature down more exactly than this


def parts_of(tables: Tables, fighter: Fighter) -> tuple[BodyPart, ...]:
    return tables.bodies.get(fighter.body, tables.bodies["upright"]).parts


def out_of_reach(attacker: Fighter, target: Fighter, melee: bool) -> tuple[str, ...]:
    """P10. A rider reaches as high as the mount is tall, and a fallen giant's head is within anyone's reach."""
    tall = max(SIZES.index(attacker.size), SIZES.index(attacker.riding.size) if attacker.riding else 0)
    towers = melee and SIZES.index(target.size) - tall >= 2 and target.standing and not target.down
    return (*target.unreachable, "head") if towers else target.unreachable


def goes_unplaced(tables: Tables, target: Fighter) -> bool:
    """P12: until a critical hit, it does not matter where a big monster without armour is struck."""
    return SQUARES[target.size] > 1 and not any(protection(tables, target, place) for place in tables.game.locations)


def _takers(parts: tuple[BodyPart, ...], location: str, beyond: Collection[str]) -> list[BodyPart]:
    """P10: the body stands in for anything else. For the body, a leg does, or an arm if the legs are out of reach."""
    for place in (location, "body", *LEGS, "right arm", "left arm", "head"):
        if found := [part for part in parts if place in part.takes and part.like not in beyond]:
            return found
    return [part for part in parts if location in part.takes] or [parts[0]]


def _nearest(ask: Ask, target: Fighter, parts: list[BodyPart], source: Point | None) -> BodyPart:
    """P13."""
    if source and source != target.at:
        side = bearing(target.at, source) - target.facing
        least = min(angle_between(part.bearing, side) for part in parts)
        parts = [part for part in parts if angle_between(part.bearing, side) < least + EQUALLY_NEAR]
    if len(parts) == 1:
        return parts[0]
    if len(parts) == 2:
        return parts[ask.roll("", "part", 10, f"{parts[0].name.capitalize()} on 1 to 5, or {parts[1].name}") > 5]
    return parts[ask.roll("", "part", len(parts), "Which part") - 1]


def locate(
    tables: Tables, ask: Ask, target: Fighter, location: str, why: str, beyond: Collection[str], source: Point | None
) -> BodyPart:
    """The part that takes a hit meant for one of the usual locations."""
    parts = parts_of(tables, target)
    found = _takers(parts, location, beyond)
    part = found[0] if len(found) == 1 else _nearest(ask, target, found, source)
    if location not in part.takes:
        why += f", {location} out of reach"
    name = ask.result(target.id, "location", "Location", part.name, [Option(each.name) for each in parts])
    part = part if name == part.name else next(each for each in parts if each.name == name)
    ask.note(f"{why}, armour {protection(tables, target, part.like)}")
    return part
