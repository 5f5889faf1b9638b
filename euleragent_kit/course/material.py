"""The lessons and examples that ship with the kit, and the learner's own copy of them."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.files import write_bytes
from euleragent_kit.spec.source import Source

_PACKAGE = Path(__file__).parent.parent
# A wheel carries them inside the package. In a checkout they are beside it.
MATERIAL = _PACKAGE / "material" if (_PACKAGE / "material").is_dir() else _PACKAGE.parent
GRAPHS = MATERIAL / "examples" / "graphs"
# Line numbers on, as messages cite them; the glossary rendered; no news from the internet.
LAB_SETTINGS = _PACKAGE / "course" / "lab_settings"
FIRST_LESSON = "notebooks/00_start_here.ipynb"


def example(name: str) -> Source:
    """An example file as it shipped, such as "loops/judge_2route.yaml", whatever the learner did to their copy."""
    names = sorted(path.relative_to(GRAPHS).as_posix() for path in GRAPHS.glob("*/*.yaml"))
    if name not in names:
        raise KitError(f"There is no example {name!r}. The examples are: {', '.join(names)}.")
    return replace(Source.of_file(GRAPHS / name), name=name)


def course_folder() -> str:
    """Where the commands look by default: here if this is a learner's copy, else in a folder of its own."""
    return "." if Path(FIRST_LESSON).exists() and not MATERIAL.samefile(".") else "euleragent-course"


def copy_course(folder: str | os.PathLike[str]) -> list[Path]:
    """Copy the files that the folder lacks, and return those. No file that is there is touched."""
    if Path(folder).is_file():
        raise KitError(f"Cannot put the course in {os.fspath(folder)}: it is a file, not a folder.")
    copied = []
    for shipped in _shipped():
        target = Path(folder, shipped.relative_to(MATERIAL))
        if not os.path.lexists(target):
            write_bytes(target, shipped.read_bytes())
            copied.append(target)
    return copied


def _shipped() -> Iterator[Path]:
    for pattern in ("notebooks/*.ipynb", "notebooks/*.md", "examples/*/*.yaml", "examples/graphs/*/*.yaml"):
        yield from sorted(MATERIAL.glob(pattern))
