"""The .deb and the portable archive, both of one PyInstaller folder."""

import platform
import re
import shutil
from pathlib import Path

from build import DEB_NEEDS
from dev import QT_NEEDS
from installers import art, frozen, licences
from installers.work import BUILD, DIST, INSIDE, PACKAGING, VERSION, files_in, fresh, put, run

SOURCES, WORK = PACKAGING / "linux", BUILD / "linux"
FOLDER, TREE = WORK / "battleyard", WORK / "deb"
ARCHITECTURE = run("dpkg", "--print-architecture").strip()
DEB = DIST / f"battleyard_{VERSION}_{ARCHITECTURE}.deb"
ARCHIVE = DIST / f"Battleyard-{VERSION}-linux-{platform.machine()}.tar.gz"


def binaries() -> list[Path]:
    return [FOLDER / "battleyard", *(file for file in FOLDER.rglob("*.so*") if not file.is_symlink())]


def oldest_glibc() -> str:
    asked = re.findall(r"\bGLIBC_2\.(\d+)", run("objdump", "--private-headers", *binaries()))
    return f"2.{max(map(int, asked))}"


def lay_out() -> None:
    shutil.copytree(FOLDER, fresh(TREE) / "opt" / "battleyard", symlinks=True)
    (fresh(TREE / "usr" / "bin") / "battleyard").symlink_to("/opt/battleyard/battleyard")
    share = TREE / "usr" / "share"
    for place, source in {
        "applications/battleyard.desktop": SOURCES / "battleyard.desktop",
        "mime/packages/battleyard.xml": SOURCES / "battleyard.xml",
        "icons/hicolor/scalable/apps/battleyard.svg": art.ICON,
        "doc/battleyard/copyright": FOLDER / INSIDE / licences.NAME,
    }.items():
        put(share / place, source.read_bytes())
    for side in (48, 256):
        put(share / f"icons/hicolor/{side}x{side}/apps/battleyard.png", art.png(side))


def pack(deb: Path, version: str, *compression: str) -> None:
    own = [name for name in QT_NEEDS if not frozen.CARRIED.match(name)]
    control = (
        (SOURCES / "control")
        .read_text(encoding="utf-8")
        .format(
            version=version,
            architecture=ARCHITECTURE,
            kilobytes=sum((TREE / file).lstat().st_size for file in files_in(TREE)) // 1024,
            depends=", ".join([f"libc6 (>= {oldest_glibc()})", *sorted([*own, *DEB_NEEDS])]),
        )
    )
    put(TREE / "DEBIAN" / "control", control)
    run("chmod", "--recursive", "u=rwX,go=rX", TREE)  # whatever the builder's umask
    run("dpkg-deb", "--root-owner-group", *compression, "--build", TREE, deb)


def build() -> list[Path]:
    frozen.freeze(fresh(WORK))
    # A Python that was compiled on this machine still has its debugging symbols.
    run("strip", "--strip-debug", *FOLDER.glob(f"{INSIDE}/libpython*"), *FOLDER.glob(f"{INSIDE}/*/lib-dynload/*.so"))
    lay_out()
    pack(DEB, VERSION, "-Zzstd", "-z12")
    run("tar", "--create", "--gzip", "--owner=0", "--group=0", "--file", ARCHIVE, "battleyard", cwd=TREE / "opt")
    return [DEB, ARCHIVE]
