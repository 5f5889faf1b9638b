"""The class list: Canvas's gradebook export, Moodle's grading worksheet, or any CSV with a column of names."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from euleragent_kit.base.errors import KitError
from euleragent_kit.classroom.names import is_routine, own_words, squash, words
from euleragent_kit.classroom.spreadsheet import read_id, read_table

CANVAS_IDS = "ID", "SIS User ID", "SIS Login ID", "Integration ID"
MOODLE_ID = "Identifier"
ID_TITLES = (
    *CANVAS_IDS,
    MOODLE_ID,
    "Student ID",
    "ID number",
    "OrgDefinedId",
    "Username",
    "Login",
    "Email",
    "Email address",
)
NAME_TITLES = (
    ("student",),
    ("name",),
    ("fullname",),
    ("studentname",),
    ("lastname", "firstname"),
    ("surname", "firstname"),
)
# Rows that describe the columns.
NOT_STUDENTS = re.compile(
    r"(?:max(?:imum)?|total|possible)?(?:points|marks|score)(?:possible)?|(?:due)?date|weight|outof"
    r"|(?:class|overall)?(?:totals?|average|mean|median|count|stddev|standarddeviation)(?:score)?"
)
ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
PARTICIPANT = re.compile(r"(?i)participant\W*(\d+)")
DATED = re.compile(r"(?P<who_and_when>.+_\d\d?_\d\d?)_(?P<title>.+)")
MOST_WORDS = 8  # in a student's name
SHORT_NUMBER = re.compile(r"\d{1,4}")  # among other words, as likely a year or a course as an ID


@dataclass(frozen=True, eq=False)
class Entry:
    name: str
    ids: dict[str, str]  # by their titles in ID_TITLES
    cells: tuple[str, ...]  # the whole row

    @property
    def id(self) -> str:
        return next(filter(None, self.ids.values()), "")

    @property
    def who(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.id else self.name or self.id

    @property
    def logins(self) -> set[str]:
        """Each ID, login and e-mail address, and the address's first part."""
        return {login.casefold() for value in self.ids.values() for login in (value, value.partition("@")[0]) if login}

    @property
    def spellings(self) -> set[str]:
        """The name, squashed, with the family name first and last."""
        one, _, other = self.name.partition(",") if "," in self.name else self.name.rpartition(" ")
        return {squash(one + other), squash(other + one)} - {""}

    @property
    def is_test_student(self) -> bool:
        """Canvas adds one when a teacher looks at the course as a student."""
        return "teststudent" in self.spellings


Entries = tuple[Entry, ...]


def either(entries: Entries) -> str:
    return " or ".join(entry.who for entry in entries)


@dataclass(frozen=True)
class Roster:
    """Without a file it is empty, and names nobody."""

    platform: str = ""  # "canvas" or "moodle", if that is where it is from
    header: tuple[str, ...] = ()
    full_marks: tuple[str, ...] = ()  # Canvas's row `Points Possible`
    entries: Entries = ()

    def cell(self, entry: Entry, title: str) -> str | None:
        """None if there is no such column."""
        at = self._columns.get(squash(title))
        return None if at is None else entry.cells[at]

    def with_id(self, number: str) -> Entries:
        """By the number that Canvas or Moodle puts in a file's name."""
        return self._by_id.get(squash(number), ())

    def with_login(self, login: str) -> Entries:
        return self._by_login.get(login.casefold(), ())

    def called(self, text: str) -> Entries:
        """Those with this name, ID or login, whatever its case and punctuation."""
        return self._by_key.get(squash(text), ())

    def named_by(self, name: str) -> Entries:
        """Those whom a file's or folder's name names, if it adds only routine words, such as `hw1` and `(1)`.

        As in Canvas's names, what follows two numbers is the work's title, unless it names somebody.
        """
        if exact := self.with_login(name):
            # Here punctuation counts, to tell `j_kim` from `jkim`. But `jkim-1` may still be a copy of `jkim`.
            spelled = [one for one in self.called(name) if squash(name) in one.spellings]
            return _once([*exact, *spelled, *self.with_login(re.sub(r"-\d+$", "", name))])
        if (dated := DATED.fullmatch(name)) and not self.named_in(dated["title"]):
            name = dated["who_and_when"]
        found: list[Entry] = []
        for run, others in _runs(name):
            if not others or (all(map(is_routine, others)) and not all(map(is_routine, run))):
                found += self.called("".join(run))
        return _once(found)

    def named_in(self, name: str) -> Entries:
        """As `named_by`, or else those whose name or login stands as whole words among any others."""
        if exact := self.named_by(name):
            return exact
        found: list[Entry] = []
        for run, _ in _runs(name):
            text = "".join(run)
            if self.called(text) and not all(map(is_routine, run)) and not SHORT_NUMBER.fullmatch(text):
                # `Joe Kim` holds the login `kim`, but may well be from Joseph Kim.
                found += [*self.called(text), *(one for one, own in self._name_words.items() if set(run) <= own)]
        return _once(found)

    def resembling(self, name: str) -> Entries:
        """Those who might have meant this name: it shares a word with theirs, holds it, or nearly spells it."""
        own = own_words(name)
        found = [one for one, theirs in self._name_words.items() if any(len(word) > 1 for word in theirs & set(own))]
        keys = [key for key in self._by_key if len(key) > 2 and not is_routine(key)]
        near = [key for key in keys if key in squash(name)]
        near += [word for word in words(name) if word in self._by_key and not word.isdecimal()]
        for text in ("".join(own), *own):
            near += get_close_matches(text, keys, cutoff=0.8)
        return _once([*found, *(one for key in near for one in self._by_key[key])])

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {squash(title): at for at, title in enumerate(self.header)}

    @cached_property
    def _by_id(self) -> dict[str, Entries]:
        return _index((squash(one.id), one) for one in self.entries)

    @cached_property
    def _by_login(self) -> dict[str, Entries]:
        return _index((login, one) for one in self.entries for login in one.logins)

    @cached_property
    def _by_key(self) -> dict[str, Entries]:
        return _index((key, one) for one in self.entries for key in one.spellings | set(map(squash, one.logins)))

    @cached_property
    def _name_words(self) -> dict[Entry, set[str]]:
        return {one: set(words(one.name)) for one in self.entries}


