"""The encounters that come with the program."""

from pathlib import Path
from typing import NamedTuple

import tomli

from engine.files.assets import ASSETS


class Sample(NamedTuple):
    file: Path
    title: str
    about: str
    rules: str


def samples() -> list[Sample]:
    tables = {
        file: tomli.loads(file.read_text(encoding="utf-8")) for file in sorted((ASSETS / "samples").glob("*.toml"))
    }
    return [Sample(file, table["title"], table["about"], table["rules"]) for file, table in tables.items()]
