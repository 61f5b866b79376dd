"""What was read from a stat block or a roster, shown before it is added."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QTableWidget, QTableWidgetItem, QWidget

from engine.field.geometry import Point
from engine.files.fighters import trained
from engine.files.house.checks import lacking
from engine.files.problem import FileProblem
from engine.files.rosters.draft import Roster
from engine.files.rosters.reading import read_roster
from engine.files.rulebooks import rules_for
from engine.model.fighter import Fighter
from engine.model.orders import Order
from engine.rules.hands import slung
from gui.desk import Desk
from gui.dialogs.fighters import add_and_select, adding
from gui.dialogs.form import Form
from gui.dialogs.sheet import EMPTY, foes_side, heroes_side, sides
from gui.widgets import label, spin

AS_GIVEN = "(as given)"


def gear(fighter: Fighter) -> str:
    points = [f"{place} {worth}" for place, worth in fighter.points.items() if worth]
    things = (fighter.weapon or "no weapon", fighter.off_hand, *fighter.carried, *fighter.armour, *points)
    return ", ".join(filter(None, things)) + f". Skills: {', '.join(fighter.skills)}" * bool(fighter.skills)


def names_a_weapon(fighter: Fighter) -> bool:
    return bool(fighter.weapon or fighter.carried)


class ImportFighters(Form):
    def __init__(self, parent: QWidget, desk: Desk, at: Point, source: Roster | str) -> None:
        """Text stays open to correction, and is read again with every change."""
        super().__init__(parent, "Add these fighters", "Add")
        self.desk, self.at, self.roster, self.problem = desk, at, Roster(desk.battle.rules, [], []), ""
        self.setMinimumWidth(940)
        self.count = self.add("How many of each", spin(1, 1, 200))
        self.count.selectAll()
        self.side = self.add_choice("Side", sides(desk.battle), foes_side(desk.battle), editable=True)
        self.players = self.add_tick("Players’ characters")
        self.players.toggled.connect(
            lambda on: self.side.setCurrentText((heroes_side if on else foes_side)(desk.battle))
        )
        self.weapon = self.add_choice(
            "If no weapon is named", [EMPTY, *sorted(desk.document.rules.weapons)], "hand weapon"
        )
        self.table = self.add("", QTableWidget())
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setTabKeyNavigation(False)
        self.table.verticalHeader().hide()
        self.table.setFixedHeight(190)
        self.notes = self.add("", label("", "warning", wrap=True))
        if isinstance(source, str):
            self.text = self.add(
                "", QPlainTextEdit(source, placeholderText="Paste a stat block here", tabChangesFocus=True)
            )
            self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
            self.text.setFixedHeight(130)
            self.text.textChanged.connect(self._reread)
            self._reread()
        else:
            self._show(source)
        self.ask_for(desk.document, self._order, lambda order: add_and_select(desk, order), lambda: self.problem)

    def _reread(self) -> None:
        try:
            self._show(read_roster(Path("The text"), self.text.toPlainText().encode(errors="replace")))
        except FileProblem as problem:
            self._show(Roster(self.desk.battle.rules, [], []), str(problem))

    def _show(self, roster: Roster, problem: str = "") -> None:
        game = rules_for(roster.rules).tables.game
        if roster.rules != self.desk.battle.rules:
            problem = f"These are for {game.title}, and this battle plays {self.desk.document.rules.tables.game.title}."
        elif roster.under and self.desk.battle.house:
            roster = roster.under(self.desk.document.rules)
        self.roster, self.problem = roster, problem
        self.complain(problem)
        self.notes.setText("\n".join(roster.notes[:5] + ["…"] * (len(roster.notes) > 5)))
        self.fields.setRowVisible(self.weapon, not all(map(names_a_weapon, roster.fighters)))
        party = roster.fighters and all(fighter.player or fighter.ridden_by for fighter in roster.fighters)
        self.fields.setRowVisible(self.players, not party)
        if roster.fighters and all(fighter.side for fighter in roster.fighters) and self.side.findText(AS_GIVEN) < 0:
            self.side.insertItem(0, AS_GIVEN)
            self.side.setCurrentIndex(0)
        self.table.setColumnCount(len(game.profile) + 2)
        self.table.setHorizontalHeaderLabels(["Name", *game.profile, "Gear and skills"])
        self.table.setRowCount(len(roster.fighters))
        for row, fighter in enumerate(roster.fighters):
            for column, text in enumerate(
                (
                    fighter.name + f" ({fighter.side})" * bool(fighter.side),
                    *map(str, fighter.profile.values()),
                    gear(fighter),
                )
            ):
                self.table.setItem(row, column, QTableWidgetItem(text))
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.horizontalHeader().setSectionResizeMode(len(game.profile) + 1, QHeaderView.ResizeMode.Stretch)
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)

    def _order(self) -> Order:
        ticked = self.players.isChecked()
        fighters = [
            replace(
                f,
                side=f.side if self.side.currentText() == AS_GIVEN else self.side.currentText(),
                player=f.player or (ticked and not f.ridden_by),
                own_dice=f.own_dice or (ticked and not f.ridden_by),
            )
            for f in self.roster.fighters
        ]
        return adding(self.desk, list(map(self._armed, fighters)), self.at, self.count.value())

    def _armed(self, fighter: Fighter) -> Fighter:
        usual, rules = self.weapon.currentText().replace(EMPTY, ""), self.desk.document.rules
        if names_a_weapon(fighter) or lacking(rules, fighter):
            return fighter
        return trained(rules, slung(rules.weapons, replace(fighter, weapon=usual)))
