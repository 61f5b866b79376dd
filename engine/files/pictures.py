"""A map's picture: its bytes and its size. Decoding it is the window's business."""

import hashlib
import io
import re
from pathlib import Path
from typing import NamedTuple

from engine.files import limits
from engine.files.problem import FileProblem

SIGNS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*")
USUAL_SQUARE = 70  # pixels; the commonest scale of maps made for the screen


class Picture(NamedTuple):
    data: bytes
    pixels: tuple[int, int]
    digest: str


def is_picture(data: bytes) -> bool:
    webp = data.startswith(b"RIFF") and data[8:12] == b"WEBP"
    bitmap = data.startswith(b"BM") and data[6:10] == bytes(4)
    return data.startswith(SIGNS) or webp or bitmap or (data.lstrip().startswith(b"<") and b"<svg" in data[:1024])


def read_picture(file: Path, data: bytes) -> Picture:
    import imagesize  # it brings in urllib, which would add a tenth to the program's start

    try:
        width, height = map(int, imagesize.get(io.BytesIO(data))) if is_picture(data) else (0, 0)
    except Exception:  # the library raises whatever its parsing trips over
        width = height = 0
    if min(width, height) <= 0:
        raise FileProblem(file, "", "The picture is damaged or of an unknown kind. Save it again as PNG, JPEG or WebP.")
    if width * height > limits.PIXELS:
        cause = f"The picture is {width} × {height}, over {limits.PIXELS // 1_000_000} megapixels. Scale it down."
        raise FileProblem(file, "", cause)
    return Picture(data, (width, height), hashlib.sha256(data).hexdigest()[:24])


def squares_in_name(file: Path, picture: Picture) -> float | None:
    """The width in squares, from a name like `crypt 30x20.png`, if that fits the picture's shape."""
    width, height = picture.pixels
    for across, down in re.findall(r"(?<!\d)(\d{1,3})\s*[x×]\s*(\d{1,3})(?!\d)", file.stem.lower()):
        for wide, high in ((int(across), int(down)), (int(down), int(across))):
            if wide and high and width / wide >= 8 and abs(width / wide / (height / high) - 1) < 0.03:
                return wide
    return None


def suffix_of(picture: Picture) -> str:
    kinds = {
        b"\x89P": ".png",
        b"\xff\xd8": ".jpg",
        b"RI": ".webp",
        b"GI": ".gif",
        b"BM": ".bmp",
        b"II": ".tif",
        b"MM": ".tif",
    }
    return kinds.get(picture.data[:2], ".svg")
