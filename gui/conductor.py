"""Takes an order from the GM to the document: through a refusal, through the dice, and into the history."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from engine.model.ask import Answers
from engine.model.battle import Battle
from engine.model.event import Event
from engine.model.orders import Advance, Attack, Order, Tick, as_one
from engine.play.attempt import Outcome
from engine.play.habits import next_of_volley
from engine.rules.scene import listed
from gui.dialogs.resolve import ResolveDialog, foremost, is_miss
from gui.document import Document
from gui.panels.notice import Notice

MOST_LINES = 7
LINGER = 200  # ms before a closed dialog is taken apart, so that both screens show the result first


class Conductor(QObject):
    asking = Signal(object)  # the dialog that has opened, or None once it has closed
    settled = Signal()  # an order has been carried out
    interrupted = Signal()  # the GM has cancelled, or has given an order of their own

    def __init__(self, document: Document, notice: Notice) -> None:
        super().__init__()
        self.document, self.notice = document, notice
        self.dialog: ResolveDialog | None = None
        self._volley: list[Event] | None = None  # what the GM's foes have done so far, while they are being rolled
        self._rolling = False  # the volley is the GM's own, and not the autopilot's
        self.is_driven: Callable[[], bool] = bool  # whether the autopilot is in the middle of a run

    @property
    def is_automatic(self) -> bool:
        """Whether the order in hand is the autopilot's."""
        return self._volley is not None and not self._rolling

    def order(self, order: Order, answers: Answers | None = None, review: bool = False) -> None:
        """With `review`, the working is shown before it counts even when nobody at the table has to roll."""
        if isinstance(order, Advance | Tick) and self.is_driven():
            return  # a Space pressed out of habit would cost those on autopilot their turn
        self.cancel()
        answers = answers or {}
        waits_to_roll = isinstance(order, Attack) and not any(type(answer) is int for answer in answers.values())
        outcome = self.document.attempt(order, answers, pause=waits_to_roll)
        if refusal := outcome.refusal:
            anyway = {**answers, refusal.key: True}
            self.notice.object(refusal.why, (lambda: self.order(order, anyway, review)) if refusal.key else None)
        elif outcome.done and not (review and outcome.lines):
            self._commit(order, outcome, answers)
        else:
            self._open(ResolveDialog(self.document, order, answers, paused=waits_to_roll))

    def roll_foes(self) -> None:
        """Roll all the GM's attacks that are due, stopping only for a player or a critical."""
        self._rolling = True
        while order := next_of_volley(self.document.rules, self.document.battle):
            outcome = self.document.attempt(order)
            if outcome.refusal:
                break
            self.briskly(order, outcome)
            if self.dialog:
                return
        self.end_volley()

    def briskly(self, order: Order, outcome: Outcome) -> None:
        """One of many orders that the program gives. Their news is gathered in one note until `end_volley`."""
        self._volley = self._volley or []
        # Among those on autopilot a critical hit needs nobody's attention.
        watched = {f.name for f in self.document.battle.fighters.values() if self._rolling or f.pilot != "acts"}
        if outcome.done and not any("critical" in e.facts and e.facts.get("target") in watched for e in outcome.events):
            self._commit(order, outcome, {})
        else:
            self._open(ResolveDialog(self.document, order, {}, brisk=True))

    def end_volley(self) -> None:
        self._volley, self._rolling = None, False

    def correct_last(self) -> None:
        """Reopen the last step with the dice that it had. Cancelling puts it back as it was."""
        step, position = self.document.history.last, self.document.history.position
        if step and step.order:
            self.document.go_to(position - 1)
            dialog = ResolveDialog(self.document, step.order, step.answers)
            dialog.rejected.connect(lambda: self.document.go_to(position))
            self._open(dialog)

    def cancel(self) -> None:
        if self.dialog:
            self.dialog.reject()
        self.end_volley()
        self.interrupted.emit()

    def _open(self, dialog: ResolveDialog) -> None:
        self.dialog = dialog
        dialog.finished.connect(lambda accepted: self._closed(dialog, bool(accepted)))
        if self._volley is None:
            self.notice.say("")
        self.asking.emit(dialog)

    def _closed(self, dialog: ResolveDialog, accepted: bool) -> None:
        self.dialog = None
        self.asking.emit(None)
        QTimer.singleShot(LINGER, dialog, dialog.deleteLater)
        if not accepted:
            self.cancel()
            return
        if dialog.then_foes:
            self._volley, self._rolling = [], True
        self._commit(dialog.order, dialog.outcome, dialog.answers)
        if self._rolling:
            self.roll_foes()
        if dialog.then_next and not self.dialog and self.document.battle.started:
            said = self.notice.text.text()
            if not self.document.due:
                self.order(Advance())
            self.notice.say("\n".join(dict.fromkeys(filter(None, (said, self.notice.text.text())))))

    def _commit(self, order: Order, outcome: Outcome, answers: Answers) -> None:
        had_sides, history = len(self.document.battle.sides_left()), self.document.history
        dropped, former = history.ahead, history.former
        self.document.commit(order, outcome, answers)
        news = [event for event in outcome.events if event.notice]
        if self._volley is not None:
            self._volley += news
        lines = _brief(self._volley or news, outcome.battle)
        sides = outcome.battle.sides_left()
        if outcome.battle.started and len(sides) <= 1 < had_sides:
            lines.append(f"Only one side is left fighting: {sides.pop()}." if sides else "Nobody is left fighting.")
        if history.former is not former:
            lines.append(f"The {dropped} later steps are dropped. The Edit menu can bring them back.")
        rulings = {key: True for key, answer in answers.items() if answer is True}
        rulings |= {key: True for _, key in outcome.stayed}
        rest = [part for part, _ in outcome.stayed]
        self.notice.object("\n".join(lines), (lambda: self.order(as_one(rest), rulings)) if rest else None)
        self.settled.emit()


def _brief(events: list[Event], battle: Battle) -> list[str]:
    """The latest news. Misses share a line, and are the first to be left to the log."""
    misses, lines = [event for event in events if is_miss(event)], [e.text for e in events if not is_miss(e)]
    if len(lines) + bool(misses) > MOST_LINES:
        kept = foremost([event for event in events if not is_miss(event)], MOST_LINES - 1, battle)
        return [*(event.text for event in kept), f"And {len(events) - MOST_LINES + 1} more in the log."]
    if not misses[1:]:
        return [event.text for event in events]
    names = [*dict.fromkeys(event.who for event in misses)]
    return [f"{listed(names)} miss." if names[1:] else f"{names[0]} misses {len(misses)} times.", *lines]
