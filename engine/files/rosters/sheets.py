"""A roster: one fighter a row, from CSV or a spreadsheet."""

import csv
import io
import zipfile
from itertools import zip_longest

from engine.files import limits
from engine.files.rosters.draft import Draft, Roster, roster_of
from engine.files.rosters.words import DASHES, Unreadable, is_advance, label_of, meanings, plain, scheme_for, value_of

Rows = list[list[str]]
LEAST_LABELS = 6


def _header(rows: Rows) -> int | None:
    return next(
        (n for n, row in enumerate(rows[:100]) if len(set(map(label_of, row[:200])) - {""}) >= LEAST_LABELS), None
    )


def _upright(rows: Rows) -> Rows | None:
    """The rows if they have a header; turned, if there is a column for each fighter instead."""
    turned = [list(column) for column in zip_longest(*(row[:200] for row in rows[:100]), fillvalue="")]
    return next((table for table in (rows, turned) if _header(table) is not None), None)


def csv_rows(text: str) -> Rows | None:
    """None unless some separator gives a header row."""
    for separator in ";\t,":
        try:
            rows = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t"))
        except csv.Error:
            continue
        if table := _upright(rows):
            return table
    return None


def has_names(rows: Rows) -> bool:
    return any(meanings("headings").get(plain(cell)) == "name" for cell in rows[_header(rows) or 0])


def workbook_rows(data: bytes) -> Rows:
    """The first sheet that has a header. Only stored values are read; no formula is worked out."""
    from python_calamine import CalamineError, CalamineWorkbook

    def text(cell: object) -> str:
        return f"{cell:g}" if isinstance(cell, float) else str(cell)

    try:
        if (
            zipfile.is_zipfile(io.BytesIO(data))
            and sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > limits.FILE_BYTES
        ):
            raise Unreadable("The spreadsheet is too large. Copy the roster into one of its own.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            rows = [list(map(text, row)) for row in book.get_sheet_by_name(name).to_python(skip_empty_area=False)]
            if table := _upright(rows):
                return table
    except (CalamineError, zipfile.BadZipFile):
        raise Unreadable("This is not a spreadsheet that can be read. Save it again as xlsx or CSV.") from None
    raise Unreadable("No sheet has a header row. Add one, such as Name, M, WS, BS, S, T, W, I, A.")


def read_rows(rows: Rows) -> Roster:
    top = _header(rows) or 0
    header = [cell.strip() for cell in rows[top]]
    labels = {column: label for column, cell in enumerate(header) if (label := label_of(cell))}
    if twice := next((header[c] for c in labels if list(labels.values()).count(labels[c]) > 1), None):
        raise Unreadable(f"Two columns are headed {twice}. Rename or remove one.", f"row {top + 1}")
    headings = {
        column: meanings("headings").get(plain(cell), "") for column, cell in enumerate(header) if column not in labels
    }
    unheaded = [column for column, heading in headings.items() if column < min(labels) and not heading]
    names = next(
        (column for column, heading in headings.items() if heading == "name"), unheaded[-1] if unheaded else None
    )
    scheme, drafts, skipped = scheme_for(labels.values()), [], []
    for number, row in enumerate(rows[top + 1 :], top + 2):
        cells = [cell.strip() for cell in row] + [""] * (len(header) - len(row))
        is_sum = names is not None and meanings("headings").get(plain(cells[names])) == "total"
        if is_sum or cells == header or not any(cells[column].strip(DASHES + "()%") for column in labels):
            skipped += [f"Row {number} is no fighter, and is left out."] * (any(cells) and cells != header)
            continue
        if any(cells[len(header) :]):
            raise Unreadable(
                "It has more cells than the header. Put quotes round a cell that holds a comma.", f"row {number}"
            )
        draft = Draft("" if names is None else cells[names], f"row {number}")
        for column, label in labels.items():
            if (value := value_of(cells[column])) is None:
                what = (
                    "is an advance" if is_advance(cells[column]) else "is not a number" if cells[column] else "is empty"
                )
                raise Unreadable(
                    f"The cell {what}. Write its value, or a dash for none.", f"row {number}, {header[column]}"
                )
            draft.scores[label] = value
        draft.lines = [
            (heading, cells[c]) for c, heading in headings.items() if heading not in ("", "name") and cells[c]
        ]
        drafts.append(draft)
    if not drafts:
        raise Unreadable("There is a header but no fighter under it. Add a row for each.")
    unused = [header[c] for c, heading in headings.items() if not heading and header[c] and c != names]
    return roster_of(scheme, drafts, (*skipped, *[f"Columns not used: {', '.join(unused)}."] * bool(unused)))
