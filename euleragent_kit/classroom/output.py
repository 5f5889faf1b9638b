"""The output folder. A list of what the last run wrote tells its files from the teacher's."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from euleragent_kit.base.errors import KitError

WRITTEN = ".euleragent-written.json"
GRADES, GRADEBOOK, CLASS_PAGE, FEEDBACK = "grades.csv", "gradebook_import.csv", "class.html", "feedback"


@contextmanager
def drafts(out: Path) -> Iterator[Path]:
    """A folder to write into, so that a run that is stopped leaves the last one's results whole."""
    try:
        (out / FEEDBACK).mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".drafts-", dir=out) as folder:
            Path(folder, FEEDBACK).mkdir()
            yield Path(folder)
    except OSError as error:
        hint = " Is it open in another program?" * isinstance(error, PermissionError)
        raise KitError(f"Cannot write {error.filename or out}: {error.strerror}.{hint}") from None


def publish(draft: Path, out: Path) -> list[Path]:
    """Put the drafts in place of the last run's files. One that the teacher has changed is moved, and returned."""
    before: dict[str, str] = {}
    with suppress(OSError, ValueError, TypeError):
        before = dict(json.loads((out / WRITTEN).read_bytes()))
    now = {name: _digest(draft / name) for name in _results_in(draft)}
    shelf = next(path for number in count(1) if not (path := out / f"kept-{number}").exists())
    kept = []
    for name in _results_in(out):
        if (out / name).is_file() and _digest(out / name) in (before.get(name), now.get(name)):
            (out / name).unlink()
        elif name in now or name in before:
            (shelf / name).parent.mkdir(parents=True, exist_ok=True)
            kept.append((out / name).rename(shelf / name))
    (draft / WRITTEN).write_text(json.dumps(now), encoding="utf-8")
    for name in (WRITTEN, *now):
        (draft / name).replace(out / name)
    return kept


def _results_in(folder: Path) -> list[str]:
    pages = [f"{FEEDBACK}/{page.name}" for page in sorted(folder.glob(f"{FEEDBACK}/*.html"))]
    return [name for name in (GRADES, GRADEBOOK, CLASS_PAGE) if (folder / name).exists()] + pages


def _digest(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()
