"""Opening, closing and retyping an opening in a wall."""

from msgspec.structs import replace

from engine.model.battle import Battle


def set_door(battle: Battle, door: str, to: str) -> Battle:
    """`to` is open, closed, secret or window: one can see through a window but not pass."""
    walls = tuple(
        replace(wall, open=to == "open", sight=to != "window", secret=to == "secret") if wall.id == door else wall
        for wall in battle.field.walls
    )
    return replace(battle, field=replace(battle.field, walls=walls))
