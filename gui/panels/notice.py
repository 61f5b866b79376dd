"""A note at the foot of the map: what has just happened, or why an order is forbidden."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout

from gui.widgets import button, label

SECONDS = 12


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "note")
        self.text = label(wrap=True)
        self.anyway = button("Do it anyway", self._overrule, "main", "The log marks it as a ruling")
        self.dismiss = button("Cancel (Esc)", lambda: self.say(""))
        self._action: Callable[[], None] | None = None
        self._fade = QTimer(self, singleShot=True, interval=SECONDS * 1000)
        self._fade.timeout.connect(self.hide)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(10, 6, 10, 6)
        layout.addWidget(self.text, 1)
        layout.addWidget(self.anyway)
        layout.addWidget(self.dismiss)

    def say(self, text: str) -> None:
        self.object(text, None)

    def object(self, why: str, anyway: Callable[[], None] | None) -> None:
        self._action = anyway
        self.text.setText(why)
        self.anyway.setVisible(bool(anyway))
        self.dismiss.setVisible(bool(anyway))
        # A note with nothing to click must not keep the mouse from the fighters under it.
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not anyway)
        self.setVisible(bool(why))
        self._fade.stop() if anyway else self._fade.start()
        self.place()

    def withdraw(self) -> None:
        """An offer to overrule holds only for the battle that it was made about."""
        if self._action:
            self.say("")

    def place(self) -> None:
        if not (parent := self.parentWidget()):
            return
        metrics = self.text.fontMetrics()
        longest = max(metrics.horizontalAdvance(line) for line in self.text.text().split("\n"))
        buttons = self.anyway.sizeHint().width() + self.dismiss.sizeHint().width() + 14 if self._action else 0
        width = min(longest + buttons + 30, parent.width() - 140)
        self.resize(width, self.heightForWidth(width))
        self.move(parent.width() - width - 8, parent.height() - self.height() - 8)

    def _overrule(self) -> None:
        action = self._action
        self.say("")
        if action:
            action()
