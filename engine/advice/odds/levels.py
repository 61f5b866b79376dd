"""Wound levels in a WFRP fight can kill where a critical does not."""

from typing import Any

from engine.advice.odds.walk import Stage, Values
from engine.model.ask import Ask
from engine.rules.scene import Scene
from engine.rules.wound_levels import level_for


def by_wound_levels(scene: Scene[Any], who: str) -> list[Stage]:
    def kills(ask: Ask, damage: int, location: str, killed: bool) -> Values:
        level = level_for(scene.tables, damage * scene.tables["hits_per_wound"], location) if damage else None
        return (killed or bool(level and level.result == "killed"),)

    return [Stage(kills, "damage location killed", "killed")] if scene.on("wound_levels") and not scene[who].dead else []
