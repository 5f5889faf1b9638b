"""A learner's copy of a lesson. Its metadata says which edition it is, so that a later kit can tell what they did."""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from euleragent_kit import __version__
from euleragent_kit.base.files import read_bytes
from euleragent_kit.course.cells import Cell, read_cell, significant_lines, sources_in
from euleragent_kit.course.exercise import Exercise

Notebook = dict[str, Any]  # as JSON has it
KEY = "euleragent_lesson"


class Setting(BaseModel):
    """Digests of an exercise as a lesson set it."""

    task: str
    starter: str


class Edition(BaseModel):
    file: str = ""  # a notebook that has another name is the learner's own duplicate
    kit: str = "0"
    text: str = ""  # a digest of the cells' text and the tasks: while it stays, there is nothing to upgrade
    cells: str = ""  # a digest of the cells as they were handed out
    exercises: dict[str, Setting] = {}


class Copy(NamedTuple):
    """A lesson that is in the learner's folder."""

    data: bytes
    notebook: Notebook
    edition: Edition


class FirstRelease(BaseModel):
    """Its copies say nothing about themselves, so the kit carries their digests."""

    files: dict[str, str]
    lessons: dict[str, Edition]


@cache
def first_release() -> FirstRelease:
    return FirstRelease.model_validate_json(Path(__file__).with_name("first_release.json").read_bytes())


def digest(value: Any) -> str:
    data = value if isinstance(value, bytes) else json.dumps(value, sort_keys=True).encode()
    return sha256(data).hexdigest()[:16]


def setting_of(exercise: Exercise) -> Setting:
    """Wrapping a task's lines anew does not change it, and neither do hints, checks or comments in the starter."""
    words = [text.split() for text in (exercise.task, *(option.text for option in exercise.options))]
    code = [significant_lines(text) for text in (exercise.graph or "", exercise.given, *exercise.files.values())]
    return Setting(task=digest([exercise.kind, words, code]), starter=digest(significant_lines(exercise.starter)))


def read_notebook(data: bytes) -> Notebook:
    """Raises Unreadable if it is damaged."""
    sources_in(data)
    notebook: Notebook = json.loads(data)
    return notebook


def notebook_bytes(notebook: Notebook) -> bytes:
    """As Jupyter writes it. Half a character, which JSON can hold, goes back to its escape."""
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode(errors="backslashreplace")


def answer_in(cell: dict[str, Any]) -> Cell | None:
    return read_cell("".join(cell["source"])) if cell["cell_type"] == "code" else None


def edition_of(notebook: Notebook, name: str = "") -> Edition:
    """`name`, the file's, is all that there is to know a copy of the first release by."""
    try:
        return Edition.model_validate(notebook["metadata"][KEY])
    except (KeyError, TypeError, ValidationError):
        return first_release().lessons.get(name, Edition())


def learners_copy(shipped: Path, exercises: dict[str, Exercise]) -> Notebook:
    """With no output to give a prediction away. An exercise keeps its own: without the extension, that is the task."""
    notebook = read_notebook(read_bytes(shipped))
    settings = {}
    for cell in notebook["cells"]:
        answer = answer_in(cell)
        if answer and answer.name in exercises:
            settings[answer.name] = setting_of(exercises[answer.name])
        if cell["cell_type"] == "code":
            tasks = [output for output in cell["outputs"] if answer and output["output_type"] == "execute_result"]
            cell.update(execution_count=None, outputs=[output | {"execution_count": None} for output in tasks])
    texts = ["".join(cell["source"]) for cell in notebook["cells"]]
    text = digest([texts, [setting.task for setting in settings.values()]])
    edition = Edition(
        file=shipped.name, kit=__version__, text=text, cells=digest(notebook["cells"]), exercises=settings
    )
    notebook["metadata"][KEY] = edition.model_dump()
    return notebook
