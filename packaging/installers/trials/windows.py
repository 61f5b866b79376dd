"""setup.exe under Wine: install an older version, upgrade it, use it, and uninstall."""

from pathlib import Path

import pefile

from installers import windows
from installers.trials.desktop import opened, wait_for
from installers.trials.program import NAME, OLDER, TITLE, Installed, check_files, keeping
from installers.trials.wine import Wine, new_windows
from installers.work import INSIDE, VERSION, files_in, put, remove, require, say

LISTING = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Battleyard"
CLASSES, KINDS = r"HKCU\Software\Classes", (".battle", "Battleyard.Battle")
RETIRED = Path(INSIDE, "retired.txt")


def older_setup() -> Path:
    """The same program under a lower number, with a file that the new one lacks."""
    retired = put(windows.STAGE / RETIRED, "Only the older version has this.")
    windows.pack(older := windows.WORK / "older.exe", OLDER, "-DUNCOMPRESSED")
    remove(retired)
    return older


def listed_version(wine: Wine) -> str:
    return wine("reg", "query", LISTING, "/v", "DisplayVersion").split()[-1]


def check_no_console(exe: Path) -> None:
    with pefile.PE(exe, fast_load=True) as binary:
        windowed = binary.OPTIONAL_HEADER.Subsystem == pefile.SUBSYSTEM_TYPE["IMAGE_SUBSYSTEM_WINDOWS_GUI"]
    require(windowed, f"{exe.name} would open a console.")


def trial() -> None:
    with new_windows() as wine:
        user = wine.drive / "users" / NAME
        place, own = wine.drive / f"Gry {NAME}" / "Battleyard", user / "AppData" / "Local" / "Battleyard"
        shortcut = user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Battleyard.lnk"
        console = Installed("windows-console", ("wine", place / "Battleyard.com"), user, wine.env, wine.spelt)
        windowed = Installed("windows", ("wine", place / "Battleyard.exe"), user, wine.env, wine.spelt)

        # NSIS takes the rest of the line as the folder, and wants no quotation marks round it.
        wine(older_setup(), "/S", *f"/D={wine.spelt(place)}".split())
        require(listed_version(wine) == OLDER and (place / RETIRED).exists(), "The older version was not installed.")
        console.save_battle(battle := place / f"{TITLE} {NAME}.battle")  # the likeliest place to lose one
        say("windows: the older version is installed")

        for kind in KINDS:  # Windows shows a user's own kinds of file there by itself, and Wine 8 does not
            wine("reg", "copy", rf"{CLASSES}\{kind}", rf"HKCR\{kind}", "/s", "/f")
        with opened(TITLE, "wine", "start", "/wait", wine.spelt(battle), env=wine.env):  # a double-click
            wine(windows.SETUP, "/S", status=2)
            require((place / RETIRED).exists(), "The installer removed files of a program that was running.")

        with keeping(own, battle):
            wine(windows.SETUP, "/S")
        odd = files_in(place) ^ {*files_in(windows.STAGE), Path("Uninstall.exe"), Path(battle.name)}
        require(listed_version(wine) == VERSION and not odd, f"The upgrade failed, or left or lost these: {odd}")
        require(shortcut.exists(), "It is not in the Start menu.")
        check_files(place / INSIDE / "site-packages" / "battleyard")
        check_no_console(place / "Battleyard.exe")
        console.check_commands(battle)
        say("windows: it is upgraded")
        windowed.check_self_test()

        with keeping(own, battle):
            wine(place / "Uninstall.exe", "/S")  # it starts a copy of itself, and ends at once
            wait_for("the uninstaller", lambda: "Battleyard" not in wine("reg", "query", LISTING.rpartition("\\")[0]))
        left = list(place.iterdir())
        require(left == [battle] and not shortcut.exists(), f"Uninstalling left the shortcut, or {left}.")
        for key in (LISTING, *(rf"{CLASSES}\{kind}" for kind in KINDS)):
            wine("reg", "query", key, status=1)
