"""While the GM thinks, the likeliest next order is played in private, so that little is left to do when it comes.

Nothing is shown or kept. A wrong guess costs only idle time.
"""

from collections.abc import Callable, Iterator

from engine.field.haste import in_instalments
from engine.model.ask import Answers
from engine.model.orders import Advance, Order
from gui.chore import Chore, guessing
from gui.conductor import Conductor
from gui.dialogs.resolve import ResolveDialog
from gui.focus import Focus
from gui.outlook import Outlook

REST = 60  # ms without a change, or a move of the piece in hand
STEP = 10  # ms of a search for a route
MOST = 400  # fighters; with more, one step would hold up the mouse


class Rehearsal(Chore):
    def __init__(self, conductor: Conductor, focus: Focus) -> None:
        super().__init__(conductor)
        self._conductor, self._focus, self._document = conductor, focus, conductor.document
        self.parts: list[Callable[[Outlook], Iterator[None]]] = []  # each gets ready to show a battle, step by step
        self._document.changed.connect(self._begin)
        focus.previewed.connect(self._begin)
        conductor.asking.connect(self._follow)

    def _follow(self, dialog: ResolveDialog | None) -> None:
        if dialog:
            dialog.reworked.connect(self._begin)
        self._begin()

    def _begin(self) -> None:
        self.start(guessing(self._rehearsing()), REST)

    def _likeliest(self) -> tuple[Order, Answers]:
        if dialog := self._conductor.dialog:
            return dialog.order, dialog.answers_at_enter()
        return self._focus.planned or Advance(), {}

    def _rehearsing(self) -> Iterator[None]:
        battle = self._document.battle
        if not battle.started or len(battle.fighters) > MOST or self._conductor.is_driven():
            return
        outlook = yield from in_instalments(lambda: self._document.rehearse(*self._likeliest()), STEP)
        if outlook:
            yield
            _ = outlook.foes_attacks, outlook.battle.sides_left()  # the menus and the card will ask
            for who in self._focus.selection_in(outlook)[:1]:
                _ = outlook.choices(who), outlook.card(who)
            for part in self.parts:
                yield
                yield from part(outlook)
