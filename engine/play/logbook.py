"""The log as a document to keep or share. Whatever a user wrote stays text."""

import html
import re
from itertools import groupby

from engine.model.event import Event
from engine.play.reports import working


def _rounds(events: list[Event]) -> list[tuple[str, list[tuple[str, str]]]]:
    def told(event: Event) -> tuple[str, str]:
        when = f"EI {event.at}: " if event.round and event.at is not None else ""
        return when + event.text + " [ruling]" * bool(event.facts.get("ruling")), working(event)

    by_round = groupby(events, lambda event: event.round)
    return [(f"Round {number}" if number else "Set-up", [told(event) for event in group]) for number, group in by_round]


def as_markdown(title: str, events: list[Event]) -> str:
    def plain(text: str) -> str:
        return re.sub(r"([\\`*_\[\]#|~])", r"\\\1", html.escape(text, quote=False))

    lines = [f"# {plain(title)}"]
    for heading, told in _rounds(events):
        lines += ["", f"## {heading}", ""]
        lines += [f"- {plain(text)}" + f"\n  - {plain(dice)}" * bool(dice) for text, dice in told]
    return "\n".join(lines) + "\n"


def as_html(title: str, events: list[Event]) -> str:
    name = html.escape(title)
    style = "body { font-family: sans-serif; max-width: 50em; margin: auto } small { display: block; color: #666 }"
    lines = [
        "<!DOCTYPE html>",
        '<meta charset="utf-8">',
        f"<title>{name}</title>",
        f"<style>{style}</style>",
        f"<h1>{name}</h1>",
    ]
    for heading, told in _rounds(events):
        lines += [f"<h2>{heading}</h2>", "<ul>"]
        lines += [f"<li>{html.escape(text)}<small>{html.escape(dice)}</small></li>" for text, dice in told]
        lines.append("</ul>")
    return "\n".join(lines) + "\n"
