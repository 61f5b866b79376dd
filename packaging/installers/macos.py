"""The .dmg: the PyInstaller app beside a link to Applications. This has never been run on a Mac."""

import platform
from pathlib import Path

from installers import art, frozen
from installers.work import BUILD, DIST, VERSION, fresh, run

WORK = BUILD / "macos"
DMG = DIST / f"Battleyard-{VERSION}-macos-{platform.machine()}.dmg"


def build() -> list[Path]:
    art.icns(fresh(WORK) / "battleyard.icns")
    frozen.freeze(WORK)
    disk = fresh(WORK / "disk")
    (WORK / "Battleyard.app").rename(disk / "Battleyard.app")
    (disk / "Applications").symlink_to("/Applications")
    run("hdiutil", "create", "-ov", "-volname", "Battleyard", "-format", "UDZO", "-srcfolder", disk, DMG)
    return [DMG]
