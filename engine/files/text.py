"""Reading a user's file, however it was saved."""

import codecs
import re
from pathlib import Path
from typing import Any

import tomli

from engine.files import limits
from engine.files.problem import FileProblem


def read_bytes(path: Path, most: int = limits.FILE_BYTES, first: int = -1) -> bytes:
    try:
        if not path.is_file():  # a pipe or a device might never end
            cause = (
                "This is a folder. Name a file in it." if path.is_dir() else "There is no such file. Check the name."
            )
            raise FileProblem(path, "", cause)
        if first < 0 and path.stat().st_size > most:
            raise FileProblem(path, "", f"The file is larger than {most // 1_000_000} MB. Use a smaller one.")
        with path.open("rb") as stream:
            return stream.read(first)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise FileProblem(path, "", f"The file cannot be read ({cause}). Check its name and permissions.") from None


def decode(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    elif data[:200].count(0) > len(data[:200]) // 4:
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    fenced = re.fullmatch(r"\s*```\w*(\n.*\n)```\s*", text, re.DOTALL)  # copied out of a chat or a forum
    return fenced[1] if fenced else text


def parse_toml(path: Path, text: str) -> dict[str, Any]:
    try:
        return tomli.loads(text.replace("\u00a0", " "))  # a web page puts hard spaces in
    except tomli.TOMLDecodeError as error:
        line = "".join(text.split("\n")[error.lineno - 1 : error.lineno])
        mend = "Use straight quotes." if re.search("[“”„‘’]", line) else "Check the quotes, commas and brackets there."
        raise FileProblem(path, f"line {error.lineno}", f"This is not valid TOML ({error.msg}). {mend}") from None
    except (RecursionError, ValueError):
        raise FileProblem(path, "", "It nests too deeply or holds too long a number. Simplify it.") from None
