"""A new Windows 10 under Wine, with the libraries added that Wine 8 lacks. The installed files are not touched."""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL

from installers import windows
from installers.trials.desktop import PATIENCE, screen
from installers.trials.program import NAME, stranger
from installers.work import INSIDE, put, run

ICU, ICU_MAJOR = "icu==78.3", 78
# Without the first, a crash waits for ever on a dialog. The next two would offer to download Mono and Gecko.
DISABLED = "winedbg.exe,mscoree,mshtml,winemenubuilder.exe="


@dataclass
class Wine:
    drive: Path
    env: dict[str, str]

    def __call__(self, *command: str | Path, status: int = 0) -> str:
        return run("wine", *command, cwd=self.drive, env=self.env, status=status, seconds=PATIENCE)

    def spelt(self, path: Path) -> str:
        return "\\".join(("C:", *path.relative_to(self.drive).parts))

    @property
    def system(self) -> Path:
        return self.drive / "windows" / "system32"

    def forward(self, library: str, functions: dict[str, str]) -> None:
        """Add a library whose functions are those of others."""
        lines = [f"LIBRARY {library}.dll", "EXPORTS", *(f"{name} = {other}" for name, other in functions.items())]
        exports = put(windows.WORK / f"{library}.def", "\n".join(lines))
        run("x86_64-w64-mingw32-ld", "--shared", "-e", "0", exports, "-o", self.system / f"{library}.dll")

    def add_icu(self) -> None:
        """Qt uses Windows' own ICU. The usual one has the same functions, with a version in their names."""
        windows.conda(icu := windows.WORK / "icu", ICU)
        for part in ("uc", "dt"):
            shutil.copy(icu / "Library" / "bin" / f"icu{part}{ICU_MAJOR}.dll", self.system)
        names = windows.imported_by(windows.STAGE / INSIDE / "site-packages" / "PySide6" / "Qt6Core.dll")["icuuc.dll"]
        self.forward("icuuc", {name: f"icuuc{ICU_MAJOR}.{name}_{ICU_MAJOR}" for name in names})

    def add_c_library(self) -> None:
        """numpy calls functions for complex numbers that only Microsoft's has."""
        windows.conda(ucrt := windows.WORK / "ucrt", "ucrt==10.0.26100.0")
        (self.system / "ucrtbase.dll").unlink()
        shutil.copy(ucrt / "ucrtbase.dll", self.system)
        for program in ("Battleyard.exe", "Battleyard.com"):
            self(
                "reg",
                "add",
                rf"HKCU\Software\Wine\AppDefaults\{program}\DllOverrides",
                "/v",
                "ucrtbase",
                "/d",
                "native",
            )


def one_font(home: Path) -> Path:
    """Qt takes the first font that it finds under Wine, so the window's layout would depend on this machine's fonts."""
    (fonts := home / "fonts").mkdir()
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        shutil.copy(Path("/usr/share/fonts/truetype/dejavu", name), fonts)
    return put(home / "fonts.conf", f"<fontconfig><dir>{fonts}</dir><cachedir>{home}/cache</cachedir></fontconfig>")


@contextmanager
def new_windows() -> Iterator[Wine]:
    with stranger() as (home, plain), screen(plain) as env:
        (prefix := home / "wine").mkdir()
        env |= {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": DISABLED, "USER": NAME}
        env |= {"FONTCONFIG_FILE": str(one_font(home))}
        env |= {"QT_D3D_NO_VBLANK_THREAD": "1"}  # Wine's Direct3D takes seconds to start without a graphics card

        def aside(*command: str, check: bool = True) -> None:
            """What these start lives on, and would hold a pipe open."""
            subprocess.run(
                command, env=env, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, timeout=PATIENCE, check=check
            )

        try:
            aside("wineserver", f"--persistent={PATIENCE}")
            aside("wine", "wineboot", "--init")
            wine = Wine(prefix / "drive_c", env)
            wine("winecfg", "-v", "win10")
            wine.add_icu()
            wine.add_c_library()
            wine.forward("bcryptprimitives", {"ProcessPrng": "advapi32.SystemFunction036"})  # Rust's random numbers
            yield wine
        finally:
            aside("wineserver", "--kill", check=False)  # only this prefix's
