"""Starting the program."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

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
    app = application()
    window = MainWindow()
    window.resize(window.size().boundedTo(window.screen().availableSize()))
    window.show()
    if file:
        QTimer.singleShot(0, lambda: window.files.open(file))
    return app.exec()
