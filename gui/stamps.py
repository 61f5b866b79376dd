"""Ready pictures of small things that are painted far more often than they change, such as the timeline's names."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPixmap

from gui import theme

EDGE = 2  # pixels that a line may reach beyond its box


def small_font(bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(11)
    font.setBold(bold)
    return font


@lru_cache(maxsize=256)
def _picture(
    paint: Callable[..., None], wide: int, high: int, density: float, now: theme.Theme, *what: Hashable
) -> QPixmap:
    picture = QPixmap(round((wide + 2 * EDGE) * density), round((high + 2 * EDGE) * density))
    picture.setDevicePixelRatio(density)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(small_font())
        paint(painter, QRectF(EDGE, EDGE, wide, high), *what)
    return picture


class Stamper:
    def __init__(self, painter: QPainter) -> None:
        self.painter, self._density = painter, painter.device().devicePixelRatioF()

    def stamp(self, paint: Callable[..., None], x: float, y: float, wide: float, high: int, *what: Hashable) -> None:
        """`paint` takes a painter, its box, and what it is to show."""
        picture = _picture(paint, round(wide), high, self._density, theme.current, *what)
        self.painter.drawPixmap(round(x) - EDGE, round(y) - EDGE, picture)
