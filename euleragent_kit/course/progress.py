"""How far a learner has come, worked out afresh from the answers in their saved notebooks."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from euleragent_kit.base.errors import KitError, Unreadable
from euleragent_kit.base.files import read_bytes
from euleragent_kit.base.shown import Shown
from euleragent_kit.base.text import printable
from euleragent_kit.course.cells import cells_in, sources_in
from euleragent_kit.course.checker import check
from euleragent_kit.course.feedback import LOOKS
from euleragent_kit.course.library import practice, practice_files
from euleragent_kit.course.material import MATERIAL
from euleragent_kit.course.processes import AT_ONCE
from euleragent_kit.course.result import Status
from euleragent_kit.render.page import fill

BEST_FIRST = "solved", "not yet", "untouched"


class Lesson(NamedTuple):
    stem: str
    title: str
    link: str | None  # None if the learner has no copy
    exercises: dict[str, Status]

    @property
    def solved(self) -> int:
        return list(self.exercises.values()).count("solved")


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
    def summary(self) -> str:
        return f"{self.solved} of {len(self.exercises)} exercises solved"

    @property
    def next(self) -> Lesson | None:
        return next((lesson for lesson in self.lessons if lesson.solved < len(lesson.exercises)), None)

    def as_text(self) -> str:
        lines = []
        for lesson in self.lessons:
            lines.append(f"{lesson.stem}  {lesson.solved}/{len(lesson.exercises)}" if lesson.exercises else lesson.stem)
            lines += [f"  {LOOKS[status][1][0]} {name}: {status}" for name, status in lesson.exercises.items()]
        last = f"{self.summary}." + (f" Next: {self.next.stem}." if self.next else "")
        return "\n".join(map(printable, [*lines, "", *self.damaged, last]))

    def as_html(self) -> str:
        return fill("progress.html", progress=self, looks=LOOKS)

    def __repr__(self) -> str:
        return f"<Progress {self.summary}>"


def progress(folder: str | os.PathLike[str] = ".") -> Progress:
    """The course map for the notebooks in a folder and in its `notebooks/`. It runs the Python answers in them."""
    notebooks = [
        path
        for place in (Path(folder), Path(folder, "notebooks"))
        for path in sorted(place.glob("*.ipynb"))
        if not path.name.startswith(".")
    ]
    if not notebooks:
        found = "has no notebooks" if Path(folder).is_dir() else "is not a folder"
        raise KitError(f"{os.fspath(folder)} {found}. Name the folder that `euleragent learn` made.")
    files, damaged = practice_files(), []
    answers: list[tuple[str, str]] = []
    for path in notebooks:
        try:
            last = {cell.name: cell.answer for cell in cells_in(read_bytes(path))}
            answers += [(name, answer) for name, answer in last.items() if name in files]
        except Unreadable as error:
            damaged.append(f"{path.name} was left out: {error.reason}.")

    def status(name: str, answer: str) -> tuple[str, Status]:
        return name, check(practice(name), answer, run_code=True).status

    with ThreadPoolExecutor(AT_ONCE) as pool:
        results = list(pool.map(lambda pair: status(*pair), dict.fromkeys(answers)))
    best = dict(sorted(results, key=lambda result: -BEST_FIRST.index(result[1])))  # of a notebook and its copies
    links = {path.stem: _link(path) for path in notebooks}
    shipped = {path.stem: path for path in MATERIAL.glob("notebooks/*.ipynb")}
    lessons = []
    for stem in sorted({*shipped, *(path.parent.name for path in files.values())}):
        title, order = _outline(stem, shipped.get(stem))
        names = [name for name in dict.fromkeys([*order, *files]) if name in files and files[name].parent.name == stem]
        lessons.append(Lesson(stem, title, links.get(stem), {name: best.get(name, "untouched") for name in names}))
    return Progress(tuple(lessons), tuple(damaged))


def _link(path: Path) -> str:
    """From the notebook that shows the map, whose folder is the current one."""
    try:
        return quote(Path(os.path.relpath(path)).as_posix())
    except ValueError:  # on another Windows drive
        return path.absolute().as_uri()


def _outline(stem: str, shipped: Path | None) -> tuple[str, list[str]]:
    """A lesson's title, and its exercises in order. In a checkout, the shipped notebook is the learner's too."""
    title = stem.partition("_")[2].replace("_", " ").capitalize()
    try:
        notebook = read_bytes(shipped) if shipped else b""
        heading = re.search(r"(?m)^# +(?:(?:Lesson )?\d+\W+)?(.+)", "\n".join(sources_in(notebook, "markdown")))
        return heading[1] if heading else title, [cell.name for cell in cells_in(notebook)]
    except KitError:
        return title, []
