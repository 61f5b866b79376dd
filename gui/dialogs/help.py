"""The keys, and what the mouse does."""

from html import escape

from PySide6.QtWidgets import QDialogButtonBox, QTextBrowser, QWidget

from gui.commands.table import Command
from gui.dialogs.form import Form

GESTURES = {
    "Drag a fighter": "Move. Drop on a foe to charge",
    "P, W during a drag": "Change pace; add a waypoint (Backspace takes one away)",
    "Shift-drag a fighter": "Place at no cost",
    "Alt during a drag": "Do not snap to the grid",
    "Click a ringed foe": "Attack",
    "Ctrl-click, Ctrl-drag": "Select several",
    "Drag the ground": "Pan. The wheel, a pinch or Ctrl with two fingers zooms",
    "Drag a timeline marker": "Delay that attack and the later ones",
    "Click a timeline bar": "Change or cancel that move or action",
    "Click the timeline’s ruler": "Run the clock to there",
    "Digits": "A real die: two for a d100 (00 is 100), one for a d6 or d10 (0 is 10)",
    "R": "Let the program roll a player’s die",
    "Esc": "Cancel anything",
}


def show_keys(parent: QWidget, commands: list[Command]) -> None:
    rows = [*GESTURES.items(), *((c.key.split()[0], f"{c.text.rstrip('…')}. {c.help}") for c in commands if c.key)]
    form = Form(parent, "Keys and mouse", "Close")
    form.buttons.button(QDialogButtonBox.StandardButton.Cancel).hide()
    page = form.add("", QTextBrowser())
    page.setMinimumSize(720, 480)
    cells = "".join(f"<tr><td><b>{escape(key)}</b></td><td>{escape(text)}</td></tr>" for key, text in rows)
    page.setHtml(f'<table cellpadding="3">{cells}</table>')
    form.open()
