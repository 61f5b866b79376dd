"""What a fighter has left where each has one action a round, and what the fight has cost them."""

from typing import Literal

from msgspec import Struct

Action = Literal["", "attack", "parry", "dodge", "wait", "other"]


class Guard(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """This round, and what it owes to the next ones."""

    spent: Action = ""  # what the action went on
    held: bool = False  # a parry is kept for later
    dodging: bool = False
    dodge_roll: int = 0  # the last one made this round, which may serve again
    borrowed: bool = False  # the next round is spent on dodging
    attacks_from: int = 0  # the first round in which they may attack again
    moved: float = 0.0  # inches
    attackers: tuple[str, ...] = ()
    provoked: bool = False  # has just been attacked, and so may act out of order
    first: bool = False  # and has chosen to
    waited: bool = False  # in the round before

    @property
    def free(self) -> bool:
        """The action is still to be chosen."""
        return not self.spent and not self.dodging


class Wound(Struct, frozen=True, array_like=True):
    hits: int
    where: str


class Tally(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """It outlasts the fight."""

    wounds: tuple[Wound, ...] = ()
    fatigue: int = 0
    trauma: int = 0
    tough: bool = False  # trauma is counted for them, whatever the switch says
    notched: tuple[str, ...] = ()  # a weapon's name, once for each time that it has been damaged
    unstrung: tuple[str, ...] = ()
    aim: str = ""  # the usual one
    holds_parry: bool = False  # usually attacks with a parry kept
