"""What a run marks: a teacher's homework, or lessons."""

import os
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.files import read_bytes
from euleragent_kit.classroom.handout import Handout, handout_of, read_handout
from euleragent_kit.classroom.marks import notebooks_in
from euleragent_kit.classroom.students import Student
from euleragent_kit.course.exercise import Exercise
from euleragent_kit.course.library import all_practice
from euleragent_kit.course.progress import lesson_outlines


@dataclass(frozen=True)
class Syllabus:
    title: str  # as students know it; empty if no notebook says
    exercises: dict[str, Exercise]  # all that a notebook may hold
    parts: dict[str, str]  # for each that is marked, what it is handed in with: its lesson, or the homework
    is_fixed: bool  # if not, a part is due only if someone has handed it in
    handouts: tuple[Handout, ...] = ()  # that are this homework

    def is_due(self, found: Handout) -> bool:
        return any(found.asks_all_of(handout) for handout in self.handouts)


def of_lessons(wanted: Collection[int]) -> Syllabus:
    lessons = {lesson: names for lesson, (_, names) in lesson_outlines().items() if names}
    numbers = {lesson: int(lesson.partition("_")[0]) for lesson in lessons}
    if strays := set(wanted) - set(numbers.values()):
        raise KitError(f"Lesson {min(strays)} has no exercises. These have: {', '.join(map(str, numbers.values()))}.")
    parts = {name: lesson for lesson in lessons if not wanted or numbers[lesson] in wanted for name in lessons[lesson]}
    return Syllabus("lessons", all_practice(), parts, is_fixed=bool(wanted))


def of_homework(
    exercises: Sequence[Exercise], students: Iterable[Student], handed_out: Sequence[str | os.PathLike[str]]
) -> Syllabus:
    """A notebook is this homework if it asks what the exercises ask, or what one that was `handed_out` does."""
    by_name = {exercise.name: exercise for exercise in exercises}
    handouts = handout_of(exercises), *map(_named_handout, handed_out)
    syllabus = Syllabus("", by_name, dict.fromkeys(by_name, "the homework"), is_fixed=True, handouts=handouts)
    found = (notebook.handout for student in students for notebook in notebooks_in(student.files))
    return replace(syllabus, title=_agreed([each.title for each in found if each and syllabus.is_due(each)]))


def _agreed(titles: list[str]) -> str:
    """The title that most notebooks have. One student's own heading must not reach everyone's page."""
    return next((title for title, count in Counter(titles).items() if 2 * count > len(titles)), "")


def _named_handout(path: str | os.PathLike[str]) -> Handout:
    data = read_bytes(path)
    with suppress(KitError):
        if handout := read_handout(data):
            return handout
    raise KitError(f"{Path(path)} is not a notebook that `euleragent assign` made.")
