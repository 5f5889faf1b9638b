"""Where exercises come from: the course's practice/LESSON/NAME.yaml, and the set-up cell of a homework notebook."""

import ast
from functools import cache, lru_cache
from pathlib import Path

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.spelling import nearest
from euleragent_kit.course.exercise import Exercise, read_exercise
from euleragent_kit.spec.source import Source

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


def all_practice() -> dict[str, Exercise]:
    return {name: _read(path, path.stat().st_mtime_ns) for name, path in practice_files().items()}


@cache
def _read(path: Path, _changed: int) -> Exercise:
    """Read again after a change, so that an author need not restart the kernel."""
    return read_exercise(path)


@lru_cache(8)
def homework_in(cell: str) -> dict[str, Exercise]:
    exercises = [read_exercise(Source.of_text(text)) for text in homework_texts(cell)]
    return {exercise.name: exercise for exercise in exercises}


@lru_cache(8)
def homework_texts(cell: str) -> tuple[str, ...]:
    """The exercises that a cell passes to `Homework(...)`. The cell is read, and never run."""
    try:
        calls = [node for node in ast.walk(ast.parse(cell)) if isinstance(node, ast.Call)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ()
    arguments = [one for call in calls if getattr(call.func, "id", "") == "Homework" for one in call.args]
    return tuple(one.value for one in arguments if isinstance(one, ast.Constant) and isinstance(one.value, str))
