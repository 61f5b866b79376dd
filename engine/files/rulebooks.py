"""The rule sets, each with its tables from assets/rules."""

from functools import cache
from typing import Any

import msgspec
import tomli

from engine.field.terrain import Field
from engine.files.assets import ASSETS
from engine.model.battle import Battle
from engine.rules import imperium, wfrp1, wfrp2
from engine.rules.interface import Rules
from engine.rules.tables import Tables

RULE_SETS: dict[str, tuple[type[Rules], type[Tables]]] = {
    "wfrp1": (wfrp1.Wfrp1, wfrp1.Tables),
    "wfrp2": (wfrp2.Wfrp2, wfrp2.Tables),
    "imperium": (imperium.Imperium, imperium.Tables),
}


@cache
def rules_for(name: str) -> Rules:
    figures: dict[str, Any] = {}
    for file in sorted((ASSETS / "rules" / name).glob("*.toml")):
        figures |= tomli.loads(file.read_text(encoding="utf-8"))
    rule_set, tables = RULE_SETS[name]
    return rule_set(msgspec.convert(figures, tables))


def new_battle(name: str) -> Battle:
    tables = rules_for(name).tables
    return Battle(rules=name, options={key: o.on for key, o in tables.options.items()}, field=Field(tables.game.square))
