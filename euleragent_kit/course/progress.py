"""How far a learner has come, worked out from the answers in their saved notebooks."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from euleragent_kit.base.errors import KitError, Unreadable
from euleragent_kit.base.files import read_bytes
from euleragent_kit.base.shown import Shown
from euleragent_kit.base.text import printable
from euleragent_kit.course.cells import cells_in, sources_in
from euleragent_kit.course.checker import answers_that_count, check
from euleragent_kit.course.exercise import Exercise
from euleragent_kit.course.feedback import LOOKS
from euleragent_kit.course.library import all_practice, practice_files
from euleragent_kit.course.material import shipped_lessons
from euleragent_kit.course.processes import AT_ONCE
from euleragent_kit.course.remembered import recall, remember
from euleragent_kit.course.result import Status
from euleragent_kit.render.page import fill

BEST_FIRST = "solved", "not run", "not yet", "untouched"


class Lesson(NamedTuple):
    stem: str
    title: str
    path: Path | None  # None if the learner has no copy
    exercises: dict[str, Status]
    titles: dict[str, str]  # of the exercises

    @property
    def number(self) -> str:
        return self.stem.partition("_")[0]

    @property
    def solved(self) -> int:
        return list(self.exercises.values()).count("solved")

    @property
    def unsolved(self) -> str | None:
        """The name of the first exercise that is left to do."""
        return next((name for name, status in self.exercises.items() if status != "solved"), None)

    @property
    def link(self) -> str | None:
        """From the notebook that shows the map, whose folder is the current one."""
        if self.path is None:
            return None
        try:
            return quote(Path(os.path.relpath(self.path)).as_posix())
        except ValueError:  # on another Windows drive
            return self.path.absolute().as_uri()


@dataclass(frozen=True, repr=False)
class Progress(Shown):
    lessons: tuple[Lesson, ...]
    damaged: tuple[str, ...]  # a sentence for each notebook that could not be read

    @property
    def exercises(self) -> dict[str, Status]:
        return {name: status for lesson in self.lessons for name, status in lesson.exercises.items()}

    @property
    def solved(self) -> int:
        return sum(lesson.solved for lesson in self.lessons)

    @property
    def begun(self) -> bool:
        return any(status != "untouched" for status in self.exercises.values())

    @property
    def summary(self) -> str:
        return f"{self.solved} of {len(self.exercises)} exercises solved"

    @property
    def next(self) -> Lesson | None:
        return next((lesson for lesson in self.lessons if lesson.unsolved), None)

    def as_text(self) -> str:
        lines = []
        for lesson in self.lessons:
            lines.append(f"{lesson.stem}  {lesson.solved}/{len(lesson.exercises)}" if lesson.exercises else lesson.stem)
            lines += [f"  {LOOKS[status][1][0]} {name}: {status}" for name, status in lesson.exercises.items()]
        last = f"{self.summary}." + (f" Next: {self.next.stem}." if self.next else "")
        return "\n".join(map(printable, [*lines, "", *self.damaged, last]))

    def brief(self) -> str:
        """A line for each lesson that has been begun, and what to do next."""
        lines = []
        for lesson in self.lessons:
            if set(lesson.exercises.values()) - {"untouched"}:
                ticks = " ".join(LOOKS[status][1][0] for status in lesson.exercises.values())
                lines.append(f"{lesson.number} {lesson.title}  {ticks}")
        lines += [*self.damaged, f"{self.summary}."]
        if self.next and self.next.unsolved:
            lines[-1] += f' Next: "{self.next.titles[self.next.unsolved]}", in lesson {self.next.number}.'
        return "\n".join(map(printable, lines))

    def as_html(self) -> str:
        return fill("progress.html", progress=self, looks=LOOKS)

    def __repr__(self) -> str:
        return f"<Progress {self.summary}>"


def progress(folder: str | os.PathLike[str] = ".", *, run_code: bool = True) -> Progress:
    """The course map for the notebooks in a folder and in its `notebooks/`.

    It runs the Python answers that have not been checked before. Without `run_code`, those are "not run".
    """
    notebooks = [
        path
        for place in (Path(folder), Path(folder, "notebooks"))
        for path in sorted(place.glob("*.ipynb"))
        if not path.name.startswith(".")
    ]
    if not notebooks:
        found = "has no notebooks" if Path(folder).is_dir() else "is not a folder"
        raise KitError(f"{os.fspath(folder)} {found}. Name the folder that `euleragent learn` made.")
    exercises, damaged = all_practice(), []
    answers: list[tuple[str, str]] = []
    for path in notebooks:
        try:
            answers += answers_that_count(cells_in(read_bytes(path)), exercises).items()
        except Unreadable as error:
            damaged.append(f"{path.name} was left out: {error.reason}.")

    def status(name: str, answer: str) -> tuple[str, Status]:
        return name, _status(exercises[name], answer, run_code)

    with ThreadPoolExecutor(AT_ONCE) as pool:
        results = list(pool.map(lambda pair: status(*pair), dict.fromkeys(answers)))
    best = dict(sorted(results, key=lambda result: -BEST_FIRST.index(result[1])))  # of a notebook and its copies
    copies = {path.stem: path for path in notebooks}
    lessons = []
    for stem, (title, names) in lesson_outlines().items():
        statuses: dict[str, Status] = {name: best.get(name, "untouched") for name in names}
        lessons.append(Lesson(stem, title, copies.get(stem), statuses, {name: exercises[name].title for name in names}))
    return Progress(tuple(lessons), tuple(damaged))


def _status(exercise: Exercise, answer: str, run_code: bool) -> Status:
    if known := recall(exercise, answer):
        return known
    try:
        result = check(exercise, answer, run_code=run_code)
    except KitError:  # no process could be started; the exercise's own cell says why
        return "not run"
    remember(exercise, answer, result)
    return result.status


def lesson_outlines() -> dict[str, tuple[str, list[str]]]:
    """Each lesson's title, and its exercises in the order in which it sets them."""
    shipped = {path.stem: _headings(path, path.stat().st_mtime_ns) for path in shipped_lessons()}
    homes = {name: path.parent.name for name, path in practice_files().items()}
    outlines = {}
    for stem in sorted({*shipped, *homes.values()}):
        title, order = shipped.get(stem, ("", []))
        names = [name for name in dict.fromkeys([*order, *homes]) if homes.get(name) == stem]
        outlines[stem] = title or stem.partition("_")[2].replace("_", " ").capitalize(), names
    return outlines


@cache
def _headings(lesson: Path, _changed: int) -> tuple[str, list[str]]:
    try:
        notebook = read_bytes(lesson)
        heading = re.search(r"(?m)^# +(?:(?:Lesson )?\d+\W+)?(.+)", "\n".join(sources_in(notebook, "markdown")))
        return heading[1] if heading else "", [cell.name for cell in cells_in(notebook)]
    except KitError:  # in a checkout, the shipped notebook is the learner's too
        return "", []
