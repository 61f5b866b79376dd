"""The ground: picture, grid, special ground, walls and doors."""

import math
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QLineF, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QImage, QPainter

from engine.field.terrain import Field, Wall
from engine.files.pictures import Picture
from gui import pictures, theme
from gui.map.items import pen, polygon

DOOR, SECRET, WINDOW = "#e39a3c", "#d070d8", "#62c0e8"
# Each kind of ground: its wash, how strong, and its pattern.
GROUND = {
    "difficult": ("#a08050", 30, Qt.BrushStyle.BDiagPattern),
    "raised": ("#ffffff", 28, Qt.BrushStyle.NoBrush),
    "trees": ("#2f8040", 110, Qt.BrushStyle.DiagCrossPattern),
    "fog": ("#c8d0d8", 120, Qt.BrushStyle.NoBrush),
    "darkness": ("#05050c", 165, Qt.BrushStyle.NoBrush),
}


class Backdrop(QObject):
    ready = Signal()
    _decoded = Signal(str, list)
    _worker = ThreadPoolExecutor(1)

    def __init__(self) -> None:
        super().__init__()
        self.field, self.levels, self.loading = Field(), list[QImage](), False
        self._digest, self._ready = "", dict[str, list[QImage]]()
        self._decoded.connect(self._take)

    def mirror(self, field: Field, picture: Picture | None) -> None:
        self.field = field
        if field.picture != self._digest:
            self._digest, self.levels = field.picture, self._ready.pop(field.picture, [])
            self.loading = bool(picture and not self.levels)
            if picture and self.loading:
                self._worker.submit(
                    lambda: self._decoded.emit(picture.digest, pictures.halved(pictures.decode(picture)))
                )

    def expect(self, digest: str, levels: list[QImage]) -> None:
        """A picture that has been decoded already, and is about to be shown."""
        self._ready = {digest: levels} if digest != self._digest else {}

    def _take(self, digest: str, levels: list[QImage]) -> None:
        if digest == self._digest:
            self.levels, self.loading = levels, False
            self.ready.emit()

    def paint(self, painter: QPainter, shown: QRectF, zoom: float) -> None:
        field, now = self.field, theme.current
        whole = QRectF(0, 0, *field.size) if field.size else shown
        painter.fillRect(shown, QColor(now.window))
        painter.fillRect(whole, QColor(now.ground))
        if self.levels:
            wanted = whole.width() * zoom * painter.device().devicePixelRatioF()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(
                whole, next((level for level in reversed(self.levels) if level.width() >= wanted), self.levels[0])
            )
        self._grid(painter, whole.intersected(shown), zoom)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for area in field.areas:
            wash, strength, pattern = GROUND[area.kind]
            hatch = QBrush(theme.colour(theme.DARK.wall if self.levels else now.wall, 80), pattern)
            hatch.setTransform(painter.worldTransform().inverted()[0])
            painter.setPen(pen(theme.colour(now.wall, 110), 1, Qt.PenStyle.DashLine))
            for brush in (QBrush(theme.colour(wash, strength)), hatch):
                painter.setBrush(brush)
                painter.drawPolygon(polygon(area.outline))
        painter.setPen(pen("#3d2a16", 1.5))
        painter.setBrush(QColor("#9a7040"))
        for piece in field.furniture:
            painter.drawPolygon(polygon(piece.outline))
        for wall in sorted((wall for wall in field.walls if not wall.piece), key=lambda wall: wall.door):
            self._wall(painter, wall)

    def _grid(self, painter: QPainter, within: QRectF, zoom: float) -> None:
        """Every fifth line is stronger; lines too close to tell apart are left out."""
        square, (x0, y0) = self.field.square, self.field.grid
        ink = "#000000" if self.levels else theme.current.text
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for every, alpha in ((1, 34 if self.levels else 20), (5, 26)):
            gap = square * every
            if gap * zoom < 7:
                continue
            columns = range(math.ceil((within.left() - x0) / gap), math.floor((within.right() - x0) / gap) + 1)
            rows = range(math.ceil((within.top() - y0) / gap), math.floor((within.bottom() - y0) / gap) + 1)
            painter.setPen(pen(theme.colour(ink, alpha), 1))
            painter.drawLines([QLineF(x0 + n * gap, within.top(), x0 + n * gap, within.bottom()) for n in columns])
            painter.drawLines([QLineF(within.left(), y0 + n * gap, within.right(), y0 + n * gap) for n in rows])

    def _wall(self, painter: QPainter, wall: Wall) -> None:
        dotted = Qt.PenStyle.DotLine
        if wall.door:
            colour = SECRET if wall.secret else DOOR if wall.sight else WINDOW
            lines = [pen(colour, 2, dotted) if wall.open else pen(colour, 5)]
        elif self.levels:  # edged in dark, to show on any picture
            solid = Qt.PenStyle.SolidLine if wall.sight else dotted
            lines = [pen(theme.colour("#15171b", 190), 4), pen(theme.DARK.wall, 1.6, solid)]
        else:
            lines = [pen(theme.current.wall, 3) if wall.sight else pen(theme.current.wall, 2, dotted)]
        for line in lines:
            painter.setPen(line)
            painter.drawLine(QPointF(*wall.a), QPointF(*wall.b))
