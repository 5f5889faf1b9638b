"""How a download says whose each file is. One layout holds for the whole of it."""

import re
from collections import defaultdict
from collections.abc import Sequence

from euleragent_kit.base.errors import KitError
from euleragent_kit.classroom.download import File
from euleragent_kit.classroom.names import COPY, own_words, says_nothing, stem, without_lesson, words
from euleragent_kit.classroom.platforms import (
    PLATFORMS,
    Label,
    Labels,
    Layout,
    canvas,
    commonest_platforms,
    is_by_id_alone,
)
from euleragent_kit.classroom.roster import Roster

# A letter stands apart, as in `Week B`, so that `hwu` and `weeks` are students.
GROUP = re.compile(
    r"(?i:submissions|late|hw|homework|assignment|lesson|week|section|class)(?:[ _-]?\d+|[ _-][A-Za-z])?"
    r"|(?i:section|class)[A-Z]"
)


def folders(files: Sequence[File], roster: Roster, depth: int = 0, is_whole_class: bool = True) -> Labels:
    """The outermost name that is not a group's, because the rest of the path is the student's to choose."""
    labels, inside = {}, defaultdict(list)
    for file in files:
        labels[file] = _label_at(file, depth, roster)
        if labels[file].is_folder and not labels[file].fits:
            inside[file.parts[depth]].append(file)
    is_alone = is_whole_class and len({file.parts[depth] for file in files if file.may_hold_answers}) == 1
    for name, held in inside.items():
        if _is_group(name, [_names_below(file, depth, roster) for file in held], is_alone):
            labels |= folders(held, roster, depth + 1, is_alone)
    return labels


def _is_group(folder: str, paths: list[list[Label]], is_alone: bool) -> bool:
    """It is named like one, or holds several students of the roster, or is the one folder round them all."""
    name = COPY.sub("", without_lesson(folder))
    if not name or GROUP.fullmatch(name):
        return any(paths)
    listed = {label.fits for path in paths for label in path if label.fits}
    names = {tuple(own_words(label.name) or label.name for label in path) for path in paths if path}
    return len(listed) > 1 or (is_alone and (bool(listed) or len(names) > 1))


def _names_below(file: File, depth: int, roster: Roster) -> list[Label]:
    labels = [_label_at(file, at, roster) for at in range(depth + 1, len(file.parts)) if file.may_hold_answers]
    return [label for label in labels if label.fits or not says_nothing(label.name)]


def one_file_each(files: Sequence[File], roster: Roster) -> Labels:
    """The file's own name, in which a student's may stand among other words."""
    labels = {file: _label_at(file, len(file.parts) - 1, roster) for file in files}
    return {file: label._replace(fits=roster.named_in(label.name)) for file, label in labels.items()}


def _label_at(file: File, depth: int, roster: Roster) -> Label:
    is_folder = depth + 1 < len(file.parts)
    name = file.parts[depth] if is_folder else stem(file.parts[depth])
    place = tuple(folder for folder in file.parts[:depth] if not says_nothing(folder))
    return Label(name, roster.named_by(name), place=place, is_folder=is_folder)


LAYOUTS = PLATFORMS | {
    "folders": Layout("a folder for each student", folders),
    "files": Layout("a file for each student", one_file_each),
}


def label_files(files: Sequence[File], roster: Roster, asked: str | None) -> tuple[str, Labels]:
    """The layout's title, and a label for every file. Raises KitError where it would have to guess."""
    if asked is not None and asked not in LAYOUTS:
        raise KitError(f"There is no layout `{asked}`. There are: {', '.join(LAYOUTS)}.")
    layout = LAYOUTS[asked or _find_layout([file for file in files if file.may_hold_answers] or files, roster)]
    labels = layout.read(files, roster)
    if not labels:
        raise KitError(f"No file in the download is named as {layout.title} names them. Leave --layout out.")
    # The teacher added the rest, such as work that came by e-mail. A folder that holds an upload is a group.
    groups = {file.parts[:depth] for file in labels for depth in range(len(file.parts))}
    added = defaultdict(list)
    for file in files:
        if file not in labels:
            added[max(depth for depth in range(len(file.parts)) if file.parts[:depth] in groups)].append(file)
    for depth, beside in added.items():
        labels |= folders(beside, roster, depth, is_whole_class=False)
    return layout.title, labels


def _find_layout(work: Sequence[File], roster: Roster) -> str:
    platforms = commonest_platforms(work, roster)
    if len(platforms) > 1:
        raise _two_fit(platforms[0], platforms[1], "As much of the work is named in one way as in the other.")
    if platforms == ["canvas"]:
        # The ID may be part of a date, so it must not overrule a name.
        by_id = {file: one for file, one in canvas(work, roster).items() if is_by_id_alone(one, roster)}
        _stop_if_they_differ("canvas", by_id, one_file_each(list(by_id), roster))
    if platforms:
        return platforms[0]
    layout = _folders_or_files(work, roster)
    if not roster.entries:
        _stop_if_canvas_joins(layout, work)
    return layout


def _folders_or_files(work: Sequence[File], roster: Roster) -> str:
    """The one that finds more students. But a name inside a student's folder never quietly overrules the folder's."""
    outer, inner = folders(work, roster), one_file_each(work, roster)
    in_folders = {file: label for file, label in outer.items() if label.is_folder}
    if not in_folders:
        return "files"
    if not roster.entries:
        if len(_names_inside(in_folders)) > len(set(in_folders.values())):
            cause = f"{', '.join(sorted({label.name for label in in_folders.values()})[:3])} may be students or groups."
            raise _two_fit("folders", "files", f"{cause} A roster would settle it.")
        return "folders"
    by_folder, by_file = _students_found(outer), _students_found(inner)
    if by_file >= by_folder:
        _stop_if_they_differ("folders", outer, inner)
    return "files" if by_file > by_folder else "folders"


def _stop_if_canvas_joins(layout: str, work: Sequence[File]) -> None:
    """`wu_3_15_hw1` and `wu_3_15_graphs` are one student's to Canvas. That is no rival if it leaves nobody else."""
    labels, uploads = LAYOUTS[layout].read(work, Roster()), canvas(work, Roster())
    senders = defaultdict(set)
    for file, label in labels.items():
        sender = uploads[file] if file in uploads and not label.is_folder else label
        senders[sender.name, sender.id].add(label.name)
    for first, *others in map(sorted, senders.values()):
        if others and len(senders) > 1:
            cause = f"{first} and {others[0]} may be one student or two. A roster would settle it."
            raise _two_fit("canvas", layout, cause)


def _students_found(labels: Labels) -> int:
    return len({label.fits for label in labels.values() if len(label.fits) == 1})


def _names_inside(in_folders: Labels) -> set[frozenset[str]]:
    """What the path of each answered notebook adds to its folder's name."""
    return {
        name
        for file, label in in_folders.items()
        if (name := frozenset(own_words(stem(file.name))) - set(words("/".join([*label.place, label.name]))))
        and file.has_answer_cells()
    }


def _stop_if_they_differ(layout: str, labels: Labels, by_file: Labels) -> None:
    for file, label in labels.items():
        if others := [entry for entry in by_file[file].fits if label.fits and entry not in label.fits]:
            raise _two_fit(layout, "files", f"{file.name} is from {label.fits[0].who}, or from {others[0].who}.")


def _two_fit(one: str, other: str, cause: str) -> KitError:
    choices = " or ".join(f"--layout {name} ({LAYOUTS[name].title})" for name in (one, other))
    return KitError(f"Two layouts fit this download, so nothing was marked. {cause} Give {choices}.")
