"""Putting a spell's area on the map."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from engine.model.fighter import Fighter
from engine.model.spell import Cast, Spell
from engine.rules.casting import caught
from engine.rules.guide import Preview
from engine.rules.scene import listed
from gui import theme
from gui.map import items
from gui.map.tools.tool import LEFT, Tool

if TYPE_CHECKING:
    from gui.map.view import MapView


class AimTool(Tool):
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, view: "MapView", caster: Fighter, spell: Spell, then: Callable[[Cast], None]) -> None:
        super().__init__(view)
        self.caster, self.spell, self.then = caster, spell, then

    def begin(self) -> None:
        self.desk.notice.say(f"Click where {self.spell.name} is aimed.")
        self.view.setFocus()

    def move(self, event: QMouseEvent) -> None:
        battle, cast = self.desk.battle, Cast(self.spell, self.view.point_at(event.position()))
        self.view.layer(
            "tool", items.area(self.spell.outline(self.caster.at, cast.aim, battle.field.square), theme.DARK.magic)
        )
        names = listed([fighter.name for fighter in caught(battle, self.caster, cast)]) or "nobody"
        self.view.readout.show_at(
            event.position().toPoint(), Preview(self.spell.name, (f"in the area now: {names}",)), "Esc cancel"
        )

    def release(self, event: QMouseEvent) -> None:
        if event.button() == LEFT:
            self.view.use()
            self.then(Cast(self.spell, self.view.point_at(event.position())))
