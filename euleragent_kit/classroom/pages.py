"""A student's feedback page, and the class page. Each is one file that loads nothing."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

from euleragent_kit.classroom.marks import Work
from euleragent_kit.classroom.records import Graded, Record, number
from euleragent_kit.classroom.students import Student
from euleragent_kit.course.exercise import Exercise
from euleragent_kit.course.feedback import LOOKS, markdown
from euleragent_kit.course.result import Result, meaning
from euleragent_kit.render.page import fill

MOST_SHOWN = 6000  # characters of an answer
MOST_MISTAKES = 10
BANDS = 10


class CommonMistake(NamedTuple):
    """One sort of mistake in one exercise."""

    exercise: Exercise
    words: str
    check: str  # which check failed, and what it `says`
    records: list[Record]


def page_name(student: Student, taken: set[str]) -> str:
    """Safe on every system, and new. For a Canvas upload it keeps the two numbers by which Canvas takes it back."""
    label = student.label
    who = student.name if label.file or student.id == student.name else f"{student.name} {student.id}"
    name = re.sub(r"[^\w-]+", "_", who).strip("_-").encode()[:100].decode(errors="ignore") or "student"
    if label.file:  # Canvas reads the first numbers between underscores as IDs
        name = f"{name.replace('_', '-')}{'-' * name.isdecimal()}_{label.id[:20]}_{label.file}"
    copies = (f"{name}_feedback{f'-{copy}' * (copy > 1)}.html" for copy in range(1, len(taken) + 2))
    page = next(page for page in copies if page.casefold() not in taken)
    taken.add(page.casefold())
    return page


def feedback_page(
    title: str, record: Record, work: Work, results: Mapping[str, Result], exercises: Mapping[str, Exercise]
) -> str:
    """It is given one student's work and nothing else of the class. Results are those without `reveal`."""
    answers = {name: work.answers.get(name, "").strip("\n") for name in results}
    return fill(
        "classroom/feedback.html",
        title=title,
        record=record,
        notes=work.notes,
        rows=[
            (exercises[name], result, answers[name][:MOST_SHOWN] + " ..." * (len(answers[name]) > MOST_SHOWN))
            for name, result in results.items()
        ],
        looks=LOOKS,
        number=number,
        markdown=markdown,
    )


def class_page(graded: Graded) -> str:
    totals = [record.total for record in graded.records if record.status == "marked"]
    bands = Counter(min(int(BANDS * total / (graded.out_of or 1)), BANDS - 1) for total in totals)
    return fill(
        "classroom/class.html",
        graded=graded,
        median=median(totals) if totals else None,
        bands=[bands[band] for band in range(BANDS)],
        mistakes=_mistakes(graded.records, graded.exercises)[:MOST_MISTAKES],
        outcomes={
            name: Counter(record.marks[name].status for record in graded.records if name in record.marks)
            for name in graded.exercises
        },
        looks=LOOKS,
        number=number,
    )


def _mistakes(records: Sequence[Record], exercises: Mapping[str, Exercise]) -> list[CommonMistake]:
    """Commonest first."""
    makers: dict[tuple[str, str, str], list[Record]] = {}
    for record in records:
        for name, mark in record.marks.items():
            if mark.key:
                makers.setdefault((name, mark.key, mark.failed), []).append(record)
    mistakes = []
    for (name, key, failed), those in makers.items():
        exercise, code, check = exercises[name], key.partition("/")[2], ""
        if failed:
            part, at = failed.split()
            says = (exercise.checks if part == "public" else exercise.hidden)[int(at) - 1].says
            check = f"{part.capitalize()} check {at}" + (f": {says}" if says else "")
        mistakes.append(CommonMistake(exercise, meaning(key) + f" `{code}`" * bool(code), check, those))
    return sorted(mistakes, key=lambda mistake: -len(mistake.records))
