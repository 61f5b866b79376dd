"""Tell what kind of file this is, and read it."""

from pathlib import Path

from engine.files.encounter import Encounter, read_encounter
from engine.files.maps import Map, is_map, read_map
from engine.files.saves.database import SIGN, Saved, read_saved
from engine.files.text import read_bytes


def read_any(file: Path) -> Encounter | Map | Saved:
    if read_bytes(file, first=len(SIGN)) == SIGN or file.suffix.lower() == ".battle":
        return read_saved(file)
    data = read_bytes(file)
    return read_map(file, data) if is_map(file, data) else read_encounter(file)
