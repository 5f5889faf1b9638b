"""What the extension shows: the course panel, and the task above an answer."""

import os
from pathlib import Path
from typing import Any

from euleragent_kit.base.files import leaves_folder
from euleragent_kit.course.cells import read_cell, write_cell
from euleragent_kit.course.feedback import LOOKS
from euleragent_kit.course.library import homework_in, practice, practice_files
from euleragent_kit.course.material import DEFAULT_FOLDER, shipped_lessons
from euleragent_kit.course.progress import progress
from euleragent_kit.course.task import task_html
from euleragent_kit.lab.launch import OWN_COURSE
from euleragent_kit.render.page import fill

LANGUAGES = {"python": "python", "choice": "text", "predict": "text"}  # every other kind of answer is YAML


def exercise(source: str, homework: str) -> dict[str, str]:
    """For a cell that begins with `source`, in a notebook whose set-up cell is `homework`. Empty for other cells."""
    cell = read_cell(source)
    handed_out = homework_in(homework)
    if cell is None or (cell.name not in handed_out and cell.name not in practice_files()):
        return {}
    found = handed_out.get(cell.name) or practice(cell.name)
    return {
        "name": cell.name,
        "language": LANGUAGES.get(found.kind, "yaml"),
        "starter": write_cell(cell.name, found.starter),
        "task": "" if cell.name in handed_out else task_html(found),  # homework has it in the cell above
    }


def panel(root: Path, notebook: str) -> dict[str, Any]:
    """The map of the course that the open notebook belongs to, or else of the server's. Empty if there is none."""
    folder = _course(root, notebook)
    if folder is None:
        return {}
    # Merely opening JupyterLab among other people's notebooks must not run them.
    found = progress(folder, run_code=str(folder.resolve()) == os.environ.get(OWN_COURSE))

    def address(path: Path) -> str:
        return path.relative_to(root).as_posix()

    pages = sorted(folder.glob("notebooks/*.md"))
    reply: dict[str, Any] = {"html": fill("lab/panel.html", progress=found, looks=LOOKS, address=address, pages=pages)}
    if found.begun and found.next and found.next.path:
        reply["next"] = {"path": address(found.next.path), "exercise": found.next.unsolved}
    return reply


def _course(root: Path, notebook: str) -> Path | None:
    around = [] if leaves_folder(notebook) else [root / parent for parent in Path(notebook).parents]
    lessons = [path.name for path in shipped_lessons()]
    for inside in ("notebooks", "."):
        for folder in (*around, root, root / DEFAULT_FOLDER):
            if any(os.path.isfile(folder / inside / name) for name in lessons):  # noqa: PTH113  (it never raises)
                return folder
    return None
