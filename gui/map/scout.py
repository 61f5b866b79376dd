"""While the GM reaches for the selected piece, the ways that it could go are found, so that a drag need not wait."""

import threading
from collections.abc import Iterator

from PySide6.QtCore import QObject, Qt, QTimer

from engine.field.routes import prepare
from engine.field.terrain import Wall
from engine.rules.ground import scout
from gui.desk import Desk

REST = 120  # ms after a change, in which both screens are painted


class Scout(QObject):
    def __init__(self, parent: QObject, desk: Desk) -> None:
        super().__init__(parent)
        self._desk = desk
        self._prepared: tuple[Wall, ...] | None = None
        self._preparing = threading.Thread()
        self._work: Iterator[object] | None = None
        self._found: set[object] = set()
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._go_on)
        desk.document.changed.connect(self._begin)
        desk.focus.selected.connect(self._begin)

    def give_way(self) -> None:
        """A frame is about to be painted."""
        if self._timer.isActive():
            self._timer.start(2)

    def _begin(self) -> None:
        self._work, self._found = None, set()
        self._timer.start(REST) if self._desk.battle.fighters else self._timer.stop()

    def _go_on(self) -> None:
        battle, mover = self._desk.battle, self._desk.focus.fighter
        if battle.field.walls is not self._prepared:  # two libraries may have to load, and the walls be looked over
            self._prepared = battle.field.walls
            self._preparing = threading.Thread(target=prepare, args=(battle.field,), daemon=True)
            self._preparing.start()
        if self._preparing.is_alive():
            self._timer.start(20)
        elif mover and mover.fighting and battle.started:
            self._work = self._work or scout(battle, mover)
            if found := next(self._work, None):
                self._found.add(found)
                self._timer.start(0)
