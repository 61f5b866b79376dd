"""The wheel, and what its code imports."""

import ast
import sys
import zipfile
from pathlib import Path

from installers.work import BUILD, DIST, VERSION, fresh, require, run

FILE = DIST / f"battleyard-{VERSION}-py3-none-any.whl"
UNPACKED = BUILD / "wheel"
PACKAGE = UNPACKED / "battleyard"
# What no installer holds, for its size. `build` checks that the program imports none of it.
LEFT_OUT = (
    *("_ssl", "_tkinter", "curses", "distutils", "ensurepip", "idlelib", "lib2to3", "pydoc_data", "ssl", "test"),
    *("tkinter", "turtle", "turtledemo", "venv", "numpy.f2py", "pyqtgraph.examples", "pyqtgraph.opengl"),
)


def build() -> None:
    run(sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={DIST}")
    with zipfile.ZipFile(FILE) as archive:
        archive.extractall(fresh(UNPACKED))
    lost = [name for name in imports() for out in LEFT_OUT if f"{name}.".startswith(f"{out}.")]
    require(not lost, f"The program imports {lost}: take it out of LEFT_OUT in {Path(__file__).name}.")


def imports() -> set[str]:
    """Also those inside functions, which may first run hours into a game."""
    names: set[str] = set()
    for file in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                names |= {f"{node.module}.{alias.name}" for alias in node.names}
    return names


def qt_modules() -> set[str]:
    own = {name.split(".")[1] for name in imports() if name.startswith("PySide6.Qt")}
    return own | {"QtOpenGL", "QtOpenGLWidgets", "QtSvg", "QtTest"}  # pyqtgraph's
