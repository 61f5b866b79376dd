"""Qt lays the whole window out again for any new word in any part of it, unless that part is in a pane."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget


class Pane(QWidget):
    """It has no layout, so it hears of a change in what it holds, and passes on only one that bears on its size."""

    def __init__(self, held: QWidget) -> None:
        super().__init__()
        self._held, self._told = held, QSize()
        held.setParent(self)
        self.setSizePolicy(held.sizePolicy())

    def sizeHint(self) -> QSize:
        return self._held.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._held.minimumSizeHint().expandedTo(self._held.minimumSize())

    def _tell(self) -> None:
        if self._told != (least := self.minimumSizeHint()):
            self._told = least
            self.updateGeometry()

    def showEvent(self, event: QShowEvent) -> None:
        self._tell()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._held.resize(self.size())
        self._tell()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            sizes = (size.toTuple() for size in (self.minimumSizeHint(), self._told, self.size()))
            if any(least != told and max(least, told) >= room for least, told, room in zip(*sizes, strict=True)):
                self._tell()
        return super().event(event)
