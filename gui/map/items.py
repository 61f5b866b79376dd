"""What lies on the canvas. Items only mirror the battle; the scene's unit is the yard."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem, QGraphicsPixmapItem, QStyleOptionGraphicsItem, QWidget

from engine.field.geometry import Path, Point
from engine.rules.guide import Zone
from gui import theme
from gui.map import looks

ZONE_COLOURS = ("#7c8fb0", "#e0b040", "#4fc47c", "#45c8d8", "#b08cf0")  # by the attacks kept
ZONE_PIXELS = 1600


def polygon(points: Iterable[Point]) -> QPolygonF:
    return QPolygonF([QPointF(*point) for point in points])


def pen(colour: QColor | str, pixels: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    """A line that keeps its width on the screen at any zoom."""
    made = QPen(QColor(colour), pixels, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    made.setCosmetic(True)
    return made


class Token(QGraphicsItem):
    def __init__(self, look: looks.Look) -> None:
        super().__init__()
        self.look = look
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def mirror(self, look: looks.Look, at: Point, radius: float) -> None:
        self.setPos(*at)
        self.setScale(radius / looks.R)
        self.setZValue(9.5 if look.ridden else 10 + (look.state == "up") + look.due + look.selected)
        if look != self.look:
            self.look = look
            self.update()

    def boundingRect(self) -> QRectF:
        return QRectF(-72, -72, 144, 144)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        looks.paint(painter, self.look)


class Tag(QGraphicsItem):
    """A few words under a point of the map, or on it, the same size at any zoom."""

    def __init__(self, text: str, at: Point, centred: bool = False) -> None:
        super().__init__()
        self.text, self.font = text, QFont()
        self.font.setPixelSize(11)
        self.font.setItalic(centred)
        width = QFontMetricsF(self.font).horizontalAdvance(text) + 8
        self._box = QRectF(-width / 2, -7.5 if centred else 2, width, 15)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        self.setPos(*at)
        self.setZValue(3 if centred else 20)

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(theme.current.panel, 215))
        painter.drawRoundedRect(self._box, 3, 3)
        painter.setPen(QColor(theme.current.text))
        painter.setFont(self.font)
        painter.drawText(self._box, Qt.AlignmentFlag.AlignCenter, self.text)


def route(path: Path, radius: float, colour: QColor, dashed: bool = False) -> list[QGraphicsItem]:
    """A line with a ring where the base will stand, edged in dark so that it shows on any picture."""
    shape = QPainterPath()
    shape.addPolygon(polygon(path))
    shape.addEllipse(QPointF(*path[-1]), radius, radius)
    items = []
    for line in (
        pen(QColor(0, 0, 0, 120), 4.5),
        pen(colour, 2, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine),
    ):
        items.append(item := QGraphicsPathItem(shape))
        item.setPen(line)
        item.setZValue(5)
    return list(items)


def area(outline: Path, colour: str) -> QGraphicsItem:
    shape = QPainterPath()
    shape.addPolygon(polygon(outline))
    shape.closeSubpath()
    item = QGraphicsPathItem(shape)
    item.setPen(pen(colour, 2))
    item.setBrush(theme.colour(colour, 60))
    item.setZValue(4)
    return item


def zone_colour(number: int) -> str:
    return ZONE_COLOURS[number % len(ZONE_COLOURS)]


def shading(zones: list[Zone], within: QRectF) -> QGraphicsItem:
    """All the zones in one picture. Painted opaque, their patches merge with no seam."""
    scale = ZONE_PIXELS / max(within.width(), within.height())
    image = QImage((within.size() * scale).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    painter = QPainter(image)
    painter.scale(scale, scale)
    painter.translate(-within.topLeft())
    for number, zone in enumerate(zones):
        painter.setPen(pen(zone_colour(number), 1))
        painter.setBrush(QColor(zone_colour(number)))
        for patch in zone.patches:
            painter.drawPolygon(polygon(patch))
    painter.end()
    item = QGraphicsPixmapItem(QPixmap.fromImage(image))
    item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
    item.setPos(within.topLeft())
    item.setScale(1 / scale)
    item.setOpacity(0.27)
    item.setZValue(1)
    return item
