"""Tell a spreadsheet from a stat block, and read it."""

from pathlib import Path

from engine.files import limits
from engine.files.problem import FileProblem
from engine.files.rosters import sheets
from engine.files.rosters.blocks import read_blocks
from engine.files.rosters.draft import Roster
from engine.files.rosters.words import Unreadable
from engine.files.text import decode

SHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
BLOCKS = (".txt", ".md")


def read_roster(file: Path, data: bytes) -> Roster:
    try:
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            return sheets.read_rows(sheets.workbook_rows(data))
        if len(data) > limits.ROSTER_BYTES:
            raise Unreadable(f"It is over {limits.ROSTER_BYTES // 1000:,} kB of text. Keep just the fighters.")
        text = decode(data)
        rows = sheets.csv_rows(text)
        if rows and (file.suffix.lower() in SHEETS or sheets.has_names(rows)):
            return sheets.read_rows(rows)
        return read_blocks(text)
    except Unreadable as error:
        raise FileProblem(file, error.place, error.cause) from None
