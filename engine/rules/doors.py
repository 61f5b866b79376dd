"""Opening, closing and retyping an opening in a wall."""

from msgspec.structs import replace

from engine.field.geometry import distance_to
from engine.field.terrain import Wall
from engine.field.walls import indexed
from engine.model.battle import Battle
from engine.model.fighter import Fighter


def set_door(battle: Battle, door: str, to: str) -> Battle:
    """`to` is open, closed, secret or window: one can see through a window but not pass."""
    walls = tuple(
        replace(wall, open=to == "open", sight=to != "window", secret=to == "secret") if wall.id == door else wall
        for wall in battle.field.walls
    )
    return replace(battle, field=replace(battle.field, walls=walls))


def doors_at_hand(battle: Battle, fighter: Fighter) -> list[Wall]:
    reach = battle.radius(fighter) + battle.field.square
    near = indexed(battle.field.walls).near(fighter.at, fighter.at, reach)
    return [wall for wall in near if wall.door and distance_to(fighter.at, wall.a, wall.b) <= reach]