def _runs(name: str) -> Iterator[tuple[list[str], list[str]]]:
    """Each run of a name's words, and the words round it."""
    found = words(name)
    for start in range(len(found)):
        for stop in range(start + 1, min(start + MOST_WORDS, len(found)) + 1):
            yield found[start:stop], found[:start] + found[stop:]


def _once(entries: Iterable[Entry]) -> Entries:
    return tuple(dict.fromkeys(entries))


def _index(pairs: Iterable[tuple[str, Entry]]) -> dict[str, Entries]:
    index: dict[str, Entries] = {}
    for key, entry in pairs:
        if key:
            index[key] = (*index.get(key, ()), entry)
    return index


def read_roster(path: str | os.PathLike[str]) -> Roster:
    name = os.fspath(path)
    table = read_table(path, lambda titles: bool(_name_columns(titles)) or _is_worksheet(titles))
    if not table:
        raise KitError(
            f"{name} has no header with a `Student` or `Name` column. Export it from the gradebook as CSV, in English."
        )
    (_, header), *rows = table
    titles = list(map(squash, header))
    id_columns = {title: titles.index(squash(title)) for title in ID_TITLES if squash(title) in titles}
    full_marks: tuple[str, ...] = ()
    entries: dict[str, Entry] = {}
    for line, cells in rows:
        student = ", ".join(cells[at] for at in _name_columns(titles) if cells[at])
        try:
            entry = Entry(student, {title: _id(title, cells[at]) for title, at in id_columns.items()}, cells)
        except KitError as error:
            raise KitError(f"{name}, line {line}: {error}") from None
        if squash(student) == "pointspossible":
            full_marks = cells
        elif squash(entry.who) and not NOT_STUDENTS.fullmatch(squash(entry.who)):
            first = entries.setdefault(entry.id.casefold() or f"line {line}", entry)
            if first.name != student:
                raise KitError(f"{name}, line {line}: {student} has the ID {entry.id}, and so has {first.name}.")
    if not entries:
        raise KitError(f"{name} has a header, but no students.")
    return Roster(_platform(titles, full_marks), header, full_marks, tuple(entries.values()))


def _platform(titles: list[str], full_marks: tuple[str, ...]) -> str:
    if _is_worksheet(titles):
        return "moodle"
    if "id" in titles and (full_marks or "sisuserid" in titles or "sisloginid" in titles):
        return "canvas"
    return ""


def _is_worksheet(titles: list[str]) -> bool:
    """With anonymous marking it has no names."""
    return "identifier" in titles and "grade" in titles


def _name_columns(titles: list[str]) -> list[int]:
    for wanted in NAME_TITLES:
        if set(wanted) <= set(titles):
            return [titles.index(title) for title in wanted]
    return []


def _id(title: str, cell: str) -> str:
    if ROUNDED.fullmatch(cell):  # what is left of it could name another student
        if title == "ID":
            raise KitError(f"a spreadsheet has rounded the ID to {cell}. Export it again.")
        return ""
    if participant := PARTICIPANT.fullmatch(cell):
        return read_id(participant[1])
    return read_id(cell).removeprefix("#")  # Brightspace puts one before each ID
