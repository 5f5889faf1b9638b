"""The class list: Canvas's gradebook export, or any CSV with a column of names."""

import csv
import io
import os
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from euleragent_kit.base.errors import KitError
from euleragent_kit.spec.source import Source

CANVAS = "ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section"  # in the order it imports
OTHER = "Student ID", "ID number", "Username", "Login", "Email", "Email address"
NAMES = "student", "name", "fullname", "studentname"
SPLIT_NAMES = ("lastname", "firstname"), ("surname", "firstname")
ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


def squash(text: str) -> str:
    """Letters and digits only, as Canvas puts a name into a file's name. A number loses its leading zeros."""
    letters = "".join(c for c in unicodedata.normalize("NFKC", text).casefold() if unicodedata.category(c)[0] in "LMN")
    return letters.lstrip("0") or letters[:1] if letters.isdecimal() else letters


class Entry(NamedTuple):
    name: str
    ids: dict[str, str]  # by their titles in CANVAS or OTHER
    cells: tuple[str, ...]  # the whole row

    @property
    def id(self) -> str:
        return next((value for title, value in self.ids.items() if value and title not in CANVAS[-2:]), "")

    @property
    def spellings(self) -> set[str]:
        last, _, first = self.name.partition(",")
        return {squash(self.name), squash(first + last)} - {""}

    @property
    def keys(self) -> set[str]:
        ids = [value for title, value in self.ids.items() if title not in CANVAS[-2:]]
        return self.spellings | {squash(key) for value in ids for key in (value, value.partition("@")[0])} - {""}


@dataclass(frozen=True)
class Roster:
    header: tuple[str, ...]
    possible: tuple[str, ...]  # Canvas's row of full marks
    entries: tuple[Entry, ...]

    @property
    def is_from_canvas(self) -> bool:
        """Only then is its `ID` the number in the names of Canvas's files."""
        titles = self.entries[0].ids.keys()
        return "ID" in titles and bool(self.possible or {"SIS User ID", "SIS Login ID"} & titles)

    @cached_property
    def by_key(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for number, entry in enumerate(self.entries):
            for key in entry.keys:
                found.setdefault(key, []).append(number)
        return found

    @cached_property
    def by_id(self) -> dict[str, int]:
        return {squash(entry.ids["ID"]): at for at, entry in enumerate(self.entries) if entry.ids.get("ID")}


def read_roster(path: str | os.PathLike[str]) -> Roster:
    name, source = os.fspath(path), Source.of_file(path)
    if source.fault:
        raise KitError(f"Cannot read {name}: it is not UTF-8 text of 5 MB or less. In Excel, save it as 'CSV UTF-8'.")
    if not source.text.strip():
        raise KitError(f"{name} is empty. Export it from the gradebook as CSV.")
    if curly := re.search(r"(?m)(?:^|[,;\t]) *[“„]", source.text):
        line = source.text.count("\n", 0, curly.end()) + 1
        raise KitError(f'{name}, line {line}: a cell starts with a curly quote. CSV needs straight ones: ".')
    # The separator is the one that gives a header with a column of names.
    tables = [table for separator in ",;\t" if (table := _from_header(name, source.text, separator))]
    if not tables:
        raise KitError(f"{name} has no header with a `Student` or `Name` column. Export it from the gradebook as CSV.")
    (_, header), *rows = max(tables, key=lambda table: len(table[0][1]))
    titles = list(map(squash, header))
    known = CANVAS if {"id", "section"} <= set(titles) else CANVAS + OTHER
    columns = {title: titles.index(squash(title)) for title in known if squash(title) in titles}
    possible: tuple[str, ...] = ()
    entries: dict[tuple[str, str], Entry] = {}
    for line, row in rows:
        if any(row[len(header) :]):
            raise KitError(f"{name}, line {line}: more cells than the header has. Put quotes round a name's comma.")
        cells = (*row, *[""] * (len(header) - len(row)))
        student = ", ".join(filter(None, (cells[at] for at in _name_columns(titles))))
        ids = {title: _id(cells[at]) for title, at in columns.items()}
        if squash(student) == "pointspossible":
            possible = cells
        elif (squash(student) or any(ids.values())) and row != header:
            entry = Entry(student, ids, cells)
            if "ID" in ids and ROUNDED.fullmatch(lost := cells[columns["ID"]]):
                raise KitError(f"{name}, line {line}: a spreadsheet has rounded the ID to {lost}. Export it again.")
            first = entries.setdefault((entry.id.casefold(), "" if entry.id else str(line)), entry)
            if first.name != student:
                raise KitError(f"{name}, line {line}: {student} has the ID {entry.id}, and so has {first.name}.")
    if not entries:
        raise KitError(f"{name} has a header, but no students.")
    return Roster(tuple(header), possible, tuple(entries.values()))


def _from_header(name: str, text: str, separator: str) -> list[tuple[int, list[str]]]:
    """Each row with its line number, from the header on."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows: list[tuple[int, list[str]]] = []
    try:
        for row in reader:
            whole = not any(other in cell.strip() for cell in row for other in ",;\t" if squash(cell) in NAMES)
            if rows or (whole and _name_columns(list(map(squash, row)))):
                if any("\n" in cell and separator in cell for cell in row) and len(row) < len(
                    (rows or [(0, row)])[0][1]
                ):
                    raise csv.Error("a quote is never closed")
                rows.append((reader.line_num, list(map(_cell, row))))
    except csv.Error as error:
        raise KitError(f"{name}, after line {rows[-1][0] if rows else 0}: {error}.") from None
    return rows


def _name_columns(titles: list[str]) -> list[int]:
    for wanted in (*((name,) for name in NAMES), *SPLIT_NAMES):
        if set(wanted) <= set(titles):
            return [titles.index(title) for title in wanted]
    return []


def _cell(text: str) -> str:
    """Without the guards that keep a cell text in Excel: Canvas's ="...", and a leading apostrophe."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return re.sub(r"""^="(.*)"$|^'([=+@\d-].*)""", r"\1\2", text)


def _id(text: str) -> str:
    """A spreadsheet makes 1001 into 1001.00 or 1,001. What it has rounded could name another student."""
    if number := re.fullmatch(r"(\d+|\d{1,3}(?:[,. '’]\d{3})+)(?:[.,]00?)?", text):
        return re.sub(r"\D", "", number[1])
    return "" if ROUNDED.fullmatch(text) else text
