"""How each course platform names the files of a download."""

import os
import re
from collections.abc import Callable, Collection, Sequence
from statistics import multimode
from typing import NamedTuple

from euleragent_kit.classroom.download import File
from euleragent_kit.classroom.names import is_routine, own_words, says_nothing, squash, stem
from euleragent_kit.classroom.roster import Entries, Roster

# NAME[_LATE]_USER_UPLOAD_FILE. NAME is in any script, or empty, and may itself end in a number.
CANVAS = re.compile(r"(?=(?P<late>_LATE|_late)?_(?P<id>\d+)_(?:(?P<upload>[1-9]\d{0,17})_|(?:text|link)\.html$))")
CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?anon_(?P<id>[A-Za-z\d]{5})_(?P<upload>\d{1,18})_")
MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_")
BLACKBOARD = re.compile(r"(?P<title_and_login>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})")
MONTHS = "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"
BRIGHTSPACE = re.compile(
    rf"(?P<id>\d+-\d+) - (?P<name>.+?) - (?P<month>{'|'.join(MONTHS)})\w* (?P<day>\d\d?), (?P<year>\d{{4}})"
    r" (?P<hour>\d\d?)\D?(?P<minute>\d\d)\s(?P<half>[AP]M)"
)


class Label(NamedTuple):
    """What a file's path says about its owner."""

    name: str
    fits: Entries  # on the roster
    id: str = ""  # the platform's, of the user
    place: tuple[str, ...] = ()  # the folders that tell it from a namesake's
    order: tuple[int, ...] = ()  # of the upload: a later one is greater
    late: bool = False
    page: str = ""  # what the name of a feedback page must hold, for the platform to take it back
    is_folder: bool = False


Labels = dict[File, Label]


def canvas(files: Sequence[File], roster: Roster) -> Labels:
    return _by_part(files, roster, lambda part: _canvas_label(part, roster))


def _canvas_label(part: str, roster: Roster) -> Label | None:
    if found := CANVAS_ANONYMOUS.match(part):
        page = f"_{found['id']}_{found['upload']}"
        return Label("anon", (), found["id"], order=(int(found["upload"]),), late=bool(found["late"]), page=page)
    readings = [(part[: found.start()], found) for found in CANVAS.finditer(part)]
    if not readings:
        return None
    agreed = [(name, found) for name, found in readings if set(roster.with_id(found["id"])) & set(roster.called(name))]
    name, found = (agreed or readings)[0]
    if name and says_nothing(name) and not agreed:
        return None
    fits = roster.with_id(found["id"]) if roster.platform == "canvas" else roster.called(name)
    page = f"_{found['id'][:20]}_{found['upload']}" if found["upload"] else ""
    return Label(name, fits, found["id"], order=(int(found["upload"] or 0),), late=bool(found["late"]), page=page)


def moodle(files: Sequence[File], roster: Roster) -> Labels:
    def label(part: str) -> Label | None:
        if not (found := MOODLE.match(part)):
            return None
        name, fits = found["name"], roster.called(found["name"])
        if roster.platform == "moodle":
            # A group's folder has the group's ID, which may also be some participant's. So the name must agree.
            user = roster.with_id(found["id"])
            fits = tuple(one for one in user if any(each in squash(name) for each in one.spellings or ["participant"]))
        return Label(name, fits, found["id"], page=f"_{found['id'][:20]}_assignsubmission_file")

    return _by_part(files, roster, label)


def blackboard(files: Sequence[File], roster: Roster) -> Labels:
    """A title and a login may both hold underscores. The title is what all the names begin with."""
    starts = [found["title_and_login"] for file in files for part in file.parts if (found := BLACKBOARD.match(part))]
    title = os.path.commonprefix(starts).rpartition("_")[0]

    def label(part: str) -> Label | None:
        if not (found := BLACKBOARD.match(part)):
            return None
        pieces = found["title_and_login"].split("_")
        logins = ["_".join(pieces[start:]) for start in range(1, title.count("_") + 2)]
        fits = tuple(one for login in logins for one in roster.with_login(login))
        return Label(logins[-1], fits, logins[-1], order=tuple(map(int, found["time"].split("-"))))

    return _by_part(files, roster, label)


def brightspace(files: Sequence[File], roster: Roster) -> Labels:
    def label(part: str) -> Label | None:
        if not (found := BRIGHTSPACE.match(part)):
            return None
        hour = int(found["hour"]) % 12 + (12 if found["half"] == "PM" else 0)
        order = int(found["year"]), MONTHS.index(found["month"]), int(found["day"]), hour, int(found["minute"])
        return Label(found["name"], roster.called(found["name"]), found["id"], order=order)

    return _by_part(files, roster, label)


def _by_part(files: Sequence[File], roster: Roster, read: Callable[[str], Label | None]) -> Labels:
    """By the first part of each path that has the platform's form. In a student's own folder, none counts."""
    labels = {}
    for file in files:
        for depth, part in enumerate(file.parts, 1):
            if label := read(part):
                labels[file] = label
            if label or (depth < len(file.parts) and roster.named_by(part)):
                break
    return labels


class Layout(NamedTuple):
    title: str
    read: Callable[[Sequence[File], Roster], Labels]


PLATFORMS = {
    "moodle": Layout("Moodle", moodle),
    "blackboard": Layout("Blackboard", blackboard),
    "brightspace": Layout("Brightspace", brightspace),
    "canvas": Layout("Canvas", canvas),  # last, as the others' names can hold two numbers too
}


def commonest_platforms(work: Sequence[File], roster: Roster) -> list[str]:
    """Each path has the form of one platform, or of none. Files that a teacher has added do not outvote a platform."""
    forms: dict[File, str] = {}
    for name, layout in PLATFORMS.items():
        labels = layout.read([file for file in work if file not in forms], roster)
        if name != "canvas" or _is_from_canvas(labels, len(work), roster):
            forms |= dict.fromkeys(labels, name)
    return multimode(forms.values())


def _is_from_canvas(labels: Labels, files: int, roster: Roster) -> bool:
    """People type its form too, with a date or a course's number: `mkim_3_15_hw1`, `cs_101_2027_adiaz`."""
    undated = [label for label in labels.values() if not is_routine(str(label.order[0]))]
    if any(label.fits and not is_by_id_alone(label, roster) for label in undated):
        return True
    if not roster.entries and _are_several(undated) and len({label.order for label in undated}) > 1:
        return True
    if 2 * len(labels) < files:
        return False
    if len({label.id for label in labels.values()}) > 1 or any(label.fits for label in labels.values()):
        return True
    return len({own_words(stem(file.name).replace(label.page, " ")) for file, label in labels.items()}) == 1


def is_by_id_alone(label: Label, roster: Roster) -> bool:
    """It has a name, which is not that of the student whom its ID fits."""
    return bool(label.name and set(label.fits) - set(roster.called(label.name)))


def is_a_download(files: Sequence[File]) -> bool:
    """Whether a platform's form names several users among them."""
    return any(_are_several(layout.read(files, Roster()).values()) for layout in PLATFORMS.values())


def _are_several(labels: Collection[Label]) -> bool:
    return len({label.id for label in labels}) > 1 and len({label.name or label.id for label in labels}) > 1
