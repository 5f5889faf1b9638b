"""Whose is each file? Only the first part of its path says so: the rest is the student's to choose."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from euleragent_kit.classroom.download import File
from euleragent_kit.classroom.roster import Entry, Roster, squash

# NAME[_LATE]_USER_FILE_the student's own name for it. NAME is in any script, or empty.
CANVAS = re.compile(
    r"(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>\d+)_(?:(?P<file>[1-9]\d*)_(?P<rest>.*)|(?:text|link)\.html)",
    re.DOTALL,
)
ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z\d]{5})_(?P<file>\d+)_(?P<rest>.*)", re.DOTALL)
COPY = re.compile(r"(?i)(?: ?\(\d+\)|-copy\d*|[ -]+copy|-\d\d?)$")
GROUP = re.compile(
    r"(?i)submissions(?: ?\(\d+\))?|late|(?:hw|homework|assignment|lesson|week|section|class)[ _-]?(?:\d+|[a-z])?"
)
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
    """Without the folders that a class or a part of it was put in. A student's own folder stays."""
    folders: dict[str, list[File]] = {}
    for file in files:
        if len(file.parts) > 1:
            folders.setdefault(file.parts[0], []).append(file._replace(parts=file.parts[1:]))
    alone = len({file.parts[0] for file in files if file.may_hold_answers}) == 1

    def holds_students(name: str, inside: list[File]) -> bool:
        work = [(_label(file, lessons, roster), file) for file in inside if file.may_hold_answers]
        if roster and _candidates(Label(name), roster):
            return False
        if len({canvas_user(file) for file in inside} - {""}) > 1:
            return True
        if GROUP.fullmatch(name) or name in lessons:  # unless nothing inside names a student either
            return any(len(file.parts) > 1 or not _is_group(label.name, lessons) for label, file in work)
        people = {
            (COPY.sub("", label.name), label.id)
            for label, file in work
            # Two loose notebooks in a folder on disk are more likely one student's two tries.
            if (zipped or roster or label.id or len(file.parts) > 1)
            and not (file.parts[0] == "notebooks" or _is_group(label.name, lessons))
        }
        if roster and len({at for person in people for at in _candidates(Label(*person), roster)}) > 1:
            return True
        return alone and (len(people) > 1 or all(file.parts[0] == name for _, file in work))

    groups = {name for name, inside in folders.items() if holds_students(name, inside)}
    if not groups:
        return files
    opened = [file._replace(parts=file.parts[file.parts[0] in groups and len(file.parts) > 1 :]) for file in files]
    return unwrapped(opened, zipped, roster, lessons)


def _is_group(name: str, lessons: Collection[str]) -> bool:
    return bool(GROUP.fullmatch(name)) or name.startswith((*lessons,))


def canvas_user(file: File) -> str:
    """The user's name, if the file's own name has the long numbers of a real download."""
    found = CANVAS.fullmatch(file.parts[-1])
    return found["name"] or found["id"] if found and len(found["file"] or "") > 2 else ""


def students_of(files: Iterable[File], roster: Roster | None, lessons: Collection[str]) -> list[Student]:
    """Those of the roster in its order, with or without files, and then any others."""
    labelled = [(_label(file, lessons, roster), file) for file in files]
    if not _is_canvas(labelled, lessons, roster):
        labelled = [(Label(_stem(file.parts[0], lessons)) if label.id else label, file) for label, file in labelled]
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


def _is_canvas(labelled: list[tuple[Label, File]], lessons: Collection[str], roster: Roster | None) -> bool:
    """Not if one "user" would have handed in the whole class's files: cs_101_20270001_a, cs_101_20270002_b, ..."""
    users = {label[:2] for label, _ in labelled}
    if len(users) > 1 or (roster and _candidates(labelled[0][0], roster)):
        return True
    own_names = {
        _stem(file.parts[0], lessons).partition(f"_{label.file}_")[2] for label, file in labelled if label.file
    }
    return len({COPY.sub("", name) for name in own_names}) < 2


def _stem(name: str, lessons: Collection[str]) -> str:
    """A file's name without its ending, or the lesson that it is."""
    stem = re.sub(r"(?i)\.ipynb.*|\.\w+$", "", name)
    lesson = "|".join([*map(re.escape, lessons), r"lesson[ _-]?\d\d?"])
    return re.sub(rf"(?i)[ ._-]*(?:{lesson})(?: ?\(\d+\))?", "", stem).strip(" ._-") or stem


def _label(file: File, lessons: Collection[str], roster: Roster | None) -> Label:
    if len(file.parts) > 1:
        return Label(file.parts[0])
    name = file.parts[0]
    for lesson in lessons:  # its number would pass for one of Canvas's
        name = name.replace(f"_{lesson}", "_lesson0")
    found = ANONYMOUS.fullmatch(name) or CANVAS.fullmatch(name)
    if not found:
        return Label(_stem(file.parts[0], lessons) or name)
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
    if label.id and (roster.is_from_canvas or not label.name):  # a namesake with another ID is someone else
        return [roster.by_id[squash(label.id)]] if squash(label.id) in roster.by_id else []
    plain = COPY.sub("", label.name)
    tries = (roster.by_key.get(squash(name)) for name in (label.name, plain, HOMEWORK.sub("", plain)))
    return next(filter(None, tries), [])
