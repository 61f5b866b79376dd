"""Tell what kind of file this is, and read it."""

from pathlib import Path

from engine.files.encounter import Encounter, read_encounter
from engine.files.maps import Map, is_map, read_map
from engine.files.text import read_bytes


def read_any(file: Path) -> Encounter | Map:
    data = read_bytes(file)
    return read_map(file, data) if is_map(file, data) else read_encounter(file)
