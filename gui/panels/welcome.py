"""The first page, when no file was named."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from engine.files.samples import samples
from gui.panels.card import action_button
from gui.widgets import button, label, row


class Welcome(QWidget):
    chosen = Signal(Path)

    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        page = QWidget()
        page.setFixedWidth(780)
        self.column = QVBoxLayout(page)
        self.column.setSpacing(12)
        self.column.addWidget(label("Battleyard", "clock"))
        self.column.addWidget(
            label("A battle map for game masters. Try a sample, or set up a fight of your own.", "dim")
        )
        self.column.addWidget(row(action_button(actions["new"]), action_button(actions["open"]), None))
        self.column.addWidget(label("Samples", "title"))
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(10)
        grid.setColumnStretch(1, 1)
        for number, sample in enumerate(samples()):
            choose = button(sample.title, partial(self.chosen.emit, sample.file))
            choose.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            choose.setMinimumHeight(36)
            grid.addWidget(choose, number, 0)
            grid.addWidget(label(sample.about, "dim", wrap=True), number, 1)
        self.column.addLayout(grid)
        outer = QVBoxLayout(self)
        outer.addStretch(2)
        outer.addWidget(row(None, page, None))
        outer.addStretch(3)
