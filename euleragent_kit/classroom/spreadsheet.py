"""CSV files, as spreadsheets save and open them."""

import csv
import io
import os
import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.text import printable
from euleragent_kit.classroom.names import squash
from euleragent_kit.spec.source import Source

SEPARATORS = ",;\t"
# Where the list separator is a semicolon, Excel starts a new cell after one. A lone dash is no formula.
FORMULA = re.compile(r"(^|;)(?=[\s\"]*(?:[=+@]|-.))")


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]


def read_table(path: str | os.PathLike[str], is_header: Callable[[list[str]], bool]) -> list[Row]:
    """The header and the rows below it, all of one length; or none, if no row's squashed cells are a header."""
    name, source = os.fspath(path), Source.of_file(path)
    if source.fault:
        raise KitError(f"Cannot read {name}: it is not UTF-8 text of 5 MB or less. In Excel, save it as 'CSV UTF-8'.")
    if not source.text.strip():
        raise KitError(f"{name} is empty.")
    if curly := re.search(r"(?m)(?:^|[,;\t]) *[“„]", source.text):
        line = source.text.count("\n", 0, curly.end()) + 1
        raise KitError(f'{name}, line {line}: a cell starts with a curly quote. CSV needs straight ones: ".')
    tables = [rows for separator in SEPARATORS if (rows := _from_header(name, source.text, separator, is_header))]
    if not tables:
        return []
    header, *rows = max(tables, key=lambda table: len(table[0].cells))
    width, table = len(header.cells), [header]
    for line, cells in rows:
        if any(cells[width:]):
            raise KitError(f"{name}, line {line}: more cells than the header has. Put quotes round a name's comma.")
        padded = (*cells, *[""] * width)[:width]
        if any(padded) and padded != header.cells:
            table.append(Row(line, padded))
    return table


def _from_header(name: str, text: str, separator: str, is_header: Callable[[list[str]], bool]) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    try:
        for cells in reader:
            if rows and len(cells) < len(rows[0].cells) and any("\n" in cell and separator in cell for cell in cells):
                raise csv.Error("a quote is never closed")
            # With the wrong separator, the title `Name,,` would squash to a header of one column.
            titles = [squash(cell) for cell in cells if not set(cell.strip()) & set(SEPARATORS)]
            if rows or is_header(titles):
                rows.append(Row(reader.line_num, tuple(map(_unguarded, cells))))
    except csv.Error as error:
        raise KitError(f"{name}, after line {rows[-1].line if rows else 0}: {error}.") from None
    return rows


def _unguarded(cell: str) -> str:
    """Without the guards that keep a cell text in Excel: Canvas's ="...", and a leading apostrophe."""
    cell = " ".join(unicodedata.normalize("NFC", cell).split())
    return re.sub(r"""^="(.*)"$|^'([=+@\d-].*)""", r"\1\2", cell)


def read_id(cell: str) -> str:
    """A spreadsheet makes 1001 into 1001.00 or 1,001."""
    cell = unicodedata.normalize("NFKC", cell)
    if number := re.fullmatch(r"(\d+|\d{1,3}(?:[,. '’]\d{3})+)(?:[.,]00?)?", cell):
        return re.sub(r"\D", "", number[1])
    return cell


def read_points(cell: str) -> float | None:
    """Such as 7, 7.50, 7,5 or 1,000.00. None for anything else, and for `1,000`, which is 1 in some countries."""
    found = re.fullmatch(
        r"(\d+|\d{1,3}(?:[,. '’]\d{3})+(?=[.,]\d\d?$))(?:[.,](\d\d?|\d{4,}))?", unicodedata.normalize("NFKC", cell)
    )
    if not found:
        return None
    return float(re.sub(r"\D", "", found[1]) + "." + (found[2] or "0"))


def table_bytes(rows: Iterable[Iterable[str]]) -> bytes:
    """Excel needs the byte-order mark to read UTF-8, and an apostrophe to take a formula as text."""
    text = io.StringIO()
    csv.writer(text).writerows([FORMULA.sub(r"\1'", printable(cell)) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")
