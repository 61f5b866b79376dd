"""What the GM is looking at. None of it is part of the battle."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from engine.field.geometry import Point
from engine.model.fighter import Fighter
from engine.model.orders import Attack, Move
from engine.model.time import Moment
from engine.rules.guide import Preview
from gui.document import Document


class Focus(QObject):
    selected = Signal()
    previewed = Signal()
    peeked = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.selection: list[str] = []
        self.preview: tuple[str, Preview] | None = None
        self.planned: Move | Attack | None = None  # the order that is being dragged
        self.ghosts: dict[str, Point] = {}  # where the movers will be at the moment under the pointer
        self._moment: tuple[list[str], Moment, list[int]] | None = None
        document.changed.connect(self._follow)

    @property
    def fighter(self) -> Fighter | None:
        return self.document.battle.fighters.get(self.selection[0]) if self.selection else None

    def select(self, fighters: Iterable[str]) -> None:
        self.selection = list(dict.fromkeys(fighters))
        self.selected.emit()

    def show_preview(self, who: str = "", preview: Preview | None = None, order: Move | Attack | None = None) -> None:
        self.planned = order
        self.preview = (who, preview) if preview else None
        self.previewed.emit()

    def peek(self, ghosts: dict[str, Point]) -> None:
        if ghosts != self.ghosts:
            self.ghosts = ghosts
            self.peeked.emit()

    def _follow(self) -> None:
        """When it becomes someone else's moment, the selection goes to them."""
        battle, due = self.document.battle, self.document.due
        kept = [who for who in self.selection if who in battle.fighters]
        moment = due, battle.now, [fighter.orders for fighter in battle.fighters.values()]
        if due and moment != self._moment:
            new_moment = not self._moment or (due != self._moment[0] and battle.now != self._moment[1])
            kept = due[:1] if new_moment else [who for who in kept if who in due] or due[:1]
        self._moment, self.selection = moment, kept
