"""What a fighter has left of a round of half and full actions."""

from typing import Literal

from msgspec import Struct

from engine.field.geometry import Point

Stance = Literal["", "all out", "guarded", "defensive", "parrying", "running"]


class Actions(Struct, frozen=True, omit_defaults=True, kw_only=True):
    # From the start of one turn to the start of the next.
    acting: bool = False
    halves: int = 0  # outside the fighter's turn, these are held
    attacks: int = 0  # of a swift attack, still to be made now
    later: int = 0  # and those staggered to the end of the round
    made: int = 0
    cast: bool = False
    drew: bool = False  # Quick Draw has been used
    stance: Stance = ""

    # Until the next action.
    aimed: bool = False
    feinted: str = ""  # who was fooled

    # Until the round ends.
    parried: bool = False
    dodged: bool = False

    # Until the fight ends.
    melee_from: int = 0  # the round of the first blow in the present melee
    struck: bool = False  # has made an attack
    bound: Point | str = ""  # where a move that takes several turns is going
    passed: int = 0  # the waypoints of that move that are behind
    braved: tuple[str, ...] = ()  # fear, terror and unease that have been mastered
    jammed: tuple[str, ...] = ()
    tended: bool = False  # someone has used Heal on this fighter
    style: str = ""  # the kind of attack last chosen
    aim: str = ""
