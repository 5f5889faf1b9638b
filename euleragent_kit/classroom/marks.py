"""One student's files -> the answers that count -> what the checker says of them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from euleragent_kit.base.errors import KitError, Unreadable
from euleragent_kit.base.text import listed
from euleragent_kit.classroom.download import File, unpacked
from euleragent_kit.classroom.handout import Handout, read_handout
from euleragent_kit.classroom.names import lesson_names
from euleragent_kit.classroom.platforms import is_a_download
from euleragent_kit.classroom.students import DOCUMENTS
from euleragent_kit.course.cells import Cell, cells_in
from euleragent_kit.course.checker import answers_that_count, check, is_untouched
from euleragent_kit.course.exercise import Exercise
from euleragent_kit.course.library import practice_files
from euleragent_kit.course.result import Result

STOPPED = "too_large", "never_ends", "crashed"
MOST_NAMED = 8
Running = Mapping[str, Future[Result]]  # Python answers, by exercise


@cache
def _practice_names() -> frozenset[str]:
    return frozenset(practice_files())


class Note(NamedTuple):
    sort: str  # such as "unreadable"
    text: str


class Notebook(NamedTuple):
    file: File
    cells: Sequence[Cell] = ()
    handout: Handout | None = None
    fault: str = ""  # why it cannot be read

    @property
    def is_lesson(self) -> bool:
        """By its name or, if it was renamed, by its exercises."""
        if self.handout:
            return False
        names = {cell.name for cell in self.cells}
        return any(lesson in self.file.parts[-1] for lesson in lesson_names()) or bool(names & _practice_names())


@dataclass
class Work:
    """What a student handed in. Its notes are about that alone, so the student may read them."""

    answers: dict[str, str] = field(default_factory=dict)  # by exercise
    notes: list[Note] = field(default_factory=list)
    damaged: bool = False  # a file that may hold answers could not be read
    has_other_homework: bool = False

    def note(self, sort: str, text: str) -> None:
        self.notes.append(Note(sort, text))


def read_work(files: Sequence[File], exercises: Mapping[str, Exercise], is_due: Callable[[Handout], bool]) -> Work:
    """For each exercise, the last answer in the newest notebook that has one. `is_due` knows this week's hand-out."""
    work, notebooks = Work(), list(notebooks_in(files))
    for file in files:
        # A second download, such as one of late work, can pass for one student's zip.
        if file.is_zip and is_a_download(_inside(file, notebooks)):
            work.damaged = True
            work.note("unreadable", f"{file.name} holds the uploads of several students, still zipped.")
            return work
    has_handout = any(notebook.handout and is_due(notebook.handout) for notebook in notebooks)
    holders: dict[str, list[str]] = {}
    for notebook in notebooks:
        name = notebook.file.name
        cells = [cell for cell in notebook.cells if cell.name in exercises]
        if has_handout and notebook.is_lesson:
            continue
        if notebook.fault:
            work.damaged = True
            work.note("unreadable", f"{name} cannot be read: {notebook.fault}.")
        elif notebook.handout and not is_due(notebook.handout):
            work.has_other_homework = True
            title = notebook.handout.title or "no title"
            work.note("other homework", f"{name} has the tasks of another homework ({title}), so it is not marked.")
        elif cells:
            _take_answers(notebook, exercises, work)
            for exercise in {cell.name for cell in cells}:
                holders.setdefault(exercise, []).append(name)
        elif not notebook.is_lesson:
            work.note("no answers", f"{name} has no cell for any exercise that is being marked.")
    for *older, newest in sorted({tuple(names) for names in holders.values() if len(names) > 1}):
        text = f"{newest} is newer than {named(older)}. Its answers count, and an older one only where it has none."
        work.note("duplicate", text)
    _note_other_files(files, notebooks, exercises, work)
    return work


