"""While the GM reaches for the selected piece, the ways that it could go are found, so that a drag need not wait."""

import threading
from collections.abc import Iterator

from PySide6.QtCore import QObject

from engine.field.routes import prepare
from engine.field.terrain import Wall
from engine.rules.scouting import scout
from gui.chore import Chore, guessing
from gui.desk import Desk

REST = 120  # ms after a change, in which both screens are painted


class Scout(Chore):
    def __init__(self, parent: QObject, desk: Desk) -> None:
        super().__init__(parent)
        self._desk = desk
        self._prepared: tuple[Wall, ...] | None = None
        self._preparing = threading.Thread()
        self._found = set[object]()
        desk.document.changed.connect(self._begin)
        desk.focus.selected.connect(self._begin)

    def _begin(self) -> None:
        self.start(guessing(self._scouting()), REST) if self._desk.battle.fighters else self.stop()

    def _scouting(self) -> Iterator[int]:
        battle, mover = self._desk.battle, self._desk.focus.fighter
        if battle.field.walls is not self._prepared:  # two libraries may have to load, and the walls be looked over
            self._prepared = battle.field.walls
            self._preparing = threading.Thread(target=prepare, args=(battle.field,), daemon=True)
            self._preparing.start()
        while self._preparing.is_alive():
            yield 20
        earlier, self._found = self._found, set()
        for found in scout(battle, mover) if mover and mover.fighting and battle.started else ():
            self._found.add(found)
            earlier.clear()
            yield 0
