"""What lies on the canvas. Items only mirror the battle; the scene's unit is the yard."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem, QGraphicsRectItem, QStyleOptionGraphicsItem, QWidget

from engine.field.geometry import Path, Point
from gui import theme
from gui.map import looks

ZONE_COLOURS = ("#7c8fb0", "#e0b040", "#4fc47c", "#45c8d8", "#b08cf0")  # by the attacks kept


def polygon(points: Iterable[Point]) -> QPolygonF:
    return QPolygonF([QPointF(*point) for point in points])


def pen(colour: QColor | str, pixels: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    """A line that keeps its width on the screen at any zoom."""
    made = QPen(QColor(colour), pixels, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    made.setCosmetic(True)
    return made


class Token(QGraphicsRectItem):
    """Qt knows its bounds and keeps its pixels, so no Python runs for it until its look or the zoom changes."""

    def __init__(self, look: looks.Look) -> None:
        super().__init__(-72, -72, 144, 144)
        self.look = look
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def mirror(self, look: looks.Look, at: Point, radius: float) -> None:
        if (scene := self.scene()) and self.pos() != QPointF(*at):
            scene.update(
                self.sceneBoundingRect()
            )  # Qt's own note of where it was painted goes stale when the view scrolls
        self.setPos(*at)
        self.setScale(radius / looks.R)
        self.setZValue(
            9 if look.state == "dead" else 9.5 if look.ridden else 10 + (look.state == "up") + look.due + look.selected
        )
        if look != self.look:
            self.look = look
            self.update()

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        looks.paint(painter, self.look._replace(number=""))


class Number(Token):
    """A token's number is an item of its own, so that it lies above the neighbours too."""

    def mirror(self, look: looks.Look, at: Point, radius: float) -> None:
        super().mirror(look, at, radius)
        self.setRect(-50, -70, 60, 48)
        self.setZValue(19)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        looks.paint_number(painter, self.look)


class Tag(QGraphicsRectItem):
    """A few words under a point of the map, or on it, the same size at any zoom."""

    def __init__(self, text: str, at: Point, centred: bool = False) -> None:
        super().__init__()
        self.text, self.font = text, QFont()
        self.font.setPixelSize(11)
        self.font.setItalic(centred)
        width = QFontMetricsF(self.font).horizontalAdvance(text) + 8
        self.setRect(-width / 2, -7.5 if centred else 2, width, 15)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        self.setPos(*at)
        self.setZValue(3 if centred else 20)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(theme.current.panel, 215))
        painter.drawRoundedRect(self.rect(), 3, 3)
        painter.setPen(QColor(theme.current.text))
        painter.setFont(self.font)
        painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.text)


class Route(QGraphicsRectItem):
    """Edged in dark, so that it shows on any picture."""

    def __init__(self, shape: QPainterPath, line: QPen) -> None:
        super().__init__(shape.controlPointRect().adjusted(-0.6, -0.6, 0.6, 0.6))
        self._shape, self._pens = shape, (pen(QColor(0, 0, 0, 120), 4.5), line)
        self.setZValue(5)
        if (
            line.style() != Qt.PenStyle.SolidLine
        ):  # a dozen dashed routes would take longer than all the rest of a frame
            self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        for line in self._pens:
            painter.strokePath(self._shape, line)


def route(path: Path, radius: float, colour: QColor, dashed: bool = False) -> list[QGraphicsItem]:
    """A line with a ring where the base will stand."""
    shape = QPainterPath()
    shape.addPolygon(polygon(path))
    shape.addEllipse(QPointF(*path[-1]), radius, radius)
    return [Route(shape, pen(colour, 2, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine))]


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
