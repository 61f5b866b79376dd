"""A view onto the ground that pans and zooms, by mouse or trackpad."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QInputDevice, QNativeGestureEvent, QPainter, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsItem, QGraphicsScene, QGraphicsView

from engine.field.geometry import Point
from engine.files import limits
from gui.map.backdrop import Backdrop
from gui.map.readout import Scale

LEAST_ZOOM, MOST_ZOOM = 1.0, 300.0  # pixels a yard


class Canvas(QGraphicsView):
    view_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(-2 * limits.YARDS, -2 * limits.YARDS, 4 * limits.YARDS, 4 * limits.YARDS, self))
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.setResizeAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        self.setTransform(QTransform.fromScale(30, 30))
        self.backdrop, self.scale_bar = Backdrop(), Scale(self)
        self.backdrop.ready.connect(self.repaint_ground)
        self._layers: dict[str, list[QGraphicsItem]] = {}

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def point_at(self, pixel: QPointF | QPoint) -> Point:
        found = self.viewportTransform().inverted()[0].map(QPointF(pixel))
        return found.x(), found.y()

    def pixel_at(self, point: Point) -> QPoint:
        return self.mapFromScene(QPointF(*point))

    def shown(self) -> QRectF:
        return self.mapToScene(self.viewport().rect()).boundingRect()

    def layer(self, name: str, *items: QGraphicsItem) -> None:
        """Put these items in place of whatever the layer held."""
        for item in self._layers.pop(name, []):
            self.scene().removeItem(item)
        for item in items:
            self.scene().addItem(item)
        self._layers[name] = list(items)

    def pan(self, by: QPoint) -> None:
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - by.x())
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() - by.y())

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        about = about or QPointF(self.viewport().rect().center())
        fixed, zoom = self.point_at(about), min(MOST_ZOOM, max(LEAST_ZOOM, self.zoom * factor))
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.pan(about.toPoint() - self.pixel_at(fixed))
        self._view_changed()

    def fit(self, ground: QRectF, most: float = 56.0) -> None:
        room = self.viewport().size()
        self.zoom_by(min(most, room.width() / ground.width(), room.height() / ground.height()) / self.zoom)
        self.centerOn(ground.center())

    def repaint_ground(self) -> None:
        self.resetCachedContent()
        self.viewport().update()

    def _view_changed(self) -> None:
        self.scale_bar.show_for(self.zoom, self.height())
        self.view_changed.emit()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        self.backdrop.paint(painter, QRectF(rect).adjusted(-1, -1, 1, 1), self.zoom)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._view_changed()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a trackpad pan, and zoom with Ctrl, which is also how a pinch arrives."""
        turn = event.angleDelta()
        fingers = event.deviceType() == QInputDevice.DeviceType.TouchPad or turn.x() or turn.y() % 120
        if fingers and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.pan(turn / 2 if event.pixelDelta().isNull() else event.pixelDelta())
        else:
            self.zoom_by(1.2 ** (turn.y() / 120), event.position())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().viewportEvent(event)
