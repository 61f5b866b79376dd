"""The .deb, installed on this machine and removed again, and the portable archive."""

import os
import re
from pathlib import Path

from installers import linux
from installers.trials.desktop import opened, screen
from installers.trials.program import NAME, OLDER, TITLE, Installed, check_files, keeping, stranger
from installers.work import INSIDE, VERSION, files_in, put, remove, require, run

PLACE = Path("/opt/battleyard")
ENTRY = Path("/usr/share/applications/battleyard.desktop")
RETIRED = Path(INSIDE, "retired.txt")


def older_deb() -> Path:
    """The same program under a lower number, with a file that the new one lacks."""
    retired = put(linux.TREE / PLACE.relative_to("/") / RETIRED, "Only the older version has this.")
    linux.pack(older := linux.WORK / "older.deb", OLDER, "-Znone")
    remove(retired)
    return older


def check_libraries() -> None:
    """This machine has more than the package asks for, so a run here would not show a missing dependency."""
    required = run("dpkg-query", "--show", "--showformat=${Depends}", "battleyard")
    only = [f"--no-{kind}" for kind in ("recommends", "suggests", "conflicts", "breaks", "replaces", "enhances")]
    tree = run("apt-cache", "depends", "--recurse", "--installed", *only, *re.findall(r"(?:^|, )([^ ,]+)", required))
    installed = set(run("dpkg-query", "--show", "--showformat=${Package}\n").split())
    brought = run("dpkg-query", "--listfiles", *installed.intersection(tree.splitlines())).splitlines()
    # Qt does without the desktop's theme if that is not there.
    binaries = [file for file in linux.binaries() if file.parent.name != "platformthemes"]
    needed = set(re.findall(r"NEEDED +(\S+)", run("objdump", "--private-headers", *binaries)))
    missing = needed - {file.name for file in (*map(Path, brought), *PLACE.rglob("*"))}
    require(not missing, f"Neither the .deb nor its dependencies hold {sorted(missing)}.")


def try_deb(home: Path, env: dict[str, str]) -> None:
    program, battle = Installed("deb", ("battleyard",), home, env), home / f"{TITLE} {NAME}.battle"
    run("dpkg", "--install", older_deb())
    require((PLACE / RETIRED).exists(), "The older version was not installed.")
    program.save_battle(battle)

    with keeping(own := home / ".local" / "share" / "Battleyard", battle):
        run("dpkg", "--install", linux.DEB)
    require(run("dpkg-query", "--show", "--showformat=${Version}", "battleyard") == VERSION, "It was not upgraded.")
    require(not (PLACE / RETIRED).exists(), "The upgrade left a file of the older version.")
    check_files(PLACE / INSIDE)
    check_libraries()
    program.check_commands(battle)
    program.check_self_test()

    run("desktop-file-validate", ENTRY)
    kind = run("gio", "info", "--attributes=standard::content-type", battle, env=env).split()[-1]
    require(ENTRY.name in run("gio", "mime", kind, env=env), f"A battle is {kind}, which does not open with us.")
    with opened(TITLE, "gio", "launch", ENTRY, battle, env=env):
        pass

    with keeping(own, battle):
        run("dpkg", "--purge", "battleyard")
    left = [file for file in files_in(linux.TREE) if os.path.lexists("/" / file)]
    require(not left and not PLACE.exists(), f"Removing it left {PLACE} or {left}.")


def trial() -> None:
    require(os.geteuid() == 0, "Trying the .deb installs it, which needs root.")
    require(not PLACE.exists(), "Battleyard is installed here, and the trial would remove it. Remove it first.")
    with stranger() as (home, plain), screen(plain) as env:
        try:
            try_deb(home, env)
        finally:
            run("dpkg", "--purge", "battleyard")
        run("tar", "--extract", "--file", linux.ARCHIVE, cwd=home)
        check_files(home / "battleyard" / INSIDE)
        Installed("portable", (home / "battleyard" / "battleyard",), home, env).check_all()