def _take_answers(notebook: Notebook, exercises: Mapping[str, Exercise], work: Work) -> None:
    earlier = [Cell(name, answer) for name, answer in work.answers.items()]
    work.answers = answers_that_count([*earlier, *notebook.cells], exercises)
    known = [cell for cell in notebook.cells if cell.name in exercises]
    answered = Counter(cell.name for cell in known if not is_untouched(exercises[cell.name], cell.answer))
    if len(answered) == len(exercises):
        work.damaged = False  # an older file could add nothing to one that has it all
    if repeated := [name for name, count in answered.items() if count > 1]:
        work.note("repeated cell", f"{notebook.file.name} answers {named(repeated)} again. The last answer counts.")
    if strays := [cell.name or "(no name)" for cell in notebook.cells if cell.name not in exercises]:
        text = f"{notebook.file.name} has a cell named {named(strays)}. No exercise has that name, so it is not marked."
        work.note("unknown cell", text)


def _note_other_files(
    files: Sequence[File], notebooks: list[Notebook], exercises: Mapping[str, Exercise], work: Work
) -> None:
    """A course folder is full of other files. They matter if they look like the work, or if there is no answer."""
    others = [file.name for file in files if not file.may_hold_answers]
    if not all(is_untouched(exercises[name], answer) for name, answer in work.answers.items()):
        others = [name for name in others if name.lower().endswith((*DOCUMENTS, ".html"))]
    elif work.answers:
        work.note("untouched", "No exercise has an answer. Was the notebook saved before it was handed in?")
    elif notebooks and not work.notes:
        work.note("no answers", "There are only lessons, with no cell for any exercise that is being marked.")
    others += [file.name for file in files if file.is_zip and not _inside(file, notebooks)]
    if others:
        work.note("not a notebook", f"Only notebooks (.ipynb) are marked, and not {named(others)}.")


def _inside(zipped: File, notebooks: list[Notebook]) -> list[File]:
    """The notebooks that came out of a zip, by their paths in it."""
    depth = len(zipped.parts)
    files = [notebook.file for notebook in notebooks if notebook.file.parts[:depth] == zipped.parts]
    return [file._replace(parts=file.parts[depth:]) for file in files]


def notebooks_in(files: Sequence[File]) -> Iterator[Notebook]:
    """Oldest first, with those inside zips."""
    for handed in sorted(files, key=_age):
        if handed.is_zip:
            try:
                yield from map(_read, sorted(unpacked(handed), key=_age))
            except KitError as error:
                yield Notebook(handed, fault=str(error))
        elif handed.is_notebook:
            yield _read(handed)


def _read(file: File) -> Notebook:
    try:
        data = file.read()
        return Notebook(file, cells_in(data), read_handout(data)) if data else Notebook(file)
    except Unreadable as error:
        return Notebook(file, fault=error.reason)
    except KitError as error:
        return Notebook(file, fault=str(error))


def _age(file: File) -> tuple[tuple[float, ...], str]:
    return file.saved, file.name.rpartition(".")[0]  # without its ending, hw1-1 comes after hw1


def start_programs(work: Work, exercises: Mapping[str, Exercise], pool: Executor) -> Running:
    return {name: pool.submit(_result, work, one, True) for name, one in exercises.items() if one.kind == "python"}


def _result(work: Work, exercise: Exercise, run_code: bool) -> Result:
    try:
        return check(exercise, work.answers.get(exercise.name, ""), run_code=run_code)
    except Exception as error:  # one strange answer must not stop a class from being marked
        work.note("not checked", f"The checker failed on {exercise.name} ({type(error).__name__}).")
        return Result("not run", 0, exercise.points)


def mark(work: Work, exercises: Mapping[str, Exercise], running: Running) -> dict[str, Result]:
    """A result for each exercise. No other Python answer is run. What the teacher should know goes in the notes."""
    results = {
        name: running[name].result() if name in running else _result(work, one, False)
        for name, one in exercises.items()
    }
    if absent := [name for name in exercises if name not in work.answers]:
        text = f"There is no `%%exercise` cell for {named(absent)}. Was it renamed or deleted? It earns no points."
        work.note("no cell", text)
    for name, found in results.items():
        if found.mistake and found.key in STOPPED:
            work.note("stopped", f"{name}: {found.mistake.message}")
    return results


def named(names: Sequence[str]) -> str:
    return listed([name[:200] for name in names], MOST_NAMED)
