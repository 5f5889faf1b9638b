"""The lessons and examples that ship with the kit."""

import os
from dataclasses import replace
from pathlib import Path

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.files import read_bytes, write_bytes
from euleragent_kit.spec.source import Source

_PACKAGE = Path(__file__).parent.parent
# A wheel carries them inside the package. In a checkout they are beside it.
MATERIAL = _PACKAGE / "material" if (_PACKAGE / "material").is_dir() else _PACKAGE.parent
GRAPHS = MATERIAL / "examples" / "graphs"
HOMEWORK = MATERIAL / "examples" / "homework"
DEFAULT_FOLDER = "euleragent-course"


def example(name: str) -> Source:
    """An example file as it shipped, such as "loops/judge_2route.yaml", whatever the learner did to their copy."""
    names = sorted(path.relative_to(GRAPHS).as_posix() for path in GRAPHS.glob("*/*.yaml"))
    if name not in names:
        raise KitError(f"There is no example {name!r}. The examples are: {', '.join(names)}.")
    return replace(Source.of_file(GRAPHS / name), name=name)


def shipped_lessons() -> list[Path]:
    return sorted(MATERIAL.glob("notebooks/[0-9]*.ipynb"))


def shipped_files() -> list[Path]:
    """What a learner gets beside the lessons. The homework template has solutions, and is not among them."""
    return sorted([*MATERIAL.glob("notebooks/*.md"), *GRAPHS.glob("*/*.yaml"), *GRAPHS.glob("*/*.py")])


def is_the_kits_own(folder: Path) -> bool:
    """Its lessons keep their outputs. A clone of the repository counts, also when the kit is installed elsewhere."""
    return (folder / _PACKAGE.name / "__init__.py").is_file() or (folder.exists() and folder.samefile(MATERIAL))


def course_folder(given: str | None = None) -> Path:
    """The folder that a command was given. By default, this one if it is a learner's copy, else one inside it."""
    folder = Path(given or ".").absolute()
    if folder.name == "notebooks" and _has_lessons(folder.parent):
        folder = folder.parent
    if given or (_has_lessons(folder) and not is_the_kits_own(folder)):
        return folder
    return folder / DEFAULT_FOLDER


def _has_lessons(folder: Path) -> bool:
    return any((folder / "notebooks" / path.name).exists() for path in shipped_lessons())


def write_template(folder: str | os.PathLike[str]) -> list[Path]:
    """Copy the homework template for a teacher to change. Nothing is written if a file of theirs is in the way."""
    files = {Path(folder, path.name): read_bytes(path) for path in sorted(HOMEWORK.glob("*.yaml"))}
    for target, data in files.items():
        if os.path.lexists(target) and read_bytes(target) != data:
            raise KitError(f"{target} is there already, and differs from the template's. Choose another folder.")
    for target, data in files.items():
        write_bytes(target, data)
    return list(files)
