"""Makes a learner's copy of the course, or brings it up to date.

The order of the work is what makes it safe to interrupt. Changed files are copied aside, then the answers are written
to the folder's record, and only then is a lesson replaced. An answer leaves the record when it is in its new lesson.
"""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from pydantic import BaseModel

from euleragent_kit import __version__
from euleragent_kit.base.errors import KitError, Unreadable
from euleragent_kit.base.files import read_bytes, write_bytes
from euleragent_kit.base.text import counted
from euleragent_kit.course.library import all_practice
from euleragent_kit.course.material import MATERIAL, is_the_kits_own, shipped_files, shipped_lessons
from euleragent_kit.course.upgrading.carrying import KEPT, CarriedAnswer, place_answers, take_answers
from euleragent_kit.course.upgrading.editions import (
    Copy,
    Notebook,
    digest,
    edition_of,
    first_release,
    learners_copy,
    notebook_bytes,
    read_notebook,
)

RECORD = ".euleragent-course.json"


class Manifest(BaseModel):
    files: dict[str, str]  # a digest of each file as it shipped, but for lessons, which carry their own
    answers: dict[str, CarriedAnswer] = {}  # on their way from an old lesson to a new one


@dataclass(frozen=True)
class Changes:
    added: int
    upgraded: int
    carried: dict[str, bool]  # for each answer, whether its task has changed
    copied: int  # how many of those came from notebooks that the learner renamed or copied
    unplaced: list[str]
    kept: Path | None
    left: dict[str, str]  # for each lesson that was left alone, the reason

    def sentences(self) -> Iterator[str]:
        if self.added:
            yield f"Added {counted(self.added, 'file')}."
        if self.upgraded:
            yield f"Upgraded {counted(self.upgraded, 'file')} to this kit's edition."
        if self.carried:
            yield f"Carried over {counted(len(self.carried), 'answer')}."
        if self.copied:
            yield f"{self.copied} came from notebooks that you renamed or copied. Those stay as they are."
        if self.kept and (self.upgraded or self.carried):
            yield f"Your earlier files, with all that you wrote in them, are kept in {self.kept}."
        if again := [name for name, task_changed in self.carried.items() if task_changed]:
            yield f"These exercises have changed since you answered them: {', '.join(again)}."
        if self.unplaced:
            names = ", ".join(self.unplaced)
            yield f"Only in {KEPT}, as the exercise has gone or has another answer of yours: {names}."
        for name, reason in self.left.items():
            yield f"{name} stays as it is: {reason}. Mend it, or rename it to get a new one, and run this again."


def update_course(folder: Path) -> list[str]:
    """Returns what to tell the learner."""
    if folder.is_file():
        raise KitError(f"Cannot put the course in {folder}: it is a file, not a folder.")
    if is_the_kits_own(folder):
        return ["These are the kit's own lessons, so they stay as they are."]
    exercises = all_practice()
    fresh = {f"notebooks/{path.name}": learners_copy(path, exercises) for path in shipped_lessons()}
    copies, others, left = _read_lessons(folder, fresh)
    if any(_numbers(copy.edition.kit) > _numbers(__version__) for copy in copies.values()):
        return ["A newer euleragent-kit wrote these lessons, so they stay as they are. Update the kit."]
    record = _read_record(folder)
    old = {name: copy for name, copy in copies.items() if name not in fresh or not _is_current(copy, fresh[name])}
    shipped = {path.relative_to(MATERIAL).as_posix(): read_bytes(path) for path in shipped_files()}
    files, edited = _files_to_write(folder, shipped, record)
    added = [name for name in (*fresh, *files) if not os.path.lexists(folder / name)]

    changed = {name: copy.data for name, copy in old.items() if name not in fresh or _is_changed(name, copy)}
    kept = _keep(folder, changed | edited)
    if record.answers:  # an earlier run began this work, and kept files too
        kept = folder / KEPT
    record.answers |= take_answers(list(old.values()), list(copies.values()), list(fresh.values()))
    # Only at an upgrade: at any other time, to rename a lesson is to ask for a blank one.
    upgrading = old or not (folder / RECORD).exists()
    elsewhere = take_answers(others, [*others, *copies.values()], list(fresh.values())) if upgrading else {}
    _write_record(folder, record)

    carried: dict[str, bool] = {}
    for name, notebook in fresh.items():
        if name in left:
            continue
        is_new = name in old or name in added
        notebook = notebook if is_new else copies[name].notebook
        placed = place_answers(elsewhere | record.answers if is_new else record.answers, notebook)
        if is_new or placed:
            write_bytes(folder / name, notebook_bytes(notebook))
        carried |= placed
    for name in old.keys() - fresh.keys():
        with suppress(OSError):
            (folder / name).unlink()  # the course no longer has this lesson, and it was kept above
    for name in files:
        write_bytes(folder / name, shipped[name])

    waiting = {exercise for name in left.keys() & fresh.keys() for exercise in edition_of(fresh[name]).exercises}
    copied = len(carried.keys() - record.answers.keys())
    unplaced = [name for name in record.answers if name not in carried and name not in waiting]
    record.answers = {name: answer for name, answer in record.answers.items() if name in waiting}
    record.files |= {name: digest(data) for name, data in shipped.items()}
    _write_record(folder, record)

    upgraded = {*old, *files} - {*added}
    return list(Changes(len(added), len(upgraded), carried, copied, unplaced, kept, left).sentences())


