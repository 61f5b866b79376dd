"""Putting a spell's area on the map."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from engine.field.geometry import Point
from engine.model.fighter import Fighter
from engine.model.orders import Act
from engine.model.spell import Cast, Spell
from engine.rules.casting import caught, footprint
from engine.rules.guide import Preview
from engine.rules.scene import listed
from gui import theme
from gui.map import items
from gui.map.tools.tool import LEFT, Tool

if TYPE_CHECKING:
    from gui.map.view import MapView

TURNS = {Qt.Key.Key_Right: 1, Qt.Key.Key_PageDown: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_PageUp: -1}
ABREAST = 4  # names to a line, so that the note does not lie across all whom it names


class AimTool(Tool):
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, view: "MapView", caster: Fighter, spell: Spell, then: Callable[[Cast], None]) -> None:
        super().__init__(view)
        self.caster, self.spell, self.then = caster, spell, then
        self._aim: Point | None = None

    def begin(self) -> None:
        self.desk.notice.say(f"Click where {self.spell.name} is aimed, or pick a fighter with Left and Right.")
        self.view.setFocus()

    def _show(self, aim: Point) -> None:
        battle, cast, self._aim = self.desk.battle, Cast(self.spell, aim), aim
        self.view.layer("tool", items.area(footprint(battle.field, self.caster, cast), theme.DARK.magic))
        self.desk.focus.show_preview(order=Act(self.caster.id, cast=cast))
        names = [fighter.name for fighter in caught(battle, self.caster, cast)]
        first, *rest = [listed(names[n : n + ABREAST]) for n in range(0, len(names), ABREAST)] or ["nobody"]
        preview = Preview(self.spell.name, (f"in the area now: {first}", *rest))
        self.view.readout.show_at(self.view.pixel_at(aim), preview, "Enter cast · Esc cancel")

    def _cast(self, aim: Point) -> None:
        self.view.use()
        self.then(Cast(self.spell, aim))

    def _marks(self) -> list[Fighter]:
        """Nearest first: foes before friends unless it heals, and the hidden after the rest."""
        caster, heals = self.caster, self.spell.effect.kind == "heal"
        present = self.desk.battle.those(lambda f: f.on_the_map and not f.dead and not f.ridden_by)
        return sorted(present, key=lambda f: (f.is_foe_of(caster) == heals, f.hidden, math.dist(f.at, caster.at)))

    def move(self, event: QMouseEvent) -> None:
        self._show(self.view.point_at(event.position()))

    def release(self, event: QMouseEvent) -> None:
        if event.button() == LEFT:
            self._cast(self.view.point_at(event.position()))

    def key(self, event: QKeyEvent) -> bool:
        if (turn := TURNS.get(Qt.Key(event.key()))) and (marks := self._marks()):
            now = next((number for number, mark in enumerate(marks) if mark.at == self._aim), min(0, -turn))
            self.view.reveal(mark := marks[(now + turn) % len(marks)])
            self._show(mark.at)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._aim and not event.isAutoRepeat():
            self._cast(self._aim)
        return True
