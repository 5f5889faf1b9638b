"""unmatched.csv, in which the teacher says whose each piece of unmatched work is."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from euleragent_kit.base.errors import KitError
from euleragent_kit.classroom.names import squash
from euleragent_kit.classroom.roster import Entry, Roster, either
from euleragent_kit.classroom.spreadsheet import read_id, read_table, table_bytes
from euleragent_kit.classroom.students import Student

HEADER = "code", "work", "could_be", "student"
NOBODY = "nobody"


class Decisions(NamedTuple):
    rows: dict[str, list[str]]  # by code, as in HEADER
    assigned: dict[str, Entry | None]  # by code; None for work that is nobody's

    @property
    def has_answers(self) -> bool:
        return any(row[-1] for row in self.rows.values())


def read_decisions(path: Path, roster: Roster) -> Decisions:
    decisions = Decisions({}, {})
    if not path.exists():
        return decisions
    table = read_table(path, lambda titles: {"code", "student"} <= set(titles))
    if not table:
        raise KitError(
            f"{path} has no header with `code` and `student`. Put it back, or delete the file to start again."
        )
    (_, header), *rows = table
    for line, cells in rows:
        row = dict(zip(map(squash, header), cells, strict=True))
        code = squash(row["code"])
        if row["student"] and roster.entries:
            owner = _owner(row["student"], roster, f"{path}, line {line}")
            if not code:
                raise KitError(f"{path}, line {line}: there is no `code`, so nothing says which work is meant.")
            if decisions.assigned.setdefault(code, owner) is not owner:
                raise KitError(f"{path}, line {line}: an earlier line gives this work to someone else.")
        if row["student"] or code not in decisions.rows:
            decisions.rows[code] = [row.get(squash(title), "") for title in HEADER]
    return decisions


def _owner(typed: str, roster: Roster, where: str) -> Entry | None:
    if squash(typed) == NOBODY:
        return None
    copied = tuple(entry for entry in roster.entries if entry.who == typed)  # from `could_be`
    found = copied or roster.with_login(read_id(typed)) or roster.called(read_id(typed))
    if not found:
        raise KitError(f"{where}: `{typed}` is not on the roster. Give a name, ID or login from there, or `{NOBODY}`.")
    if len(found) > 1:
        raise KitError(f"{where}: `{typed}` could be {either(found)}. Give one as written here.")
    return found[0]


def updated(decisions: Decisions, students: Sequence[Student]) -> bytes | None:
    """The file with the teacher's answers and a row for each open question. None if there is nothing to add."""
    waiting = {
        student.code: [student.code, student.work, either(student.could_be), ""]
        for student in students
        if student.code and student.code not in decisions.assigned
    }
    if not waiting or (decisions.has_answers and waiting.keys() <= decisions.rows.keys()):
        return None
    return table_bytes([HEADER, *waiting.values(), *(decisions.rows[code] for code in decisions.assigned)])
