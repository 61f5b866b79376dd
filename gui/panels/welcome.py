"""The first page, when no file was named."""

import contextlib
from collections.abc import Mapping
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from engine.files.samples import samples
from engine.files.saves.database import summary_of
from gui import recent
from gui.panels.card import action_button
from gui.widgets import button, label, refill, row, scroller, short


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
        self._recent = scroller()
        self.column.addWidget(self._recent)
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
        self.mirror()

    def mirror(self) -> None:
        """The last fight comes first and has the focus, so that after a crash Space or a click brings it back."""
        content, files = QWidget(), recent.recent()[:3]
        column = QVBoxLayout(content)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(label("Continue", "title"))
        buttons: list[QWidget] = []
        for file in files:
            words = short(" – ".join(filter(None, (recent.name_of(file), summary_of(file)))) or file.stem, 70)
            buttons.append(button(words, partial(self.chosen.emit, file), "" if buttons else "main", str(file)))
            buttons[-1].setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            with contextlib.suppress(OSError):
                column.addWidget(
                    row(buttons[-1], label(f"{datetime.fromtimestamp(file.stat().st_mtime):%d %B, %H:%M}", "dim"), None)
                )
        refill(self._recent, content)
        self._recent.setFixedHeight(content.sizeHint().height())
        self._recent.setVisible(bool(files))
        self.setFocusProxy(buttons[0] if buttons else None)  # type: ignore[arg-type]
