"""What a fighter has left of a round of half and full actions."""

from msgspec import Struct


class Actions(Struct, frozen=True, omit_defaults=True, kw_only=True):
    pass
