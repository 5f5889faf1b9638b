"""The file that Canvas or Moodle imports. It is written only where the assignment's full mark is known."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.text import counted
from euleragent_kit.classroom.marks import named
from euleragent_kit.classroom.names import squash
from euleragent_kit.classroom.records import Graded, number
from euleragent_kit.classroom.roster import CANVAS_IDS, ID_TITLES, NAME_TITLES, Entry, Roster
from euleragent_kit.classroom.spreadsheet import read_points, table_bytes

CANVAS_COLUMNS = *CANVAS_IDS, "Root Account", "Section"  # in the order that it imports
CANVAS_ALWAYS = "ID", "SIS User ID", "SIS Login ID", "Section"  # it refuses some headers that lack one
# Canvas works these out itself, and skips any column whose title holds one.
NOT_ASSIGNMENTS = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")
MOODLE_MODIFIED = "Last modified (grade)"


class Column(NamedTuple):
    """Where the marks go in the gradebook."""

    title: str
    at: int | None = None  # in the roster; None for a new assignment
    out_of: float | None = None  # None for a new assignment too


def column_for(roster: Roster, asked: str | None, title: str) -> Column | None:
    """None if there can be no import file."""
    if roster.platform == "canvas":
        return _canvas_column(roster, asked, title)
    if roster.platform == "moodle":
        return _moodle_column(roster)
    return None


def why_no_file(roster: Roster) -> str:
    if roster.platform == "moodle":
        return (
            "There is no import file: the worksheet has no `Maximum Grade`. In Moodle, grade this assignment in points."
        )
    return (
        "There is no import file: the roster is not Canvas's export or Moodle's grading worksheet, so the "
        "gradebook's scale is not known. Copy the totals from grades.csv."
    )


def _canvas_column(roster: Roster, asked: str | None, title: str) -> Column:
    """An assignment that the gradebook already has is written to only when the teacher names it."""
    wanted = (asked or f"euleragent {title}").strip()
    reserved = {"", *map(squash, (*CANVAS_COLUMNS, *ID_TITLES)), *(name for names in NAME_TITLES for name in names)}
    if NOT_ASSIGNMENTS.search(wanted) or squash(wanted) in reserved:
        raise KitError(f"`{wanted}` cannot be the title of an assignment. Choose another --column.")
    headings = [unicodedata.normalize("NFKC", heading) for heading in roster.header]
    folded = unicodedata.normalize("NFKC", wanted).casefold()
    found = [
        at
        for at, heading in enumerate(headings)
        if folded in (heading.casefold(), re.sub(r" ?\(\d+\)$", "", heading).casefold())
    ]
    if not found:
        return Column(wanted)
    if len(found) > 1 or not asked:
        choices = " or ".join(f'--column "{headings[at]}"' for at in found)
        raise KitError(f"The gradebook already has `{wanted}`. To fill it, give {choices}. Or give a new title.")
    [at] = found
    full_mark = roster.full_marks[at] if roster.full_marks else ""
    return Column(headings[at], at, _full_mark(full_mark, f"`Points Possible` for `{headings[at]}`"))


def _moodle_column(roster: Roster) -> Column | None:
    cells = [roster.cell(entry, "Maximum Grade") for entry in roster.entries]
    if None in cells:
        return None
    if roster.cell(roster.entries[0], MOODLE_MODIFIED) is None:
        raise KitError(f"The worksheet has no column `{MOODLE_MODIFIED}`, which Moodle needs. Download it again.")
    for entry in roster.entries:
        if not entry.ids["Identifier"].isdecimal():
            raise KitError(
                f"The worksheet's `Identifier` for {entry.name} is not like `Participant 12`. Download it again."
            )
    full_marks = {_full_mark(cell or "", "`Maximum Grade`") for cell in cells}
    if len(full_marks) > 1:
        raise KitError("The worksheet's rows differ in their `Maximum Grade`. Download it again.")
    return Column("Grade", list(map(squash, roster.header)).index("grade"), full_marks.pop())


def _full_mark(cell: str, what: str) -> float:
    if points := read_points(cell):
        return points
    raise KitError(
        f"The roster's {what} is {f'`{cell}`' if cell else 'empty'}, so the marks cannot be scaled to it. "
        "Give the assignment points above 0, such as 10.00, and export it again."
    )


def import_file(graded: Graded, roster: Roster, column: Column) -> tuple[bytes, list[str]]:
    """The file, and what to know before importing it.

    Canvas takes an empty cell as an order to clear a mark. So there is one assignment, and only students with a mark.
    """
    out_of = column.out_of or graded.out_of
    marks, closed, replaced = [], [], []
    for record in graded.records:
        if not record.entry or record.status != "marked":
            continue
        points = record.total
        if out_of != graded.out_of:
            points = min(round(points * out_of / (graded.out_of or 1), 2), out_of)
        before = "" if column.at is None else record.entry.cells[column.at]
        if before.upper() == "EX" or squash(roster.cell(record.entry, "Grade can be changed") or "") == "no":
            closed.append(record.who)
            continue
        if before not in ("", "-") and read_points(before) != points:
            replaced.append(f"{record.who} from {before} to {number(points)}")
        marks.append((record.entry, number(points)))

    new = "a new assignment, " if column.at is None else ""
    target = "Moodle" if roster.platform == "moodle" else f"{new}`{column.title}`"
    notes = [f"The import file has {counted(len(marks), 'mark')} for {target}. Anyone who is not `marked` is left out."]
    if out_of != graded.out_of:
        notes.append(
            f"The assignment is out of {number(out_of)}, so its marks are scaled from {number(graded.out_of)}."
        )
    if closed:
        notes.append(f"Excused or locked in the gradebook, and so left out: {named(closed)}.")
    if replaced:
        notes.append(f"Importing it changes marks that the gradebook has: {named(replaced)}.")
    if roster.platform == "moodle":
        return table_bytes(_moodle_rows(marks, roster, out_of)), notes
    return table_bytes(_canvas_rows(marks, roster, column.title, out_of)), notes


def _canvas_rows(marks: Sequence[tuple[Entry, str]], roster: Roster, title: str, out_of: float) -> list[list[str]]:
    present = set(map(squash, roster.header))
    titles = [each for each in CANVAS_COLUMNS if each in CANVAS_ALWAYS or squash(each) in present]
    rows = [["Student", *titles, title], ["Points Possible", *[""] * len(titles), number(out_of)]]
    for entry, points in marks:
        ids = [entry.ids.get(each, roster.cell(entry, each) or "") for each in titles]
        rows.append([entry.name, *ids, points])
    return rows


def _moodle_rows(marks: Sequence[tuple[Entry, str]], roster: Roster, out_of: float) -> list[list[str]]:
    """With no column of feedback comments, which would replace those that Moodle has."""
    rows = [["Identifier", "Full name", "Grade", "Maximum Grade", MOODLE_MODIFIED]]
    for entry, points in marks:
        modified = roster.cell(entry, MOODLE_MODIFIED) or "-"
        rows.append([f"Participant {entry.ids['Identifier']}", entry.name, points, number(out_of), modified])
    return rows
