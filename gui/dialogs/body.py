"""A body, with the armour on each part and the part that is hit."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gui import theme

# Seen from the front, so the right arm is on the left.
PARTS = {
    "head": QRectF(33, 1, 26, 24),
    "body": QRectF(27, 27, 38, 40),
    "right arm": QRectF(1, 28, 24, 38),
    "left arm": QRectF(67, 28, 24, 38),
    "right leg": QRectF(21, 69, 24, 38),
    "left leg": QRectF(47, 69, 24, 38),
}


class BodyDiagram(QWidget):
    picked = Signal(str)

    def __init__(self, armour: Mapping[str, str], hit: Collection[str] = ()) -> None:
        super().__init__()
        self.armour, self.hit = armour, hit
        self.setFixedSize(92, 108)
        self.setToolTip("Armour on each part, seen from the front")

    def _named(self, part: str) -> str:
        """A game that does not tell left from right has one name for both limbs."""
        return part if part in self.armour else part.split()[-1]

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, now = QPainter(self), theme.current
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        font = painter.font()
        font.setPixelSize(11)
        font.setBold(True)
        painter.setFont(font)
        for part, box in PARTS.items():
            name = self._named(part)
            points, hit = self.armour.get(name, "0"), name in self.hit
            painter.setPen(QPen(QColor(now.dim), 1 if points == "0" else 2))
            painter.setBrush(QColor(now.bad if hit else now.panel if points == "0" else now.line))
            painter.drawRoundedRect(box, *(12, 12) if part == "head" else (7, 7))
            painter.setPen(QColor(now.on_accent if hit else now.dim if points == "0" else now.text))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, points)

    def centre_of(self, part: str) -> QPointF:
        return PARTS[part].center()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if part := next((part for part, box in PARTS.items() if box.contains(event.position())), None):
            self.picked.emit(self._named(part))
