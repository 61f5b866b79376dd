"""What is rolled as a turn begins: bleeding, regeneration, fear and terror."""

from engine.field.walls import indexed
from engine.model.battle import Battle
from engine.model.fighter import Fighter
from engine.rules.conditions import afflict, cannot_act, cure, named
from engine.rules.fate import die
from engine.rules.scene import counted
from engine.rules.wfrp2.economy import note
from engine.rules.wfrp2.injury import fallen
from engine.rules.wfrp2.tables import Scene
from engine.rules.wfrp2.trials import passes

DREADS = {"terrifying": "terrified", "frightening": "afraid", "unsettling": "unsettled"}  # and what each leaves


def dreads(battle: Battle, fighter: Fighter) -> dict[str, str]:
    """What the fighter has in sight and has not yet mastered, each with the name of someone who causes it."""
    causes = [f for f in battle.those(lambda f: not DREADS.keys().isdisjoint(f.skills)) if f.side != fighter.side]
    if (
        not causes
        or not battle.options["fear"]
        or "undead" in fighter.skills
        or fighter.ridden_by
        or cannot_act(fighter)
    ):
        return {}
    found: dict[str, str] = {}
    for foe in causes:
        if foe.fighting and not foe.prone and not foe.hidden and _in_sight(battle, fighter, foe):
            found |= {talent: foe.name for talent in DREADS if talent in foe.skills}
    if "fearless" in fighter.skills:
        found.pop("frightening", None)
        found |= {"frightening": found.pop("terrifying")} if "terrifying" in found else {}
    elif "terrifying" in found:
        found.pop("frightening", None)
    return {talent: name for talent, name in found.items() if talent not in fighter.actions.braved}


def _in_sight(battle: Battle, fighter: Fighter, foe: Fighter) -> bool:
    return not indexed(battle.field.walls).hides(fighter.at, foe.at) and battle.field.murk(fighter.at, foe.at) < 1


def _regenerates(fighter: Fighter) -> bool:
    hurt = "regeneration" in fighter.skills and fighter.wounds < fighter.profile["W"]
    return hurt and all(held.name != "burning" for held in fighter.conditions)


def needs_dice(battle: Battle, fighter: Fighter) -> bool:
    return any(held.peril for held in fighter.conditions) or _regenerates(fighter) or bool(dreads(battle, fighter))


def keep_up(scene: Scene, who: str) -> None:
    if scene[who].conditions:
        _bleed(scene, who)
        # Fear that came from a test is tested again; fear that the GM gave for some rounds runs its time.
        shaken = [held for held in scene[who].conditions if held.name in DREADS.values() and not held.until]
        if shaken:
            cure(scene, who, *shaken)
    if _regenerates(fighter := scene[who]) and not fighter.dead:
        gain = min(
            fighter.profile["W"] - fighter.wounds, scene.ask.roll(who, "regrowth", 10, f"{fighter.name} regenerates")
        )
        scene.change(who, wounds=fighter.wounds + gain)
        scene.tell("healed", who, f"{fighter.name} regenerates {counted(gain, 'Wound')}.", notice=True, restored=gain)
    for talent, cause in dreads(scene.battle, scene[who]).items():
        _face(scene, who, talent, cause)


def _bleed(scene: Scene, who: str) -> None:
    victim = scene[who]
    if not (peril := max(held.peril for held in victim.conditions)):
        return
    roll = scene.ask.roll(who, "bleeding", 100, f"{victim.name} bleeds to death", peril)
    if fatal := scene.ask.result(who, "dies", "Dies", roll <= peril):
        die(scene, who)
    text = f"The bleeding is too much: {fallen(scene[who])}" if fatal else f"{victim.name} bleeds, and lives."
    scene.tell("bleeding", who, text, notice=fatal, fatal=fatal)


def _face(scene: Scene, who: str, talent: str, cause: str) -> None:
    fighter = scene[who]
    scene.ask.heading(who, f"{fighter.name} faces {cause}, who is {talent}")
    stout = talent != "unsettling" and "stout-hearted" in fighter.skills
    if brave := passes(scene, who, "WP", [scene.tables.part("stout_hearted")] * stout, "fear"):
        mastered = (talent, "frightening") if talent == "terrifying" else (talent,)
        note(scene, who, braved=(*fighter.actions.braved, *mastered))
        text = f"{fighter.name} is not daunted by {cause}."
    else:
        afflict(scene, who, named(scene, DREADS[talent]))
        text = f"{fighter.name} is {DREADS[talent]}: {cause} is {talent}."
        text += " Must run, and gains an Insanity Point." * (talent == "terrifying")
    scene.tell("fear", who, text, notice=not brave, cause=cause, passed=brave)
