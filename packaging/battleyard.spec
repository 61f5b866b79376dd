# For PyInstaller, which supplies the names in capitals. build.py runs it.
import sys
from pathlib import Path

from installers import frozen, wheel
from installers.work import INSIDE, VERSION

found = Analysis(
    [str(wheel.PACKAGE / "__main__.py")],
    pathex=[str(wheel.UNPACKED), str(wheel.PACKAGE)],
    datas=[(str(wheel.PACKAGE / "assets"), "assets")],
    hiddenimports=frozen.hidden_imports(),
    excludes=frozen.excluded(),
)
binaries = frozen.wanted(found.binaries)
datas = [*frozen.wanted(found.datas), frozen.write_licences(Path(DISTPATH), binaries)]
mac = sys.platform == "darwin"
program = EXE(
    PYZ(found.pure),
    found.scripts,
    name="battleyard",
    exclude_binaries=True,
    console=not mac,
    contents_directory=INSIDE,
)
folder = COLLECT(program, binaries, datas, name="battleyard")
if mac:
    BUNDLE(
        folder,
        name="Battleyard.app",
        icon=str(Path(DISTPATH, "battleyard.icns")),
        bundle_identifier="app.battleyard",
        version=VERSION,
        info_plist={
            "LSEnvironment": {"BATTLEYARD_DESKTOP": "1"},
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Battleyard battle",
                    "CFBundleTypeExtensions": ["battle"],
                    "CFBundleTypeIconFile": "battleyard.icns",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                }
            ],
        },
    )
