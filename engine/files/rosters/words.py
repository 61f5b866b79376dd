"""The labels and names of assets/rules/words.toml, and which edition and language a header is in."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import tomli

from engine.files.assets import ASSETS
from engine.files.names import folded

DASHES = "-–—−"


class Unreadable(Exception):
    def __init__(self, cause: str, place: str = "") -> None:
        super().__init__(cause)
        self.cause, self.place = cause, place


class Scheme(NamedTuple):
    rules: str
    labels: dict[str, str]  # each label of the header, plain, to our name for it or a dash
    needs: list[str]


def plain(word: str) -> str:
    letters = unicodedata.normalize("NFKD", folded(word).replace("ł", "l").replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).rstrip(".")


@cache
def _words() -> dict[str, Any]:
    return tomli.loads((ASSETS / "rules" / "words.toml").read_text(encoding="utf-8"))


@cache
def meanings(table: str) -> dict[str, str]:
    return {plain(word): meaning for meaning, words in _words()[table].items() for word in words}


@cache
def schemes() -> list[Scheme]:
    return [
        Scheme(rules, dict(zip(map(plain, header.split()), game["ours"].split(), strict=True)), game["needs"].split())
        for rules, game in _words()["labels"].items()
        for header in game["headers"]
    ]


def label_of(text: str) -> str:
    """`WS`, `Weapon Skill` and `Weapon Skill (WS)` are all `ws`; anything that is no label is empty."""
    for form in (text, re.sub(r"\(.*\)", "", text)):
        word = plain(meanings("spelt_out").get(plain(form), form))
        if any(word in scheme.labels for scheme in schemes()):
            return word
    return ""


def scheme_for(labels: Iterable[str]) -> Scheme:
    """From the whole header: a Polish S is Strength in one edition and its bonus in the other."""
    seen = set(labels)
    if {"i", "ag", "dex"} <= seen:
        raise Unreadable("This is a 4th-edition profile (it has I, Agility and Dex). Use a 1st- or 2nd-edition one.")
    best = max(schemes(), key=lambda scheme: len(seen & scheme.labels.keys()))
    if strays := sorted(seen - best.labels.keys() - {"fp", "ip", "mag", "pp", "pd"}):
        names = ", ".join(label.upper() for label in strays)
        raise Unreadable(f"The labels are of more than one edition or language ({names}). Give one kind at a time.")
    return best


def value_of(text: str) -> int | None:
    """`35`, `35%`, `5(6)` and a dash for none. An advance (`+10`) is not a value."""
    text = unicodedata.normalize("NFKC", text).strip()
    if re.fullmatch(r"[0-9][.,]?[0-9]*[eE][+-]?0?[0-2]", text):  # a spreadsheet's scientific format
        text = f"{float(text.replace(',', '.')):g}"
    if text and not text.strip(DASHES):
        return 0
    number = re.fullmatch(r"([0-9]{1,3})(?:[.,]0+)?\s*%?\**\s*(?:\(\s*[0-9]+%?\s*\))?\**", text)
    return int(number[1]) if number else None


def is_advance(text: str) -> bool:
    return bool(re.fullmatch(r"\+\s*[0-9]{1,3}\s*%?", text.strip()))
