"""Routes against lengths worked out by hand, and zones against routes."""

import math
import random

import pytest

from engine.field.geometry import Disc, inside, length
from engine.field.reach import reach
from engine.field.routes import Walker, route_to, route_to_touch
from engine.field.sight import share_seen
from engine.field.terrain import Area, Field
from engine.field.walls import close_gaps
from engine.model.orders import Move
from table import Table, fighter, walls


def round_a_circle(start, end, centre, radius):
    """Two tangents and the arc between them, for a start and an end either side of a circle's far rim."""
    legs = [math.dist(point, centre) for point in (start, end)]
    open_angle = math.acos((legs[0] ** 2 + legs[1] ** 2 - math.dist(start, end) ** 2) / (2 * legs[0] * legs[1]))
    arc = 2 * math.pi - open_angle - sum(math.acos(radius / leg) for leg in legs)
    return sum(math.sqrt(leg**2 - radius**2) for leg in legs) + radius * arc


@pytest.mark.parametrize("end", [(20, 0), (13, -2), (11, -9)])
def test_a_route_round_a_wall_has_its_true_length(end):
    path = route_to(Walker(Field(walls=walls(((10, -50), (10, 5)))), (0, 0), 1), end)
    assert length(path) == pytest.approx(round_a_circle((0, 0), end, (10, 5), 0.35), abs=0.02)


def test_a_charge_round_a_wall_ends_where_the_bases_touch():
    path = route_to_touch(Walker(Field(walls=walls(((10, -50), (10, 5)))), (0, 0), 1), Disc((20, 0), 1))
    assert length(path) == pytest.approx(round_a_circle((0, 0), (20, 0), (10, 5), 0.35) - 1, abs=0.02)


def test_nobody_is_reached_through_a_wall():
    path = route_to_touch(Walker(Field(walls=walls(((10, -5), (10, 5)))), (0, 0), 1), Disc((10.4, 0), 1))
    assert path[-1][0] > 10


ROOM = walls(((5, 0.5), (5, 4)), ((5, 4), (12, 4)), ((12, 4), (12, -4)), ((12, -4), (5, -4)), ((5, -4), (5, -0.5)))


def test_a_big_creature_passes_a_door_only_as_a_ruling():
    table = Table(fighter("ogre", (0, 0), like="ogre"), field=Field(walls=ROOM)).to(30)
    assert "squeezes" in table.refusal(Move("ogre", (9, 0)))
    assert table.do(Move("ogre", (9, 0), squeeze=True)).events[0].facts["ruling"]


def test_a_friend_in_a_doorway_blocks_it_until_on_the_move():
    table = Table(fighter("a", (0, 0), "x"), fighter("b", (5, 0), "x"), field=Field(walls=ROOM)).to(30)
    assert "pushes past friends" in table.refusal(Move("a", (9, 0)))
    table.do(Move("b", (9, 0)))
    table.do(Move("a", (9, 0)))
    assert math.dist(table.to(20)["a"].at, table["b"].at) == pytest.approx(1)


def test_a_small_gap_between_walls_lets_no_sight_through():
    leaky = walls(((5, -9), (5, -0.1)), ((5, 0.1), (5, 9)))
    assert share_seen(Field(walls=leaky), (0, 0), Disc((9, 0), 0.5), ())
    assert not share_seen(Field(walls=close_gaps(leaky, 0.25)), (0, 0), Disc((9, 0), 0.5), ())


@pytest.mark.parametrize("start", [(0, 0), (4.65, 2), (7, 3.65)])
def test_a_zone_holds_just_the_ground_that_routes_reach(start):
    walker, rng = Walker(Field(walls=ROOM), start, 1, (Disc((8, 0), 1),)), random.Random(1)
    [patches] = reach(walker, [11])
    for _ in range(250):
        point = rng.uniform(-5, 18), rng.uniform(-9, 9)
        path = route_to(walker, point)
        if path and path[-1] == point and abs(length(path) - 11) > 0.2:
            nearby = [(point[0] + dx, point[1] + dy) for dx in (-0.05, 0.05) for dy in (-0.05, 0.05)]
            assert any(inside(near, patch) for near in nearby for patch in patches) == (length(path) < 11), point


def test_a_zone_counts_difficult_ground_double():
    marsh = Field(areas=(Area("a", "difficult", ((2, -50), (5, -50), (5, 50), (2, 50))),))
    [[near], [far]] = reach(Walker(marsh, (0, 0), 1), [6, 12])
    assert [max(x for x, _ in patch) for patch in (near, far)] == pytest.approx([4, 9], abs=0.02)
    assert min(x for x, _ in far) == pytest.approx(-12, abs=0.02)