def _read_lessons(folder: Path, fresh: dict[str, Notebook]) -> tuple[dict[str, Copy], list[Copy], dict[str, str]]:
    """The lessons of any edition, the learner's other notebooks, and why each lesson that is left alone must be."""
    copies, others, left = {}, [], {}
    for path in sorted(folder.glob("notebooks/*.ipynb")):
        name = f"notebooks/{path.name}"
        try:
            data = read_bytes(path)
            notebook = read_notebook(data)
        except Unreadable as error:
            if name in fresh or path.name in first_release().lessons:
                left[name] = error.reason
            continue
        copy = Copy(data, notebook, edition_of(notebook, path.name))
        if name not in fresh and copy.edition.file != path.name:
            others.append(copy)
        elif _may_replace(path):
            copies[name] = copy
        else:
            left[name] = "it is read-only, or a link"
    for name in fresh.keys() - copies.keys() - left.keys():
        if os.path.lexists(folder / name):  # which a disk that ignores case allows
            left[name] = "its name is in other letters"
    return copies, others, left


def _may_replace(path: Path) -> bool:
    return path.is_file() and not path.is_symlink() and os.access(path, os.W_OK)


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:3]]


def _is_current(copy: Copy, fresh: Notebook) -> bool:
    return copy.edition.text == edition_of(fresh).text


def _is_changed(name: str, copy: Copy) -> bool:
    return digest(copy.notebook["cells"]) != copy.edition.cells and digest(copy.data) != first_release().files.get(name)


def _files_to_write(folder: Path, shipped: dict[str, bytes], record: Manifest) -> tuple[list[str], dict[str, bytes]]:
    """Those that are missing or that the kit has newer, and the learner's version of each that they have edited."""
    names, edited = [], {}
    for name, data in shipped.items():
        path, before = folder / name, record.files.get(name)
        if not os.path.lexists(path):
            names.append(name)
        elif before not in (None, digest(data)) and _may_replace(path) and (there := read_bytes(path)) != data:
            names.append(name)
            if digest(there) != before:
                edited[name] = there
    return names, edited


def _keep(folder: Path, files: dict[str, bytes]) -> Path | None:
    if not files:
        return None
    kept = next(path for number in count(1) if not os.path.lexists(path := folder / KEPT / str(number)))
    for name, data in files.items():
        write_bytes(kept / name, data)
    return kept


def _read_record(folder: Path) -> Manifest:
    try:
        return Manifest.model_validate(json.loads(read_bytes(folder / RECORD)))
    except (Unreadable, ValueError):  # at worst, a file is kept that need not have been
        return Manifest(files=first_release().files)


def _write_record(folder: Path, record: Manifest) -> None:
    if record != _read_record(folder):
        write_bytes(folder / RECORD, json.dumps(record.model_dump(), indent=1).encode())
