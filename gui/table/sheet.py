"""The table's picture, upright and unbent: the ground, the fog over it, and the sprites over that."""

from copy import copy

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QRegion, QTransform

from engine.field.terrain import Wall
from gui import theme
from gui.map.backdrop import Backdrop
from gui.map.items import pen, polygon
from gui.table import mist
from gui.table.slide import Layout, Slide
from gui.table.sprites import Sprite

UNKNOWN, EXPLORED = QColor("#08090c"), QColor(8, 9, 12, 150)
SPILL = 10  # pixels that a wall's line may reach beyond its ends
MANY = 24  # changes; beyond this their one bounding box is quicker than the region


class Sheet:
    """Each layer is kept, and repainted only where it has changed."""

    def __init__(self) -> None:
        self.backdrop = Backdrop()
        self.image, self._ground, self._fogged = QImage(), QImage(), QImage()
        self._slide: Slide | None = None
        self._laid: object = None  # what the ground was painted for
        self._under: list[Sprite] = []
        self._boxes: dict[Sprite, QRect] = {}

    def twin(self) -> "Sheet":
        """One that can go its own way. Qt copies a layer only once it is painted on."""
        made = copy(self)
        made.image, made._ground, made._fogged = map(QImage, (self.image, self._ground, self._fogged))
        return made

    def show(self, slide: Slide, size: QSize) -> QRegion:
        """Returns the part of `image` that is new."""
        old, view, layout = self._slide, slide.view, Layout(slide, size)
        self._slide, whole = slide, QRect(0, 0, size.width(), size.height())
        self.backdrop.mirror(view.ground, slide.pictures.get(view.ground.picture))
        levels = [level.cacheKey() for level in self.backdrop.levels]
        laid = replace(view.ground, walls=()), slide.frame, size, theme.current, levels
        moved, self._laid = laid != self._laid, laid

        def pixels(ground: QRectF | None) -> QRect:
            if moved or ground is None:
                return whole
            box = layout.transform.mapRect(ground).intersected(whole.adjusted(-SPILL, -SPILL, SPILL, SPILL))
            return QRect() if box.isNull() else box.toAlignedRect().adjusted(-SPILL, -SPILL, SPILL, SPILL) & whole

        stale = pixels(_rebuilt(old.view.ground.walls, view.ground.walls) if old else None)
        if not stale.isEmpty():
            self._paint_ground(layout, size, stale)
        if old and old.view.mist != view.mist:
            stale |= pixels(mist.changed(old.view.mist, view.mist))
        if not stale.isEmpty():
            self._paint_fog(slide, layout.transform, stale)
        if moved or not old or old.view is not view or old.edges != slide.edges:
            self._under = layout.under()
        elif old == slide and stale.isEmpty():
            return QRegion()
        before = self._boxes
        self._boxes = {sprite: before.get(sprite) or sprite.box() for sprite in (*self._under, *layout.over())}
        boxes = [before.get(sprite) or self._boxes[sprite] for sprite in before.keys() ^ self._boxes.keys()]
        dirty = QRegion(stale)
        for box in boxes:
            dirty = QRegion(dirty.boundingRect().united(box)) if len(boxes) > MANY else dirty.united(box)
        dirty = dirty.intersected(whole)
        self._compose(dirty)
        return dirty

    def _paint_ground(self, layout: Layout, size: QSize, stale: QRect) -> None:
        if self.image.size() != size:
            self.image, self._ground, self._fogged = (QImage(size, QImage.Format.Format_RGB32) for _ in range(3))
        ratio = max(1, round(layout.unit))  # so that lines are as heavy on a 4K TV as on any other
        self._ground.setDevicePixelRatio(ratio)
        painter = QPainter(self._ground)
        painter.scale(1 / ratio, 1 / ratio)
        painter.setClipRect(stale)
        painter.setTransform(layout.transform, combine=True)
        if extent := layout.slide.view.ground.size:  # beyond the map is as dark as the fog, to hide where it ends
            painter.fillRect(_yards(layout.transform, stale), UNKNOWN)
            painter.setClipRect(QRectF(0, 0, *extent), Qt.ClipOperation.IntersectClip)
        around = stale.adjusted(-SPILL, -SPILL, SPILL, SPILL)
        self.backdrop.paint(painter, _yards(layout.transform, around), layout.zoom / ratio)
        self._paint_squares(painter, _yards(layout.transform, self.image.rect()), layout.slide)
        painter.end()
        self._ground.setDevicePixelRatio(1)

    def _paint_squares(self, painter: QPainter, shown: QRectF, slide: Slide) -> None:
        """Players count squares from their seats, so the lines are heavier than on the GM's map."""
        field = slide.view.ground
        within, gap = shown.intersected(QRectF(0, 0, *field.size)) if field.size else shown, field.square
        if slide.frame.square < 14 or within.isEmpty():
            return
        left, top = (
            edge + (line - edge) % gap for edge, line in zip((within.x(), within.y()), field.grid, strict=True)
        )
        columns = (left + n * gap for n in range(int((within.right() - left) // gap) + 1))
        rows = (top + n * gap for n in range(int((within.bottom() - top) // gap) + 1))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(pen(theme.colour("#000000" if field.picture else theme.current.text, 50), 1))
        painter.drawLines([QLineF(x, within.top(), x, within.bottom()) for x in columns])
        painter.drawLines([QLineF(within.left(), y, within.right(), y) for y in rows])

    def _paint_fog(self, slide: Slide, transform: QTransform, stale: QRect) -> None:
        painter = QPainter(self._fogged)
        painter.setClipRect(stale)
        painter.drawImage(stale, self._ground, stale)
        if slide.view.mist:
            painter.setTransform(transform)
            mist.paint_mist(painter, _yards(transform, stale), slide.view.mist, UNKNOWN, EXPLORED)
        painter.end()

    def _compose(self, dirty: QRegion) -> None:
        painter = QPainter(self.image)
        painter.setClipRegion(dirty)
        painter.drawImage(0, 0, self._fogged)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for sprite, box in self._boxes.items():
            if dirty.intersects(box):
                sprite.paint(painter)
        painter.end()


def _rebuilt(old: tuple[Wall, ...], new: tuple[Wall, ...]) -> QRectF:
    """The ground round the walls and doors that differ."""
    ends = [end for wall in (set(old) ^ set(new) if old is not new else ()) for end in (wall.a, wall.b)]
    return polygon(ends).boundingRect().adjusted(-0.1, -0.1, 0.1, 0.1) if ends else QRectF()


def _yards(transform: QTransform, pixels: QRect) -> QRectF:
    return transform.inverted()[0].mapRect(QRectF(pixels.adjusted(-1, -1, 1, 1)))
