"""The selected fighter: how they stand, and what they can do."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QProgressBar, QScrollArea, QToolButton, QVBoxLayout, QWidget

from engine.model.condition import Condition
from engine.model.fighter import Fighter
from engine.model.orders import Check, Cure, Mark
from engine.rules.guide import Card
from engine.rules.scene import listed
from gui import theme
from gui.desk import Desk
from gui.dialogs.body import BodyDiagram
from gui.explaining import explains
from gui.widgets import button, flowing, label, refill, row, scroller, short

HINTS = {
    False: "Drop or paste a map or a stat block, or add fighters.\n\nDrag them into place, then start the fight.",
    True: "Click a fighter to see their card. Space goes to the next decision.",
}


def action_button(action: QAction) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(action)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
    return made


def describe(held: Condition) -> str:
    ends = f"ends in round {held.until.round}" if held.until else "until treated" * held.treatable
    effects = [
        f"{held.tests:+} on tests" * bool(held.tests),
        f"{held.to_hit:+} to hit" * bool(held.to_hit),
        *(f"{name} {change:+}" for name, change in held.scores.items() if not name.startswith("least")),
        f"halves {listed(list(held.halves))}" * bool(held.halves),
        held.limit,
        "defenceless" * held.prone,
        f"loses {held.bleed} a round" * bool(held.bleed),
        "any further critical is Sudden Death" * held.sudden_death,
        "dies when it runs out" * held.fatal,
    ]
    return "; ".join(filter(None, (*([held.help.rstrip(".")] if held.help else effects), ends)))


class CardPanel(QWidget):
    def __init__(self, desk: Desk, buttons: Callable[[], list[QWidget]]) -> None:
        super().__init__()
        self.desk, self._buttons = desk, buttons
        self.area: QScrollArea = scroller()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(10, 6, 4, 4)
        layout.addWidget(self.area)

    def mirror(self) -> None:
        content, fighter, battle = QWidget(), self.desk.focus.fighter, self.desk.battle
        column = QVBoxLayout(content)
        column.setContentsMargins(0, 0, 4, 0)
        column.setSpacing(5)
        if not fighter:
            widgets: list[QWidget] = [label(HINTS[battle.started], "dim", wrap=True)]
        elif len(selection := self.desk.focus.selection) > 1:
            names = label(listed([battle[who].name for who in selection]), wrap=True)
            hint = label("Drag one of them to take them all.", "hint", wrap=True)
            widgets = [label(f"{len(selection)} fighters", "title"), names, hint, flowing(self._buttons())]
        else:
            widgets = self._card(fighter, self.desk.document.guide.card(battle, fighter))
        for widget in widgets:
            column.addWidget(widget)
        column.addStretch(1)
        refill(self.area, content)

    def _card(self, fighter: Fighter, card: Card) -> list[QWidget]:
        own = fighter.own_dice
        dice = button(
            "Player rolls" if own else "Program rolls",
            lambda: self.desk.order(Mark((fighter.id,), own_dice=not own)),
            "chip",
            "Click to change who rolls",
        )
        heading = row(label(fighter.name, "title", wrap=True), dice)
        heading.layout().setStretch(0, 1)  # type: ignore[union-attr]
        widgets = [heading, *[label(card.summary, "hint", wrap=True)] * bool(card.summary), flowing(self._buttons())]
        if fighter.conditions:
            widgets.append(flowing(self._condition(fighter, held) for held in fighter.conditions))
        injured = [text.partition(":")[0] for text in fighter.criticals]
        body = BodyDiagram(self.desk.document.guide.diagram(self.desk.battle, fighter), injured)
        widgets += [row(body, self._state(fighter, card)), self._profile(fighter, card)]
        notes = [*fighter.criticals, ", ".join(fighter.skills).capitalize(), fighter.notes]
        return widgets + [label(note, "dim", wrap=True) for note in notes if note]

    def _condition(self, fighter: Fighter, held: Condition) -> QWidget:
        help = f"{describe(held)}\nClick to end it.".strip()
        chip = button(f"{short(held.name)} ×", lambda: self.desk.order(Cure(fighter.id, held.id)), "chip", help)
        explains(chip, held.name)
        return chip

    def _state(self, fighter: Fighter, card: Card) -> QWidget:
        rules = self.desk.document.rules
        key = rules.tables.game.wounds
        full = fighter.profile[key]
        bar = QProgressBar(maximum=max(1, full), value=fighter.wounds, textVisible=False)
        bar.setFixedHeight(6)
        shade = theme.health(fighter.wounds / max(1, full))
        bar.setStyleSheet(
            f"QProgressBar {{ border: none; background: {theme.current.line}; }} ::chunk {{ background: {shade}; }}"
        )
        how = fighter.state if fighter.state != "up" else rules.level(fighter)
        state = ", ".join(
            filter(None, (f"{fighter.wounds}/{full} {key}", how, *self.desk.document.guide.tallies(fighter)))
        )
        partner = self.desk.battle.fighters.get(fighter.riding.mount if fighter.riding else fighter.ridden_by)
        standing = [
            f"Side: {fighter.side}",
            *[fighter.status] * (fighter.status != "fighting"),
            *["hidden"] * fighter.hidden,
            *([f"{'rides' if fighter.riding else 'carries'} {partner.name}"] if partner else []),
        ]
        made = QWidget()
        column = QVBoxLayout(made)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(3)
        held = label(
            (" and ".join(filter(None, (fighter.weapon, fighter.off_hand))) or "unarmed").capitalize(), wrap=True
        )
        explains(held, fighter.weapon)
        for widget in (
            label(state, "strong", True),
            bar,
            held,
            label(card.sequence, "dim", True),
            label(", ".join(standing), "dim", True),
        ):
            column.addWidget(widget)
        column.addStretch()
        return made

    def _profile(self, fighter: Fighter, card: Card) -> QWidget:
        made = QWidget()
        grid = QGridLayout(made)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        across = 7 if max(map(len, card.scores)) <= 3 else 5
        for number, (name, value) in enumerate(card.scores.items()):
            changed = "*" * (value != fighter.profile[name])
            help = f"Usually {fighter.profile[name]}. " * bool(changed) + f"Click to roll a test of {name}"
            cell = button(f"{name}\n{value}{changed}", partial(self._test, fighter, name), "score", help)
            cell.setObjectName(name)
            explains(cell, name)
            cell.setEnabled(name in card.testable)
            grid.addWidget(cell, *divmod(number, across))
        return made

    def _test(self, fighter: Fighter, name: str) -> None:
        self.desk.order(Check(fighter.id, name), review=True)
