"""A student's feedback page, and the class page. Each is one file that loads nothing."""

import os
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import count
from statistics import median
from textwrap import shorten
from typing import NamedTuple

import yaml

from euleragent_kit.classroom.marks import Work
from euleragent_kit.classroom.records import Graded, Record, number
from euleragent_kit.classroom.students import Student
from euleragent_kit.course import feedback
from euleragent_kit.course.exercise import Check, Exercise
from euleragent_kit.course.result import Result, meaning
from euleragent_kit.render.page import fill

# After the deadline there is no "yet".
LOOKS = feedback.LOOKS | {"untouched": ("quiet", "○ No answer"), "not yet": ("warn", "✗ Not right")}
MOST_SHOWN = 6000  # characters of an answer
MOST_MISTAKES = 10
BANDS = 10
_task_html = lru_cache(1000)(feedback.markdown)  # every student has the same tasks


class CommonMistake(NamedTuple):
    """One sort of mistake in one exercise."""

    exercise: Exercise
    words: str
    check: str  # which check failed, and what it tests
    records: list[Record]


def page_name(student: Student, taken: set[str]) -> str:
    """Safe on every system, and new. It keeps the numbers by which Canvas or Moodle takes it back."""
    ending = student.newest.page
    who = student.name if ending or student.id == student.name else f"{student.name} {student.id}"
    who = os.fsdecode(who.encode(sys.getfilesystemencoding(), "ignore"))  # a server's may be ASCII
    name = re.sub(r"[^\w-]+", "_", who).strip("_-").encode()[:100].decode(errors="ignore") or "student"
    if ending:  # the platform looks for its numbers between underscores
        name = name.replace("_", "-")
        if name.isdecimal():
            name += "-"
    page, copies = f"{name}{ending}_feedback.html", count(2)
    while page.casefold() in taken:
        page = f"{name}{ending}_feedback-{next(copies)}.html"
    taken.add(page.casefold())
    return page


def feedback_page(
    title: str, record: Record, work: Work, results: Mapping[str, Result], exercises: Mapping[str, Exercise]
) -> str:
    """It is given one student's work and nothing else of the class. Results are those without `reveal`."""
    return fill(
        "classroom/feedback.html",
        title=title or "your homework",
        record=record,
        notes=work.notes,
        rows=[(exercises[name], result, _shown(work.answers.get(name, ""))) for name, result in results.items()],
        looks=LOOKS,
        number=number,
        markdown=_task_html,
        explained=feedback.html,
    )


def _shown(answer: str) -> str:
    answer = answer.strip("\n")
    return answer if len(answer) <= MOST_SHOWN else f"{answer[:MOST_SHOWN]} ..."


def class_page(graded: Graded) -> str:
    totals = [record.total for record in graded.records if record.status == "marked"]
    bands = Counter(min(int(BANDS * total / (graded.out_of or 1)), BANDS - 1) for total in totals)
    noted = defaultdict(list)
    for record in graded.records:
        for note in record.notes:
            noted[note.sort].append((record, note.text))
    return fill(
        "classroom/class.html",
        graded=graded,
        noted=noted,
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
    makers = defaultdict(list)
    for record in records:
        for name, mark in record.marks.items():
            if mark.key:
                makers[name, mark.key, mark.failed].append(record)
    mistakes = []
    for (name, key, failed), those in makers.items():
        exercise, words, check = exercises[name], meaning(key), ""
        if code := key.partition("/")[2]:
            words += f" `{code}`"
        if failed:
            part, at = failed.split()
            checks = exercise.checks if part == "public" else exercise.hidden
            check = f"{part.capitalize()} check {at}: {_what_it_tests(checks[int(at) - 1])}"
        mistakes.append(CommonMistake(exercise, words, check, those))
    return sorted(mistakes, key=lambda mistake: -len(mistake.records))


def _what_it_tests(check: Check) -> str:
    """Its `says`, or else the check as its author wrote it."""
    if check.says:
        return check.says
    fields = check.model_dump(mode="json", by_alias=True, exclude_unset=True)
    written = yaml.safe_dump(fields, default_flow_style=True, allow_unicode=True, sort_keys=False, width=10_000)
    written = written.strip()[1:-1].replace("`", "'")
    return f"`{shorten(written, 240, placeholder=' ...')}`"
