"""Starts a `worker` for a Python answer, and sees that it ends, with whatever it started."""

import json
import os
import re
import select
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from euleragent_kit.base.errors import KitError

WORKER = "euleragent_kit.course.worker"
# What Python needs of the environment. The rest may hold a teacher's keys, which an answer could print.
NEEDED = re.compile(r"PATH|HOME|LANG|LC_\w+|PYTHON\w+|(DY)?LD_LIBRARY_PATH|TMPDIR|TE?MP|SYSTEMROOT|USERPROFILE|APPDATA")
START_UP_SECONDS = 60
MOST_BYTES = 5_000_000
AT_ONCE = min(os.cpu_count() or 1, 4)  # threads, each waiting for one answer's process

_idle: list["subprocess.Popen[bytes]"] | None = None  # forkers, inside `kept_warm`


@contextmanager
def kept_warm() -> Iterator[None]:
    """For many answers. Each gets a fork of a process that has imported LangGraph, and never runs an answer itself."""
    global _idle
    _idle = [] if sys.platform == "linux" else None  # Windows cannot fork, and on macOS it is not safe
    try:
        yield
    finally:
        forkers, _idle = _idle or [], None
        for forker in forkers:
            _stop(forker)


def run_job(job: dict[str, Any]) -> list[dict[str, Any]]:
    """What `runner.run` reported, as far as it came."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder, "job.json").write_text(json.dumps(job), encoding="utf-8")
        _run_in(folder, job["seconds"] + START_UP_SECONDS)
        reports = []
        with suppress(OSError, ValueError, TypeError), Path(folder, "seen.jsonl").open("rb") as file:
            for line in file.read(MOST_BYTES).splitlines():
                reports.append(dict(json.loads(line)))
        return reports


def _run_in(folder: str, seconds: float) -> None:
    if _idle is not None:
        _fork_in(folder, seconds, _idle)
        return
    process = _start(["-m", WORKER], folder, subprocess.DEVNULL)
    try:
        with suppress(subprocess.TimeoutExpired):
            process.wait(seconds)
    finally:  # also when the learner interrupts the kernel
        _stop(process)


def _fork_in(folder: str, seconds: float, idle: list["subprocess.Popen[bytes]"]) -> None:
    try:
        forker = idle.pop()
    except IndexError:
        forker = _start(["-P", "-m", WORKER, "fork"], None, subprocess.PIPE)
    assert forker.stdin and forker.stdout
    child, ended = 0, False
    try:
        forker.stdin.write(json.dumps(folder).encode() + b"\n")
        if not (child := int(forker.stdout.readline() or 0)):
            raise KitError("The process for Python answers did not start.")
        ended = bool(select.select([forker.stdout], [], [], seconds)[0] and forker.stdout.readline())
    finally:
        if child:
            _kill_group(child)
        if ended:
            idle.append(forker)
        else:
            _stop(forker)


def _start(words: list[str], folder: str | None, pipes: int) -> "subprocess.Popen[bytes]":
    passed = {name: value for name, value in os.environ.items() if NEEDED.fullmatch(name)}
    return subprocess.Popen(
        [sys.executable, *words], cwd=folder, env=passed | {"PYTHONHASHSEED": "0"},
        stdin=pipes, stdout=pipes, stderr=subprocess.DEVNULL, bufsize=0, start_new_session=True,
    )  # fmt: skip


def _stop(process: "subprocess.Popen[bytes]") -> None:
    with process:
        _kill_group(process.pid)
        process.kill()


def _kill_group(leader: int) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(leader, signal.SIGKILL)
