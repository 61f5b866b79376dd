"""Handing fighters to the program, and the forecast."""

from PySide6.QtWidgets import QWidget

from gui.commands.table import Command
from gui.map.view import MapView


class Autopilot:
    def __init__(self, window: QWidget, view: MapView) -> None:
        self.window, self.view, self.desk = window, view, view.desk

    def commands(self) -> list[Command]:
        return []
