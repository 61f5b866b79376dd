"""Pictures of maps, drawn on the spot."""

import random

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter


def drawn(square, offset, ink="#000000", size=(900, 700)):
    image, rng = QImage(*size, QImage.Format.Format_RGB32), random.Random(1)
    image.fill(QColor("#708050"))
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for _ in range(150):
        painter.fillRect(
            QRectF(*(rng.uniform(0, side) for side in (*size, 90, 90))), QColor(rng.randrange(0xFFFFFF)).darker(150)
        )
    for n in range(int(max(size) / square) + 1 if square else 0):
        painter.fillRect(QRectF(offset[0] + n * square - 0.7, 0, 1.4, size[1]), QColor(ink))
        painter.fillRect(QRectF(0, offset[1] + n * square - 0.7, size[0], 1.4), QColor(ink))
    painter.end()
    return image
