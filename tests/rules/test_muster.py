"""A sorting that is brought up to date equals one made by looking through everyone."""

import math
import pickle
import random

import pytest
from msgspec.structs import replace

from engine.model.battle import Battle
from engine.model.fighter import Fighter


def somebody(rng, who):
    spread = rng.choice((10, 60, 400))
    at = rng.uniform(-spread, spread), rng.uniform(-spread, spread)
    return Fighter(id=who, name=who, profile={}, at=at, wounds=rng.randrange(4), side=rng.choice(("", "a", "b")))


@pytest.mark.parametrize("count", [3, 12, 150])
def test_sortings_follow_changes_arrivals_and_going_back(count):
    rng = random.Random(count)
    battles = [Battle(rules="wfrp1").having(*(somebody(rng, f"f{n}") for n in range(count)))]
    for step in range(400):
        battle = rng.choice(battles[-3:])
        changed = rng.sample(list(battle.fighters), min(count, rng.choice((1, 1, 2, 60)))) + [f"n{step}"] * (step == 99)
        battles.append(battle := battle.having(*(somebody(rng, who) for who in changed)))
        everyone, point, yards = list(battle.fighters.values()), somebody(rng, "").at, rng.choice((3, 15, 90, 500))
        if rng.random() < 0.5:
            assert battle.those(lambda f: f.wounds) == [f for f in everyone if f.wounds]
            assert battle.sides_left() == {f.side for f in everyone}
        if rng.random() < 0.2:
            assert battle.near(point, yards) == [f for f in everyone if math.dist(point, f.at) <= yards]
        if rng.random() < 0.05:
            assert battle.muster.sorted_by(lambda f: (f.wounds,)).top == max(everyone, key=lambda f: f.wounds).id


def test_a_battle_that_has_been_sorted_is_still_a_plain_value():
    rng = random.Random(1)
    battle = Battle(rules="wfrp1").having(*(somebody(rng, f"f{n}") for n in range(20)))
    plain = replace(battle, fighters=dict(battle.fighters))
    assert battle.those(lambda f: f.wounds) == plain.those(lambda f: f.wounds)
    assert pickle.loads(pickle.dumps(battle)) == battle == plain
