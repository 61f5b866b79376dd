"""A pasted stat block, line by line: labels, values, and other words."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

from engine.files.rosters.draft import things_in
from engine.files.rosters.words import DASHES, is_advance, label_of, meanings, plain, schemes, value_of
from engine.files.rulebooks import rules_for

LONGEST_LABEL = 3  # words
HEADER_LABELS = 7  # a line with this many is a header, whatever else it holds


class Token(NamedTuple):
    kind: Literal["label", "value", "advance", "word"]
    text: str
    value: int = 0


class Line(NamedTuple):
    number: int
    text: str  # without its markup
    name: str = ""  # the words before the first label or value
    tokens: tuple[Token, ...] = ()  # labels and values; a line of prose has none
    heading: str = ""
    titled: bool = False  # it was marked up as a title


def _unmarked(text: str) -> str:
    """Markdown, wiki markup and HTML. The cells of a table end up between bars."""
    text = re.sub(r"\[\[(?:[^\]|]*\|)?([^\]]*)\]\]", r"\1", text)
    text = re.sub(
        r"^\s*(?:\{\||\|-|\|\}|\{\{[^|]*|\}\}).*?(?=\||$)|\b(?:style|class|align|width|scope|colspan)=(?:\"[^\"]*\"|\S+)",
        "",
        text,
    )
    text = re.sub(r"</t[dh]>|!!|^\s*!|\t", "|", text)
    text = re.sub(
        r"</?(?:t[dhr]|table|tbody|thead|b|i|p|br|strong|em)\b[^>]*>|''+|\*\*|__|^\s*[#=*•]+\s*|=+\s*$", "", text
    )
    return "" if re.fullmatch(r"[|:\s]*(?:-{3,}[|:\s]*)+", text) else text.strip(" |")


def _tokens(cell: str) -> list[Token]:
    cell = re.sub(r"(?<=\d)\s*\(\s*\d+%?\s*\)", "", cell)  # a second movement rate
    cell = re.sub(r"\b([^\W\d_]{1,3})(?=\d)", lambda found: found[1] + " " * bool(label_of(found[1])), cell)  # WS33
    words, tokens = re.sub(r"(?<=\d)\s+%", "%", re.sub(r"[,;:=/]", " ", cell)).split(), list[Token]()
    while words:
        spans = range(min(LONGEST_LABEL, len(words)), 0, -1)
        span = next((n for n in spans if "(" not in "".join(words[:n]) and _is_label(words[:n])), 0)
        text, words = " ".join(words[: span or 1]), words[span or 1 :]
        if span:
            tokens.append(Token("label", label_of(text)))
            if words and re.fullmatch(r"\(\w+\)", words[0]) and label_of(words[0][1:-1]):
                tokens[-1], words = Token("label", label_of(words[0][1:-1])), words[1:]
        elif (value := value_of(text.rstrip("."))) is not None:
            tokens.append(Token("value", text, value))
        else:
            tokens.append(Token("advance" if is_advance(text) else "word", text))
    return tokens


def _is_label(words: list[str]) -> bool:
    """`W S` is two labels, though it folds to one."""
    return plain(" ".join(words)) in meanings("spelt_out") if len(words) > 1 else bool(label_of(words[0]))


def read_line(number: int, raw: str) -> Line:
    text = _unmarked(re.sub(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b-\x1f\u200b\ufeff]", "", raw[:2000]))
    before, colon, after = (*re.split("([:=])", text, maxsplit=1), "", "")[:3]
    heading = meanings("headings").get(plain(before.strip(DASHES + " ")), "")
    if heading in ("main", "secondary", "caption") and not after.strip():
        return Line(number, "", heading=heading)
    if colon and heading and heading not in ("main", "secondary", "current", "earlier", "total", "caption"):
        return Line(number, after.strip(), heading=heading)

    text = re.sub(rf"^([^\d|:]*[^\W\d])\s+[{DASHES}]\s+(?=[^\W\d]+\s*\d)", r"\1: ", text)  # Orc - M 4 WS 33
    before, colon, after = text.partition(":")
    cells = [cell.strip() for cell in text.split("|")]
    named = len(cells) > 2 and any(token.kind == "word" for token in _tokens(cells[0]))
    if colon and len(_tokens(after)) > 2 and any(token.kind == "word" for token in _tokens(before)) and len(cells) == 1:
        named, cells = True, [before, after]
    tokens = [token for cell in cells[named:] for token in _tokens(cell)]
    first = next((n for n, token in enumerate(tokens) if token.kind != "word"), len(tokens))
    name = cells[0] if named else " ".join(token.text for token in tokens[:first])
    kept = tuple(token for token in tokens[first:] if token.kind != "word")
    labels = len({token.text for token in kept if token.kind == "label"})
    wordy = len(kept) < len(tokens) - first
    prose = Line(number, text, titled=bool(re.match(r"\s*(#|=|\*\*)", raw)))
    if (
        (wordy and labels < HEADER_LABELS and len(kept) - labels < HEADER_LABELS)
        or (name and len(kept) < 4)
        or not kept
    ):
        return prose
    return prose._replace(name=name, tokens=kept)


def read_lines(text: str) -> list[Line]:
    """A heading such as `Secondary Profile` stands for its labels when the values follow it at once."""
    lines = [line for n, raw in enumerate(text.split("\n"), 1) if (line := read_line(n, raw)).text or line.heading]
    labels = {token.text for line in lines for token in line.tokens if token.kind == "label"}
    second = max(
        (scheme for scheme in schemes() if scheme.rules == "wfrp2"), key=lambda s: len(labels & s.labels.keys())
    )
    for number, (line, following) in enumerate(pairwise(lines)):
        if line.heading in ("main", "secondary") and following.tokens and following.tokens[0].kind != "label":
            implied = list(second.labels)[:8] if line.heading == "main" else list(second.labels)[8:]
            lines[number] = Line(line.number, "", tokens=tuple(Token("label", label) for label in implied))
    return _unwrapped([line for line in lines if line.heading not in ("main", "secondary", "caption")])


def _unwrapped(lines: list[Line]) -> list[Line]:
    """A list of gear or skills that a narrow column has broken over several lines."""
    whole = list[Line]()
    for line in lines:
        last = whole[-1] if whole else None
        if last and last.heading not in ("", "name") and line.number == last.number + 1 and _goes_on(last.text, line):
            whole[-1] = last._replace(number=line.number, text=f"{last.text} {line.text}")
        else:
            whole.append(line)
    return whole


def _goes_on(text: str, line: Line) -> bool:
    if line.heading or line.tokens or line.titled or text.endswith("."):
        return False
    across = f"{text.rpartition(',')[2].strip()} {line.text}"
    return (
        not text
        or text.endswith(",")
        or "," in line.text
        or line.text[0].islower()
        or any(things_in(rules_for(game), across) for game in {scheme.rules for scheme in schemes()})
    )
