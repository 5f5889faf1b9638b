"""Labelled drafts and their verdicts: read from a CSV file or from Python data, and written back."""

import csv
import io
import os
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from euleragent_kit.base.errors import KitError, Unreadable
from euleragent_kit.base.files import read_bytes
from euleragent_kit.base.spelling import did_you_mean, one_typo_apart
from euleragent_kit.base.text import listed

GOOD, BAD = "good", "bad"
FAILED, PENDING = "", ":pending"  # the verdicts that are no route; a route cannot start with a colon
OWN_COLUMNS = "text", "label", "count"
# Where a spreadsheet would see a formula. It starts a new cell after a semicolon, in many countries.
FORMULA = r"""(?='*[\s"]*[=+@-])"""

Cells = dict[str, str]  # one row, by the titles of its columns
Routes = Mapping[str, Sequence[str]]  # of each judge


class LabelledDraft(NamedTuple):
    """One draft, or `times` drafts that have the same label and verdicts."""

    where: str  # such as "line 7"
    text: str | None
    label: str
    times: int
    verdicts: dict[str, tuple[str, ...]]  # for each judge, one verdict for each reading
    others: Cells  # the caller's own columns, which are saved again

    def cells(self) -> Cells:
        cells = {} if self.text is None else {"text": self.text}
        cells |= {"label": self.label, "count": str(self.times)}
        for judge, verdicts in self.verdicts.items():
            for number, verdict in enumerate(verdicts, 1):
                cells[judge if number == 1 and judge not in OWN_COLUMNS else f"{judge}:{number}"] = verdict
        return cells | self.others


def read_rows(drafts: Any, routes: Routes) -> list[LabelledDraft]:
    """From a file's path, or from dicts. A row has verdicts only for the judges that have a column."""
    if isinstance(drafts, str | os.PathLike):
        name, table = os.fspath(drafts), _read_csv(os.fspath(drafts))
    else:
        name, table = "The list of drafts", _read_dicts(drafts)
    if not table:
        raise KitError(f"{name} has no rows.")
    own, readings, others = _columns(name, next(iter(table.values())), routes)
    rows = []
    for where, cells in table.items():
        try:
            label = _one_of(cells[own["label"]], (GOOD, BAD), "The label")
            times = _whole_number(cells[own["count"]]) if "count" in own else 1
            verdicts = {
                judge: tuple(_verdict(cells[title], judge, routes[judge]) for title in titles)
                for judge, titles in readings.items()
            }
        except KitError as error:
            raise KitError(f"{name}, {where}: {error}") from None
        text = cells[own["text"]] if "text" in own else None
        rows.append(LabelledDraft(where, text, label, times, verdicts, {title: cells[title] for title in others}))
    for label in (BAD, GOOD):
        if not any(row.label == label and row.times for row in rows):
            raise KitError(f"{name} has no {label} draft. To measure a judge takes both good and bad ones.")
    return rows


def to_csv(rows: Sequence[LabelledDraft]) -> bytes:
    """Excel needs the byte-order mark to read UTF-8, and an apostrophe to take a formula as text."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n")
    for cells in (rows[0].cells(), *(row.cells().values() for row in rows)):
        writer.writerow(re.sub(f"(^|;){FORMULA}", r"\1'", cell) for cell in cells)
    return text.getvalue().encode("utf-8-sig", errors="backslashreplace")


def _read_csv(name: str) -> dict[str, Cells]:
    try:
        text = read_bytes(name).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Unreadable(name, "it is not UTF-8 text. In Excel, save it as 'CSV UTF-8'") from None
    if line_end := re.search("\r\n|\r|\n", text):  # the file's own kind only: any other is part of a text
        text = text.replace(line_end[0], "\n")
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    for separator in ",;\t":
        if (table := _below_header(name, text, separator)) is not None:
            return table
    raise KitError(f"{name} needs a header row with a `label` column, and a `text` column or one for each judge.")


def _below_header(name: str, text: str, separator: str) -> dict[str, Cells] | None:
    """None if this separator gives no header. Titles above the header and blank rows are skipped."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    header: list[str] = []
    table, last_line = {}, 0
    try:
        for row in reader:
            where, last_line = f"line {last_line + 1}", reader.line_num
            row = [re.sub(f"(^|;)'{FORMULA}", r"\1", cell) for cell in row]
            if not header and len(row) > 1 and "label" in [cell.strip().casefold() for cell in row]:
                header = row
                if twice := [title for title in header if title.strip() and header.count(title) > 1]:
                    raise _twice(name, twice[0])
            elif header and row != header and any(map(str.strip, row)):
                if any(map(str.strip, row[len(header) :])):
                    advice = f'Put straight quotes (") round a text that holds {separator!r}.'
                    raise KitError(f"{name}, {where}: more cells than the header has. {advice}")
                table[where] = dict(zip(header, row + [""] * len(header), strict=False))
    except csv.Error:
        if header:
            advice = 'Close each quoted text, and write a quote inside one as "".'
            raise KitError(f"{name}, line {last_line + 1}: a quote is out of place. {advice}") from None
    return table if header else None


