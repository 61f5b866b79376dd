"""The odds and the review, in the window."""

import pytest
from PySide6.QtWidgets import QLabel

from gui.charts.odds import OddsPanel, percent
from gui.charts.plot import Bars, Curve, ticks
from seat import entry

BRAND = 'profile = { WS = 50, S = 3, T = 3, W = 7, I = 60 }\nweapon = "hand weapon"\nplayer = true'
GORM = 'profile = { WS = 40, T = 3, W = 3, I = 25 }\nweapon = "hand weapon"\nskills = ["dodge blow"]\nplayer = true'


@pytest.fixture
def duel(gm):
    gm.set_up(entry("Brand", (0.5, 0.5), more=BRAND), entry("<b>Gorm", (1.5, 0.5), "foes", GORM))
    gm.start()
    return gm


def cell(within, name):
    return next(found.text() for found in within.findChildren(QLabel, name) if found.isVisible())


def panel_of(gm):
    panel = next(found for found in gm.dialog.findChildren(OddsPanel) if found.isVisible())
    gm.settle(lambda: panel.chart.drawn)
    return panel


def charted(panel):
    return sum(sum(mark.lengths) for mark in panel.chart.marks if isinstance(mark, Bars))


def test_the_dialog_shows_the_odds_and_follows_its_modifiers_and_dice(duel):
    duel.click("<b>Gorm")
    assert "Hit 50%" in duel.reads()
    # A die of 4 or more is a critical, and the dodge stops a quarter of the hits.
    assert (cell(duel.dialog, "critical after none"), cell(duel.dialog, "wound after dodge")) == ("25%", "38%")
    assert charted(panel_of(duel)) == pytest.approx(0.375)
    duel.click_on(duel.field("chart none"))
    assert charted(panel_of(duel)) == pytest.approx(0.5)

    duel.click_on(duel.field("add to needs"))
    duel.press("advantage of ground")
    assert "Hit 60%" in duel.reads()
    duel.type("07")
    assert "This hit" in duel.reads()
    assert (cell(duel.dialog, "critical after none"), cell(duel.dialog, "wound after dodge")) == ("50%", "75%")
    duel.key("T")
    assert "Now: wound 100%, critical 50%" in duel.reads()
    duel.type("1")
    assert "Now:" not in duel.reads()


def test_the_end_of_a_fight_offers_its_review_and_the_menu_has_it_at_any_time(duel):
    duel.click("<b>Gorm")
    duel.type("07t2")
    duel.key("Return")
    duel.menu("Battle", "End fight")
    duel.press("Review the fight")
    dialog = duel.front()
    duel.settle(lambda: dialog.chart.drawn)
    assert [mark.y[-1] for mark in dialog.chart.marks if isinstance(mark, Curve)] == [7, 1]
    assert "<b>Gorm (2)" in dialog.deeds.toPlainText()
    assert "After 1 round" in duel.reads()
    duel.key("Esc", "Ctrl+Z", "Ctrl+Z")
    duel.menu("Battle", "Review the fight")
    assert "The fight so far" in duel.reads()
    assert "<b>Gorm (2)" not in duel.front().deeds.toPlainText()


def test_before_any_fight_the_menu_says_so(gm):
    gm.set_up(entry("Brand", (0.5, 0.5)))
    gm.menu("Battle", "Review the fight")
    assert "no fight to review" in gm.reads()


def test_only_the_impossible_and_the_certain_are_rounded_to_0_or_100():
    chances = (0, 1e-7, 0.004, 0.05, 0.0999, 0.456, 0.99, 0.9999, 1 - 1e-15)
    assert list(map(percent, chances)) == ["0%", "<0.1%", "0.4%", "5%", "10%", "46%", "99%", ">99%", "100%"]


def test_ticks_are_round():
    assert list(ticks(23).values()) == ["0", "5", "10", "15", "20"]
    assert ticks(1, 2, percent=True) == {0: "0%", 0.5: "50%", 1: "100%"}
