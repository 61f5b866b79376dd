"""A fighter as it is gathered from a block or a row, and the gear that is named with it."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from engine.files import limits
from engine.files.fighters import body_parts, bounds, trained
from engine.files.library import creature
from engine.files.names import match
from engine.files.rosters.words import DASHES, Scheme, Unreadable, meanings, plain
from engine.files.rulebooks import rules_for
from engine.model.fighter import SQUARES, Fighter
from engine.rules.hands import slung
from engine.rules.interface import Rules

Found = tuple[str, Mapping[str, object]]  # a name, and the table that it is in


class Roster(NamedTuple):
    rules: str
    fighters: list[Fighter]
    notes: list[str]
    under: "Callable[[Rules], Roster] | None" = (
        None  # reads it again, knowing a battle's own weapons, armour and skills
    )


class Draft(Struct):
    name: str
    place: str
    scores: dict[str, int] = field(default_factory=dict)  # by label
    lines: list[tuple[str, str]] = field(default_factory=list)  # a heading (or none), and what follows it


def roster_of(scheme: Scheme, drafts: list[Draft], remarks: tuple[str, ...] = (), rules: Rules | None = None) -> Roster:
    if len(drafts) > limits.FIGHTERS:
        raise Unreadable(f"There are more than {limits.FIGHTERS:,} fighters. Use fewer.")
    rules, notes = rules or rules_for(scheme.rules), list[str]()
    fighters = [_fighter(scheme, rules, draft, notes) for draft in drafts]
    return Roster(scheme.rules, fighters, [*notes, *remarks], partial(roster_of, scheme, drafts, remarks))


def _fighter(scheme: Scheme, rules: Rules, draft: Draft, notes: list[str]) -> Fighter:
    game, name = rules.tables.game, " ".join(draft.name.split())[: limits.NAME] or "Fighter"
    given = {scheme.labels.get(label, "-"): value for label, value in draft.scores.items()}
    if missing := [score for score in scheme.needs if score not in given]:
        raise Unreadable(f"{name} has no {', '.join(missing)}. Give the whole profile.", draft.place)
    usual = creature(rules.tables, game.plain).profile
    if absent := [score for score in usual if score not in given]:
        notes.append(f"{name}: no {', '.join(absent)} was given, so a plain {game.plain}’s is used.")
    profile = {score: given.get(score, value) for score, value in usual.items()}
    if odd := next((score for score, value in profile.items() if value > bounds(score)[1]), None):
        raise Unreadable(f"{name} would have {odd} {profile[odd]}. Check that labels and values line up.", draft.place)
    fate = next((value for label, value in draft.scores.items() if label in ("fp", "pd", "pp")), 0)
    fighter = Fighter(name=name, profile=profile, wounds=profile[game.wounds], fate=fate)
    for heading, text in draft.lines:
        equipped, unknown = _with(rules, fighter, heading, text)
        if heading or not unknown:  # a line with no heading is gear only if all of it is
            fighter = equipped
        if heading and unknown:
            notes.append(f"{name}: not known here, and left out: {', '.join(unknown)}.")
    if "fortune" in game.extras:
        fighter = replace(fighter, fortune=fighter.fate + ("luck" in fighter.skills))
    return trained(rules, slung(rules.weapons, fighter))


def _with(rules: Rules, fighter: Fighter, heading: str, text: str) -> tuple[Fighter, list[str]]:
    tables, text = rules.tables, text.strip()
    if heading == "side":
        return replace(fighter, side=text[: limits.NAME]), []
    if heading == "fate":
        return (replace(fighter, fate=int(text)), []) if re.fullmatch("[0-9]{1,2}", text) else (fighter, [text])
    if heading == "size":
        size = next((size for size in SQUARES if match(text, [size])), None)
        return (replace(fighter, size=size), []) if size else (fighter, [text])
    unknown = []
    for item in filter(
        None,
        map(str.strip, re.split(r"(?:[,;|\t/&]|\+(?!\s*[12]0))(?![^(]*\))|\s(?:and|et|i|oraz)\s(?![^(]*\))", text)),
    ):
        if heading in ("points", "armour") and (points := _points(rules, item)):
            fighter = replace(fighter, points=fighter.points | points)
            continue
        specialist = heading == "skills" and re.match(r"specialist weapon|broń specjalna|maîtrise", item, re.IGNORECASE)
        found = _groups(rules, item) if specialist else things_in(rules, item, skills_only=heading == "skills")
        for thing, table in found:
            if table is tables.skills:
                fighter = replace(fighter, skills=tuple(dict.fromkeys((*fighter.skills, thing))))
            elif table is tables.armour:
                fighter = replace(fighter, armour=tuple(dict.fromkeys((*fighter.armour, thing))))
            elif heading == "off_hand" or (
                (thing == "buckler" or rules.weapons[thing].is_shield) and not fighter.off_hand
            ):
                fighter = replace(fighter, off_hand=thing)
            elif not fighter.weapon:
                fighter = replace(fighter, weapon=thing)
            elif thing not in (fighter.weapon, *fighter.carried):
                fighter = replace(fighter, carried=(*fighter.carried, thing))
        if not found and not specialist and plain(item).strip(DASHES) not in ("", "none"):
            unknown.append(item[:40])
    return fighter, unknown


def things_in(rules: Rules, item: str, skills_only: bool = False) -> list[Found]:
    """`Hand Weapon (Sword)` is named outside its brackets, and `Light Armour (Leather Jack)` inside them."""
    known = (rules.tables.skills,) if skills_only else (rules.weapons, rules.tables.armour, rules.tables.skills)

    def named(text: str) -> list[Found]:
        singular = text.strip().removesuffix("s")
        forms = [text, singular, *(meanings("things").get(plain(form), "") for form in (text, singular))]
        forms += [meanings("instead").get(plain(form), "") for form in forms]
        found = [(name, table) for form in forms for table in known if form and (name := match(form, table))][:1]
        suit = "" if found else meanings("suits").get(plain(text), "")
        return found or [thing for piece in suit.split(",") if piece for thing in named(piece)]

    item = re.sub(r"\b2[- ]?h(?:anded)?\b", "two-handed", item, flags=re.IGNORECASE)
    outside = re.sub(r"^(?:an?|the|\d+x?)\s|\(.*\)|\swith\s.*|[.*%]", "", item, flags=re.IGNORECASE)
    whole = named(outside) or named(re.sub(r"\+.*", "", outside))  # a skill may be marked +10%
    pieces = [thing for part in _bracketed(item) for thing in named(part)]
    vague = all(table is rules.tables.armour for _, table in whole + pieces)
    return pieces if pieces and (vague or not whole) else whole


def _bracketed(item: str) -> list[str]:
    return re.split(r",|\sand\s", "".join(re.findall(r"\((.*)\)", item)))


def _groups(rules: Rules, item: str) -> list[Found]:
    """`Specialist Weapon Group (Flail, Two-handed)`. One that is not known is no loss: weapons bring their own."""
    forms = (form for part in _bracketed(item) for form in (part, f"{part}s", f"{part} weapons", f"special {part}s"))
    return [(name, rules.tables.skills) for form in forms if (name := match(form, rules.tables.skills))]


def _points(rules: Rules, item: str) -> dict[str, int]:
    """`Head 1`, `Arms: 0`, or one figure for all over."""
    if re.fullmatch("[0-9]", item):
        return dict.fromkeys(rules.tables.game.locations, int(item))
    parts = body_parts(rules.tables.game.locations)
    found = re.fullmatch(r"(\D+?)\s*:?\s*([0-9])\.?", item)
    part = found and match(meanings("things").get(plain(found[1]), found[1]), parts)
    return dict.fromkeys(parts[part], int(found[2])) if found and part else {}
