"""What a fighter has done with a round's one action, and the tallies that outlast a fight."""

from msgspec import Struct


class Guard(Struct, frozen=True, omit_defaults=True, kw_only=True):
    pass


class Tally(Struct, frozen=True, omit_defaults=True, kw_only=True):
    tough: bool = False  # trauma is counted for them, whatever the switch says
    trauma: int = 0
    fatigue: int = 0
