"""The ground: picture, grid, special ground, walls and doors."""

import math
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QBuffer, QByteArray, QLineF, QObject, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QImage, QImageReader, QPainter

from engine.field.terrain import Field, Wall
from engine.files.pictures import Picture
from gui import theme
from gui.map.items import pen, polygon

LONGEST = 8192  # pixels; a larger picture is scaled down
DRAWN = 3000  # the size at which a vector picture is drawn
DOOR, WINDOW = "#e39a3c", "#62c0e8"


def decode(picture: Picture) -> list[QImage]:
    """The picture, and then each half the size of the last. Empty if it cannot be read."""
    buffer = QBuffer()
    buffer.setData(QByteArray(picture.data))
    QImageReader.setAllocationLimit(2048)  # megabytes; Qt's own 256 refuses real maps
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    size, vector = reader.size(), bytes(reader.format().data()).startswith(b"svg")
    if vector or max(size.width(), size.height()) > LONGEST:
        longest = DRAWN if vector else LONGEST
        reader.setScaledSize(size.scaled(QSize(longest, longest), Qt.AspectRatioMode.KeepAspectRatio))
    image = reader.read()
    if image.isNull():
        return []
    levels = [
        image.convertToFormat(
            QImage.Format.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else QImage.Format.Format_RGB32
        )
    ]
    while min(levels[-1].width(), levels[-1].height()) > 512:
        levels.append(levels[-1].scaledToWidth(levels[-1].width() // 2, Qt.TransformationMode.SmoothTransformation))
    return levels


class Backdrop(QObject):
    ready = Signal()
    _decoded = Signal(str, list)
    _worker = ThreadPoolExecutor(1)

    def __init__(self) -> None:
        super().__init__()
        self.field, self.levels, self.loading = Field(), list[QImage](), False
        self._digest = ""
        self._decoded.connect(self._take)

    def mirror(self, field: Field, picture: Picture | None) -> None:
        self.field = field
        if field.picture != self._digest:
            self._digest, self.levels, self.loading = field.picture, [], bool(picture)
            if picture:
                self._worker.submit(lambda: self._decoded.emit(picture.digest, decode(picture)))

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
            hatch = QBrush(theme.colour(now.wall, 90), Qt.BrushStyle.BDiagPattern)
            hatch.setTransform(painter.worldTransform().inverted()[0])
            painter.setBrush(hatch if area.kind == "difficult" else theme.colour(now.wall, 22))
            painter.setPen(pen(theme.colour(now.wall, 110), 1, Qt.PenStyle.DashLine))
            painter.drawPolygon(polygon(area.outline))
        for wall in sorted(field.walls, key=lambda wall: wall.door):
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
            colour = QColor(DOOR if wall.sight else WINDOW)
            painter.setPen(pen(colour, 2, dotted) if wall.open else pen(colour, 5))
        else:  # a picture shows its own walls, and needs only a hint of where they count
            colour = theme.colour(theme.DARK.wall, 130) if self.levels else QColor(theme.current.wall)
            painter.setPen(pen(colour, 1.5 if self.levels else 3) if wall.sight else pen(colour, 2, dotted))
        painter.drawLine(QPointF(*wall.a), QPointF(*wall.b))
