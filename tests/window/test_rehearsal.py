"""An order that was played ahead shows nothing until it is given, and then just what it would have shown anyway."""

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtGui import QPainter, QRegion

from engine.model.orders import Advance
from engine.model.veil import SetFog
from engine.play.attempt import attempt
from gui.hand import LEFT
from gui.table.sheet import Sheet
from gui.timeline.chart import Chart
from seat import entry
from window.test_table_screen import ROOMS, Players, pixels

HERO = entry("Brand", (2.5, 1.5), more="player = true\nown_dice = false\nprofile = { I = 60 }")
FOES = entry("Orc", (15.5, 8.5), "foes"), entry("Goblin", (8.5, 8.5), "foes")


@pytest.fixture
def players(gm):
    players = Players(gm, HERO, *FOES, head=ROOMS.partition("doors")[0])
    gm.window.desk.order(SetFog(True, by_sight=True))
    gm.window.activateWindow()
    gm.start()
    return players


def rehearsed(gm):
    gm.settle(lambda: not gm.window.desk.rehearsal.busy and not gm.window.table.projector.busy)


def on_the_map(gm):
    return pixels(gm.window.map.viewport().grab().toImage()).astype(int)


def assert_timeline_is_fresh(timeline):
    shown, fresh = timeline.viewport().grab(), timeline.viewport().grab()
    fresh.fill()
    with QPainter(fresh) as painter:
        timeline.chart.paint(painter, timeline.viewport().rect())
    assert shown.toImage() == fresh.toImage()


def assert_as_if_afresh(players):
    """A token that was painted ahead may lie a part of a pixel aside."""
    assert_timeline_is_fresh(players.gm.window.timeline)
    view, sheet, size = players.gm.window.map, Sheet(), players.window.sheet_size
    sheet.show(players.slide, size)
    shown = pixels(players.window.screen().grabWindow(players.window.winId()).toImage())
    assert np.abs(shown.astype(int) - pixels(sheet.image)).max() < 40
    before = on_the_map(players.gm)
    view.repaint_ground()
    assert (before == on_the_map(players.gm)).all()
    for token in view.tokens.values():
        token.update()
    around = np.lib.stride_tricks.sliding_window_view(on_the_map(players.gm), (3, 3), axis=(0, 1))
    inner = before[1:-1, 1:-1]
    assert ((inner < around.min(axis=(3, 4)) - 60) | (inner > around.max(axis=(3, 4)) + 60)).sum() < 20


def test_the_clock_is_rehearsed_unseen_and_then_shows_what_it_would_have(players):
    gm, document = players.gm, players.gm.window.desk.document
    gm.drag("Brand", (14.5, 5.5))
    gm.settle(lambda: not players.projector.busy)
    for _ in range(4):
        battle, table, own, steps = gm.battle, players.see, on_the_map(gm), len(document.history)
        rehearsed(gm)
        assert gm.battle is battle and len(document.history) == steps
        assert players.same(table) and (own == on_the_map(gm)).all()
        ready = document.attempt(Advance())
        gm.key("Space")
        assert gm.battle is ready.battle
        assert gm.battle == attempt(document.rules, battle, Advance()).battle
        assert document.history.journal.battle_at(document.history.position) == gm.battle
        assert_as_if_afresh(players)
    assert "Orc" in players.names


