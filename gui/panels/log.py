"""Everything that has happened, with every die."""

from collections.abc import Iterator
from html import escape
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFrame, QTextEdit

from engine.model.event import Event
from engine.play.history import History
from engine.play.reports import working
from gui import theme
from gui.document import Document

STEPS_SHOWN = 300


def entry(event: Event) -> str:
    now = theme.current
    if event.event == "round":
        return f'<b style="color:{now.accent}">{escape(event.text)}</b>'
    when = f'<span style="color:{now.dim}">{event.at}</span> ' if event.round and event.at is not None else ""
    ruling = f' <b style="color:{now.warning}">[ruling]</b>' if event.facts.get("ruling") else ""
    sums = escape(working(event))
    detail = f'<br><small style="color:{now.dim}">{sums}</small>' if sums else ""
    return f"<span>{when}{escape(event.text)}{ruling}{detail}</span>"


def entries(events: list[Event]) -> Iterator[str]:
    """Twenty foes' initiatives would flood the log every round, so they share a line. A ruling keeps its own."""
    for folded, run in groupby(events, lambda event: event.event == "initiative" and not event.facts.get("ruling")):
        if len(alike := list(run)) > 1 and folded:
            scores = (f"{event.who} {str(event.facts['score']).replace('-', '−')}" for event in alike)
            yield f"<span>Initiative: {escape(', '.join(scores))}.</span>"
        else:
            yield from map(entry, alike)


class LogPanel(QTextEdit):
    def __init__(self, document: Document) -> None:
        super().__init__(readOnly=True, placeholderText="The log")
        self.source = document
        self._shown: tuple[History, int, theme.Theme] | None = None
        self.setUndoRedoEnabled(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.verticalScrollBar().rangeChanged.connect(lambda _, end: self.verticalScrollBar().setValue(end))
        document.changed.connect(self.mirror)

    def mirror(self) -> None:
        history, position = self.source.history, self.source.history.position
        one_more = self._shown == (history, position - 1, theme.current) and position % STEPS_SHOWN
        if not one_more:
            self.clear()
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for line in entries(history.events(position if one_more else max(1, position - STEPS_SHOWN), position)):
            if not cursor.atStart():
                cursor.insertBlock()
            cursor.insertHtml(line)
        cursor.endEditBlock()
        self._shown = history, position, theme.current
