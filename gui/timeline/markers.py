"""How each kind of marker is drawn in its row."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from engine.rules.guide import Marker
from gui import theme

CENTRED = Qt.AlignmentFlag.AlignCenter
LAYERS = ("condition", "move", "action", "spell", "ready", "made", "lost", "held", "number", "attack")


def widest_gap(bar: QRectF, over: list[QRectF]) -> QRectF:
    """Where a bar's name can be read between the markers that lie on it."""
    gaps, left = [], bar.left()
    for box in sorted((box for box in over if box.intersects(bar)), key=QRectF.left):
        gaps.append((left, box.left()))
        left = max(left, box.right())
    left, right = max([*gaps, (left, bar.right())], key=lambda gap: gap[1] - gap[0])
    return QRectF(left, bar.top(), right - left, bar.height())


def paint_chip(painter: QPainter, marker: Marker, box: QRectF, side: QColor, ghost: bool) -> None:
    """In a table. What is still to come is filled in, and what is spent or lost is only outlined."""
    now = theme.current
    tints = {"held": now.good, "condition": now.warning, "spell": now.magic, "lost": now.bad, "made": now.dim}
    tint, solid = QColor(tints.get(marker.kind, side)), marker.kind in ("ready", "attack") and not ghost
    edge = QPen(QColor(now.accent), 1, Qt.PenStyle.DashLine) if ghost else QPen(tint, 1)
    tint.setAlpha(255 if solid else 0 if marker.kind == "made" else 60)
    if marker.kind != "number":
        painter.setPen(edge)
        painter.setBrush(tint)
        painter.drawRoundedRect(box.adjusted(0, 0.5, 0, -0.5), 4, 4)
    painter.setPen(QColor("white" if solid else now.dim if marker.kind == "made" else now.text))
    text = painter.fontMetrics().elidedText(marker.label, Qt.TextElideMode.ElideRight, int(box.width()) - 2)
    painter.drawText(box, CENTRED | Qt.TextFlag.TextDontClip, text)


def paint(painter: QPainter, marker: Marker, box: QRectF, side: QColor, ghost: bool, room: QRectF) -> None:
    now, middle = theme.current, box.center()
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if marker.until is not None:
        colour = QColor({"condition": now.warning, "spell": now.magic, "action": now.dim}.get(marker.kind, side))
        painter.setPen(QPen(QColor(now.accent), 1, Qt.PenStyle.DashLine) if ghost else Qt.PenStyle.NoPen)
        colour.setAlpha(50 if marker.kind == "condition" else 120)
        painter.setBrush(colour)
        painter.drawRoundedRect(box, 3, 3)
        if room.width() > 30:
            painter.setPen(QColor(now.text))
            text = painter.fontMetrics().elidedText(marker.label, Qt.TextElideMode.ElideRight, int(room.width()) - 4)
            painter.drawText(room, CENTRED | Qt.TextFlag.TextDontClip, text)
    elif marker.kind == "attack":
        painter.setPen(QPen(QColor(now.accent), 1.5) if ghost else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(now.panel) if ghost else side)
        painter.drawRoundedRect(box, 4, 4)
        painter.setPen(QColor(now.accent if ghost else "white"))
        painter.drawText(box, CENTRED | Qt.TextFlag.TextDontClip, marker.label)
    elif marker.kind == "lost":
        painter.setPen(QPen(QColor(now.bad), 2))
        painter.drawLine(middle + QPointF(-4, -4), middle + QPointF(4, 4))
        painter.drawLine(middle + QPointF(-4, 4), middle + QPointF(4, -4))
    else:
        painter.setPen(QPen(side.lighter(130) if marker.kind == "ready" else QColor(now.dim), 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush if marker.kind == "ready" else QColor(now.dim))
        painter.drawEllipse(middle, *(4.5, 4.5) if marker.kind == "ready" else (2.5, 2.5))
