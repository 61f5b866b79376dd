"""Stat blocks. In every layout, a run of labels is followed by its values: once, or in a row for each fighter."""

import re
from itertools import groupby

from msgspec import Struct, field

from engine.files.rosters.draft import Draft, Roster, roster_of
from engine.files.rosters.lines import Line, Token, read_lines
from engine.files.rosters.words import DASHES, Unreadable, meanings, plain, scheme_for

Row = tuple[str, list[Token]]  # a name, if it has one, and the values


class Run(Struct):
    line: int
    labels: list[str]
    before: list[Line]  # the prose since the run before
    name: str = ""
    values: list[tuple[Line, list[Token], list[Line]]] = field(default_factory=list)  # each with the prose before it


def read_blocks(text: str) -> Roster:
    runs, after = _runs(read_lines(text))
    if len({label for run in runs for label in run.labels}) < 2:
        raise Unreadable("No profile is here. A stat block has labels such as M, WS and BS, each with its value.")
    scheme = scheme_for(label for run in runs for label in run.labels)
    drafts, group = list[Draft](), list[Draft]()
    for run in runs:
        rows, place = _rows(run), f"line {run.line}"
        if not group or any(label in group[0].scores for label in run.labels):
            title = _title(run.before)
            split = run.before.index(title) if title else len(run.before) * bool(group)
            _note(group, run.before[:split])
            group = [Draft(name or run.name or (_name(title.text) if title else ""), place) for name, _ in rows]
            drafts += group
            _note(group, run.before[split + bool(title) :])
        elif len(rows) != len(group):
            raise Unreadable(
                f"This table has {len(rows)} row(s), and the one before has {len(group)}. Mend one.", place
            )
        else:
            _note(group, run.before)
        for number, (draft, (_, values)) in enumerate(zip(group, rows, strict=True)):
            draft.scores |= {label: token.value for label, token in zip(run.labels, values, strict=True)}
            if len(rows) == len(run.values) and number:
                _note([group[number - 1]], run.values[number][2])
    _note(group, after)
    return roster_of(scheme, drafts)


def _runs(lines: list[Line]) -> tuple[list[Run], list[Line]]:
    runs, prose = list[Run](), list[Line]()
    for line in lines:
        # A short row with a name of its own, once a table has its values, belongs to some other table: weapons, say.
        stray = line.name and all(t.kind != "label" for t in line.tokens) and runs and runs[-1].values
        if not line.tokens or (stray and 2 * len(line.tokens) <= max(len(runs[-1].labels), 12)):
            prose.append(line)
            continue
        full = not runs or sum(len(tokens) for _, tokens, _ in runs[-1].values) >= len(runs[-1].labels)
        if full and (prose or not runs) and [token.kind for token in line.tokens] == ["value"]:
            continue  # a page number
        name = "" if meanings("headings").get(plain(line.name)) == "name" else line.name
        for is_label, tokens in groupby(line.tokens, lambda token: token.kind == "label"):
            if not is_label:
                if not runs:
                    raise Unreadable("These numbers have no labels above them. Add the header.", f"line {line.number}")
                runs[-1].values.append((line._replace(name=name), list(tokens), prose))
            elif runs and not runs[-1].values and not prose:
                runs[-1].labels += [token.text for token in tokens]
            else:
                runs.append(Run(line.number, [token.text for token in tokens], prose, name))
            prose, name = [], ""
    return runs, prose


def _rows(run: Run) -> list[Row]:
    wanted, place = len(run.labels), f"line {run.line}"
    if len(set(run.labels)) < wanted:
        raise Unreadable("A label comes twice before its values. Put each header above its own numbers.", place)
    # A row of advances may leave cells blank, since it is never read.
    whole = [len(tokens) == wanted or any(token.kind == "advance" for token in tokens) for _, tokens, _ in run.values]
    if wanted > 1 and whole and all(whole):
        rows = [
            (line.name or (_name(t.text) if (t := _title(prose)) else ""), tokens) for line, tokens, prose in run.values
        ]
    else:
        rows = [("", [token for _, tokens, _ in run.values for token in tokens])]
        if (found := len(rows[0][1])) != wanted:
            labels = " ".join(run.labels).upper()
            raise Unreadable(
                f"{wanted} label(s) ({labels}) and {found} value(s) do not line up. Mend the block.", place
            )

    def is_scheme(row: Row) -> bool:
        return any(token.kind == "advance" for token in row[1])

    def stage(row: Row) -> str:
        return meanings("headings").get(plain(row[0]), "")

    def is_blank(row: Row) -> bool:
        return all(not token.text.strip(DASHES) for token in row[1])

    # Start, advance, current: only the last of each three is the fighter.
    middles = [n for n, row in enumerate(rows) if is_scheme(row) or (n % 3 == 1 and is_blank(row))]
    if any(n + 1 == len(rows) or n + 1 in middles for n in middles):
        raise Unreadable("This is an advance scheme, not a profile. Paste the fighter’s current values.", place)
    dropped = {*middles, *(n - 1 for n in middles), *(n for n, row in enumerate(rows[:-1]) if stage(row) == "earlier")}
    return [("" if stage(row) else row[0], row[1]) for n, row in enumerate(rows) if n not in dropped]


def _title(prose: list[Line]) -> Line | None:
    """A line marked as a name or a title; else one that looks like a name, and for choice begins a paragraph."""
    never = r"\||[.;,]$|:.|,.*,|\d\s+[-+]?\d"
    likely = [
        line for line in prose if not line.heading and len(line.text.split()) <= 8 and not re.search(never, line.text)
    ]
    likely = [line for line in likely if not line.text[0].islower()] or likely[:1] * (len(prose) == 1)
    wrapped = {line.number - 1 for line in prose if line.text[:1].islower() and not line.heading}
    likely = [line for line in likely if line.number not in wrapped or len(line.text.split()) < 4]
    marked = [line for line in prose if line.heading == "name"] or [line for line in likely if line.titled]
    opening = [line for line in likely if all(other.number != line.number - 1 for other in prose)]
    return next(iter(marked[-1:] or opening[-1:] or likely), None)


def _name(text: str) -> str:
    return re.sub(r"\s+(?:statistics|stats|profile|profil)$", "", text.strip(DASHES + " :*"), flags=re.IGNORECASE)


def _note(group: list[Draft], prose: list[Line]) -> None:
    """Of a row in a table of weapons, only the name counts."""
    for line in prose:
        text = line.text if line.heading else re.split(r"\||\s[-+]?\d", line.text)[0]
        for draft in group:
            draft.lines.append((line.heading, text))
