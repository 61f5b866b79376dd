"""Play sample fights through the real windows, and leave screenshots."""

import sys
import tempfile
import traceback
from pathlib import Path

from engine.files.problem import FileProblem
from gui import folders
from gui.app import application
from gui.hand import Hand
from gui.window import MainWindow


class Tour(Hand):
    def __init__(self, window: MainWindow, folder: Path) -> None:
        super().__init__(window)
        self.folder = folder

    def shoot(self, name: str) -> None:
        self.settle(lambda: not self.window.map.backdrop.loading)
        if not self.window.grab().save(str(self.folder / f"{name}.png")):
            raise FileProblem(self.folder, "", "A screenshot cannot be written there. Name another folder.")

    def expect(self, words: str) -> None:
        if words not in self.reads():
            raise AssertionError(f"the window should say “{words}”, but says:\n{self.reads()}")

    def assassin(self) -> None:
        self.shoot("1-welcome")
        self.press("The assassin")
        self.key("Ctrl+Return", "Return")
        self.click("Guard")
        self.type("17595")
        self.expect("Guard is dead")
        self.shoot("2-attack")
        self.key("Return", "Space")
        self.lift("Assassin", "Archer")
        self.expect("strikes at 24/8")
        self.shoot("3-charge")
        self.drop()
        self.key("Space")
        self.expect("EI 32")
        self.shoot("4-under-way")

    def ford(self) -> None:
        self.menu("File", "Samples")
        self.press("Skirmish at the ford")
        self.key("Ctrl+Return", "Return")
        self.drag("Odo", (14.5, 13.5))
        self.key("X", "Space", "X", "Space")
        self.lift("Brand", "Orc 1")
        self.expect("difficult ground")
        self.shoot("5-skirmish")
        self.drop()
        if not self.window.map.backdrop.levels:
            raise AssertionError("the map’s picture was not drawn")
        self.menu("View", "Light theme")
        self.shoot("6-light")


def self_test(folder: Path) -> int:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileProblem(folder, "", f"This folder cannot be made ({error.strerror}). Name another.") from None
    application()
    failures: list[BaseException] = []
    hook, sys.excepthook = (
        sys.excepthook,
        lambda _, error, __: failures.append(error),
    )  # Qt swallows errors in its slots
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, folders.elsewhere(Path(scratch)):
        window = MainWindow()
        window.resize(1366, 768)
        window.show()
        tour = Tour(window, folder)
        try:
            tour.assassin()
            tour.ford()
        except (AssertionError, LookupError, TimeoutError) as error:
            failures.append(error)
            tour.shoot("failure")
        finally:
            window.close()
            sys.excepthook = hook
    for failure in failures:
        traceback.print_exception(failure)
    print(f"The self-test {'failed' if failures else 'passed'}. Its screenshots are in {folder}.")
    return 1 if failures else 0
