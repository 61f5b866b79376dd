"""In a crowd, a preview plays only the mover, and leaps over the points in which nobody can be met."""

import random

import pytest

from engine.model.orders import Move
from engine.rules.wfrp1 import foresight, movement
from table import Table, fighter


@pytest.mark.parametrize("seed", range(3))
def test_a_move_in_a_crowd_ends_as_it_does_when_everyone_is_played(seed):
    rng = random.Random(seed)
    spots = rng.sample([(2 * x, 2 * y) for x in range(25) for y in range(15)], 44)
    table = Table(*(fighter(f"F{n}", at, "ab"[n % 2], I=20 + n % 2 * 9) for n, at in enumerate(spots))).to(8)
    tables, rounds = table.rules.tables, set()

    def somewhere(who):
        return Move(who, (rng.uniform(0, 50), rng.uniform(0, 30)), squeeze=True)

    for number in range(12):
        table.do(somewhere(f"F{number}"))
    for number in range(12, 44):
        movement.set_off(scene := foresight.rehearsal(tables, table.battle), somewhere(who := f"F{number}"))
        quick = foresight.foresee_one(tables, table.battle, scene.battle, who)
        whole = foresight.Play(tables, scene.battle, frozenset([who])).to_the_end().endings[who]
        assert (quick.when, quick.points) == (whole.when, whole.points)
        assert quick.fighter.at == pytest.approx(whole.fighter.at, abs=1e-4)
        rounds.add(whole.when.round)
    assert rounds >= {1, 2}
