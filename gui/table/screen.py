"""The table screen, as the GM works it."""

from PySide6.QtWidgets import QWidget

from gui.commands.table import Command
from gui.map.view import MapView
from gui.widgets import button


class TableScreen:
    def __init__(self, window: QWidget, view: MapView) -> None:
        self.window, self.view, self.desk = window, view, view.desk
        self.button = button("Table", str)

    def commands(self) -> list[Command]:
        return []

    def fog_commands(self) -> list[Command]:
        return []
