"""Starting the program."""

import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from engine.files.opening import read_any
from engine.files.problem import FileProblem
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
    found, problem = None, None
    try:
        found = read_any(file) if file else None
    except FileProblem as error:
        has_backup = file and isinstance(error, Damaged) and backup_of(folders.home(), file).exists()
        if sys.stderr and not has_backup:
            raise
        problem = error
    app = application()
    window = MainWindow()
    mishaps = Mishaps(window.banner.warn)
    window.resize(window.size().boundedTo(window.screen().availableSize()))
    window.show()
    if file and problem:
        window.files.complain(file, problem)
    elif found:
        app.processEvents()  # so that the map is fitted to the window's real size
        window.files.take(found)
    status = app.exec()
    window.desk.document.close()
    mishaps.stop()
    return status
