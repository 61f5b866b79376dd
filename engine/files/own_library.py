"""The GM's own fighters and parties: a folder of small encounter files."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from engine.files.encounter import Encounter, read_encounter
from engine.files.names import folded
from engine.files.pictures import Picture
from engine.files.problem import FileProblem
from engine.files.writing import write_party
from engine.model.battle import Battle
from engine.model.fighter import Fighter
from engine.rules.interface import Rules


class Shelf(NamedTuple):
    entries: list[Encounter]
    problems: list[str]  # one unreadable file does not hide the others


def read_library(folder: Path, rules: str) -> Shelf:
    shelf = Shelf([], [])
    for file in sorted(folder.glob("*.toml")):
        try:
            if (entry := read_encounter(file)).battle.rules == rules and entry.battle.fighters:
                shelf.entries.append(entry)
        except FileProblem as problem:
            shelf.problems.append(str(problem))
    return shelf


def entry_file(folder: Path, rules: str, title: str) -> Path:
    stem = "".join(letter for letter in folded(title) if letter.isalnum())[:40]
    return folder / f"{stem}-{hashlib.sha256(f'{rules} {folded(title)}'.encode()).hexdigest()[:6]}.toml"


def keep(
    folder: Path, title: str, rules: Rules, battle: Battle, party: list[Fighter], pictures: Mapping[str, Picture]
) -> None:
    """It takes the place of an entry with the same title."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileProblem(folder, "", f"The library cannot be written ({error.strerror}).") from None
    write_party(entry_file(folder, battle.rules, title), rules, battle, party, pictures, title)
