"""Adding fighters from the library, and editing one."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QListWidget, QVBoxLayout, QWidget

from engine.field.geometry import Point
from engine.files.house.checks import lacking
from engine.files.library import creature
from engine.files.own_library import keep, read_library
from engine.files.problem import FileProblem
from engine.files.rosters.words import plain
from engine.model.fighter import SQUARES, Fighter
from engine.model.orders import Add, Edit, Order, Together, as_one
from engine.rules.mounts import along_with
from gui import folders
from gui.desk import Desk
from gui.dialogs.form import Form
from gui.dialogs.sheet import Sheet, foes_side, heroes_side
from gui.widgets import button, label, refill, row, scroller, short, spin


def adding(desk: Desk, fighters: list[Fighter], at: Point, count: int = 1) -> Order:
    """The first comes in at `at`, and the others keep their places beside it, and their mounts."""
    if not fighters:
        return Together(())
    (x, y), (x0, y0) = desk.battle.field.snapped(at, SQUARES[fighters[0].size]), fighters[0].at
    moved = [replace(f, at=(f.at[0] - x0 + x, f.at[1] - y0 + y), height=0.0) for f in fighters]
    riders = {f.id for f in moved if f.riding}
    beasts = {f.ridden_by: f for f in moved if f.ridden_by in riders}
    return as_one([Add(f, count, beasts.get(f.id)) for f in moved if f.ridden_by not in riders])


def add_and_select(desk: Desk, order: Order) -> None:
    before = set(desk.battle.fighters)
    desk.order(order)
    desk.focus.select(who for who in desk.battle.fighters if who not in before and not desk.battle[who].ridden_by)
    desk.focus.joined.emit()


class AddFighters(Form):
    def __init__(self, parent: QWidget, desk: Desk, at: Point) -> None:
        super().__init__(parent, "Add fighters", "Add")
        self.desk, self.at = desk, at
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.entries, self.count = QListWidget(), spin(1, 1, 200)
        self.forget = button("Remove from library", self._forget)
        self.restore, self._removed = button("Put it back", self._restore), list[Path]()
        self.sheet: Sheet | None = None
        self._area = scroller()
        self._area.setMinimumSize(680, 410)
        side = QWidget()
        side.setFixedWidth(190)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 0, 0)
        for widget in (self.search, row(label("How many"), self.count), self.entries, self.forget, self.restore):
            column.addWidget(widget)
        self.add("", row(side, self._area))

        self.entries.currentRowChanged.connect(self._show)
        self.search.textChanged.connect(self._filter)
        self._stock()
        self.search.setFocus()
        self.ask_for(desk.document, self._order, lambda order: add_and_select(desk, order))

    def _stock(self) -> None:
        """The GM's own come first, marked with a star."""
        tables, shelf = self.desk.document.rules.tables, read_library(folders.library(), self.desk.battle.rules)
        self.own = shelf.entries
        self.restore.setVisible(bool(self._removed))
        self.stock = [list(entry.battle.fighters.values()) for entry in self.own]
        self.stock += [[creature(tables, name)] for name in tables.creatures]
        self.complain("\n".join(shelf.problems[:2]))
        self.entries.clear()
        self.entries.addItems(
            [f"★ {entry.battle.title}" for entry in self.own] + [name.capitalize() for name in tables.creatures]
        )
        self.entries.setCurrentRow(0)

    def _filter(self, text: str) -> None:
        items = [self.entries.item(number) for number in range(self.entries.count())]
        for item, party in zip(items, self.stock, strict=True):
            item.setHidden(not any(plain(text) in plain(name) for name in (item.text(), *(f.name for f in party))))
        if first := next((item for item in items if not item.isHidden()), None):
            self.entries.setCurrentItem(first)

    def _show(self, number: int) -> None:
        if number < 0:
            return
        party, own = self.stock[number], number < len(self.own)
        self.forget.setEnabled(own)
        self.desk.document.offer(*(self.own[number].pictures.values() if own else ()))
        unfit = [why for fighter in party if (why := lacking(self.desk.document.rules, fighter))]
        if len(party) > 1 or unfit:  # a sheet would leave out the gear that it does not know
            self.sheet = None
            refill(self._area, label("\n".join([*(f"{f.name} ({f.side})" for f in party), "", *unfit]), wrap=True))
            return
        self.sheet = sheet = Sheet(
            self.desk.document, replace(party[0], side=party[0].side or foes_side(self.desk.battle))
        )
        sheet.player.toggled.connect(
            lambda on: sheet.side.setCurrentText((heroes_side if on else foes_side)(self.desk.battle))
        )
        refill(self._area, sheet)

    def _forget(self) -> None:
        """The file is only renamed, so a slip loses nothing."""
        file = self.own[self.entries.currentRow()].file
        self._rename(file, ".removed", [*self._removed, file.with_suffix(".removed")])

    def _restore(self) -> None:
        self._rename(self._removed[-1], ".toml", self._removed[:-1])

    def _rename(self, file: Path, suffix: str, removed: list[Path]) -> None:
        try:
            file.replace(file.with_suffix(suffix))
        except OSError as error:
            self.complain(f"{file} cannot be renamed ({error.strerror}).")
        else:
            self._removed = removed
            self._stock()

    def _order(self) -> Order:
        party = [self.sheet.fighter()] if self.sheet else self.stock[self.entries.currentRow()]
        return adding(self.desk, party, self.at, self.count.value())


def keep_in_library(parent: QWidget, desk: Desk, party: list[Fighter]) -> None:
    form, document = Form(parent, "Keep in the library", "Keep"), desk.document
    title = form.add_text("Name", party[0].name if len(party) == 1 else "The party")
    form.add("", label("It takes the place of any entry with this name.", "dim"))
    title.selectAll()

    def keep_it() -> str:
        try:
            keep(
                folders.library(),
                title.text().strip() or party[0].name,
                document.rules,
                desk.battle,
                along_with(desk.battle, (fighter.id for fighter in party)),
                document.pictures,
            )
        except FileProblem as problem:
            return str(problem)
        return ""

    form.ask(lambda: desk.notice.say("Kept. Add fighters (N) now offers it."), keep_it)


def edit_fighter(parent: QWidget, desk: Desk, fighter: Fighter, *others: Fighter) -> None:
    form = Form(parent, f"Edit {fighter.name}", "Save")
    sheet = form.add("", Sheet(desk.document, fighter))
    sheet.setMinimumSize(680, 410)
    whom = short(others[0].name, 30) if len(others) == 1 else f"the {len(others)} others who are selected"
    alike = form.add_tick(f"Make the same changes to {whom}", True, "But for the name, mount, injuries and notes")
    form.fields.setRowVisible(alike, bool(others))
    likewise = tuple(other.id for other in others)
    form.ask_for(desk.document, lambda: Edit(sheet.fighter(), likewise * alike.isChecked()), desk.order)
