"""The ground in squares of pixels that are painted once, so that a pan or a change in the fog only copies them."""

import math
from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QPixmap, QRegion

SIDE = 256  # pixels
SPILL = 4  # how far a line's width reaches past its ends


class Tiles:
    def __init__(self, paint: Callable[[QPainter, QRectF, float], object], below: "Tiles | None" = None) -> None:
        self._paint, self._below = paint, below
        self._scale, self._shown = (0.0, 0.0), QRectF()
        self._tiles: dict[tuple[int, int], QPixmap] = {}

    def under(self, paint: Callable[[QPainter, QRectF], object]) -> "Tiles":
        """Other tiles, of these with something painted over them."""

        return Tiles(lambda painter, ground, _: paint(painter, ground), self)

    def _covering(self, ground: QRectF, spill: int = 0) -> list[tuple[int, int]]:
        zoom = self._scale[0]
        columns, rows = (
            range(math.floor((low * zoom - spill) / SIDE), math.floor((high * zoom + spill) / SIDE) + 1)
            for low, high in ((ground.left(), ground.right()), (ground.top(), ground.bottom()))
        )
        return [(column, row) for column in columns for row in rows]

    def forget(self, ground: QRectF | None = None) -> None:
        if ground is None:
            self._tiles.clear()
        else:
            zoom = self._scale[0]
            pixels = QRectF(ground.topLeft() * zoom, ground.size() * zoom).adjusted(-SPILL, -SPILL, SPILL, SPILL)
            self._tiles = {
                (column, row): tile
                for (column, row), tile in self._tiles.items()
                if not pixels.intersects(QRectF(column * SIDE, row * SIDE, SIDE, SIDE))
            }

    def draw(self, painter: QPainter, ground: QRectF, shown: QRectF, exposed: QRegion | None = None) -> None:
        """Those far outside `shown` are let go."""
        view, self._shown = painter.worldTransform(), shown
        if (scale := (view.m11(), painter.device().devicePixelRatioF())) != self._scale:
            self._scale, self._tiles = scale, {}
        left, top, known = round(view.dx()), round(view.dy()), len(self._tiles)
        painter.setWorldMatrixEnabled(False)
        for place in self._covering(ground):
            x, y = left + place[0] * SIDE, top + place[1] * SIDE
            part = QRect(x, y, SIDE, SIDE)
            if exposed and (part := exposed.intersected(part).boundingRect()).isEmpty():
                continue
            tile = self._tiles.get(place) or self._tiles.setdefault(place, self._made(*place))
            if scale[1] == 1:
                painter.drawPixmap(part.topLeft(), tile, part.translated(-x, -y))
            else:  # a part need not begin on a whole pixel
                painter.drawPixmap(x, y, tile)
        painter.setWorldMatrixEnabled(True)
        if len(self._tiles) > known:
            self._tiles = {place: self._tiles[place] for place in self._covering(shown, SIDE) if place in self._tiles}

    def _made(self, column: int, row: int) -> QPixmap:
        zoom, density = self._scale
        pixels = math.ceil(SIDE * density) + bool(density % 1)  # at 150%, rounding would leave a seam
        tile = QPixmap(pixels, pixels)
        tile.setDevicePixelRatio(density)
        painter = QPainter(tile)
        painter.translate(-column * SIDE, -row * SIDE)
        painter.scale(zoom, zoom)
        side, spill = SIDE / zoom, SPILL / zoom
        ground = QRectF(column * side, row * side, side, side)
        if self._below:
            self._below.draw(painter, ground.adjusted(spill, spill, -spill, -spill), self._shown)
        self._paint(painter, ground.adjusted(-spill, -spill, spill, spill), zoom)
        painter.end()
        return tile
