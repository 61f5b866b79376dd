"""Freezes the table before a leap to another step or battle gives a secret away."""

from collections.abc import Callable

from PySide6.QtCore import QTimer

from engine.play.known import gives_away, seen
from gui.table.projector import Projector

WHY = "The table is frozen, since this would show what was fogged or hidden. F6 shows it."


class Curtain:
    """It thaws the table again once nothing is given away, unless the GM has taken over."""

    def __init__(self, projector: Projector, switched: Callable[[], None]) -> None:
        self._projector, self._desk, self._switched = projector, projector.desk, switched
        self._shown, self.drawn = self._desk.battle, False
        self._glimpsed: set[str] = set()
        self._desk.document.leaping.connect(self._draw)
        self._desk.document.changed.connect(self._follow)

    def let_go(self) -> None:
        self._shown, self.drawn = self._desk.battle, False

    def _is_live(self) -> bool:
        projector = self._projector
        return bool(projector.display.window and projector.slide and not projector.frozen and not projector.blank)

    def _tells(self) -> bool:
        return gives_away(self._shown, self._desk.battle, self._glimpsed)

    def _draw(self) -> None:
        if self._is_live() and self._tells():
            self.drawn = self._projector.frozen = True
            QTimer.singleShot(0, self._projector, lambda: self._say())  # once the window has caught up

    def _say(self) -> None:
        notice = self._desk.notice
        if self.drawn:
            self._switched()
            notice.say("\n".join([notice.text.text()] * notice.isVisible() + [WHY]))

    def _follow(self) -> None:
        if self._shown.seed != self._desk.battle.seed:
            self._glimpsed.clear()
        elif self._is_live() and not self._shown.started:
            self._glimpsed |= seen(self._shown).keys()
        if not self.drawn:
            self.let_go()
        elif not self._tells():
            self.let_go()
            self._projector.frozen = False
            self._switched()
            if WHY in self._desk.notice.text.text():
                self._desk.notice.say("")
