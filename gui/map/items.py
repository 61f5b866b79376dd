"""What lies on the canvas. Items only mirror the battle; the scene's unit is the yard."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem, QGraphicsRectItem, QStyleOptionGraphicsItem, QWidget

from engine.field.geometry import Path, Point, step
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
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(theme.current.panel, 215))
        painter.drawRoundedRect(self.rect(), 3, 3)
        painter.setPen(QColor(theme.current.text))
        painter.setFont(self.font)
        painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.text)


class Route(QGraphicsRectItem):
    """Edged in dark, so that it shows on any picture. Qt draws flat lines far faster than it strokes a path."""

    def __init__(self, path: Path, radius: float, line: QPen) -> None:
        (xs, ys), edge = zip(*path, strict=True), radius + 0.6
        super().__init__(min(xs) - edge, min(ys) - edge, max(xs) - min(xs) + 2 * edge, max(ys) - min(ys) + 2 * edge)
        self._path, self._radius, self._pens = path, radius, (pen(QColor(0, 0, 0, 120), 4.5), line)
        for each in self._pens:
            each.setCapStyle(Qt.PenCapStyle.FlatCap)
        self.setZValue(5)

    @cached_property
    def _lines(self) -> list[QLineF]:
        sides = round(16 + 8 * self._radius)
        ring = [step(self._path[-1], 360 * side / sides, self._radius) for side in range(sides + 1)]
        return [QLineF(*a, *b) for points in (self._path, ring) for a, b in pairwise(points) if a != b]

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        for line in self._pens:
            painter.setPen(line)
            painter.drawLines(self._lines)


def route(path: Path, radius: float, colour: QColor, dashed: bool = False) -> list[QGraphicsItem]:
    """A line with a ring where the base will stand."""
    return [Route(path, radius, pen(colour, 2, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine))]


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
