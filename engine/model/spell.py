"""A spell as the GM describes it, and the harm or healing that anything can do."""

import math
from typing import Literal

from msgspec import Struct

from engine.field.geometry import Path, Point, bearing, distance_to, edges, inside, step

Kind = Literal["harm", "heal", "fall"]
KINDS: tuple[Kind, ...] = ("harm", "heal", "fall")
Shape = Literal["circle", "cone", "line"]
AREAS: tuple[Shape, ...] = ("circle", "cone", "line")
CONE = 60  # degrees


class Effect(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    kind: Kind = "harm"
    amount: str = "1"  # a number or dice; for a fall, yards
    location: str = ""  # rolled when not given
    energy: bool = False  # fire or energy
    engulfing: bool = False
    ignores_armour: bool = False
    ignores_toughness: bool = False
    ends_bleeding: bool = True


class Spell(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    takes: int = 0  # 0: the rule set's usual time
    area: Shape = "circle"
    yards: float = 1.0  # a circle's radius; a cone's or a line's length
    effect: Effect = Effect()

    def outline(self, caster: Point, aim: Point, square: float) -> Path:
        """A circle lies round the aim. A cone, or a line one square wide, points at it from the caster."""
        way = bearing(caster, aim)
        if self.area == "circle":
            return tuple(step(aim, angle, self.yards) for angle in range(0, 360, 5))
        if self.area == "cone":
            return caster, *(step(caster, way + turn, self.yards) for turn in range(-CONE // 2, CONE // 2 + 1, 5))
        tip = step(caster, way, self.yards)
        return tuple(
            step(end, way + turn, square / 2) for end, turn in ((caster, 90), (tip, 90), (tip, -90), (caster, -90))
        )


class Cast(Struct, frozen=True, omit_defaults=True):
    spell: Spell
    aim: Point
    source: Point | None = None  # where the caster stood when it went off

    def outline(self, caster: Point, square: float) -> Path:
        return self.spell.outline(self.source or caster, self.aim, square)

    def heart(self, caster: Point) -> Point:
        """A wall shields whatever it hides from here."""
        return self.aim if self.spell.area == "circle" else self.source or caster


def covers(outline: Path, centre: Point, radius: float) -> bool:
    """Whether an area takes in any part of a base. A rim that only just touches is not enough."""
    nearest = min((distance_to(centre, a, b) for a, b in edges(outline)), default=math.inf)
    return inside(centre, outline) or nearest < radius - 0.01
