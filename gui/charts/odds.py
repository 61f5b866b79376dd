"""The odds of an attack, for the GM's eyes."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QFrame, QGridLayout, QVBoxLayout, QWidget

from engine.advice.odds import DEFENDS, Chances, Odds, odds_of
from engine.model.ask import Answers
from engine.model.battle import Battle
from engine.model.orders import Attack
from gui.charts.plot import Axis, Bars, Chart, Words, ticks
from gui.document import Document
from gui.widgets import button, label, short, tip

TAIL = 0.01  # of the blows that wound, the worst so many share the last bar
KILL = "On the spot, before Fate or Luck is spent. Bleeding to death later is not counted."


def percent(chance: float) -> str:
    """Only what is impossible or certain is shown as 0% or 100%."""
    if min(chance, 1 - chance) < 1e-12:
        return f"{abs(chance):.0%}"
    if chance < 0.0005:
        return "<0.1%"
    return ">99%" if chance > 0.99 + 1e-9 else f"{chance:.1%}".replace(".0%", "%") if chance < 0.0995 else f"{chance:.0%}"


def figures(odds: Odds, chances: Chances) -> dict[str, float]:
    return {"Wound": chances.wound, odds.grave: chances.grave, "Kill": chances.kill}


def in_words(odds: Odds, chances: Chances) -> str:
    return ", ".join(f"{name.lower()} {percent(chance)}" for name, chance in figures(odds, chances).items())


def draw_damage(chart: Chart, odds: Odds, chances: Chances, unit: str) -> None:
    """A bar for each amount of damage, coloured by the worst that comes of it."""
    last, rest = 0, chances.wound
    for damage, chance in chances.damage.items():
        if damage and rest > TAIL * chances.wound:
            last, rest = damage, rest - chance
    if not last:
        chart.draw([Words(0.5, 0.5, "This blow does no damage.", "dim", (0.5, 0.5))], Axis((0, 1), {}), Axis((0, 1), {}))
        return
    amounts = range(1, last + 1)
    layers = {colour: dict.fromkeys(amounts, 0.0) for colour in ("dim", "accent", "bad")}
    for harm, chance in chances.harms.items():
        if harm.damage:
            layers["bad" if harm.killed else "accent" if harm.grave else "dim"][min(harm.damage, last)] += chance
    bars, tops = [], [0.0] * last
    for colour, layer in layers.items():
        bars.append(Bars(amounts, list(layer.values()), colour, start=tops))
        tops = [top + chance for top, chance in zip(tops, layer.values(), strict=True)]
    numbers = {at: text for at, text in ticks(last, 9).items() if 0 < at <= last * 0.9}
    numbers[last] = f"{last}{'+' * (rest > 1e-12)}"
    top = max(tops)
    mean = Words(last + 0.6, top * 1.5, f"{unit} lost: {chances.mean:.1f} on average", "dim", (1, 0.3))
    chart.draw([*bars, mean], Axis((0.4, last + 0.6), numbers), Axis((0, top * 1.5), {0: "", top: percent(top)}, grid=True))


class OddsPanel(QFrame):
    """A row for each defence. A click on one puts its damage in the chart."""

    def __init__(self, odds: Odds, heading: str, unit: str) -> None:
        super().__init__()
        self.setProperty("role", "note")
        self.setObjectName("odds")
        self.odds, self.unit, self.chart = odds, unit, Chart()
        self.chart.setFixedHeight(84)
        grid, self._rows = QGridLayout(), QButtonGroup(self)
        grid.setVerticalSpacing(1)
        grid.addWidget(label(heading, "strong"), 0, 0)
        helps = "At least 1 gets through.", "", KILL
        for column, (name, role, help) in enumerate(zip(figures(odds, odds.likely), ("dim", "hint", "error"), helps, strict=True), 1):
            title = label(name, role)
            title.setToolTip(tip(help))
            grid.addWidget(title, 0, column, Qt.AlignmentFlag.AlignRight)
        for line, (name, chances) in enumerate(odds.defences.items(), 1):
            grid.addWidget(self._caption(name, chances), line, 0)
            for column, (title_text, chance) in enumerate(figures(odds, chances).items(), 1):
                cell = label(percent(chance))
                cell.setObjectName(f"{title_text.lower()} {name}")
                grid.addWidget(cell, line, column, Qt.AlignmentFlag.AlignRight)
        grid.setColumnStretch(0, 1)
        column_of_all = QVBoxLayout(self)
        column_of_all.setContentsMargins(8, 4, 8, 0)
        column_of_all.setSpacing(0)
        column_of_all.addLayout(grid)
        column_of_all.addWidget(self.chart)
        self._draw(odds.likely)

    def _caption(self, name: str, chances: Chances) -> QWidget:
        if len(self.odds.defences) == 1:
            return label("No defence" if name in ("", "none") else short(chances.defence.label, 20), "dim")
        help = f"{chances.defence.label}: chart the damage. This chooses nothing."
        made = QRadioButton(plain(short(chances.defence.label, 20)))
        made.setObjectName(f"chart {name}")
        made.setToolTip(tip(help))
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        made.setChecked(name == self.odds.usual)
        made.clicked.connect(lambda: self._draw(chances))
        return made

    def _draw(self, chances: Chances) -> None:
        draw_damage(self.chart, self.odds, chances, self.unit)


def odds_panel(document: Document, attack: Attack, answers: Answers) -> QWidget | None:
    """For the attack dialog, which asks again whenever an answer changes. It shrinks as the dice come in."""
    rolled = any(key.startswith(f"{attack.who}:hit:") for key in answers)
    question = None
    if rolled:
        outcome = document.attempt(attack, answers)
        landed = any(event.event == "attack" and not event.facts.get("free") for event in outcome.events)
        if landed or not (question := outcome.question):
            return None
    if not (odds := odds_of(document.rules, document.battle, attack, answers)) or (rolled and not odds.hit):
        return None
    if question and question.purpose != DEFENDS:
        return label(f"From here: {in_words(odds, odds.likely)}", "dim", wrap=True)
    unit = document.rules.tables.game.wounds
    return OddsPanel(odds, "This hit" if rolled else f"Hit {percent(odds.hit)}", "Wounds" if unit == "W" else unit.capitalize())


_hovered: dict[Attack, tuple[Battle, list[str]]] = {}


def odds_words(document: Document, attack: Attack) -> list[str]:
    """For the note under the pointer, which asks at every move of the mouse."""
    if attack not in _hovered or _hovered[attack][0] is not document.battle:
        _hovered.clear()
        odds = odds_of(document.rules, document.battle, attack)
        words = [f"Hit {percent(odds.hit)}"] if odds else []
        _hovered[attack] = document.battle, words
    return _hovered[attack][1]
