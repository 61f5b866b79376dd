"""How the time grows with ten times the fighters, walls or steps."""

import math
from functools import partial

from msgspec.structs import replace

from benchmarks import scenery
from benchmarks.figures import milliseconds, ratio
from engine.field.terrain import Field
from engine.files.opening import read_any
from engine.files.rulebooks import RULE_SETS, rules_for
from engine.files.saves.database import write_whole
from engine.model.ask import Ask
from engine.model.orders import Advance, Attack, Move, StartFight
from engine.play.attempt import carry_out, program
from engine.play.history import History, Step
from gui.app import application


def _grown(what, small, large, parts=1):
    times = [(milliseconds(large), milliseconds(small) / parts) for _ in range(9)]
    return ratio(what, *zip(*times, strict=True), 12, "a tenth")


def _skirmishes(folder, rules, numbers):
    """The same fight of twenty, side by side so many times: ten times the fighters is then ten times the fighting."""
    battle = read_any(scenery.encounter(folder, rules, 20, kind="")).battle
    far = 400 * battle.field.square
    copies = [
        replace(f, id=f"{f.id}.{n}", name=f"{f.name}.{n}", at=(f.at[0] + n % 5 * far, f.at[1] + n // 5 * far))
        for n in numbers
        for f in battle.fighters.values()
    ]
    return replace(battle, fighters={}).having(*copies)


def _played(battle):
    """Every outcome, without end. Whoever is due strikes, or else makes for the nearest foe of their own twenty."""
    rules, bands, tried = rules_for(battle.rules), {}, set()
    for who in battle.fighters:
        bands.setdefault(who.partition(".")[2], []).append(who)
    orders = [StartFight()]
    while True:
        for order in [*orders, Advance()]:
            if (outcome := carry_out(rules, battle, order, Ask(program(battle, order)))).done:
                break
        yield outcome
        battle, orders = outcome.battle, []
        if who := next((who for who in rules.due(battle) if (who, battle.now) not in tried), None):
            tried.add((who, battle.now))
            me, band = battle[who], (battle[other] for other in bands[who.partition(".")[2]])
            foes = (other for other in band if other.is_foe_of(me) and other.fighting)
            if foe := min(foes, key=lambda foe: math.dist(foe.at, me.at), default=None):
                orders = [Attack(who, foe.id), *[Move(who, foe.id, squeeze=True)] * (not battle.within_reach(me, foe))]


def _round(*battles):
    for battle in battles:
        next(outcome for outcome in _played(battle) if outcome.battle.round > 1)


def _saved(file, battle, steps):
    history = History.of(battle, rules_for(battle.rules))
    played = _played(battle)
    for number in range(steps):
        if number % 200 == 0:  # or the later steps would be those of a fight that is over
            played = _played(battle)
        history.push(Step((outcome := next(played)).battle, "", outcome.events))
    write_whole(file, history.journal, "")
    return lambda: History(read_any(file).journal).battle


def growth(folder):
    application()  # for the program's own setting of the garbage collector
    for rules in RULE_SETS:
        # Each of the ten has its own dice, so a tenth is their mean.
        apart = partial(_round, *(_skirmishes(folder, rules, [number]) for number in range(10)))
        together = partial(_round, _skirmishes(folder, rules, range(10)))
        yield _grown(f"A round, {rules}: 200 fighters to 20", apart, together, parts=10)
    few = _skirmishes(folder, "wfrp1", [0])
    fields = []
    for count, squares in ((2000, 80), (20_000, 260)):
        (file := folder / f"{count}.dd2vtt").write_text(scenery.universal(count=count, squares=squares))
        fields.append(lambda file=file: read_any(file).field(1))
    walled = [replace(few, field=field()) for field in fields]
    # A copy of the walls each time, so that nothing derived from them is at hand.
    fresh = (lambda b=b: _round(replace(b, field=replace(b.field, walls=(*b.field.walls,)[::-1]))) for b in walled)
    yield _grown("A round: 20,000 walls to 2,000", *fresh)
    yield _grown("An import: 20,000 walls to 2,000", *fields)
    files = [scenery.encounter(folder, fighters=count, kind="") for count in (200, 2000)]
    yield _grown("An import: 2,000 fighters to 200", *(partial(read_any, file) for file in files))
    armies = [replace(read_any(file).battle, field=Field()) for file in files]
    for what, battles, steps in (
        ("2,000 fighters to 200", armies, (3, 3)),
        ("20,000 walls to 2,000", walled, (3, 3)),
        ("2,000 steps to 200", (few, few), (200, 2000)),
    ):
        names = folder / "small.battle", folder / "large.battle"
        yield _grown(f"A load: {what}", *map(_saved, names, battles, steps))
