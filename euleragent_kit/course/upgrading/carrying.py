"""Takes a learner's answers out of their old lessons, and puts each in the new lesson that sets its exercise."""

import os
from typing import Any

from pydantic import BaseModel

from euleragent_kit.course.cells import significant_lines
from euleragent_kit.course.upgrading.editions import (
    Copy,
    Notebook,
    Setting,
    answer_in,
    digest,
    edition_of,
    first_release,
)

KEPT = "before_upgrade"
NOTE = "euleragent_changed_task"  # in the metadata of the cell that holds CHANGED
CHANGED = (
    "> **This exercise has changed since you answered it.** Your answer is still here. Read the task again, and run "
    f"the cell to see whether it holds. Your earlier lesson is in the folder `{KEPT}`. You may delete this note."
)


class CarriedAnswer(BaseModel):
    source: str  # the whole cell
    setting: Setting | None  # what it answered; None if that is known to have changed


def _is_answer(text: str, setting: Setting | None) -> bool:
    lines = significant_lines(text)
    return bool(lines) and (setting is None or digest(lines) != setting.starter)


def take_answers(old: list[Copy], copies: list[Copy], fresh: list[Notebook]) -> dict[str, CarriedAnswer]:
    """The last answer to each exercise. One in the lesson that set it comes before one that was pasted elsewhere."""
    editions = *(copy.edition for copy in copies), *first_release().lessons.values()  # renamed, those have none
    settings = {name: setting for edition in editions for name, setting in edition.exercises.items()}
    new = {name: setting for notebook in fresh for name, setting in edition_of(notebook).exercises.items()}
    at_home: dict[str, CarriedAnswer] = {}
    pasted: dict[str, CarriedAnswer] = {}
    for copy in old:
        cells = copy.notebook["cells"]
        noted = [cell["metadata"].get(NOTE) for cell in cells if isinstance(cell.get("metadata"), dict)]
        for cell in cells:
            found = answer_in(cell)
            if found is None or not found.name:
                continue
            setting = copy.edition.exercises.get(found.name) or settings.get(found.name)
            if _is_answer(found.answer, setting) and _is_answer(found.answer, new.get(found.name)):
                answers = at_home if found.name in copy.edition.exercises else pasted
                source = "".join(cell["source"])
                answers[found.name] = CarriedAnswer(source=source, setting=None if found.name in noted else setting)
    return pasted | at_home


def place_answers(answers: dict[str, CarriedAnswer], notebook: Notebook) -> dict[str, bool]:
    """Put answers in the cells that have no other. Returns their names, and whether each one's task has changed."""
    edition = edition_of(notebook)
    placed: dict[str, bool] = {}
    cells: list[dict[str, Any]] = []
    for cell in notebook["cells"]:
        found = answer_in(cell)
        if found and found.name in answers and found.name not in placed:
            answer, setting = answers[found.name], edition.exercises.get(found.name)
            if "".join(cell["source"]) == answer.source and _is_answer(found.answer, setting):
                placed[found.name] = answer.setting != setting  # by a run that was interrupted
            elif not _is_answer(found.answer, setting):
                placed[found.name] = answer.setting != setting
                cell.update(source=answer.source.splitlines(keepends=True), outputs=[], execution_count=None)
                if placed[found.name]:
                    cells.append(_note(found.name))
        cells.append(cell)
    notebook["cells"] = cells
    return placed


def _note(name: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "id": os.urandom(4).hex(), "metadata": {NOTE: name}, "source": [CHANGED]}
