"""The zones of a drag. On a crowded map they take a while, so they are worked out between frames, nearest first."""

import time
from collections.abc import Iterator

from PySide6.QtCore import QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter

from engine.field.geometry import Path
from engine.rules.guide import Zone
from gui.map.canvas import Canvas
from gui.map.items import pen, polygon, zone_colour

SLICE, SHOW_EVERY = 0.001, 0.25  # seconds
PIXELS = 1300


class Shading(QObject):
    """All the zones in one picture. Painted opaque, their patches merge with no seam."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas, self._within, self._shown = canvas, QRectF(), 0.0
        self._image = QImage()
        self._patches: Iterator[tuple[int, Path]] = iter(())
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._go_on)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def show(self, zones: list[Zone]) -> None:
        self._canvas.shade(None)
        self._patches = ((number, patch) for number, zone in reversed(list(enumerate(zones))) for patch in zone.patches)
        self._image, self._shown = QImage(), time.perf_counter()
        self._timer.start() if zones else self._timer.stop()

    def _go_on(self) -> None:
        if self._image.isNull():
            shown = self._canvas.shown()
            across, down = shown.width() / 8, shown.height() / 8
            self._within = shown.adjusted(-across, -down, across, down)
            size = self._within.size().scaled(PIXELS, PIXELS, Qt.AspectRatioMode.KeepAspectRatio).toSize()
            self._image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
            self._image.fill(Qt.GlobalColor.transparent)
        began = time.perf_counter()
        with QPainter(self._image) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
            painter.scale(self._image.width() / self._within.width(), self._image.height() / self._within.height())
            painter.translate(-self._within.topLeft())
            for number, patch in self._patches:
                painter.setPen(pen(zone_colour(number), 1))
                painter.setBrush(QColor(zone_colour(number)))
                painter.drawPolygon(polygon(patch))
                if time.perf_counter() > began + SLICE:
                    break
            else:
                self._timer.stop()
        if not self.busy or began > self._shown + SHOW_EVERY:
            self._shown = began
            self._canvas.shade(self._paint)

    def _paint(self, painter: QPainter, ground: QRectF) -> None:
        painter.setOpacity(0.27)
        painter.drawImage(self._within, self._image)
