"""The fighters by id, and sortings of them that follow from one battle to the next.

An order changes few fighters, but the rules ask after each who is due, who rides, who is near. Looking through everyone
for that would make a round grow with the square of their number.
"""

import math
from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from itertools import compress
from typing import Any

from engine.field.geometry import Point
from engine.model.fighter import Fighter

FEW, CROWD = 8, 48  # so many are tested, or measured to, faster than they are sorted
BEHIND = 48  # changes; a sorting that is further out of date may be made afresh
FINE, COARSE = 8.0, 128.0  # yards; the sides of the cells by which they are found


class Sorting:
    """Never changed, and replaced only when someone's key changes. So its identity can be the key of a cache."""

    def __init__(self, keys: dict[str, Any], groups: dict[Any, tuple[str, ...]]) -> None:
        self.keys, self.groups = keys, groups  # a group is in the roster's order; there is none for a false key

    @classmethod
    def of(cls, keys: dict[str, Any]) -> "Sorting":
        groups = defaultdict[Any, list[str]](list)
        for who in compress(keys, keys.values()):
            groups[keys[who]].append(who)
        return cls(keys, dict(zip(groups, map(tuple, groups.values()), strict=True)))

    @cached_property
    def top(self) -> str:
        """The first of those with the greatest key."""
        return self.groups[max(self.groups)][0] if self.groups else ""

    def after(self, changes: dict[str, Any], numbers: dict[str, int]) -> "Sorting":
        groups = self.groups.copy()
        for who, key in changes.items():
            if old := self.keys.get(who):
                place = (group := groups.pop(old)).index(who)
                if len(group) > 1:
                    groups[old] = group[:place] + group[place + 1 :]
            if key:
                insort(joined := list(groups.get(key, ())), who, key=numbers.__getitem__)
                groups[key] = tuple(joined)
        return Sorting(self.keys | changes, groups)


def _fine(fighter: Fighter) -> tuple[float, float]:
    return fighter.at[0] // FINE, fighter.at[1] // FINE


def _coarse(fighter: Fighter) -> tuple[float, float]:
    return fighter.at[0] // COARSE, fighter.at[1] // COARSE


class Muster(dict[str, Fighter]):
    """A function that it sorts by must depend on nothing but the fighter, since it is known again by its code."""

    __slots__ = "_changed", "_numbers", "_sortings"
    _changed: tuple[str, ...]  # who was replaced lately, the latest last
    _numbers: dict[str, int]
    _sortings: dict[int, tuple[Sorting, int]]  # each with how many of those changes it knows

    @classmethod
    def of(cls, fighters: dict[str, Fighter]) -> "Muster":
        made = cls(fighters)
        made._changed, made._numbers, made._sortings = (), dict(zip(made, range(len(made)), strict=True)), {}
        return made

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (self.copy(),)

    def having(self, fighters: Iterable[Fighter]) -> "Muster":
        made, new = Muster(self), {fighter.id: fighter for fighter in fighters}
        made.update(new)
        if len(made) != len(self):
            return Muster.of(made)
        made._numbers, changed = self._numbers, (*self._changed, *new)
        made._changed, made._sortings = changed, self._sortings.copy()
        if (forgotten := len(changed) - BEHIND) > BEHIND:
            made._changed = changed[forgotten:]
            made._sortings = {
                name: (sorting, known - forgotten)
                for name, (sorting, known) in made._sortings.items()
                if known >= forgotten
            }
        return made

    def sorted_by(self, key: Callable[[Fighter], Hashable], as_test: bool = False) -> Sorting:
        sorting, known = self._sortings.get(name := id(key.__code__), (None, 0))
        if sorting and known == len(self._changed):
            return sorting
        if not sorting or len(self._changed) - known > len(self):
            assert not key.__closure__
            found = map(bool, map(key, self.values())) if as_test else map(key, self.values())
            sorting = Sorting.of(dict(zip(self, found, strict=True)))
        else:
            changes = {}
            for who in set(self._changed[known:]):
                if (new := bool(key(self[who])) if as_test else key(self[who])) != sorting.keys[who]:
                    changes[who] = new
            sorting = sorting.after(changes, self._numbers) if changes else sorting
        self._sortings[name] = sorting, len(self._changed)
        return sorting

    def those(self, test: Callable[[Fighter], Any]) -> list[Fighter]:
        assert not test.__closure__  # or it would pass among a few, and fail only in a large battle
        if len(self) <= FEW:
            return list(filter(test, self.values()))
        return [self[who] for who in self.sorted_by(test, as_test=True).groups.get(True, ())]

    def near(self, point: Point, yards: float) -> Iterable[str]:
        """At least all whose centres are within these yards, in the roster's order."""
        if len(self) <= CROWD or not yards < COARSE:
            return self
        side, cell = (FINE, _fine) if yards < 2 * FINE else (COARSE, _coarse)
        groups, (x, y) = self.sorted_by(cell).groups, point
        rows = range(math.floor((y - yards) / side), math.floor((y + yards) / side) + 1)
        found: list[str] = []
        for column in range(math.floor((x - yards) / side), math.floor((x + yards) / side) + 1):
            for row in rows:
                found += groups.get((column, row), ())
        return sorted(found, key=self._numbers.__getitem__)
