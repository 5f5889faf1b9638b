"""Answer cells. The notebook, `progress` and the grader all read them here, so they always agree."""

import json
import re
import textwrap
import unicodedata
from typing import NamedTuple

from euleragent_kit.base.errors import Unreadable
from euleragent_kit.spec.source import Source

PROMPT = re.compile(r"^ *(?:>>>|\.\.\.:?|In \[\d+\]:)(?: |$)")
HEADER = re.compile(r"\s*%%exercise(?:\s+([^#]*))?(?:#.*)?")


class Cell(NamedTuple):
    name: str  # empty if the learner deleted it
    answer: str  # with the first line blank, so that its line numbers are the cell's
    words: tuple[str, ...] = ()  # what follows the name


def read_cell(source: str) -> Cell | None:
    """None unless the first line that is not blank or a comment is `%%exercise`."""
    if "%%exercise" not in source:
        return None
    lines = Source.of_text(source).text.split("\n")
    for number, line in enumerate(lines, 1):
        if header := HEADER.fullmatch(PROMPT.sub("", line)):
            if PROMPT.match(line):  # the whole cell was pasted from a console; elsewhere `>>>` is the learner's text
                lines = [PROMPT.sub("", each) for each in lines]
            name, *words = unicodedata.normalize("NFC", header[1] or "").split() or [""]
            answer = textwrap.dedent("\n".join(lines[number:])).rstrip()
            return Cell(name, "\n" * number + answer + "\n", tuple(words))
        if line.strip() and not line.lstrip().startswith("#"):
            break
    return None


def write_cell(name: str, answer: str) -> str:
    cell = f"%%exercise {name}\n{answer}".removesuffix("\n")
    return cell if answer.strip() else f"{cell}\n"  # an empty answer still has a line to type on


def sources_in(notebook: bytes, sort: str = "code") -> list[str]:
    """The text of each cell of one sort in a saved notebook. Outputs are never looked at."""
    try:
        cells = json.loads(notebook)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == sort]
    except (ValueError, RecursionError):
        raise Unreadable("the notebook", "it is cut off, or is not a notebook") from None
    except (KeyError, TypeError):
        raise Unreadable("the notebook", "it is JSON, but lacks the cells of a notebook") from None


def cells_in(notebook: bytes) -> list[Cell]:
    """Every answer cell, in order. Raises Unreadable if it is damaged."""
    return [cell for source in sources_in(notebook) if (cell := read_cell(source))]


def significant_lines(answer: str) -> list[str]:
    """The lines that say something."""
    lines = [line.rstrip() for line in answer.splitlines() if line.strip() and not line.lstrip().startswith("#")]
    return textwrap.dedent("\n".join(lines)).splitlines()
