"""The output folder. A run replaces all of the last one's files or none, and never one of the teacher's."""

import json
import shutil
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from euleragent_kit.base.errors import KitError

WRITTEN = ".euleragent-written.json"  # what the last run wrote
GRADES, GRADEBOOK, UNMATCHED = "grades.csv", "gradebook_import.csv", "unmatched.csv"
CLASS_PAGE, FEEDBACK = "class.html", "feedback"
DRAFTS = ".drafts-"


@contextmanager
def drafts(out: Path) -> Iterator[Path]:
    """A folder to write into, so that a run that is stopped leaves the last one's results whole."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        for left in out.glob(f"{DRAFTS}*"):  # by a run that was killed outright
            shutil.rmtree(left, ignore_errors=True)
        with _unwinding_when_terminated(), TemporaryDirectory(prefix=DRAFTS, dir=out) as folder:
            Path(folder, FEEDBACK).mkdir()
            yield Path(folder)
    except OSError as error:
        hint = " Is it open in another program?" if isinstance(error, PermissionError) else ""
        raise KitError(f"Cannot write {error.filename or out}: {error.strerror}.{hint} Nothing was changed.") from None


@contextmanager
def _unwinding_when_terminated() -> Iterator[None]:
    """By default, Python ends at SIGTERM and SIGHUP without leaving any `with` block."""
    with ExitStack() as stack:
        for number in signal.Signals:
            is_ours = number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL
            if is_ours and threading.current_thread() is threading.main_thread():
                signal.signal(number, lambda caught, _: sys.exit(128 + caught))
                stack.callback(signal.signal, number, signal.SIG_DFL)
        yield


def has_final_marks(out: Path) -> bool:
    return (out / GRADES).is_file() and b",marked," in (out / GRADES).read_bytes()


def publish(draft: Path, out: Path, keep_unmatched: bool) -> list[Path]:
    """Put the drafts in place of the last run's files. One that the teacher has changed is moved, and returned."""
    before: dict[str, str] = {}
    with suppress(OSError, ValueError, TypeError):
        before = dict(json.loads((out / WRITTEN).read_bytes()))
    now = {name: _digest(draft / name) for name in _results_in(draft)}
    shelf = next(path for number in count(1) if not (path := out / f"kept-{number}").exists())
    moves, kept = [], []
    for name in _results_in(out):
        if name == UNMATCHED and keep_unmatched and name not in now:
            continue  # the teacher's answers are for every later run too
        if (out / name).is_file() and _digest(out / name) in (before.get(name), now.get(name)):
            moves.append((out / name, draft / "replaced" / name))
        elif name in now or name in before:
            moves.append((out / name, shelf / name))
            kept.append(shelf / name)
    (draft / WRITTEN).write_text(json.dumps(now), encoding="utf-8")
    _move_all([*moves, *((draft / name, out / name) for name in (*now, WRITTEN))])
    return kept


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """Windows will not move a file that is open in Excel. Then each earlier move is taken back."""
    with ExitStack() as undo:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.replace(target)
            undo.callback(target.replace, source)
        undo.pop_all()


def _results_in(folder: Path) -> list[str]:
    pages = [f"{FEEDBACK}/{page.name}" for page in sorted(folder.glob(f"{FEEDBACK}/*.html"))]
    return [name for name in (GRADES, GRADEBOOK, UNMATCHED, CLASS_PAGE) if (folder / name).exists()] + pages


def _digest(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()
