"""One student's files -> the answers that count -> what the checker says of them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import NamedTuple

from euleragent_kit.base.errors import KitError, Unreadable
from euleragent_kit.classroom.download import File, unpacked
from euleragent_kit.classroom.students import canvas_user
from euleragent_kit.course.cells import Cell, cells_in
from euleragent_kit.course.checker import check, is_untouched
from euleragent_kit.course.exercise import Exercise
from euleragent_kit.course.processes import AT_ONCE
from euleragent_kit.course.result import Result

DOCUMENTS = ".pdf", ".html", ".doc", ".docx"  # what is handed in by mistake; a course folder has other files too
STOPPED = "too_large", "never_ends", "crashed"
MOST_NAMED = 8


class Note(NamedTuple):
    sort: str  # such as "unreadable"
    text: str


@dataclass
class Work:
    """What a student handed in. Its notes are about that alone, so the student may read them."""

    answers: dict[str, str] = field(default_factory=dict)  # by exercise
    notes: list[Note] = field(default_factory=list)
    damaged: bool = False  # a file that may hold answers could not be read


def read_work(files: Sequence[File], exercises: Mapping[str, Exercise]) -> Work:
    """For each exercise, the last cell in the newest notebook that has an answer to it."""
    work = Work()
    holders: dict[str, list[str]] = {}
    users, any_touched = set(), False
    for file, cells in _notebooks(files, work):
        users.add(canvas_user(file))
        if len(users - {""}) > 1:  # a second download, such as one of late work, and not one student's files
            text = f"{file.parts[0]} holds the uploads of several students. Put those files directly in DIR."
            return Work(notes=[Note("unreadable", text)], damaged=True)
        last = {cell.name: cell.answer for cell in cells if cell.name in exercises}
        touched = {name for name, answer in last.items() if not is_untouched(exercises[name], answer)}
        any_touched |= bool(touched)
        for name, answer in last.items():
            if name in touched or name not in work.answers:
                work.answers[name] = answer
            holders.setdefault(name, []).append(file.name)
        if len(touched) == len(exercises):
            work.damaged = False  # an older file could add nothing to one that has it all
        counts = Counter(cell.name for cell in cells)
        if repeated := [name for name in last if counts[name] > 1]:
            work.notes.append(Note("repeated cell", f"{file.name} repeats {named(repeated)}. The last cell counts."))
        if not last:
            work.notes.append(Note("no answers", f"{file.name} has no cell for any exercise that is being marked."))
        elif strays := [name or "(no name)" for name in counts if name not in exercises]:
            text = f"{file.name} has a cell named {named(strays)}. No exercise has that name, so it is not marked."
            work.notes.append(Note("unknown cell", text))
    for *older, newest in dict.fromkeys(tuple(names) for names in holders.values() if len(names) > 1):
        text = f"{newest} is newer than {named(older)}. Its answers count, and an older one only where it has none."
        work.notes.append(Note("duplicate", text + " Work by different students belongs directly in DIR."))
    others = [file.name for file in files if not file.may_hold_answers]
    if unread := [name for name in others if not any_touched or name.lower().endswith(DOCUMENTS)]:
        work.notes.append(Note("not a notebook", f"Only notebooks (.ipynb) are marked, and not {named(unread)}."))
    return work


def _notebooks(files: Sequence[File], work: Work) -> Iterator[tuple[File, list[Cell]]]:
    """Oldest first."""

    def unreadable(file: File, error: KitError | str) -> None:
        work.damaged = True
        work.notes.append(Note("unreadable", f"{file.name} cannot be read: {error}."))

    for handed in sorted(files, key=_age):
        try:
            notebooks = unpacked(handed) if handed.is_zip else [handed] * handed.is_notebook
        except KitError as error:
            unreadable(handed, error)
            continue
        if handed.is_zip and not notebooks:
            work.notes.append(Note("not a notebook", f"{handed.name} holds no notebook."))
        for file in sorted(notebooks, key=_age):
            try:
                data = file.read()
                yield file, cells_in(data) if data else []
            except Unreadable as error:
                unreadable(file, error.reason)
            except KitError as error:
                unreadable(file, error)


def _age(file: File) -> tuple[tuple[float, ...], str]:
    return file.saved, file.name.rpartition(".")[0]  # without its ending, hw1-1 comes after hw1


def mark(work: Work, exercises: Mapping[str, Exercise], run_code: bool) -> dict[str, Result]:
    """A result for each of these exercises. What the teacher should know is added to the work's notes."""

    def result(name: str) -> Result:
        try:
            return check(exercises[name], work.answers.get(name, ""), run_code=run_code)
        except Exception as error:  # one strange answer must not stop a class from being marked
            work.notes.append(Note("not checked", f"The checker failed on {name} ({type(error).__name__})."))
            return Result("not run", 0, exercises[name].points)

    with ThreadPoolExecutor(AT_ONCE) as pool:
        running = {
            name: pool.submit(result, name) for name in exercises if run_code and exercises[name].kind == "python"
        }
        results = {name: running[name].result() if name in running else result(name) for name in exercises}
    if absent := [name for name in exercises if name not in work.answers]:
        text = f"There is no `%%exercise` cell for {named(absent)}. Was it renamed or deleted? It earns no points."
        work.notes.append(Note("no cell", text))
    for name, found in results.items():
        if found.mistake and found.key in STOPPED:
            work.notes.append(Note("stopped", f"{name}: {found.mistake.message}"))
    return results


def named(names: Sequence[str]) -> str:
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    return ", ".join(name[:200] for name in names[:MOST_NAMED]) + more
