"""Opening encounters and maps."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from engine.files.encounter import Encounter
from engine.files.maps import MAPS, PICTURES, Map
from engine.files.opening import read_any
from engine.files.problem import FileProblem
from engine.files.rulebooks import new_battle, rules_for
from engine.files.saves.database import Damaged, Saved, summary_of
from engine.files.saves.keeper import backup_of
from engine.model.orders import SetField
from gui import folders, recent
from gui.commands.picking import pick_file
from gui.commands.table import Command
from gui.desk import Desk
from gui.dialogs.form import Form, tell
from gui.widgets import decimal, label, plain


class Files(QObject):
    opened = Signal()

    def __init__(self, window: QWidget, desk: Desk) -> None:
        super().__init__()
        self.window, self.desk = window, desk

    def commands(self) -> list[Command]:
        maps = (*MAPS, *PICTURES)
        return [
            Command("new", "New battle", self.new, "Ctrl+N", "A blank grid"),
            Command(
                "open",
                "Open…",
                lambda: pick_file(
                    self.window, "Open", "Battles, encounters and maps", (".battle", ".toml", *maps), self.open
                ),
                "Ctrl+O",
                "A saved battle, an encounter, a map or a picture",
            ),
            Command(
                "open map",
                "Open map…",
                lambda: pick_file(self.window, "Open a map", "Maps and pictures", maps, self.open),
                "Ctrl+M",
                "Lay a picture or a Universal VTT map under this battle",
            ),
        ]

    def fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for file in recent.recent():
            menu.addAction(plain(file.stem), partial(self.open, file)).setEnabled(not self.desk.conductor.dialog)

    def leave(self, then: Callable[[], object]) -> None:
        """Leaving a battle needs no question, unless it could not be saved."""
        self.desk.document.flush()
        if not self.desk.document.status.failing:
            then()
            return
        form = Form(self.window, "This battle is not saved", "Lose it")
        form.add(
            "", label("The latest steps could not be saved. Cancel, and use File > Save as, to keep them.", wrap=True)
        )
        form.ask(then)
        form.ok.setDefault(False)

    def new(self) -> None:
        self.leave(lambda: self._show(lambda: self.desk.document.begin(new_battle("wfrp1"))))

    def _show(self, change: Callable[[], None], *notes: str) -> None:
        left = self.desk.document.status.file
        change()
        self.opened.emit()
        kept = "The battle before this is under File > Recent." * bool(left and left != self.desk.document.status.file)
        self.desk.notice.say("\n".join(filter(None, (*notes, kept))))

    def open(self, file: Path) -> None:
        self.desk.document.flush()  # the file may be the very one that is being written
        try:
            self.take(read_any(file))
        except FileProblem as problem:
            self.complain(file, problem)

    def complain(self, file: Path, problem: FileProblem) -> None:
        backup = backup_of(folders.home(), file)
        if not isinstance(problem, Damaged) or not (summary := summary_of(backup)):
            tell(self.window, "This file cannot be used", str(problem))
            return
        form, made = (
            Form(self.window, "This battle is damaged", "Open the backup"),
            datetime.fromtimestamp(backup.stat().st_mtime),
        )
        form.add("", label(f"{problem}\n\nThe last good backup is from {made:%d %B, %H:%M}.\n{summary}", wrap=True))
        form.ask(lambda: self.open(backup))

    def take(self, found: Encounter | Map | Saved) -> None:
        document = self.desk.document
        if isinstance(found, Map):
            self._measure(found)
            return
        rules = found.rules if isinstance(found, Saved) else rules_for(found.battle.rules)
        if not rules.guide():
            raise FileProblem(found.file, "rules", f'The window cannot play {rules.tables.game.title}. Use "wfrp1".')
        if isinstance(found, Saved):
            backup = found.file.parent == backup_of(folders.home(), found.file).parent
            self.leave(lambda: self._show(lambda: document.resume(found, as_copy=backup)))
        else:
            self.leave(
                lambda: self._show(lambda: document.begin(found.battle, found.picture), found.about, *found.notes)
            )

    def _measure(self, found: Map) -> None:
        if found.scaled or self._bare_walls():
            self._lay(found)
        else:
            form = Form(self.window, "How big is this map?", "Open")
            form.add("", label("A picture does not say how big its squares are.", "dim"))
            squares = form.add("Squares across", decimal(round(found.squares[0]) or 1, 1, 2000))
            squares.selectAll()
            form.ask(lambda: self._lay(found.across(squares.value())))

    def _bare_walls(self) -> bool:
        field = self.desk.battle.field
        return bool(field.size and field.walls and not field.picture)

    def _lay(self, found: Map) -> None:
        old = self.desk.battle.field
        field = found.field(old.square)
        self.desk.document.offer(found.picture)
        self.desk.order(
            SetField(replace(old, picture=field.picture) if self._bare_walls() and not found.walls else field)
        )
        self.opened.emit()
        self.desk.notice.say("\n".join(found.notes))
