"""Keeping up what the players know, and the GM's orders about it."""

from collections.abc import Callable
from typing import Any

from engine.model.battle import Battle
from engine.model.orders import Order
from engine.rules.interface import Rules
from engine.rules.scene import Scene

HANDLERS: dict[type[Order], Callable[[Rules, Scene[Any], Any], None]] = {}


def keep_up(rules: Rules, scene: Scene[Any], before: Battle, order: Order) -> None:
    pass
