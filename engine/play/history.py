"""The one history: every value that the battle has had, and the way back and forth."""

from msgspec import Struct, field

from engine.model.ask import Answer
from engine.model.battle import Battle
from engine.model.event import Event
from engine.model.orders import Order


class Step(Struct, frozen=True):
    battle: Battle  # as the step left it
    name: str = ""
    events: tuple[Event, ...] = ()
    order: Order | None = None
    answers: dict[str, Answer] = field(default_factory=dict)


def step_name(events: tuple[Event, ...], battle: Battle, before: Battle) -> str:
    """What Undo will say that it takes back."""
    if before.started and battle.started and (battle.now != before.now or not events):
        return f"Clock to round {battle.round}" + (f", EI {battle.at}" if battle.at != before.at else "")
    return events[0].text.rstrip(".") if events else "Clock"


class History:
    def __init__(self, battle: Battle) -> None:
        self.steps = [Step(battle)]
        self.position = 0

    @property
    def battle(self) -> Battle:
        return self.steps[self.position].battle

    @property
    def last(self) -> Step | None:
        return self.steps[self.position] if self.position else None

    @property
    def undone(self) -> Step | None:
        return self.steps[self.position + 1] if self.position + 1 < len(self.steps) else None

    def between(self, first: int, last: int) -> list[Step]:
        return self.steps[first : last + 1]

    def events(self, first: int = 1, last: int | None = None) -> list[Event]:
        return [event for step in self.between(first, self.position if last is None else last) for event in step.events]

    def push(self, step: Step) -> None:
        self.position += 1
        self.steps[self.position :] = [step]

    def go_to(self, position: int) -> None:
        self.position = max(0, min(len(self.steps) - 1, position))
