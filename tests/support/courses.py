"""A learner's course folder: making it, typing in it and reading it."""

import json

from euleragent_kit.course.cells import cells_in, read_cell, write_cell
from euleragent_kit.course.upgrading.upgrade import update_course


def learn(folder):
    """What `euleragent learn` does to the folder and says about it. No answer is checked."""
    return "\n".join(update_course(folder))


def type_answers(folder, answers):
    for path in folder.glob("notebooks/*.ipynb"):
        notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            found = read_cell("".join(cell["source"]))
            if cell["cell_type"] == "code" and found and found.name in answers:
                cell["source"] = write_cell(found.name, answers[found.name])
                path.write_text(json.dumps(notebook), encoding="utf-8")


def answers_in(folder, lessons="*"):
    paths = sorted(folder.glob(f"notebooks/{lessons}.ipynb"))
    return {cell.name: cell.answer.strip() for path in paths for cell in cells_in(path.read_bytes())}


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
