"""The last cell of a homework notebook: what the saved file scores on the public checks."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.shown import Shown
from euleragent_kit.classroom.download import File, files_in_folder
from euleragent_kit.classroom.handout import digest, handout_of, record_in, set_ups_in
from euleragent_kit.classroom.marks import mark, named, read_work, start_programs
from euleragent_kit.classroom.records import number
from euleragent_kit.course.cells import significant_lines
from euleragent_kit.course.exercise import Exercise
from euleragent_kit.course.feedback import headline
from euleragent_kit.course.library import homework_in, homework_texts
from euleragent_kit.course.processes import AT_ONCE
from euleragent_kit.course.result import Result
from euleragent_kit.render.page import fill


@dataclass(frozen=True, repr=False)
class SavedScore(Shown):
    file: str
    exercises: Mapping[str, Exercise]
    results: Mapping[str, Result]
    notes: tuple[str, ...]

    @property
    def points(self) -> float:
        return sum(result.points for result in self.results.values())

    def as_text(self) -> str:
        rows = [f"  {words}: {exercise.title}" for _, words, exercise in self._rows()]
        return "\n".join([self._headline(), *rows, *self.notes])

    def as_html(self) -> str:
        return fill("classroom/saved.html", headline=self._headline(), rows=self._rows(), notes=self.notes)

    def _headline(self) -> str:
        out_of = sum(exercise.points for exercise in self.exercises.values())
        first = f"{self.file}, as saved, scores {number(self.points)} of {number(out_of)} on the public checks."
        if any(result.held_back for result in self.results.values()):
            first += " Hidden checks can lower that."
        return first

    def _rows(self) -> list[tuple[str, str, Exercise]]:
        return [(*headline(self.results[name])[:2], exercise) for name, exercise in self.exercises.items()]

    def __repr__(self) -> str:
        return f"<SavedScore {self.file}: {number(self.points)}>"


def saved_score(exercises: Mapping[str, Exercise], folder: Path, ran: Mapping[str, str]) -> SavedScore:
    """A kernel is not told when its notebook is renamed. So this takes the last one saved that has these exercises.

    `ran` has the answers that were last run, to notice a notebook that is not saved.
    """
    ours, copies = handout_of(exercises.values()), []
    with suppress(OSError):
        for file in sorted(files_in_folder(folder, lambda path: path.suffix != ".ipynb"), key=lambda file: file.saved):
            work = read_work([file], exercises, lambda found: found.asks_all_of(ours))
            if work.answers:
                copies.append((file, work))
    if not copies:
        raise KitError(
            f"No saved notebook in {folder} has this homework. Save it, or if you moved it, restart the kernel."
        )
    *older, (file, work) = copies
    given = _as_handed_out(file) or exercises
    with ThreadPoolExecutor(AT_ONCE) as pool:
        results = mark(work, given, start_programs(work, given, pool))
    notes = [note.text for note in work.notes]
    if given != exercises:
        notes.append("The checks that you last ran are not those that were handed out. This score is on the originals.")
    saved = {name: significant_lines(answer) for name, answer in work.answers.items()}
    if stale := [name for name in saved if name in ran and significant_lines(ran[name]) != saved[name]]:
        notes.append(
            f"The file's answer to {named(stale)} is not the one that you last ran. Run it, save, and try again."
        )
    if older:
        others = named([other.name for other, _ in older])
        notes.append(f"This homework is also in {others}. Take care which file you hand in.")
    return SavedScore(file.name, given, results, tuple(notes))


def _as_handed_out(file: File) -> dict[str, Exercise]:
    """A score on checks that the student has changed would say nothing about the mark."""
    notebook = file.read()
    originals = set_ups_in(notebook)
    if recorded := record_in(notebook).get("checks"):
        originals = [cell for cell in originals if digest(homework_texts(cell)) == recorded]
        if not originals:
            raise KitError(
                f"There is no score, because the cell with the checks has been changed in {file.name}. Your teacher "
                "marks with the original checks. Copy your answers into a fresh copy of the homework."
            )
    return homework_in(originals[0]) if originals else {}
