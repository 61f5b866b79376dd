"""The GM's changes to the rule tables, as an order."""

from collections.abc import Callable
from typing import Any

from engine.model.orders import Order
from engine.rules.interface import Rules
from engine.rules.scene import Scene

HANDLERS: dict[type[Order], Callable[[Rules, Scene[Any], Any], None]] = {}