def _read_dicts(drafts: Any) -> dict[str, Cells]:
    if not isinstance(drafts, Iterable) or isinstance(drafts, Mapping):
        raise KitError(f"The drafts are a CSV file's path or a list of dicts, not {type(drafts).__name__}.")
    table: dict[str, Cells] = {}
    for number, row in enumerate(drafts, 1):
        if not isinstance(row, Mapping):
            example = '{"label": "good", "text": "..."}'
            raise KitError(f"Row {number} of the drafts is {type(row).__name__}, not a dict such as {example}.")
        cells = {str(title): "" if value is None else str(value) for title, value in row.items()}
        if odd := cells.keys() ^ table.get("row 1", cells).keys():
            raise KitError(f"Row {number} of the drafts and row 1 need the same keys, but one lacks {min(odd)!r}.")
        table[f"row {number}"] = cells
    return table


def _columns(name: str, first_row: Cells, routes: Routes) -> tuple[Cells, dict[str, list[str]], list[str]]:
    """The titles of our own columns, of each judge's readings (`check`, `check:2`, ...), and of the rest."""
    own: Cells = {}
    taken: Cells = {}
    readings: dict[str, list[str]] = {}
    others = []
    for title in filter(str.strip, first_row):
        column = _match(title, [*OWN_COLUMNS, *routes])
        if column and taken.setdefault(column, title) != title:
            raise _twice(name, column)
        if column in OWN_COLUMNS:
            own[column] = title
        elif judge := _match(re.sub(r":\d+\s*$", "", title), routes):
            readings.setdefault(judge, []).append(title)
        else:
            others.append(title)
    if "label" not in own:
        raise KitError(f"{name} has no `label`, which is good or bad. It has: {listed(list(first_row))}.")
    for title in others:  # left unread, it would make every rate wrong
        if "count" not in own and one_typo_apart(title.strip().casefold(), "count") and first_row[title][:1].isdigit():
            raise KitError(f"{name} has a column `{title}`. Name it `count` if it counts drafts, or else less like it.")
    return own, readings, others


def _twice(name: str, title: str) -> KitError:
    return KitError(f"{name} has two columns named `{title}`.")


def _match(cell: str, names: Collection[str]) -> str | None:
    """Spreadsheets and people change letter case, and add spaces."""
    if cell in names:
        return cell
    cell = unicodedata.normalize("NFC", cell.strip())
    alike = {name for name in names if name.casefold() == cell.casefold()}
    if len(alike) == 1:
        return alike.pop()
    return cell if cell in alike else None


def _one_of(cell: str, names: Sequence[str], what: str) -> str:
    if found := _match(cell, names):
        return found
    given = repr(cell[:60]) if cell.strip() else "empty"
    raise KitError(f"{what} is {given}, and must be one of: {listed(names)}.{did_you_mean(cell, names)}")


def _verdict(cell: str, judge: str, routes: Sequence[str]) -> str:
    if cell.strip().lower() in (FAILED, PENDING):
        return cell.strip().lower()
    return _one_of(cell, routes, f"The verdict of {judge}")


def _whole_number(cell: str) -> int:
    if found := re.fullmatch(r"(\d{1,15})([.,]00?)?", cell.strip()):  # 1.000 could be one or a thousand
        return int(found[1])
    raise KitError(f"The count is {cell[:60]!r}, and must be a whole number in plain digits, such as 1200.")
