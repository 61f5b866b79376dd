"""The lowest layer of the table's picture: the map, its squares and its walls."""

from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from engine.field.terrain import Wall
from gui import theme
from gui.map.backdrop import Backdrop
from gui.map.items import pen, polygon
from gui.table.slide import Layout, Slide

UNKNOWN = QColor("#08090c")
SPILL = 10  # pixels that a wall's line may reach beyond its ends


class Laid(NamedTuple):
    """What a ground is painted for."""

    setting: object = None
    walls: tuple[Wall, ...] = ()


class Ground:
    """Several sheets may share one, since each has it painted for its own slide before reading it."""

    def __init__(self) -> None:
        self.backdrop, self._image, self._laid = Backdrop(), QImage(), Laid()

    def lay(self, slide: Slide, size: QSize) -> Laid:
        field = slide.view.ground
        self.backdrop.mirror(field, slide.pictures.get(field.picture))
        levels = [level.cacheKey() for level in self.backdrop.levels]
        return Laid((replace(field, walls=()), slide.frame, size, theme.current, levels), field.walls)

    def painted(self, layout: Layout, size: QSize, laid: Laid) -> QImage:
        """For what `lay` has just returned."""
        stale, self._laid = pixels(difference(self._laid, laid), layout.transform, size), laid
        if self._image.size() != size:
            self._image = QImage(size, QImage.Format.Format_RGB32)
        if not stale.isEmpty():
            self._paint(layout, stale)
        return self._image

    def _paint(self, layout: Layout, stale: QRect) -> None:
        ratio = max(1, round(layout.unit))  # so that lines are as heavy on a 4K TV as on any other
        self._image.setDevicePixelRatio(ratio)
        painter = QPainter(self._image)
        painter.scale(1 / ratio, 1 / ratio)
        painter.setClipRect(stale)
        painter.setTransform(layout.transform, combine=True)
        if extent := layout.slide.view.ground.size:  # beyond the map is as dark as the fog, to hide where it ends
            painter.fillRect(yards(layout.transform, stale), UNKNOWN)
            painter.setClipRect(QRectF(0, 0, *extent), Qt.ClipOperation.IntersectClip)
        around = stale.adjusted(-SPILL, -SPILL, SPILL, SPILL)
        self.backdrop.paint(painter, yards(layout.transform, around), layout.zoom / ratio)
        _paint_squares(painter, yards(layout.transform, self._image.rect()), layout.slide)
        painter.end()
        self._image.setDevicePixelRatio(1)


def _paint_squares(painter: QPainter, shown: QRectF, slide: Slide) -> None:
    """Players count squares from their seats, so the lines are heavier than on the GM's map."""
    field = slide.view.ground
    within, gap = shown.intersected(QRectF(0, 0, *field.size)) if field.size else shown, field.square
    if slide.frame.square < 14 or within.isEmpty():
        return
    left, top = (edge + (line - edge) % gap for edge, line in zip((within.x(), within.y()), field.grid, strict=True))
    columns = (left + n * gap for n in range(int((within.right() - left) // gap) + 1))
    rows = (top + n * gap for n in range(int((within.bottom() - top) // gap) + 1))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(pen(theme.colour("#000000" if field.picture else theme.current.text, 50), 1))
    painter.drawLines([QLineF(x, within.top(), x, within.bottom()) for x in columns])
    painter.drawLines([QLineF(within.left(), y, within.right(), y) for y in rows])


def difference(old: Laid, new: Laid) -> QRectF | None:
    """The ground round the walls and doors that differ, or None if all of it does."""
    if old.setting != new.setting:
        return None
    rebuilt = set(old.walls) ^ set(new.walls) if old.walls is not new.walls else ()
    ends = [end for wall in rebuilt for end in (wall.a, wall.b)]
    return polygon(ends).boundingRect().adjusted(-0.1, -0.1, 0.1, 0.1) if ends else QRectF()


def pixels(ground: QRectF | None, transform: QTransform, size: QSize) -> QRect:
    """Those of a sheet that show this ground. For None, all of them."""
    whole = QRect(0, 0, size.width(), size.height())
    if ground is None:
        return whole
    box = transform.mapRect(ground).intersected(whole.adjusted(-SPILL, -SPILL, SPILL, SPILL))
    return QRect() if box.isNull() else box.toAlignedRect().adjusted(-SPILL, -SPILL, SPILL, SPILL) & whole


def yards(transform: QTransform, box: QRect) -> QRectF:
    return transform.inverted()[0].mapRect(QRectF(box.adjusted(-1, -1, 1, 1)))
