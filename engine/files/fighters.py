"""A `[[fighter]]` of an encounter."""

from typing import get_args

from msgspec.structs import replace

from engine.field.terrain import Field
from engine.files import limits
from engine.files.library import creature
from engine.files.section import Section
from engine.model.fighter import SQUARES, Fighter, Status
from engine.model.spell import AREAS, Effect, Spell
from engine.rules.interface import Rules

KEYS = (
    *("name", "side", "like", "at", "facing", "height", "size", "profile", "wounds", "fate", "skills", "spells"),
    *("weapon", "off_hand", "carried", "armour", "unreachable", "mounted"),
    *("player", "own_dice", "surprised", "hidden", "status", "arrives", "initiative", "orders"),
)
EFFECT_FLAGS = ("energy", "engulfing", "ignores_armour", "ignores_toughness")
SPELL_KEYS = ("name", "takes", "area", "yards", "harm", "heal", "location", *EFFECT_FLAGS)
SIGNED = ("initiative", "speed")  # the only characteristics that can be below 0


def bounds(score: str) -> tuple[int, int]:
    return -999 if score in SIGNED else 0, 20 if score == "A" else 999


def body_parts(locations: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """Each location by its own name, and pairs of limbs as `arms` and `legs`."""
    pairs = {f"{limb}s": tuple(place for place in locations if place.endswith(limb)) for limb in ("arm", "leg")}
    return {place: (place,) for place in locations} | pairs


def read_fighter(entry: Section, rules: Rules, field: Field) -> Fighter:
    tables, game = rules.tables, rules.tables.game
    model = creature(tables, entry.word("like", tables.creatures, game.plain))
    if "like" not in entry:
        model = Fighter(name="", profile=model.profile)
    scores = entry.section("profile", game.profile)
    profile = {name: scores.whole(name, *bounds(name), usual) for name, usual in model.profile.items()}
    at = entry.as_point("at", entry.get("at"))
    parts = body_parts(game.locations)
    arrives = entry.whole("arrives", default=0)
    fighter = replace(
        model,
        name=entry.text("name"),
        side=entry.text("side"),
        at=at,
        facing=entry.number("facing", -3600, 3600, 0) % 360,
        height=entry.number("height", 0, limits.YARDS, field.height_at(at)),
        size=entry.word("size", SQUARES, model.size),
        profile=profile,
        wounds=entry.whole("wounds", 0, profile[game.wounds], profile[game.wounds]),
        fate=entry.whole("fate", default=0),
        skills=tuple(dict.fromkeys(model.skills + entry.words("skills", tables.skills))),
        spells=tuple(
            _spell(entry, number, table, game.locations) for number, table in enumerate(entry.items("spells"), 1)
        ),
        unreachable=tuple(place for part in entry.words("unreachable", parts) for place in parts[part]),
        mounted=entry.flag("mounted"),
        player=entry.flag("player"),
        own_dice=entry.flag("own_dice", entry.flag("player")),
        surprised=entry.flag("surprised"),
        hidden=entry.flag("hidden"),
        status=entry.word("status", get_args(Status), "waiting" if arrives > 1 else "fighting"),
        arrives=arrives,
    )
    return _equipped(entry, rules, fighter)


def _equipped(entry: Section, rules: Rules, fighter: Fighter) -> Fighter:
    for hand in ("weapon", "off_hand"):
        if hand in entry:
            fighter = replace(fighter, **{hand: entry.word(hand, rules.weapons, "")})
    if "carried" in entry:
        fighter = replace(fighter, carried=entry.words("carried", rules.weapons))
    if isinstance(entry.get("armour", []), dict):
        parts = body_parts(rules.tables.game.locations)
        given = entry.section("armour", parts)
        # A single limb says more than its pair.
        ordered = sorted(given.values, key=lambda part: -len(parts[part]))
        fighter = replace(fighter, armour=(), points={place: given.whole(p) for p in ordered for place in parts[p]})
    elif "armour" in entry:
        fighter = replace(fighter, armour=tuple(dict.fromkeys(entry.words("armour", rules.tables.armour))))
    return fighter if "like" in entry else trained(rules, fighter)


def trained(rules: Rules, fighter: Fighter) -> Fighter:
    """With the specialist skill of every weapon that the fighter has."""
    needed = (rules.weapons[name].skill for name in (fighter.weapon, fighter.off_hand, *fighter.carried) if name)
    return replace(fighter, skills=tuple(dict.fromkeys((*fighter.skills, *filter(None, needed)))))


def _spell(entry: Section, number: int, table: object, locations: tuple[str, ...]) -> Spell:
    spell = Section(entry.file, f"{entry.place}, spell {number}", table, SPELL_KEYS)
    if ("harm" in spell) == ("heal" in spell):
        spell.fail("", "Give either harm or heal, as a number or dice.")
    effect = Effect(
        "heal" if "heal" in spell else "harm",
        spell.dice("heal" if "heal" in spell else "harm", "1") or "0",
        spell.word("location", locations, ""),
        *(spell.flag(flag) for flag in EFFECT_FLAGS),
    )
    area = spell.word("area", AREAS, "circle")
    return Spell(spell.text("name"), spell.whole("takes", default=0), area, spell.number("yards", 0.1, 1000, 1), effect)
