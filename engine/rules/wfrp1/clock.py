"""The round: it opens, counts down from EI 100 a point at a time, and closes (H1, H2, H11)."""

from msgspec.structs import replace

from engine.model.battle import Battle
from engine.model.fighter import Fighter, Run, Task
from engine.model.time import Sequence
from engine.rules.conditions import cannot_act, cannot_attack, run_out
from engine.rules.fate import die
from engine.rules.wfrp1 import injury
from engine.rules.wfrp1.actions import complete
from engine.rules.wfrp1.aim import can_attack, ready_targets
from engine.rules.wfrp1.busy import ailments, break_off, in_stretch, retime
from engine.rules.wfrp1.march import march
from engine.rules.wfrp1.movement import arrive, land, stride
from engine.rules.wfrp1.scores import has_two_weapons, score, speed, start_of
from engine.rules.wfrp1.sequence import attack_due, attack_times, delayed, paid_up, without
from engine.rules.wfrp1.tables import Scene, Tables


def new_sequence(tables: Tables, battle: Battle, fighter: Fighter) -> Sequence:
    """H11: whoever joins a round under way has only the attacks still due."""
    start, attacks = start_of(tables, battle, fighter), score(fighter, "A")
    paired = battle.options["two_weapons"] and attacks > 0 and has_two_weapons(tables, fighter)
    times = tuple(at for at in attack_times(start, attacks + paired) if at <= battle.at)
    return paid_up(Sequence(start, start, start, attacks=times, paired=paired, owed=fighter.sequence.owed))


def open_round(scene: Scene) -> None:
    _run_out(scene)
    new_sequences(scene)


def new_sequences(scene: Scene) -> None:
    for fighter in scene.battle.fighters.values():
        sequence = new_sequence(scene.tables, scene.battle, fighter)
        if fighter.doing:  # H7: it goes on from the fighter's E, as a new stretch
            scene.change(fighter.id, doing=replace(fighter.doing, since=sequence.start), sequence=in_stretch(sequence))
        else:
            scene.change(fighter.id, sequence=sequence)


def close_round(scene: Scene) -> list[str]:
    fighters = scene.battle.fighters
    for who, fighter in fighters.items():
        # The winner of two is whoever dealt the other more.
        beaten = tuple(
            f for f, dealt in fighter.dealt.items() if f in fighters and dealt > fighters[f].dealt.get(who, 0)
        )
        # A parry is paid for by an attack that was left unused, if there is one.
        owed = (fighter.sequence if fighter.doing else paid_up(fighter.sequence)).owed
        sequence = Sequence(fighter.sequence.start, owed=owed)
        scene.change(who, dealt={}, beaten=beaten, drove_back=False, leapt=False, sequence=sequence)
    return [words for who in fighters for words in injury.close_round(scene, who)]


def tick(scene: Scene) -> bool:
    at = scene.battle.at
    if at == 0:
        return False
    scene.put(*(_waited(f, at) for f in scene.battle.fighters.values() if not f.doing and attack_due(f.sequence, at)))
    for who, run in progress(scene):
        land(scene, who, run)
    _run_out(scene)
    for fighter in scene.battle.fighters.values():
        if fighter.sequence.holding:
            _watch(scene, fighter)
    return True


def _waited(fighter: Fighter, at: int) -> Fighter:
    """An attack that is due and not made is delayed (H5), or lost if the fighter is in no state to make it (H15)."""
    sequence = paid_up(fighter.sequence)
    if attack_due(sequence, at):
        due = sum(time >= at for time in sequence.attacks)
        sequence = without(sequence, due) if cannot_attack(fighter) else delayed(sequence, 1)
    return replace(fighter, sequence=sequence)


def progress(scene: Scene) -> list[tuple[str, Run]]:
    """Count down one point of every move and action. No die is rolled; returns the moves that have ended."""
    busy = [f for f in scene.battle.fighters.values() if f.doing and f.doing.since >= scene.battle.at]
    scene.set(at=scene.battle.at - 1)
    strides = {f.id: stride(scene.tables, f, f.doing.pace) for f in busy if isinstance(f.doing, Run)}
    ended = []
    if strides:
        scene.battle, stopped = march(scene.battle, strides)
        for who in stopped:
            if isinstance(run := scene[who].doing, Run):
                ended.append((who, run))
                arrive(scene, who)
    for fighter in busy:
        if isinstance(task := fighter.doing, Task):
            scene.change(fighter.id, doing=replace(task, spent=task.spent + 1))
            if task.spent + 1 >= task.takes:
                complete(scene, fighter.id, task)
    return ended


def _run_out(scene: Scene) -> None:
    for who in run_out(scene):
        if not scene[who].dead:
            die(scene, who)
            scene.tell(
                "succumbed", who, f"Nobody has treated {scene[who].name}, who is {scene[who].state}.", notice=True
            )


def _watch(scene: Scene, holder: Fighter) -> None:
    """A hold ends when a new foe can be struck, and at the last moment that loses no attack."""
    sequence, at = holder.sequence, scene.battle.at
    near = tuple(foe.id for foe in ready_targets(scene.tables, scene.battle, holder))
    # At EI 0 there is no time left to get to anyone.
    last_chance = can_attack(scene.tables, scene.battle, holder) and sequence.attacks[-1] == 0 and (at > 0 or near)
    if last_chance or set(near) - set(sequence.watched):
        retime(scene, holder.id, holding=False, wake=at)
    elif near != sequence.watched:
        retime(scene, holder.id, watched=near)


def is_due(tables: Tables, battle: Battle, fighter: Fighter) -> bool:
    if fighter.released:
        return True
    if fighter.sequence.wake < battle.at:
        return False
    if cannot_act(fighter):  # H11: struck down at this EI, but the attack that was due still falls
        return can_attack(tables, battle, fighter) and bool(
            ready_targets(tables, battle.as_before(), fighter.as_before())
        )
    return fighter.sequence.ready >= battle.at


def tidy(scene: Scene) -> None:
    for fighter in scene.battle.fighters.values():
        doing = fighter.doing
        if not doing:
            continue
        stuck = isinstance(doing, Run) and not speed(fighter)
        fell = cannot_act(fighter) or (isinstance(doing, Run) and fighter.down)
        if stuck or (fell and doing.despite != ailments(fighter)):
            break_off(scene, fighter.id)
            sequence = scene[fighter.id].sequence
            # H11 spares an attack that was due at this EI, but a busy fighter had none.
            if cannot_attack(fighter) and attack_due(sequence, scene.battle.at):
                scene.change(fighter.id, sequence=without(sequence, 1))
        elif isinstance(doing, Run) and doing.target:
            target = scene.battle.fighters.get(doing.target)
            if (
                not target
                or not target.on_the_map
                or (doing.hostile and not (target.fighting and target.is_foe_of(fighter)))
            ):
                scene.change(fighter.id, doing=replace(doing, target="", hostile=False))
                retime(scene, fighter.id, wake=min(scene.battle.at, doing.since))
                scene.tell("ask again", fighter.id, f"{fighter.name}’s target is out of the fight.", notice=True)
