"""Labelled files -> students. Work that is not surely one student's is nobody's until the teacher says whose."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256

from euleragent_kit.base.errors import KitError
from euleragent_kit.classroom.download import File, unpacked
from euleragent_kit.classroom.names import own_words, stem
from euleragent_kit.classroom.platforms import Label, Labels
from euleragent_kit.classroom.roster import Entries, Entry, Roster

DOCUMENTS = ".pdf", ".doc", ".docx"  # what is handed in by mistake


@dataclass
class Student:
    name: str
    id: str = ""
    entry: Entry | None = None
    uploads: Labels = field(default_factory=dict)
    code: str = ""  # of unmatched work: what unmatched.csv knows it by
    could_be: Entries = ()  # whose that work may be
    held_for: list[str] = field(default_factory=list)  # the unmatched work that may be this student's
    namesake: str = ""  # without a roster: someone who may be the same student

    @property
    def files(self) -> list[File]:
        """A platform's order of uploads comes before the times of saving."""
        return [file._replace(saved=(*(label.order or (0,)), *file.saved)) for file, label in self.uploads.items()]

    @property
    def newest(self) -> Label:
        return max(self.uploads.values(), key=lambda label: label.order)

    @property
    def work(self) -> str:
        """The name of a file that stands for it all."""
        return min(self.uploads, key=lambda file: (not file.may_hold_answers, file.name)).name


def students_of(
    labels: Labels, roster: Roster, assigned: Mapping[str, Entry | None]
) -> tuple[list[Student], list[File]]:
    """Those of the roster in its order, then any others; and the files that are no submission, such as a README.

    `assigned` is what the teacher has said of unmatched work, by its code.
    """
    senders: dict[tuple[str, str, tuple[str, ...]], Student] = {}
    for file, label in labels.items():
        sender = senders.setdefault((label.name, label.id, label.place), Student(label.name or label.id, label.id))
        sender.uploads[file] = label
    strays = [file for sender in senders.values() if not _is_submission(sender) for file in sender.uploads]
    submitted = [sender for sender in senders.values() if _is_submission(sender)]
    submitted.sort(key=lambda sender: (sender.name.casefold(), sender.id, sender.newest.place))
    students = _matched(submitted, roster, assigned) if roster.entries else _unlisted(submitted)
    return students, strays


def _is_submission(sender: Student) -> bool:
    is_work = any(file.may_hold_answers or file.name.lower().endswith(DOCUMENTS) for file in sender.uploads)
    return is_work or bool(sender.id or sender.newest.fits)


def _matched(senders: list[Student], roster: Roster, assigned: Mapping[str, Entry | None]) -> list[Student]:
    listed = {entry: Student(entry.name or entry.id, entry.id, entry) for entry in roster.entries}
    contested, unmatched = _contested(senders), []
    for sender in senders:
        label = sender.newest
        if len(label.fits) == 1 and label.fits[0] not in contested:
            listed[label.fits[0]].uploads |= sender.uploads
            continue
        sender.code = _code(sender)
        if owner := assigned.get(sender.code):
            # The platform would return a page with this label to someone else.
            listed[owner].uploads |= {file: each._replace(page="") for file, each in sender.uploads.items()}
            continue
        if sender.code not in assigned:
            sender.could_be = label.fits or _could_be(sender, roster)
        for entry in sender.could_be:
            listed[entry].held_for.append(sender.work)
        unmatched.append(sender)
    return [one for entry, one in listed.items() if one.uploads or not entry.is_test_student] + unmatched


def _contested(senders: list[Student]) -> set[Entry]:
    """Those whom two users of a platform fit, or the same name in two sections."""
    origins = defaultdict(set)
    for label in (sender.newest for sender in senders if len(sender.newest.fits) == 1):
        origins[label.fits[0], bool(label.id)].add((label.id, label.name) if label.id else label.place)
    return {entry for (entry, _), found in origins.items() if len(found) > 1}


def _could_be(sender: Student, roster: Roster) -> Entries:
    """Anyone who is named in its paths, or whose name it is like. A platform does not misspell a name."""
    files = list(sender.uploads)
    for zipped in [file for file in files if file.is_zip]:
        with suppress(KitError):
            files += unpacked(zipped)
    named = [entry for file in files for part in file.parts for entry in roster.named_in(stem(part))]
    if sender.id:
        return tuple(dict.fromkeys([*roster.called(sender.name), *named]))
    work = [file for file in sender.uploads if file.may_hold_answers or file.name == sender.work]
    names = dict.fromkeys([sender.name, *(stem(file.parts[-1]) for file in work)])
    return tuple(dict.fromkeys([*(entry for name in names for entry in roster.resembling(name)), *named]))


def _code(sender: Student) -> str:
    """From the names and the contents, so that next week's `hw.ipynb` is not taken for the same student's."""
    digest = sha256()
    for file in sorted(sender.uploads, key=lambda file: file.name):
        digest.update(f"{sender.name}/{sender.newest.place}/{file.parts[-1]}".encode())
        with suppress(KitError):
            digest.update(file.read())
    return f"w{digest.hexdigest()[:10]}"  # with a letter first, no spreadsheet takes it for a number


def _unlisted(senders: list[Student]) -> list[Student]:
    """Without a roster, each name is a student."""
    uses = Counter(sender.name for sender in senders)
    first_with: dict[tuple[str, ...], Student] = {}
    for sender in senders:
        if sender.id:
            continue
        own = own_words(sender.name)
        first = first_with.setdefault(own, sender)
        if first is not sender and sender.name.casefold().startswith(first.name.rpartition("/")[2].casefold()):
            sender.namesake = first.name
        if uses[sender.name] > 1:
            sender.name = "/".join([*sender.newest.place, sender.name])
    return senders
