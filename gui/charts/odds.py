"""The odds of an attack, for the GM's eyes."""

from PySide6.QtWidgets import QWidget

from engine.model.ask import Answers
from engine.model.orders import Attack
from gui.document import Document


def odds_panel(document: Document, attack: Attack, answers: Answers) -> QWidget | None:
    """For the attack dialog, which asks again whenever an answer changes."""
    return None


def odds_words(document: Document, attack: Attack) -> list[str]:
    """For the note under the pointer."""
    return []
