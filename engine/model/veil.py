"""What the players have seen, and what is kept from them."""

from msgspec import Struct


class Veil(Struct, frozen=True, omit_defaults=True, kw_only=True):
    pass
