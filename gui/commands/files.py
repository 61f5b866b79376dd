"""Opening encounters and maps."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from engine.files.encounter import Encounter
from engine.files.maps import MAPS, PICTURES, Map
from engine.files.opening import read_any
from engine.files.problem import FileProblem
from engine.files.rulebooks import new_battle, rules_for
from engine.model.orders import SetField
from gui.commands.table import Command
from gui.desk import Desk
from gui.dialogs.form import Form, tell
from gui.widgets import decimal, label


def _filter(name: str, *suffixes: str) -> str:
    return f"{name} ({' '.join(f'*{suffix}' for suffix in suffixes)});;All files (*)"


class Files(QObject):
    opened = Signal()

    def __init__(self, window: QWidget, desk: Desk) -> None:
        super().__init__()
        self.window, self.desk = window, desk

    def commands(self) -> list[Command]:
        return [
            Command("new", "New battle", self.new, "Ctrl+N", "A blank grid"),
            Command(
                "open",
                "Open…",
                lambda: self._pick(_filter("Encounters and maps", ".toml", *MAPS, *PICTURES)),
                "Ctrl+O",
                "An encounter, a map or a picture",
            ),
            Command(
                "open map",
                "Open map…",
                lambda: self._pick(_filter("Maps and pictures", *MAPS, *PICTURES)),
                "Ctrl+M",
                "Lay a picture or a Universal VTT map under this battle",
            ),
        ]

    def new(self) -> None:
        self.desk.document.begin(new_battle("wfrp1"))
        self.opened.emit()

    def _pick(self, kinds: str) -> None:
        dialog = QFileDialog(self.window, "Open", str(self.desk.settings.value("folder", "")), kinds)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.desk.settings.setValue("folder", str(Path(name).parent)))
        dialog.fileSelected.connect(lambda name: self.open(Path(name)))
        dialog.open()

    def open(self, file: Path) -> None:
        try:
            found = read_any(file)
            if isinstance(found, Encounter) and not (rules := rules_for(found.battle.rules)).guide():
                raise FileProblem(file, "rules", f'The window cannot play {rules.tables.game.title}. Use "wfrp1".')
        except FileProblem as problem:
            tell(self.window, "This file cannot be used", str(problem))
            return
        if isinstance(found, Encounter):
            self.desk.document.begin(found.battle, found.picture)
            self.opened.emit()
            self.desk.notice.say("\n".join(filter(None, (found.about, *found.notes))))
        elif found.scaled or self._bare_walls():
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
        if found.picture:
            self.desk.document.pictures[found.picture.digest] = found.picture
        self.desk.order(
            SetField(replace(old, picture=field.picture) if self._bare_walls() and not found.walls else field)
        )
        self.opened.emit()
        self.desk.notice.say("\n".join(found.notes))
