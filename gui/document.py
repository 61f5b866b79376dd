"""The open battle: the only way in to the engine, and one signal out."""

import secrets

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from engine.files.pictures import Picture
from engine.files.rulebooks import new_battle, rules_for
from engine.model.ask import Answer, Answers, Line
from engine.model.battle import Battle
from engine.model.orders import Attack, Order
from engine.play.attempt import Outcome, attempt, program
from engine.play.history import History, Step, step_name
from engine.rules.guide import Guide
from engine.rules.interface import Rules


class Document(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.history = History(new_battle("wfrp1"))
        self.pictures: dict[str, Picture] = {}
        self.due: list[str] = []
        self._taken_back: list[Step] = []

    @property
    def battle(self) -> Battle:
        return self.history.battle

    @property
    def rules(self) -> Rules:
        return rules_for(self.battle.rules)

    @property
    def guide(self) -> Guide:
        guide = self.rules.guide()
        assert guide
        return guide

    def begin(self, battle: Battle, picture: Picture | None = None) -> None:
        """A battle opens with fresh dice, so that an encounter used twice is not fought twice alike."""
        self.history = History(replace(battle, seed=secrets.randbits(32)))
        self.pictures = {picture.digest: picture} if picture else {}
        self._taken_back = []
        self._announce()

    def attempt(self, order: Order, answers: Answers | None = None, pause: bool = False) -> Outcome:
        return attempt(self.rules, self.battle, order, answers, pause)

    def roll(self, order: Order, question: Line) -> Answer:
        """The program's own answer to a question."""
        answer = program(self.battle, order)(question)
        assert answer is not None
        return answer

    def commit(self, order: Order, outcome: Outcome, answers: Answers) -> None:
        rolled = {line.key: line.value for line in outcome.lines if line.kind == "roll" and line.value is not None}
        name = step_name(outcome.events, outcome.battle, self.battle)
        self._taken_back = [step for step in self._taken_back if not _same_attack(step.order, order)]
        self.history.push(Step(outcome.battle, name, outcome.events, order, {**answers, **rolled}))
        self._announce()

    def go_to(self, position: int) -> None:
        self._taken_back = [*self.history.between(max(position, 0) + 1, self.history.position), *self._taken_back][:50]
        self.history.go_to(position)
        self._announce()

    def dice_it_had(self, order: Order) -> Answers:
        """The answers of the same attack in this round, if that was undone."""
        undone = (step for step in self._taken_back if step.battle.round == self.battle.round)
        return next((step.answers for step in undone if _same_attack(step.order, order)), {})

    def _announce(self) -> None:
        self.due = self.rules.due(self.battle) if self.battle.started else []
        self.changed.emit()


def _same_attack(one: Order | None, other: Order) -> bool:
    return isinstance(one, Attack) and isinstance(other, Attack) and one.who == other.who
