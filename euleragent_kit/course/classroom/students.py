"""Whose is each file? Only the first part of its path says so: the rest is the student's to choose."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from euleragent_kit.course.classroom.download import File
from euleragent_kit.course.classroom.roster import Entry, Roster, squash

# NAME[_LATE]_USER_FILE_the student's own name for it. NAME is in any script, or empty.
CANVAS = re.compile(
    r"(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>\d+)_(?:(?P<file>[1-9]\d*)_(?P<rest>.*)|(?:text|link)\.html)",
    re.DOTALL,
)
ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z\d]{5})_(?P<file>\d+)_(?P<rest>.*)", re.DOTALL)
COPY = re.compile(r"(?i)(?: ?\(\d+\)|-copy\d*|[ -]+copy|-\d\d?)$")
HOMEWORK = re.compile(r"(?i)(?:^|[ _-])(?:hw|homework|assignment)[ _-]?\d{0,2}(?=$|[ _-])")


class Label(NamedTuple):
    """What the name of a file or folder says."""

    name: str
    id: str = ""  # Canvas's, of the user
    file: str = ""  # Canvas's, of the upload: a later one is higher
    late: bool = False


@dataclass
class Student:
    name: str
    id: str = ""
    entry: Entry | None = None
    files: list[File] = field(default_factory=list)
    label: Label = Label("")  # of the newest upload
    doubt: str = ""  # about who this is. It may name others, so it is for the teacher only.


def unwrapped(files: list[File], zipped: bool, roster: Roster | None, lessons: Collection[str]) -> list[File]:
    """Without the folder that a whole class was put in. One student's own folder stays."""
    if len({file.parts[0] for file in files}) != 1 or any(len(file.parts) == 1 for file in files):
        return files
    if roster and _candidates(Label(files[0].parts[0]), roster):
        return files
    inner = [file._replace(parts=file.parts[1:]) for file in files]
    labels = [
        (_label(file, lessons, None), len(file.parts) > 1)
        for file in inner
        if (file.is_notebook or file.is_zip)
        and file.parts[0] != "notebooks"
        and not file.parts[0].startswith((*lessons,))
    ]
    people = {label[:2] for label, in_folder in labels if zipped or in_folder or label.id}
    return inner if len(people) > 1 else files


def canvas_user(file: File) -> str:
    """The user's ID, if the file's own name has the long numbers of a real download."""
    found = CANVAS.fullmatch(file.parts[-1])
    return found["id"] if found and len(found["file"] or "") > 2 else ""


def students_of(files: Iterable[File], roster: Roster | None, lessons: Collection[str]) -> list[Student]:
    """Those of the roster in its order, with or without files, and then any others."""
    labelled = [(_label(file, lessons, roster), file) for file in files]
    fits = {label[:2]: _candidates(label, roster) if roster else [] for label, _ in labelled}
    claims = Counter(at for _, at in {(id, at) for (_, id), found in fits.items() if id for at in found})
    listed = [Student(entry.name or entry.id, entry.id, entry) for entry in (roster.entries if roster else ())]
    others: dict[tuple[str, str], Student] = {}
    for label, file in sorted(labelled, key=lambda pair: int(pair[0].file or 0)):
        found = fits[label[:2]]
        if len(found) == 1 and claims[found[0]] < 2:
            student = listed[found[0]]
        else:
            student = others.setdefault(label[:2], Student(label.name or label.id, label.id))
            if roster:
                names = " or ".join(f"{listed[at].name} ({listed[at].id})".removesuffix(" ()") for at in found)
                also = ", and so could another submission" * (len(found) == 1)
                student.doubt = f"It could be from {names}{also}." if found else "Nobody on the roster fits this name."
        student.files.append(file._replace(saved=(int(label.file or 0), *file.saved)))
        student.label = label
    for student in () if roster else others.values():
        if (plain := COPY.sub("", student.name)) != student.name and (plain, "") in others:
            student.doubt = f"This may be a second submission from {plain}. It is marked as another student's."
    return listed + sorted(others.values(), key=lambda student: (student.name.casefold(), student.id))


def _label(file: File, lessons: Collection[str], roster: Roster | None) -> Label:
    if len(file.parts) > 1:
        return Label(file.parts[0])
    name = file.parts[0]
    for lesson in lessons:  # its number would pass for one of Canvas's
        name = name.replace(f"_{lesson}", "_").replace(f"-{lesson}", "_")
    found = ANONYMOUS.fullmatch(name) or CANVAS.fullmatch(name)
    if not found:
        stem = re.sub(r"(?i)\.ipynb.*|\.\w+$", "", name)
        return Label(stem.rstrip("_") or name)
    # A name that ends in a number, such as student_7, moves Canvas's two numbers along by one.
    longer = f"{found['name']}_{found['id']}"
    if roster and (upload := re.match(r"(\d+)_", found["rest"] or "")):
        at = roster.by_id.get(squash(found["file"]))
        if at is not None and squash(longer) in roster.entries[at].spellings:
            return Label(longer, found["file"], upload[1])
    return Label(found["name"], found["id"], (found["file"] or "")[:18], bool(found["late"]))


def _candidates(label: Label, roster: Roster) -> Sequence[int]:
    if label.name == "anon" and label.id:
        return []
    if label.id and roster.is_from_canvas:  # a namesake with another ID is someone else
        return [roster.by_id[squash(label.id)]] if squash(label.id) in roster.by_id else []
    plain = COPY.sub("", label.name)
    tries = (roster.by_key.get(squash(name)) for name in (label.name, plain, HOMEWORK.sub("", plain)))
    return next(filter(None, tries), [])
