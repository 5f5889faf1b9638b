"""grades.csv for people, and the file that the gradebook imports."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.text import counted, printable
from euleragent_kit.classroom.marks import named
from euleragent_kit.classroom.records import Graded, Record, number
from euleragent_kit.classroom.roster import CANVAS, NAMES, OTHER, Roster, squash

OWN_COLUMNS = "student", "total", "out_of", "status", "id", "notes"
# Canvas works these out itself, and skips any column whose title holds one.
NOT_ASSIGNMENTS = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")


class Column(NamedTuple):
    """Where the marks go in the gradebook."""

    title: str
    at: int | None = None  # in the roster; None for a new assignment
    out_of: float | None = None


def grades(graded: Graded) -> bytes:
    def row(record: Record) -> list[str]:
        marks = [record.marks.get(name) for name in graded.exercises]
        points = ["" if not mark else "not run" if mark.status == "not run" else number(mark.points) for mark in marks]
        totals = [number(record.total), number(record.out_of)] if record.out_of else ["", ""]
        return [record.name, *points, *totals, record.status, record.id, " ".join(note.text for note in record.notes)]

    return _csv([[OWN_COLUMNS[0], *graded.exercises, *OWN_COLUMNS[1:]], *map(row, graded.records)])


def column_for(roster: Roster, asked: str | None, title: str) -> Column:
    """An assignment that the gradebook already has is written to only when the teacher names it."""
    wanted = (asked or f"euleragent {title}").strip()
    if NOT_ASSIGNMENTS.search(wanted) or squash(wanted) in ("", *NAMES, *map(squash, CANVAS + OTHER)):
        raise KitError(f"`{wanted}` cannot be the title of an assignment. Choose another --column.")
    found = [
        at
        for at, heading in enumerate(roster.header)
        if wanted.casefold() in (heading.casefold(), re.sub(r" \(\d+\)$", "", heading).casefold())
    ]
    if not found:
        return Column(wanted)
    if len(found) > 1 or not asked:
        headings = " or ".join(f'--column "{roster.header[at]}"' for at in found)
        raise KitError(f"The gradebook already has `{wanted}`. To fill it, give {headings}. Or give a new title.")
    [at] = found
    return Column(roster.header[at], at, _number(roster.possible[at]) if roster.possible else None)


def gradebook(graded: Graded, roster: Roster, column: Column) -> tuple[bytes, list[str]]:
    """The file, and what to know before importing it.

    Canvas takes an empty cell as an order to clear a mark. So there is one assignment, and only students with a mark.
    """
    out_of = column.out_of or graded.out_of
    titles = list(roster.entries[0].ids)
    rows = [["Student", *titles, column.title]]
    rows += [["Points Possible", *[""] * len(titles), number(out_of)]] * roster.is_from_canvas
    excused, replaced = [], []
    for record in graded.records:
        if record.entry and record.status == "marked":
            points = record.total if out_of == graded.out_of else round(record.total * out_of / (graded.out_of or 1), 2)
            before = "" if column.at is None else record.entry.cells[column.at]
            if before.upper() == "EX":
                excused.append(record.who)
                continue
            if _number(before) not in (None, points):
                replaced.append(f"{record.who} from {before} to {number(points)}")
            rows.append([record.entry.name, *record.entry.ids.values(), number(points)])

    def notes() -> Iterator[str]:
        count = counted(len(rows) - 1 - roster.is_from_canvas, "mark")
        new = "a new assignment, " * (column.at is None)
        yield f"The gradebook file has {count} for {new}`{column.title}`. Anyone who is not `marked` is left out."
        if out_of != graded.out_of:
            yield f"The assignment is out of {number(out_of)}, so its marks are scaled from {number(graded.out_of)}."
        if excused:
            yield f"Excused in the gradebook, and so left out: {named(excused)}."
        if replaced:
            yield f"Importing it changes marks that the gradebook has: {named(replaced)}."

    return _csv(rows), list(notes())


def _number(cell: str) -> float | None:
    with suppress(ValueError):
        return float(re.sub(r"[,.](?=.*[,.])", "", cell).replace(",", "."))  # the last mark is the decimal one
    return None


def _csv(rows: Iterable[Iterable[str]]) -> bytes:
    """Excel needs the byte-order mark to read UTF-8, and an apostrophe to take a formula as text."""
    text = io.StringIO()
    # Where the list separator is a semicolon, Excel starts a new cell after one.
    cells = ([re.sub(r"(^|;)(?=[\s\"]*[=+@-])", r"\1'", printable(cell)) for cell in row] for row in rows)
    csv.writer(text).writerows(cells)
    return text.getvalue().encode("utf-8-sig")
