"""The exercises that ship with the course: practice/LESSON/NAME.yaml."""

from functools import cache
from pathlib import Path

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.spelling import nearest
from euleragent_kit.course.exercise import Exercise, read_exercise

PRACTICE = Path(__file__).parent / "practice"


def practice_files() -> dict[str, Path]:
    """By name, in the order of the lessons. A file's folder is named after its lesson."""
    return {path.stem: path for path in sorted(PRACTICE.glob("*/*.yaml"))}


def practice(name: str) -> Exercise:
    files = practice_files()
    if name not in files:
        guess = nearest(name, list(files))
        advice = f"Did you mean `{guess.name}`?" if guess else "If it is homework, run the notebook's first cell."
        raise KitError(f"There is no exercise `{name}`. {advice}")
    return _read(files[name], files[name].stat().st_mtime_ns)


@cache
def _read(path: Path, _changed: int) -> Exercise:
    """Read again after a change, so that an author need not restart the kernel."""
    return read_exercise(path)
