"""Starting the program."""

import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from engine.files.opening import read_any
from engine.files.saves.database import Damaged
from engine.files.saves.keeper import backup_of
from gui import folders
from gui.mishap import Mishaps
from gui.window import MainWindow


def application() -> QApplication:
    app = QApplication.instance() or QApplication(["battleyard"])
    assert isinstance(app, QApplication)
    app.setApplicationName("Battleyard")
    font = app.font()
    font.setPixelSize(13)  # the same everywhere, so that what fits on one laptop fits on all
    app.setFont(font)
    return app


def start(file: Path | None) -> int:
    """A file that cannot be used raises FileProblem before any window opens, unless the window has more to offer."""
    try:
        if file and sys.stderr:
            read_any(file)
    except Damaged:
        if not file or not backup_of(folders.home(), file).exists():
            raise
    app = application()
    window = MainWindow()
    mishaps = Mishaps(window.banner.warn)
    window.resize(window.size().boundedTo(window.screen().availableSize()))
    window.show()
    if file:
        window.files.open(file)
    status = app.exec()
    window.desk.document.close()
    mishaps.stop()
    return status
