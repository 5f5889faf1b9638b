"""How a download says whose each file is. One layout holds for the whole of it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from euleragent_kit.base.errors import KitError
from euleragent_kit.classroom.download import File
from euleragent_kit.classroom.names import COPY, own_words, stem, without_lesson
from euleragent_kit.classroom.platforms import PLATFORMS, Label, Labels, Layout, fitting_platforms
from euleragent_kit.classroom.roster import Roster, either

# Folders that hold students. The same name in two batches is one student, and in two sections it may be two.
BATCH = re.compile(r"(?i)(?:submissions|late|(?:hw|homework|assignment|lesson|week)(?:[ _-]?\d\d?|[ _-][a-z])?)?")
SECTION = re.compile(r"(?i:section|class)(?:[ _-]?(?:\d+|[A-Z])|[ _-][a-z])?")


def folders(files: Sequence[File], roster: Roster, depth: int = 0, is_whole_class: bool = True) -> Labels:
    """The outermost name counts, because the rest of the path is the student's to choose."""
    labels, inside = {}, defaultdict(list)
    for file in files:
        if len(file.parts) == depth + 1:
            labels[file] = _label_at(file, depth, roster)
        else:
            inside[file.parts[depth]].append(file)
    is_alone = is_whole_class and len({file.parts[depth] for file in files if file.may_hold_answers}) == 1
    for name, held in inside.items():
        label = _label_at(held[0], depth, roster)
        if not label.fits and _holds_students(name, held, depth, is_alone, roster):
            labels |= folders(held, roster, depth + 1, is_alone)
        else:
            labels |= dict.fromkeys(held, label)
    return labels


def _holds_students(name: str, held: list[File], depth: int, is_alone: bool, roster: Roster) -> bool:
    """It is named like a group, or holds several students of the roster, or is the one folder round them all."""
    below = [_names_in(file, depth + 1, roster) for file in held if file.may_hold_answers]
    below = [labels for labels in below if labels]
    if _is_batch(name) or SECTION.fullmatch(name):
        return bool(below)
    listed = {label.fits for labels in below for label in labels if label.fits}
    different = {tuple(own_words(label.name) or label.name for label in labels) for labels in below}
    return len(listed) > 1 or (is_alone and (bool(listed) or len(different) > 1))


def one_file_each(files: Sequence[File], roster: Roster) -> Labels:
    """The innermost name counts: the file's own, unless that is something like `hw1`."""
    names = {file: _names_in(file, 0, roster) for file in files}
    groups = {label for file in files if file.may_hold_answers for label in names[file][:-1] if not label.fits}
    labels = {}
    for file in files:
        found = [label for label in names[file] if label not in groups]
        labels[file] = found[-1] if found else _label_at(file, len(file.parts) - 1, roster)
    return labels


def _names_in(file: File, start: int, roster: Roster) -> list[Label]:
    """A label for each part of the path that could name a student."""
    labels = [_label_at(file, depth, roster) for depth in range(start, len(file.parts))]
    return [label for label in labels if label.fits or own_words(label.name) or label.name.isdecimal()]


def _label_at(file: File, depth: int, roster: Roster) -> Label:
    name = file.parts[depth]
    place = tuple(folder for folder in file.parts[:depth] if not _is_batch(folder))
    if depth + 1 < len(file.parts):
        return Label(name, roster.named_by(name), place=place, is_folder=True)
    return Label(stem(name), roster.named_in(stem(name)), place=place)


def _is_batch(folder: str) -> bool:
    return bool(BATCH.fullmatch(COPY.sub("", without_lesson(folder))))


LAYOUTS = PLATFORMS | {
    "folders": Layout("a folder for each student", folders),
    "files": Layout("a file for each student", one_file_each),
}


def label_files(files: Sequence[File], roster: Roster, asked: str | None) -> tuple[str, Labels]:
    """The layout's title, and a label for every file. Raises KitError where it would have to guess."""
    if asked is not None and asked not in LAYOUTS:
        raise KitError(f"There is no layout `{asked}`. There are: {', '.join(LAYOUTS)}.")
    layout = LAYOUTS[asked or _find_layout(files, roster)]
    labels = layout.read(files, roster)
    if not labels:
        raise KitError(f"No file in the download is named as {layout.title} names them. Leave --layout out.")
    # What the teacher has added to a platform's download, such as work that came by e-mail, needs an exact name.
    for file, label in folders([file for file in files if file not in labels], roster).items():
        labels[file] = label._replace(fits=roster.named_by(label.name))
    return layout.title, labels


def _find_layout(files: Sequence[File], roster: Roster) -> str:
    work = [file for file in files if file.may_hold_answers] or files
    fitting = dict(fitting_platforms(work, roster)) or _fitting_by_hand(work, roster)
    (best, ours), *rivals = fitting.items()
    for rival, theirs in rivals:
        for file in work:
            one, other = ours.get(file), theirs.get(file)
            if one and other and roster.entries and (one.fits == other.fits or not (one.fits and other.fits)):
                continue
            if _owner(one) != _owner(other):
                raise KitError(
                    f"Two layouts fit this download, so nothing was marked. {file.name} is from "
                    f"{_owner(one)} with --layout {best} ({LAYOUTS[best].title}), and from "
                    f"{_owner(other)} with --layout {rival} ({LAYOUTS[rival].title}). Give the one that is right."
                )
    return best


def _owner(label: Label | None) -> str:
    if label is None:
        return "nobody"
    return either(label.fits) or label.name


def _fitting_by_hand(work: Sequence[File], roster: Roster) -> dict[str, Labels]:
    """`folders`, `files` or both, with the better fit first."""
    outer, inner = folders(work, roster), one_file_each(work, roster)
    student_folders = {label for label in outer.values() if label.is_folder}
    if not student_folders:
        return {"files": inner}
    # A layout fits if, of the work in those folders, it matches at least half as much to the roster as the other does.
    in_folders = [file for file in work if outer[file].is_folder]
    by_folder = sum(1 for file in in_folders if outer[file].fits)
    by_file = sum(1 for file in in_folders if inner[file].fits and not inner[file].is_folder)
    if by_file > 2 * by_folder:
        return {"files": inner}
    if by_folder:
        return {"folders": outer, "files": inner} if 2 * by_file >= by_folder else {"folders": outer}
    # No roster settles it. Each folder may be a group, if the names inside are as many, and one folder has several.
    inside = defaultdict(set)
    for file in in_folders:
        name = own_words(inner[file].name)
        if name and inner[file].name != outer[file].name and _has_answer_cells(file):
            inside[outer[file]].add(name)
    if any(len(names) > 1 for names in inside.values()) and len(set().union(*inside.values())) >= len(student_folders):
        return {"folders": outer, "files": inner}
    return {"folders": outer}


def _has_answer_cells(file: File) -> bool:
    with suppress(KitError):
        return file.is_zip or b"%%exercise" in file.read()
    return False
