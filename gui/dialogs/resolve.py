"""One attack is one dialog, which unfolds as the dice come in. Any other order that needs dice uses it too.

It sits beside the map, so it never covers the fighters. It keeps only the answers, and runs the order afresh with each.
"""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QDialog, QVBoxLayout, QWidget

from engine.model.ask import Answer, Answers
from engine.model.event import Event
from engine.model.orders import Apply, Attack, Check, Deed, Order
from engine.rules.guide import Variant
from gui.charts.odds import odds_panel
from gui.dialogs.working import Working, choice_keys
from gui.document import Document
from gui.widgets import button, flowing, label, refill, row, scroller


def is_miss(event: Event) -> bool:
    return event.facts.get("hit") is False


class ResolveDialog(QDialog):
    def __init__(
        self, document: Document, order: Order, answers: Answers, paused: bool = False, brisk: bool = False
    ) -> None:
        """`paused`: nothing is rolled until the GM says. `brisk`: it closes by itself unless there is a critical."""
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.document, self.order, self.answers = document, order, dict(answers)
        self._paused, self._brisk = paused, brisk
        self.then_next = False  # Space applies it and goes on to the next decision
        self._earlier = document.dice_it_had(order) if paused else {}

        self.title, self.verdict, self.complaint = (
            label("", "title", True),
            label("", "strong", True),
            label("", "error", True),
        )
        self._variants, self._area = scroller(), scroller()
        self._area.verticalScrollBar().rangeChanged.connect(lambda _, end: self._area.verticalScrollBar().setValue(end))
        self._odds = scroller()
        self.again = button("Use the dice it had (U)", self._use_earlier, help="The rolls from before the undo")
        self.anyway = button("Do it anyway", self._overrule, "main")
        self.apply = button("Apply (Enter)", self.accept, "main", "Space applies it and goes on to the next decision")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(10, 8, 6, 8)
        foot = row(button("Cancel (Esc)", self.reject), None, self.anyway, self.apply)
        for widget in (
            self.title,
            self._variants,
            self._odds,
            self.again,
            self._area,
            self.complaint,
            self.verdict,
            foot,
        ):
            layout.addWidget(widget, int(widget is self._area))
        self._run()

    def _run(self) -> None:
        battle = self.document.battle
        self.outcome = outcome = self.document.attempt(self.order, self.answers, self._paused)
        lines = [*outcome.lines, *filter(None, [outcome.question])]
        # A roll once made is kept, even if a correction higher up changes how it would be seeded.
        self.answers |= {line.key: line.value for line in lines if line.kind == "roll" and line.value is not None}
        self.working = Working(lines, lambda who: self.document.guide.card(battle, battle[who]).armour, self._own_die())
        self.working.answered.connect(self._answer)
        self.working.roll_wanted.connect(self._roll)
        self.working.mistyped.connect(self._complain)
        refill(self._area, self.working)

        self.title.setText(self._heading())
        self._show_variants()
        self._show_odds()
        self._complain(outcome.refusal.why if outcome.refusal else "")
        told = [event.text for event in outcome.events if event.lines or event.notice]
        self.verdict.setText("\n".join(told[-6:]) if outcome.done else "")
        self.verdict.setVisible(outcome.done)
        self.again.setVisible(bool(self._earlier) and self._paused)
        self.anyway.setVisible(bool(outcome.refusal and outcome.refusal.key))
        self.apply.setEnabled(outcome.done)
        self._take_focus()

    def _heading(self) -> str:
        battle, order = self.document.battle, self.order
        if isinstance(order, Attack):
            return f"{battle[order.who].name} attacks {battle[order.target].name}"
        if isinstance(order, Apply):
            return order.name or order.effect.kind.capitalize()
        if isinstance(order, Deed | Check):
            return battle[order.who if isinstance(order, Deed) else order.fighter].name
        return f"Round {max(1, self.outcome.battle.round)}"

    def _show_variants(self) -> None:
        order = self.order
        offered = self.document.guide.variants(self.document.battle, order) if isinstance(order, Attack) else []
        content = flowing(self._variant(variant) for variant in offered if len(variant.values) > 1)
        refill(self._variants, content)
        self._variants.setFixedHeight(content.heightForWidth(max(300, self.width() - 20)))
        self._variants.setVisible(bool(offered))

    def _show_odds(self) -> None:
        panel = odds_panel(self.document, self.order, self.answers) if isinstance(self.order, Attack) else None
        if panel:
            refill(self._odds, panel)
            self._odds.setFixedHeight(panel.sizeHint().height())
        self._odds.setVisible(bool(panel))

    def _variant(self, variant: Variant) -> QWidget:
        combo, values = QComboBox(), list(variant.values.values())
        combo.setObjectName(variant.field)
        combo.setToolTip(variant.label)
        combo.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        combo.addItems(list(variant.values))
        now = getattr(self.order, variant.field)
        combo.setCurrentIndex(values.index(now) if now in values else 0)
        combo.activated.connect(lambda index: self._vary(variant.field, values[index]))
        return combo

    def _vary(self, field: str, value: str | int) -> None:
        self.order = replace(self.order, **{field: value})
        self._run()

    def _own_die(self) -> bool:
        question = self.outcome.question
        roller = self.document.battle.fighters.get(question.who) if question else None
        return bool(roller and roller.own_dice)

    def _answer(self, key: str, value: Answer) -> None:
        asked = self.outcome.question and self.outcome.question.key == key
        self.answers[key] = value
        self._paused = self._paused and not asked
        self._run()
        events = self.outcome.events
        nothing_to_see = (
            not any("critical" in e.facts for e in events) if self._brisk else any(map(is_miss, events[-1:]))
        )
        if asked and self.outcome.done and nothing_to_see:
            self.accept()

    def _roll(self) -> None:
        if question := self.outcome.question:
            self._answer(question.key, self.document.roll(self.order, question))

    def _use_earlier(self) -> None:
        self.answers, self._paused = {**self._earlier, **self.answers}, False
        self._run()

    def _overrule(self) -> None:
        if self.outcome.refusal:
            self._answer(self.outcome.refusal.key, True)

    def _complain(self, text: str) -> None:
        self.complaint.setText(text)
        self.complaint.setVisible(bool(text))

    def _take_focus(self) -> None:
        (self.working.waiting or self).setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_variants()
        self._take_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        question, letter = self.outcome.question, event.text().upper()
        if event.key() == Qt.Key.Key_Escape:
            self.reject()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if event.isAutoRepeat():
                return
            if self.outcome.done:
                self.accept()
            elif question and not (question.sides and self._own_die()):  # a stray Enter never rolls a player's die
                self._roll()
        elif event.key() == Qt.Key.Key_Space and self.outcome.done and not event.isAutoRepeat():
            self.then_next = True
            self.accept()
        elif question and letter in choice_keys(question):
            self._answer(question.key, choice_keys(question)[letter].name)
        elif question and question.sides and letter == "R":
            self._roll()
        elif letter == "U" and self.again.isVisible():
            self._use_earlier()
        elif letter.isdecimal() and self.working.waiting:
            self._take_focus()
            self.working.waiting.keyPressEvent(event)
