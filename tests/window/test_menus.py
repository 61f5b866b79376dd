"""What holds for every action."""

from collections import Counter

from PySide6.QtGui import QKeySequence


def test_no_key_is_bound_twice(gm):
    keys = Counter(QKeySequence(key).toString() for c in gm.window.commands.commands for key in c.key.split())
    assert [key for key, times in keys.items() if times > 1 or not key] == []


def test_every_action_has_a_tooltip_of_its_own(gm):
    assert [command.name for command in gm.window.commands.commands if not command.help] == []


def test_each_menu_opens_with_a_letter_of_its_own(gm):
    letters = [menu.title().partition("&")[2][:1].lower() for menu in gm.window.commands.menus.values()]
    assert len(set(letters) - {""}) == len(letters)
