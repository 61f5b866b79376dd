"""Dice as people write them, and rolls that come from a seed."""

import hashlib
import re
from functools import lru_cache
from typing import NamedTuple

MOST_DICE = 100
MOST_SIDES = 1000
_TERM = re.compile(r"([+-]?)(?:(\d{0,9})d(\d{1,9})|(\d{1,9}))")


class Dice(NamedTuple):
    sides: tuple[int, ...]  # one entry a die
    plus: int


@lru_cache(maxsize=256)
def read_dice(text: str) -> Dice:
    """Read `3`, `d6` or `2d6+1`. Raises ValueError, in words for the GM."""
    written = re.sub(r"\s*([+-])\s*", r"\1", text.strip().lower().replace("−", "-"))
    terms = [_TERM.fullmatch(term) for term in re.split(r"(?<=.)(?=[+-])", written)]
    sides: list[int] = []
    plus = 0
    for term in terms:
        if not term or (term[3] and term[1] == "-"):
            raise ValueError(f"“{text}” is not a number or dice. Write it like 3, d6 or 2d6+1.")
        if term[4]:
            plus += int(term[1] + term[4])
            continue
        count, faces = int(term[2] or 1), int(term[3])
        if not (1 <= count <= MOST_DICE - len(sides) and 2 <= faces <= MOST_SIDES):
            raise ValueError(f"“{text}” cannot be rolled. Use 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides.")
        sides += [faces] * count
    return Dice(tuple(sides), plus)


def seeded_roll(sides: int, *occasion: object) -> int:
    """The same occasion always gives the same roll, whatever else has been rolled."""
    digest = hashlib.blake2b(repr(occasion).encode(), digest_size=8).digest()
    return int.from_bytes(digest) % sides + 1
