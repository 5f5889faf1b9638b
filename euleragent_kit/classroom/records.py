"""What is kept of each student once their page is written: a few numbers, so that memory stays flat."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from euleragent_kit.classroom.marks import Note
from euleragent_kit.classroom.roster import Entry
from euleragent_kit.classroom.spreadsheet import table_bytes
from euleragent_kit.course.exercise import Exercise
from euleragent_kit.course.result import Status

# Only the first is a final mark.
STATUSES = "marked", "held", "unmatched", "incomplete", "other homework", "unreadable", "missing"
OWN_COLUMNS = "student", "total", "out_of", "status", "id", "notes"  # of grades.csv


class Mark(NamedTuple):
    status: Status
    points: float
    out_of: float
    key: str  # the sort of mistake
    failed: str  # which check


class Record(NamedTuple):
    name: str
    id: str
    entry: Entry | None  # on the roster
    status: str  # one of STATUSES
    marks: dict[str, Mark]  # of the exercises that were handed in
    notes: tuple[Note, ...]
    page: str = ""
    skipped: float = 0  # the points of lessons that were due, and not handed in

    @property
    def total(self) -> float:
        return sum(mark.points for mark in self.marks.values())

    @property
    def out_of(self) -> float:
        """Without the answers that were not run."""
        return self.skipped + sum(mark.out_of for mark in self.marks.values() if mark.status != "not run")

    @property
    def who(self) -> str:
        return f"{self.name} ({self.id})" if self.id not in ("", self.name) else self.name


@dataclass(frozen=True, repr=False)
class Graded:
    title: str
    layout: str
    exercises: dict[str, Exercise]
    records: tuple[Record, ...]
    notes: tuple[str, ...] = ()  # about the class as a whole

    @property
    def out_of(self) -> float:
        return sum(exercise.points for exercise in self.exercises.values())

    @property
    def summary(self) -> str:
        counts = Counter(record.status for record in self.records)
        return ", ".join(f"{counts[status]} {status}" for status in STATUSES if counts[status] or status == "marked")

    def __repr__(self) -> str:
        return f"<Graded {self.summary}>"


def grades_file(graded: Graded) -> bytes:
    """grades.csv, which is for people."""
    rows = [[OWN_COLUMNS[0], *graded.exercises, *OWN_COLUMNS[1:]]]
    for record in graded.records:
        points = [_cell(record.marks.get(name)) for name in graded.exercises]
        totals = [number(record.total), number(record.out_of)] if record.out_of else ["", ""]
        notes = " ".join(note.text for note in record.notes)
        rows.append([record.name, *points, *totals, record.status, record.id, notes])
    return table_bytes(rows)


def _cell(mark: Mark | None) -> str:
    if mark is None:
        return ""
    return "not run" if mark.status == "not run" else number(mark.points)


def number(points: float) -> str:
    return f"{round(points, 4):.10g}"
