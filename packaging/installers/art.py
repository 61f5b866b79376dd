"""The icon, in the form that each system wants."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from dev import ROOT
from installers.work import put, require

ICON = ROOT / "assets" / "art" / "icon.svg"


def _drawn(kind: bytes, wide: int, high: int, place: QRectF, ground: str = "transparent") -> bytes:
    image = QImage(wide, high, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(QColor(ground))
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter, place)
    buffer = QBuffer()
    require(QImageWriter(buffer, kind).write(image), f"Qt could not write the icon as {kind!r}.")
    return bytes(buffer.data().data())


def png(side: int) -> bytes:
    return _drawn(b"png", side, side, QRectF(0, 0, side, side))


def ico(file: Path) -> None:
    pictures = {side: png(side) for side in (16, 24, 32, 48, 64, 256)}
    head, offset = struct.pack("<3H", 0, 1, len(pictures)), 6 + 16 * len(pictures)
    for side, picture in pictures.items():
        head += struct.pack("<4B2H2I", side % 256, side % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    put(file, head + b"".join(pictures.values()))


def icns(file: Path) -> None:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(data)) + data

    sides = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}
    put(file, chunk(b"icns", b"".join(chunk(kind, png(side)) for kind, side in sides.items())))


def wizard_side(file: Path) -> None:
    """The strip down the left of the wizard's first and last pages, at twice its size for fine screens."""
    put(file, _drawn(b"bmp", 328, 628, QRectF(36, 150, 256, 256), "#23272f"))
