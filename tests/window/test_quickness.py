"""Whatever is kept, deferred or painted in part must end up just as if it had been done afresh."""

import gc

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QWheelEvent
from PySide6.QtWidgets import QApplication

from engine.files.pictures import read_picture
from engine.model.orders import Place, SetDoor
from gui import pictures
from gui.hand import PLAIN
from gui.map.tools import move
from gui.panels import log
from seat import entry

WALLS = "[map]\nwalls = [[[5, -9], [5, 0]], [[5, 1], [5, 4]], [[9, -2], [9, 9]]]\ndoors = [[[5, 0], [5, 1]]]\n"


@pytest.fixture
def yard(gm):
    gm.set_up(entry("Elf", (0.5, 0.5)), entry("Orc", (14.5, 0.5), "orcs"), head=WALLS)
    return gm


def afresh(view):
    view.repaint_ground()
    return view.viewport().grab().toImage()


def test_a_door_and_a_pan_leave_no_stale_ground(yard):
    view = yard.window.map
    before = afresh(view)
    yard.window.desk.order(SetDoor(next(wall.id for wall in yard.battle.field.walls if wall.door), "open"))
    assert before != view.viewport().grab().toImage() == afresh(view)
    scale = view.scale_bar.pos()
    view.pan(QPoint(301, -77))
    assert view.viewport().grab().toImage() == afresh(view)
    assert view.scale_bar.pos() == scale


def test_a_zoom_is_sharp_once_the_wheel_rests(yard):
    view, at = yard.window.map, QPointF(300, 200)
    zoom, fixed, rested = view.zoom, view.point_at(at), []
    view.view_changed.connect(lambda: rested.append(True))
    turn = QWheelEvent(
        at, at, QPoint(), QPoint(0, 240), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(view.viewport(), turn)
    stretched = view.viewport().grab().toImage()
    assert (view.zoom, view.point_at(at)) == (pytest.approx(zoom * 1.44), pytest.approx(fixed, abs=0.05))
    yard.settle(lambda: rested)
    assert stretched != view.viewport().grab().toImage() == afresh(view)


def test_a_search_that_is_broken_off_finds_the_same_route_and_the_zones_follow(yard, monkeypatch):
    yard.start()
    view = yard.window.map
    ground = afresh(view).pixelColor(yard.pixel((2.5, 2.5)))
    monkeypatch.setattr(move, "EFFORT", 0)
    yard.lift("Elf", (12.5, 1.5))
    yard.settle(lambda: not view.tool.searching and not view.shading.busy)
    path = yard.window.desk.focus.preview[1].path
    assert view.viewport().grab().toImage().pixelColor(yard.pixel((2.5, -2.5))) != ground
    yard.drop()
    assert len(path) > 2
    assert [pytest.approx(point) for point in yard["Elf"].doing.path[:-1]] == list(
        path[: len(yard["Elf"].doing.path) - 1]
    )


def test_the_log_keeps_in_step_back_and_forth(yard, monkeypatch):
    monkeypatch.setattr(log, "STEPS_SHOWN", 8)
    document = yard.window.desk.document
    for number in range(62):
        yard.window.desk.order(Place({yard["Elf"].id: (0.5, number + 1.5)}))
    for position in (62, 61, 59, 60, 30, 33, 2, 1, 0, 1, 62):
        document.go_to(position)
        told, shown = [event.text for event in document.history.events()], yard.log.splitlines()
        assert shown == told[len(told) - len(shown) :]
        assert min(position, 4) <= len(shown) <= 58


def test_a_large_map_shows_while_it_loads_and_its_save_has_a_preview(gm, tmp_path):
    image = QImage(4000, 2100, QImage.Format.Format_RGB32)
    image.fill(QColor("#3060c0"))
    image.save(str(file := tmp_path / "moor 40x21.jpg"))
    glimpse, seen = gm.window.files.glimpse, []
    gm.window.files.loader.glimpsed.connect(
        lambda *_: seen.append((glimpse.isVisible(), glimpse.backdrop.levels[0].width()))
    )
    gm.drop_file(file)
    assert (seen, glimpse.isVisible()) == ([(True, pictures.PREVIEW)], False)

    gm.window.desk.document.save(saved := tmp_path / "moor.battle", go_on_there=False)
    gm.set_up(entry("Elf", (0, 0)))
    backdrop, widths = gm.window.map.backdrop, []
    gm.window.files.opened.connect(lambda: widths.append(backdrop.levels[0].width()))
    gm.drop_file(saved)
    gm.settle(lambda: not backdrop.loading)
    assert (widths, [level.width() for level in backdrop.levels]) == ([pictures.PREVIEW], [4000, 2000, 1000, 500])
    assert backdrop.levels[-1].pixelColor(499, 261).blue() == pytest.approx(0xC0, abs=4)


@pytest.mark.parametrize("alpha", [255, 90])
def test_a_huge_picture_is_the_same_from_the_disk(gm, tmp_path, monkeypatch, alpha):
    image = QImage(701, 533, QImage.Format.Format_RGB32 if alpha == 255 else QImage.Format.Format_ARGB32)
    image.fill(QColor(200, 40, 10, alpha))
    image.setPixelColor(700, 532, QColor("blue"))
    picture = read_picture(tmp_path, pictures.as_png(image))
    monkeypatch.setattr(pictures, "HUGE", 1000)
    monkeypatch.setattr(pictures, "PIECE", 50_000)
    kept, plain = QImage(pictures.levels_of(picture)[0]), pictures.decode(picture)
    gc.collect()  # the copy must keep the file mapped by itself
    assert kept.convertToFormat(plain.format()) == plain
