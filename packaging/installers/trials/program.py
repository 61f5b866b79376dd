"""What every installed copy must do, on whichever system."""

import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from dev import ROOT
from installers import licences
from installers.trials.desktop import PATIENCE
from installers.work import BUILD, VERSION, files_in, put, remove, require, run

NAME = "Żółć 戦場"  # Polish and Japanese letters, and a space
OLDER = "0.0.1"
ENCOUNTER = ROOT / "tests" / "examples" / "wfrp1" / "h08-charge.toml"
TITLE = "Ambush"


@contextmanager
def stranger() -> Iterator[tuple[Path, dict[str, str]]]:
    """The home and environment of someone who has no checkout and no Python."""
    with tempfile.TemporaryDirectory(prefix="battleyard-", ignore_cleanup_errors=True) as scratch:
        (home := Path(scratch, NAME)).mkdir()
        yield home, {"HOME": str(home), "PATH": os.defpath, "LC_ALL": "C.UTF-8"}


def check_files(beside_engine: Path, with_licences: bool = True) -> None:
    assets = {Path(name) for name in run("git", "ls-files", "-z", cwd=ROOT / "assets").split("\0") if name}
    missing = assets - files_in(beside_engine / "assets")
    require(not missing, f"These assets were not installed: {sorted(map(str, missing))}")
    if with_licences:
        terms = (beside_engine / licences.NAME).read_text(encoding="utf-8")
        require("GNU LESSER GENERAL PUBLIC LICENSE" in terms, "Qt's licence was not installed.")


@contextmanager
def keeping(own: Path, battle: Path) -> Iterator[None]:
    """The GM's own folder, with a battle in it, and a battle saved elsewhere, come through unchanged."""
    put(own / "battles" / battle.name, battle.read_bytes())
    before = {file: file.read_bytes() for file in (battle, *(own / name for name in files_in(own)))}
    yield
    lost = [str(file) for file, content in before.items() if not file.exists() or file.read_bytes() != content]
    require(not lost, f"These files of the GM's are gone or changed: {lost}")


@dataclass
class Installed:
    name: str
    command: tuple[str | Path, ...]
    folder: Path  # for the GM's files
    env: dict[str, str]
    spelt: Callable[[Path], str] = str  # a path, as the program's system writes it

    def __call__(self, *arguments: str | Path, status: int = 0) -> str:
        words = [self.spelt(word) if isinstance(word, Path) else word for word in arguments]
        return run(*self.command, *words, cwd=self.folder, env=self.env, status=status, seconds=2 * PATIENCE)

    def save_battle(self, file: Path) -> None:
        self("play", Path(shutil.copy(ENCOUNTER, self.folder)), "--save", file)

    def check_commands(self, battle: Path) -> None:
        require(self("--version").strip() == f"Battleyard {VERSION}", f"{self.name} tells the wrong version.")
        require(json.loads(self("inspect", battle, "--json"))["fighters"], f"{self.name} found nobody in {battle}.")
        self("picture", battle, picture := self.folder / f"{self.name} {NAME}.png", "--table")
        require(picture.exists(), f"{self.name} drew no picture.")
        odds = json.loads(self("forecast", battle, "--fights", "4", "--json"))
        require(odds["fights"] == 4, f"{self.name} gave this forecast: {odds}")
        complaint = self("play", f"{NAME}.toml", status=2)
        require(NAME in complaint and "Traceback" not in complaint, f"{self.name} said this of no file:\n{complaint}")

    def check_self_test(self) -> None:
        """Its screenshots are kept in build/screenshots."""
        shots, kept = self.folder / f"self-test {NAME}", BUILD / "screenshots" / self.name
        remove(shots, kept)
        try:
            said = self("self-test", shots)
        finally:
            if shots.exists():
                shutil.copytree(shots, kept)
        require("The self-test passed" in said and any(kept.glob("*.png")), f"{self.name} said this:\n{said}")

    def check_all(self) -> None:
        self.save_battle(battle := self.folder / f"{self.name} {NAME}.battle")
        self.check_commands(battle)
        self.check_self_test()
