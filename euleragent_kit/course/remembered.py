"""The status of answers that have been checked, so that the map does not check them all again at each save.

Each is a small file in the user's cache, named after the answer, the exercise and the kit. Marking never looks here.
"""

import sys
import time
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.files import write_bytes
from euleragent_kit.course.exercise import Exercise
from euleragent_kit.course.result import Result, Status

STATUSES: dict[bytes, Status] = {b"solved": "solved", b"not yet": "not yet"}
MAY_BE_LUCK = "never_ends", "crashed"  # a busy machine can cause these, so they are soon tried again
SECONDS_FOR_LUCK = 60
SECONDS_KEPT = 90 * 24 * 60 * 60


def recall(exercise: Exercise, answer: str) -> Status | None:
    file = _file(exercise, answer)
    with suppress(OSError):
        stored = file.read_bytes()
        if stored == b"unlucky" and _age(file) < SECONDS_FOR_LUCK:
            return "not yet"
        return STATUSES.get(stored)
    return None


def remember(exercise: Exercise, answer: str, result: Result) -> None:
    if result.status in STATUSES.values():
        with suppress(KitError):  # with no cache the map is slower, and as right
            write_bytes(_file(exercise, answer), b"unlucky" if result.key in MAY_BE_LUCK else result.status.encode())


def forget_old() -> None:
    with suppress(OSError):
        for file in _folder().iterdir():
            if _age(file) > SECONDS_KEPT:
                file.unlink()


def _age(file: Path) -> float:
    return time.time() - file.stat().st_mtime


def _folder() -> Path:
    return user_cache_path("euleragent-kit", appauthor=False) / "answers"


def _file(exercise: Exercise, answer: str) -> Path:
    facts = _kit(), exercise.model_dump_json(exclude_unset=True), answer
    return _folder() / sha256(ascii(facts).encode()).hexdigest()


@cache
def _kit() -> str:
    """Changes with the code that judges an answer, whether or not the kit's version does."""
    digest = sha256(f"{sys.version} {version('langgraph')}".encode())
    for path in sorted(Path(__file__).parent.parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()
