"""Moments, and what a fighter has left of the round under each kind of clock."""

from msgspec import Struct

TOP = 100  # a round counts down from here to 0
NEVER = -1  # not again this round


class Moment(Struct, frozen=True, array_like=True):
    round: int
    at: int = TOP

    def reached_by(self, now: "Moment") -> bool:
        return (now.round, -now.at) >= (self.round, -self.at)

    def rounds_on(self, rounds: int) -> "Moment":
        return Moment(self.round + rounds, self.at)


class Sequence(Struct, frozen=True, omit_defaults=True):
    """A fighter's round on the Effective Initiative clock. Every time is an EI."""

    start: int = 0
    ready: int = NEVER  # may act from here on
    wake: int = NEVER  # the clock stops for them from here on
    holding: bool = False
    watched: tuple[str, ...] = ()  # the foes that a holder could already strike
    attacks: tuple[int, ...] = ()
    made: tuple[int, ...] = ()
    lost: tuple[int, ...] = ()
    stretch: tuple[int, ...] | None = None  # the attacks as they stood when a stretch of actions began
    owed: int = 0  # attacks still to be given up for parries
    parries: int = 0
    shield_used: bool = False
    dodged: bool = False
    charged: bool = False
    paired: bool = False  # the round opened with a weapon in each hand
    shots: int = 0
    declared: int = 1


class Turn(Struct, frozen=True, omit_defaults=True):
    """A fighter's round where everyone takes a turn in order of initiative."""

    initiative: int = 0
    over: bool = True
    rolled: bool = False
    ties: tuple[int, ...] = ()  # what decides between equal initiatives, highest first
