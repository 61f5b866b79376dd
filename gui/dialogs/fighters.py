"""Adding fighters from the library, and editing one."""

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QListWidget, QVBoxLayout, QWidget

from engine.field.geometry import Point
from engine.files.library import creature
from engine.model.fighter import SQUARES, Fighter
from engine.model.orders import Add, Edit, Order
from gui.desk import Desk
from gui.dialogs.form import Form
from gui.dialogs.sheet import Sheet, foes_side
from gui.widgets import label, refill, row, scroller, spin


class AddFighters(Form):
    def __init__(self, parent: QWidget, desk: Desk, at: Point) -> None:
        super().__init__(parent, "Add fighters", "Add")
        self.desk, self.at = desk, at
        tables = desk.document.rules.tables
        self.library = {name.capitalize(): creature(tables, name) for name in tables.creatures}
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.entries = QListWidget()
        self.entries.addItems(list(self.library))
        self.count = spin(1, 1, 200)
        self._area = scroller()
        self._area.setMinimumSize(680, 410)
        side = QWidget()
        side.setFixedWidth(170)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 0, 0)
        for widget in (self.search, row(label("How many"), self.count), self.entries):
            column.addWidget(widget)
        self.add("", row(side, self._area))

        self.entries.currentTextChanged.connect(self._show)
        self.search.textChanged.connect(self._filter)
        self.entries.setCurrentRow(0)
        self.search.setFocus()
        self.ask_for(desk.document, self._order, self._add)

    def _filter(self, text: str) -> None:
        items = [self.entries.item(number) for number in range(self.entries.count())]
        for item in items:
            item.setHidden(text.strip().casefold() not in item.text().casefold())
        if first := next((item for item in items if not item.isHidden()), None):
            self.entries.setCurrentItem(first)

    def _show(self, name: str) -> None:
        entry = self.library[name]
        self.sheet = Sheet(
            self.desk.document.rules, self.desk.battle, replace(entry, side=entry.side or foes_side(self.desk.battle))
        )
        self.sheet.player.toggled.connect(self._choose_side)
        refill(self._area, self.sheet)

    def _choose_side(self, player: bool) -> None:
        if player and self.sheet.side.currentText() == foes_side(self.desk.battle):
            players = (fighter.side for fighter in self.desk.battle.fighters.values() if fighter.player)
            self.sheet.side.setCurrentText(next(players, "heroes"))

    def _order(self) -> Order:
        fighter = self.sheet.fighter()
        return Add(
            replace(fighter, at=self.desk.battle.field.snapped(self.at, SQUARES[fighter.size])), self.count.value()
        )

    def _add(self, order: Order) -> None:
        before = set(self.desk.battle.fighters)
        self.desk.order(order)
        self.desk.focus.select(who for who in self.desk.battle.fighters if who not in before)


def edit_fighter(parent: QWidget, desk: Desk, fighter: Fighter) -> None:
    form = Form(parent, f"Edit {fighter.name}", "Save")
    sheet = form.add("", Sheet(desk.document.rules, desk.battle, fighter))
    sheet.setMinimumSize(680, 410)
    form.ask_for(desk.document, lambda: Edit(sheet.fighter()), desk.order)
