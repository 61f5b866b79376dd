"""Anything that a fighter suffers for a while: pain, an injury, poison, surprise."""

from typing import Literal

from msgspec import Struct, field

from engine.model.time import Moment

Limit = Literal["", "no attacks", "parry only", "shield only", "cannot act"]


class Condition(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    name: str = ""
    id: str = ""
    until: Moment | None = None
    group: str = ""  # of several conditions in one group, only the worst modifier counts

    tests: int = 0
    to_hit: int = 0
    scores: dict[str, int] = field(default_factory=dict)
    halves: tuple[str, ...] = ()
    limit: Limit = ""
    prone: bool = False  # defenceless
    down: bool = False  # on the ground
    out: bool = False
    unaware: bool = False
    limb: str = ""  # the location that cannot be used
    bleed: str = ""  # dice of Wounds lost as each round ends
    sudden_death: bool = False
    fatal: bool = False  # kills when it runs out
    relapse: tuple[str, str] | None = None  # a test made as each round ends, and the setback if it fails
    recover: str = ""  # a test made as each round ends, which ends the condition if passed

    treatable: bool = False
    lasting: bool = False
    standing: str = ""
    help: str = ""  # what it does, where the fields above do not say it all
