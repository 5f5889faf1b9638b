"""A teacher's exercises, and the notebook that hands them out."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.files import read_bytes, write_bytes
from euleragent_kit.base.text import counted
from euleragent_kit.classroom import handout
from euleragent_kit.classroom.records import OWN_COLUMNS
from euleragent_kit.course.cells import sources_in, write_cell
from euleragent_kit.course.exercise import Exercise, public_text, read_exercise
from euleragent_kit.course.vetting import faults, holds_solution, survivors

CODE = re.compile(r"(```.*?```|`[^`\n]+`)", re.DOTALL)
INTRODUCTION = """\
{count}, {points} in all.

1. Run the next cell. It holds the tasks and their public checks.
2. Write each answer below its `%%exercise` line, and run that cell as often as you like. Leave the line as it is.
3. Save the notebook, run the last cell, and hand in this `.ipynb` file.

An exercise earns its points if it passes every check. Some checks are hidden until marking: they test what the task \
states, so read it closely."""
SURVIVORS = """\
A student with such a slip would get full marks. Add a check that refuses it, or list it under `equivalent`."""
ENDING = """\
## Before you hand in

Save the notebook (Ctrl+S, or Cmd+S on a Mac), then run this cell. It tries the answers in the saved file \
on the public checks. Your mark comes from your teacher's own copy of the checks."""


def read_homework(place: str | os.PathLike[str]) -> list[Exercise]:
    """One exercise file, or those of a folder in the order of their names. Raises KitError unless all are fit."""
    files = [Path(place)]
    if Path(place).is_dir():
        files = [path for path in Path(place).glob("[!.]*") if path.suffix.lower() in (".yaml", ".yml")]
        files.sort(key=lambda path: re.sub(r"\d+", lambda number: number[0].zfill(9), path.stem.casefold()))
    if not files:
        raise KitError(f"{os.fspath(place)} has no exercise files (.yaml). `euleragent template DIR` writes some.")
    exercises = [read_exercise(path) for path in files]
    names = Counter([*OWN_COLUMNS, *(exercise.name.casefold() for exercise in exercises)])
    problems = []
    for path, exercise in zip(files, exercises, strict=True):
        if names[exercise.name.casefold()] > 1:
            problems.append(f"{path}: Another exercise, or a column of grades.csv, has its name.")
        problems += [f"{path}: {problem}" for problem in faults(exercise)]
    if problems:
        raise KitError("\n".join(["The exercises are not fit to use.", *problems]))
    return exercises


def assign(exercises: Sequence[Exercise], out: str | os.PathLike[str], title: str) -> list[str]:
    """Write the notebook for students. It replaces only such a notebook in which nobody has typed.

    Returns the mutants that pass an exercise of format 1, which was fit to use before there were any.
    """
    import nbformat

    v4: Any = nbformat.v4  # it has no type hints

    if Path(out).suffix != ".ipynb":
        raise KitError(f"The name of a notebook ends in .ipynb, and {os.fspath(out)} does not.")
    if Path(out).exists() and not _is_untouched(read_bytes(out)):
        raise KitError(f"{os.fspath(out)} holds answers or other work, so it stays. Choose another --out, or move it.")
    for exercise in exercises:
        if any(check.picks or check.path_is or check.run for check in exercise.checks):
            raise KitError(f"{exercise.name}: students could read the answer in `checks`. Move that check to `hidden`.")
        if any(holds_solution(exercise, hint) for hint in exercise.hints):
            raise KitError(f"{exercise.name}: a hint holds the solution, and hints are handed out. Change it.")
    weak = [(one, f"{one.name}: {survivor}") for one in exercises for survivor in survivors(one)]
    if any(one.format != "1" for one, _ in weak):
        raise KitError("\n".join([*(line for _, line in weak), SURVIVORS]))
    fixed = {"editable": False, "deletable": False}
    introduction = INTRODUCTION.format(
        count=counted(len(exercises), "exercise"), points=_points(sum(exercise.points for exercise in exercises))
    )
    markdown, code = v4.new_markdown_cell, v4.new_code_cell
    cells = [
        markdown(f"# {_as_text(title)}\n\n{introduction}"),
        code(_set_up(exercises), metadata=fixed | {"jupyter": {"source_hidden": True}}),
    ]
    for number, exercise in enumerate(exercises, 1):
        cells += [
            markdown("\n\n".join(_task(number, exercise)), metadata=fixed),
            code(write_cell(exercise.name, exercise.starter), metadata={"deletable": False}),
        ]
    cells += [markdown(ENDING), code("homework.saved_score()", metadata=fixed)]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # so that the same exercises give the same file
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = v4.new_notebook(
        cells=cells, metadata={"kernelspec": kernel, handout.RECORD: handout.record(exercises, title)}
    )
    notebook.metadata["euleragent"] = _fingerprint(v4.writes(notebook).encode())
    write_bytes(out, v4.writes(notebook).encode() + b"\n")
    return [line for _, line in weak]


def _set_up(exercises: Sequence[Exercise]) -> str:
    texts = "".join(f"    {public_text(exercise)!r},\n" for exercise in exercises)
    return (
        "# Run this cell first. There is no need to read it.\n"
        f"from euleragent_kit.notebook.exercise import Homework\n\nhomework = Homework(\n{texts})\nhomework"
    )


def _task(number: int, exercise: Exercise) -> Iterator[str]:
    yield f"## {number}. {_as_text(exercise.title)} ({_points(exercise.points)})"
    yield _as_text(exercise.task.strip())
    if exercise.graph:
        yield f"```yaml\n{exercise.graph.rstrip()}\n```"
    for name, text in exercise.files.items():
        yield f"`{name}`:\n\n```yaml\n{text.rstrip()}\n```"
    if exercise.given:
        yield f"This runs before your code:\n\n```python\n{exercise.given.rstrip()}\n```"
    for letter, option in exercise.lettered.items():
        yield f"**({letter})** {_as_text(option.text.strip())}"


def _as_text(markdown: str) -> str:
    """As in an exercise's own output, HTML stays text, and two prices are not a formula."""
    pieces = CODE.split(markdown)
    pieces[::2] = [piece.replace("<", "&lt;").replace("$", "<span>&#36;</span>") for piece in pieces[::2]]
    return "".join(pieces)


def _points(points: float) -> str:
    return "1 point" if points == 1 else f"{points:g} points"


def _fingerprint(notebook: bytes) -> str:
    sources = [text for sort in ("code", "markdown", "raw") for text in sources_in(notebook, sort) if text.strip()]
    return handout.digest(sources)


def _is_untouched(notebook: bytes) -> bool:
    try:
        return bool(_fingerprint(notebook) == json.loads(notebook)["metadata"]["euleragent"])
    except (KitError, KeyError, TypeError):
        return False
