"""Decoding pictures. It needs Qt's image readers but no window, and may run on any thread."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QRect, QSize, Qt
from PySide6.QtGui import QImage, QImageReader

from engine.field.geometry import Point
from engine.files.pictures import Picture, read_picture

SHOWN = 8192  # pixels a side; a larger picture is scaled down
MEASURED = 2048
DRAWN = 3000  # the size at which a vector picture is drawn
PORTRAIT = 256
SMOOTH = Qt.TransformationMode.SmoothTransformation


def decode_bytes(data: bytes, longest: int) -> QImage:
    """Upright and in RGB; null if it cannot be read."""
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    QImageReader.setAllocationLimit(2048)  # megabytes; Qt's own 256 refuses real maps
    reader = QImageReader(buffer)  # unlike QImage.fromData, it lets other threads run
    reader.setAutoTransform(True)
    size, vector = reader.size(), bytes(reader.format().data()).startswith(b"svg")
    if vector and (b"<!ENTITY" in data or b"<image" in data):  # either could pull in some other file
        return QImage()
    if vector or max(size.width(), size.height()) > longest:
        side = min(longest, DRAWN) if vector else longest
        reader.setScaledSize(size.scaled(QSize(side, side), Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1)))
    image = reader.read()
    return image.convertToFormat(
        QImage.Format.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else QImage.Format.Format_RGB32
    )


def decode(picture: Picture, longest: int = SHOWN) -> QImage:
    return decode_bytes(picture.data, longest)


def halved(image: QImage) -> list[QImage]:
    """The picture, and then each half the size of the last."""
    levels = [] if image.isNull() else [image]
    while levels and min(levels[-1].width(), levels[-1].height()) > 512:
        levels.append(levels[-1].scaledToWidth(levels[-1].width() // 2, SMOOTH))
    return levels


def measure(image: QImage, picture: Picture) -> tuple[float, Point] | None:
    """The grid, in the picture's own pixels."""
    import numpy as np

    from engine.field.grid import find_grid

    if image.isNull():
        return None
    if max(image.width(), image.height()) > MEASURED:
        image = image.scaled(MEASURED, MEASURED, Qt.AspectRatioMode.KeepAspectRatio, SMOOTH)
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
    grid = find_grid(np.frombuffer(grey.constBits(), np.uint8).reshape(grey.height(), -1)[:, : grey.width()])
    scale = picture.pixels[0] / grey.width()
    return grid and (grid.square * scale, (grid.offset[0] * scale, grid.offset[1] * scale))


def as_png(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def portrait(file: Path, data: bytes) -> Picture:
    """The middle of a picture, small enough to keep with every fighter. Raises FileProblem."""
    image = decode_bytes(data, 4 * PORTRAIT)
    side = min(image.width(), image.height())
    middle = image.copy(QRect((image.width() - side) // 2, (image.height() - side) // 2, side, side))
    return read_picture(file, b"" if image.isNull() else as_png(middle.scaledToWidth(min(side, PORTRAIT), SMOOTH)))


def rarer_kinds() -> set[str]:
    return {f".{bytes(kind.data()).decode()}" for kind in QImageReader.supportedImageFormats()} - {".svgz"}
