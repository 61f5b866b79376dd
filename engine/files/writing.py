"""Writing a set-up, or just the party, as an encounter file."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import msgspec
import tomli_w

from engine.field.terrain import Field
from engine.files.encounter import FOGS, WALL_KINDS
from engine.files.fighters import EFFECT_FLAGS
from engine.files.pictures import Picture, suffix_of
from engine.files.problem import FileProblem
from engine.files.rulebooks import tables_text
from engine.model.battle import Battle
from engine.model.fighter import Fighter
from engine.model.spell import Spell
from engine.rules.interface import Rules

Table = dict[str, Any]


def write_file(file: Path, content: str | bytes) -> None:
    """Whatever was there stays whole until the new file is."""
    draft = file.with_name(f".{os.getpid()}.draft")
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(file)
    except OSError as error:
        raise FileProblem(file, "", f"It cannot be written ({error.strerror}). Use another folder.") from None
    finally:
        if os.path.isfile(draft):  # noqa: PTH113 (this one never raises)
            draft.unlink()


def _given(table: Table) -> Table:
    return {key: value for key, value in table.items() if value}


def _spell(spell: Spell) -> Table:
    effect = spell.effect
    flags = _given({"location": effect.location, **{flag: getattr(effect, flag) for flag in EFFECT_FLAGS}})
    table = {
        "name": spell.name,
        "takes": spell.takes,
        "area": spell.area,
        "yards": spell.yards,
        effect.kind: effect.amount,
    }
    return table | flags | ({} if effect.ends_bleeding else {"ends_bleeding": False})


def fighter_table(rules: Rules, fighter: Fighter) -> Table:
    """Conditions that run out by the clock are left behind with the fight."""
    game = rules.tables.game
    lasting = (msgspec.to_builtins(held) for held in fighter.conditions if not held.until or held.fatal)
    return {
        "name": fighter.name,
        "side": fighter.side,
        "like": "",  # so that it has only what is written here, and is trained in no more than its skills say
        "at": [round(part, 4) for part in fighter.at],
        **({"facing": round(fighter.facing, 2)} if fighter.posed else {}),
        "height": fighter.height,
        "profile": fighter.profile,
        "wounds": min(fighter.wounds, fighter.profile[game.wounds]),
        "weapon": fighter.weapon,
        "own_dice": fighter.own_dice,
        **({"fortune": fighter.fortune} if fighter.fortune or "fortune" in game.extras else {}),
    } | _given(
        {
            "picture": fighter.portrait and f"{fighter.portrait}.png",
            "size": fighter.size != "normal" and fighter.size,
            "status": fighter.status != "fighting" and fighter.status,
            "carried": fighter.carried + fighter.dropped,
            "injuries": fighter.criticals,
            "conditions": [
                {key: value for key, value in held.items() if key not in ("id", "until")} for held in lasting
            ],
            "autopilot": fighter.pilot,
            **{key: getattr(fighter.tally, key) for key in ("tough", "trauma", "fatigue", "notched")},
            **{key: getattr(fighter, key) for key in ("body", "dents", "miniature", "notes", "temperament")},
            "stays_hidden": fighter.hidden and fighter.stays_hidden,
            "spells": [_spell(spell) for spell in fighter.spells],
            **{key: getattr(fighter, key) for key in ("off_hand", "armour", "points", "skills", "fate", "unreachable")},
            **{key: getattr(fighter, key) for key in ("player", "mounted", "hidden", "surprised", "arrives", "dead")},
        }
    )


def _map_table(field: Field) -> Table:
    table: Table = {"yards_per_square": field.square}
    for wall in (wall for wall in field.walls if not wall.piece):
        flags = {
            "door": wall.door,
            "open": wall.open,
            "sight": wall.sight,
            "movement": wall.movement,
            "secret": wall.secret,
        }
        kind = max(WALL_KINDS, key=lambda kind: sum(flags[key] == (USUAL | WALL_KINDS[kind])[key] for key in flags))
        table.setdefault(kind, []).append([wall.a, wall.b])
    for area in field.areas:
        table.setdefault(area.kind, []).append(
            {"outline": area.outline, "height": area.height} if area.kind == "raised" else area.outline
        )
    furniture = [{"at": piece.at, "size": piece.size, "angle": piece.angle} for piece in field.furniture]
    return table | _given(
        {"furniture": furniture, "labels": [{"at": label.at, "text": label.text} for label in field.labels]}
    )


USUAL = {"door": False, "open": False, "sight": True, "movement": True, "secret": False}


def _toml(value: Any) -> str:
    """On one line, as a person would write it. tomli-w spreads every list over many."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{tomli_w.dumps({key: 0})[:-2]}{_toml(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return tomli_w.dumps({"_": int(value) if isinstance(value, float) and value.is_integer() else value})[4:-1]


def _lines(table: Table) -> str:
    def written(value: Any) -> str:
        long = isinstance(value, list) and len(_toml(value)) > 100
        return "[\n" + "".join(f"  {_toml(item)},\n" for item in value) + "]" if long else _toml(value)

    return "".join(f"{key} = {written(value)}\n" for key, value in table.items())


def fighters_text(
    rules: Rules, name: str, fighters: Iterable[Fighter], head: Table | None = None, more: str = ""
) -> str:
    party, entries = {fighter.id: fighter for fighter in fighters}, ""
    for fighter in party.values():
        mount = fighter.riding and party.get(fighter.riding.mount)
        entries += f"\n[[fighter]]\n{_lines(fighter_table(rules, fighter) | _given({'rides': mount and mount.name}))}"
    return (
        _lines({**(head or {}), "rules": name})
        + more
        + (f"\n{tables}" if (tables := tables_text(rules)) else "")
        + entries
    )


def write_portraits(folder: Path, fighters: Iterable[Fighter], pictures: Mapping[str, Picture]) -> None:
    for digest in {fighter.portrait for fighter in fighters} & pictures.keys():
        write_file(folder / f"{digest}.png", pictures[digest].data)


def write_party(
    file: Path, rules: Rules, battle: Battle, party: list[Fighter], pictures: Mapping[str, Picture], title: str
) -> None:
    write_portraits(file.parent, party, pictures)
    write_file(file, fighters_text(rules, battle.rules, party, {"title": title}))


def write_encounter(file: Path, rules: Rules, battle: Battle, pictures: Mapping[str, Picture]) -> None:
    """The map's picture goes beside the file, under a name of its own that overwrites no other picture."""
    field, table = battle.field, _map_table(battle.field)
    if picture := pictures.get(field.picture):
        table["file"] = f"{file.stem} {picture.digest[:6]}{suffix_of(picture)}"
        write_file(file.with_name(table["file"]), picture.data)
    write_portraits(file.parent, battle.fighters.values(), pictures)
    table |= _given({"size": field.size}) | {"grid": field.grid}
    if (fog := battle.veil.fog).on:
        table["fog_of_war"] = FOGS[fog.by_sight]
    switched = {name: on for name, on in battle.options.items() if on != rules.tables.options[name].on}
    more = f"\n[options]\n{_lines(switched)}" * bool(switched) + f"\n[map]\n{_lines(table)}"
    write_file(
        file, fighters_text(rules, battle.rules, battle.fighters.values(), {"title": battle.title or file.stem}, more)
    )