def test_a_wrong_guess_leaves_no_trace(players):
    gm, start, table = players.gm, players.gm.battle, players.see
    gm.drag("Brand", (14.5, 5.5))
    for key in (".", "Space", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z"):
        rehearsed(gm)
        gm.key(key)
        assert_as_if_afresh(players)
    assert gm.battle == start and players.same(table)


def test_the_view_may_change_between_the_rehearsal_and_the_order(players):
    gm, view = players.gm, players.gm.window.map
    gm.drag("Brand", (14.5, 5.5))
    changes = (
        lambda: view.zoom_by(1.3),
        lambda: view.pan(QPoint(-130, 40)),
        lambda: players.projector.shift(2, 1),
        lambda: players.window.resize(800, 500),
    )
    for change in changes:
        rehearsed(gm)
        change()
        gm.settle(lambda: not players.projector.busy)
        gm.key("Space")
        assert_as_if_afresh(players)


@pytest.mark.parametrize("rules", ["wfrp1", "wfrp2"])
def test_the_timeline_is_painted_ahead_but_not_for_another_theme_or_selection(gm, rules, monkeypatch):
    quick = "profile = { I = 60 }" if rules == "wfrp1" else ""
    gm.set_up(entry("Brand", (2.5, 1.5), more=quick), *FOES, rules=rules)
    gm.start()
    gm.drag(gm.due[0], (9.5, 4.5))
    timeline, painted, paint = gm.window.timeline, [], Chart.paint

    def watched(chart, painter, within):
        painted.append(painter.device())
        paint(chart, painter, within)

    monkeypatch.setattr(Chart, "paint", watched)
    gm.settle(lambda: not gm.window.desk.rehearsal.busy)
    before, painted[:] = timeline.chart, []
    gm.key("Space")
    timeline.viewport().repaint()
    assert timeline.chart != before
    assert timeline.viewport() not in painted
    assert_timeline_is_fresh(timeline)
    for change in (lambda: gm.menu("View", "Light theme"), lambda: gm.window.desk.focus.select([])):
        gm.key("Ctrl+Z")
        gm.settle(lambda: not gm.window.desk.rehearsal.busy)
        gm.key("Space")
        change()
        assert_timeline_is_fresh(timeline)


def test_a_drag_that_rests_is_rehearsed_and_may_still_end_elsewhere(players):
    gm, document = players.gm, players.gm.window.desk.document
    gm.lift("Brand", (6.5, 2.5))
    rehearsed(gm)
    ready = document.attempt(gm.window.desk.focus.planned)
    gm.drop()
    assert gm.battle is ready.battle
    assert_as_if_afresh(players)

    gm.key("Ctrl+Z")
    gm.lift("Brand", (6.5, 2.5))
    rehearsed(gm)
    gm.hover((4.5, 6.5), LEFT)
    gm.drop()
    assert gm["Brand"].doing.path[-1] == (4.5, 6.5)
    assert_as_if_afresh(players)


def test_a_rehearsed_door_does_not_show_through_the_ground_that_both_sheets_share(gm):
    players = Players(gm, HERO, *FOES, head=ROOMS)
    gm.window.desk.order(SetFog(True, by_sight=True))
    gm.settle(lambda: not players.projector.busy)
    slide, size = players.slide, players.window.sheet_size
    ground, sheet, fresh = slide.view.ground, Sheet(), Sheet()
    ajar = replace(ground, walls=tuple(replace(wall, open=wall.door) for wall in ground.walls))
    clear = replace(slide, view=replace(slide.view, mist=None))
    sheet.show(slide, size)
    (twin := sheet.twin()).match(sheet, QRegion())
    assert twin.image == sheet.image
    assert not twin.show(replace(slide, view=replace(slide.view, ground=ajar)), size).isEmpty()
    sheet.show(clear, size)
    fresh.show(clear, size)
    assert np.abs(pixels(sheet.image).astype(int) - pixels(fresh.image)).max() < 40


def test_a_typed_die_is_not_the_one_that_was_rehearsed(gm):
    gm.set_up(HERO, entry("Orc", (3.5, 1.5), "foes"))
    gm.start()
    for die in ("99", "98"):
        gm.key("A")
        rehearsed(gm)
        gm.type(die)
        gm.key("Return")
        assert f"misses ({die} against" in gm.log
        gm.key("Ctrl+Z")


def test_a_roll_that_is_left_to_the_program_is_rehearsed_and_is_the_one_that_it_would_have_made(gm):
    gm.set_up(HERO.replace("I = 60", "I = 60, WS = 1"), entry("Orc", (3.5, 1.5), "foes"))
    gm.start()
    gm.key("A")
    rehearsed(gm)
    document, order, before = gm.window.desk.document, gm.dialog.order, gm.battle
    ready = document.attempt(order, gm.dialog.answers_at_enter())
    gm.key("Return")
    assert gm.battle is ready.battle
    assert document.history.events(document.history.position) == list(attempt(document.rules, before, order).events)
