"""Freezes the table before a leap to another step, map or battle gives a secret away."""

from collections.abc import Callable

from PySide6.QtCore import QTimer

from engine.files.saves.entries import Entry
from engine.model.battle import Battle
from engine.play.known import gives_away
from gui.table.projector import Projector

WHY = "The table is frozen, in case this shows what should be fogged or hidden. F6 shows it."


def _stage(battle: Battle) -> object:
    """What was shown before the fog or the fight may have been shown to an empty room."""
    return battle.seed, battle.started, battle.veil.fog.on


class Curtain:
    """It thaws the table again once nothing is given away, unless the GM has taken over."""

    def __init__(self, projector: Projector, switched: Callable[[], None]) -> None:
        self._projector, self._desk, self._switched = projector, projector.desk, switched
        self.drawn = False
        self._shown = self._desk.battle  # the last that the players had before them
        self._steps: dict[int, Entry] = {}  # all that they have had of that stage; held, so no id is reused
        projector.shown.connect(self._note)
        self._desk.document.leaping.connect(self._draw)
        self._desk.document.changed.connect(self._thaw)

    def say(self) -> None:
        notice = self._desk.notice
        if self.drawn and not (notice.isVisible() and WHY in notice.text.text()):
            notice.say("\n".join([notice.text.text()] * notice.isVisible() + [WHY]))
        self._switched()

    def _step(self) -> Entry:
        journal = self._desk.document.history.journal
        return journal.entries[journal.position]

    def _note(self) -> None:
        if self._projector.display.window and not self._projector.frozen and not self._projector.blank:
            if _stage(self._shown) != _stage(self._desk.battle):
                self._steps.clear()
            self._shown, self._steps[id(self._step())] = self._desk.battle, self._step()

    def _tells(self) -> bool:
        return id(self._step()) not in self._steps and gives_away(self._shown, self._desk.battle)

    def _draw(self) -> None:
        projector = self._projector
        if projector.display.choice and projector.slide and not projector.frozen and self._tells():
            self.drawn = projector.frozen = True
            QTimer.singleShot(0, projector, lambda: self.say())  # once the window has caught up

    def _thaw(self) -> None:
        if self.drawn and not self._tells():
            self.drawn = self._projector.frozen = False
            self._switched()
            if WHY in self._desk.notice.text.text():
                self._desk.notice.say("")
