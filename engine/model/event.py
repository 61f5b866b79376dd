"""What happened, for the log and for `play --json`."""

from msgspec import Struct, field

from engine.model.ask import Line

Fact = bool | int | float | str | list[float | str] | None


class Event(Struct, frozen=True, omit_defaults=True, kw_only=True):
    event: str
    who: str = ""  # a name, as it was then
    round: int
    at: int | None = None
    text: str
    facts: dict[str, Fact] = field(default_factory=dict)
    lines: tuple[Line, ...] = ()
    notice: bool = False  # the GM should not have to find it in the log
