"""Runs each Python answer in a fresh process that was made ready ahead of time, and sees that it ends.

On Linux that is a confined fork of the `fork_server`. Windows cannot fork, and on macOS it is not safe, so there a
spare `worker` waits for the next answer. Either way the process says that it is ready, reads one job and writes
its reports, each a line of JSON.

There are two sources of processes. The plain one has not imported LangGraph, so it starts sooner and forks faster.
"""

import atexit
import json
import os
import re
import select
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, NamedTuple

from euleragent_kit.base.errors import KitError

# What Python needs of the environment. The rest may hold a teacher's keys, which an answer could print.
NEEDED = re.compile(
    r"PATH|HOME|LANG|LC_\w+|PYTHON(PATH|HOME|USERBASE|NOUSERSITE|UTF8|DONTWRITEBYTECODE|PYCACHEPREFIX)"
    r"|(DY)?LD_LIBRARY_PATH|TMPDIR|TE?MP|SYSTEMROOT|USERPROFILE|APPDATA"
)
LIBRARIES = re.compile(rb"langgraph|langchain|pydantic|pytest|euleragent_kit")  # those that `worker.warm_up` imports
START_UP_SECONDS = 120
GRACE_SECONDS = 5  # `runner` keeps the time itself, and says where the answer was; this is for one that stops the clock
MOST_BYTES = 5_000_000
AT_ONCE = min(os.cpu_count() or 1, 4)  # threads, each waiting for one answer's process
Reports = list[dict[str, Any]]


class Channel(NamedTuple):
    """To the process of one answer. `stop` ends the process, and with it any wait for `reports`."""

    send: Callable[[bytes], object]
    reports: IO[bytes]
    stop: Callable[[], object]


def run_job(job: dict[str, Any], is_enough: Callable[[Reports], bool] = lambda reports: False) -> Reports:
    """What `runner.run` reported, as far as it came. The process is stopped as soon as the reports are enough."""
    request = json.dumps(job).encode() + b"\n"
    source = _with_libraries if LIBRARIES.search(request) else _plain
    reports: Reports = []
    with source.fresh_process() as channel, _at_most(job["seconds"] + GRACE_SECONDS, channel.stop):
        for report in _exchange(channel, request):
            reports.append(report)
            if is_enough(reports):
                break
    _with_libraries.start()  # the next answer may need it
    return reports


def _exchange(channel: Channel, request: bytes) -> Iterator[dict[str, Any]]:
    """Each report as it comes, until the process ends or writes something that is no report."""
    room = MOST_BYTES
    with suppress(OSError, ValueError, TypeError, RecursionError):
        channel.send(request)
        while line := channel.reports.readline(room):
            room -= len(line)
            yield dict(json.loads(line))


def why_unconfined() -> str | None:
    """None if Python answers are confined here, or else the reason. After a None, no answer runs unconfined."""
    return _plain.why_unconfined()


def start_ahead() -> None:
    """Begin to import LangGraph in the background, for an answer that will come soon. Returns at once."""
    _plain.start()
    _with_libraries.start()


@contextmanager
def kept_warm() -> Iterator[None]:
    """`start_ahead`, as a `with` block."""
    start_ahead()
    yield


@contextmanager
def _at_most(seconds: float, stop: Callable[[], object]) -> Iterator[None]:
    timer = threading.Timer(seconds, stop)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _is_closed(link: socket.socket) -> bool:
    """At either end. Linux only."""
    assert sys.platform == "linux"
    if link.fileno() < 0:
        return True
    events = select.poll()
    events.register(link, select.POLLHUP)
    return bool(events.poll(0))


class Process:
    """A module of the kit, run as a program with a temporary folder of its own. Ctrl-C does not reach it."""

    def __init__(self, module: str, libraries: bool, stdin: int, stdout: int) -> None:
        self.folder = tempfile.mkdtemp(prefix="euleragent-")
        self.errors = tempfile.TemporaryFile()  # noqa: SIM115  (`close` closes it)
        passed = {name: value for name, value in os.environ.items() if NEEDED.fullmatch(name)}
        # Each of malloc's arenas counts as 64 MB against an answer's limit, and there would be eight for each core.
        fixed = {"PYTHONHASHSEED": "0", "MALLOC_ARENA_MAX": "1"}
        self.popen = subprocess.Popen(
            [
                sys.executable,
                "-P",
                "-m",
                f"euleragent_kit.course.confined.{module}",
                self.folder,
                json.dumps(libraries),
            ],
            env=passed | fixed,
            stdin=stdin,
            stdout=stdout,
            stderr=self.errors,
            start_new_session=True,
        )

    def failure(self) -> KitError:
        """For a process that was never ready. The last line of a traceback names the cause."""
        self.errors.seek(0)
        cause = self.errors.read().decode(errors="replace").strip().rpartition("\n")[2]
        return KitError(f"The process for Python answers did not start. {cause}".strip())

    def kill(self) -> None:
        if sys.platform != "win32" and self.popen.returncode is None:
            with suppress(OSError):
                os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.kill()

    def close(self) -> None:
        with suppress(OSError), self.errors, self.popen:
            self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)


class Spares:
    """Keeps one `worker` waiting."""

    def __init__(self, libraries: bool) -> None:
        self.libraries = libraries
        self.lock = threading.Lock()
        self.spare: Process | None = None

    def start(self) -> None:
        with self.lock:
            self.spare = self.spare or self._worker()

    def why_unconfined(self) -> str | None:
        return "Only Linux can confine Python answers."

    @contextmanager
    def fresh_process(self) -> Iterator[Channel]:
        with self.lock:
            if self.spare and self.spare.popen.poll() is not None:
                self.close()
            worker, self.spare = self.spare or self._worker(), None
        jobs, reports = worker.popen.stdin, worker.popen.stdout
        assert jobs and reports

        def send(job: bytes) -> None:
            with jobs:
                jobs.write(job)

        try:
            self.start()
            with _at_most(START_UP_SECONDS, worker.kill):
                while (line := reports.readline()).strip() != b"ready":  # a site's start-up code may print
                    if not line:
                        raise worker.failure()
            yield Channel(send, reports, worker.kill)
        finally:  # also when the learner interrupts the kernel
            worker.close()

    def close(self) -> None:
        if self.spare:
            self.spare.close()
        self.spare = None

    def _worker(self) -> Process:
        return Process("worker", self.libraries, subprocess.PIPE, subprocess.PIPE)


class Forks:
    """Keeps one `fork_server` running. It is sent a socket for each answer, and never sees what passes through it."""

    promised = False  # whether any server has said that it confines

    def __init__(self, libraries: bool) -> None:
        self.libraries = libraries
        self.lock = threading.RLock()
        self.server: Process | None = None
        self.verdict: str | None = None  # the server's first line: "confined", or why not
        self.control: socket.socket  # while there is a server

    def start(self) -> None:
        with self.lock:
            if self.server and self.verdict and _is_closed(self.control):
                self.close()
            if not self.server:
                self.control, theirs = socket.socketpair()
                with theirs:
                    self.control.settimeout(START_UP_SECONDS)
                    self.server = Process("fork_server", self.libraries, theirs.fileno(), subprocess.DEVNULL)

    def why_unconfined(self) -> str | None:
        with self.lock:
            self.start()
            if not self.verdict:
                with suppress(OSError):
                    self.verdict = self.control.recv(4096).decode(errors="replace")
            if not self.verdict:
                assert self.server
                failure = self.server.failure()
                self.close()
                raise failure
            if self.verdict == "confined":
                Forks.promised = True
                return None
            if Forks.promised:
                raise KitError(f"Python answers can no longer be confined, so none is run. {self.verdict}")
            return self.verdict

    @contextmanager
    def fresh_process(self) -> Iterator[Channel]:
        ours, theirs = socket.socketpair()
        ours.settimeout(None)

        def stop() -> None:
            with suppress(OSError):
                ours.shutdown(socket.SHUT_RDWR)

        with ours, ours.makefile("rb") as reports:
            try:
                with theirs, self.lock, suppress(ConnectionError):
                    self.why_unconfined()
                    control = self.control
                    socket.send_fds(control, [b"!"], [theirs.fileno()])
                if (greeting := reports.readline().decode(errors="replace").strip()) != "ready":
                    raise KitError(f"The answer was not run, because its process did not start. {greeting}".strip())
                yield Channel(ours.sendall, reports, stop)
                if Forks.promised and _is_closed(control):  # no confined answer can do that, so none is to blame
                    raise KitError("The process for Python answers was ended from outside. Try again.")
            finally:  # also when the learner interrupts the kernel
                stop()

    def close(self) -> None:
        if self.server:
            self.control.close()
            if self.verdict:  # it may have answers to end, which it does on seeing its socket closed
                with suppress(subprocess.TimeoutExpired):
                    self.server.popen.wait(GRACE_SECONDS)
            self.server.close()
        self.server = self.verdict = None

    def disown(self) -> None:
        """In a fork of this process, which must neither keep the server alive nor end it."""
        if self.server:
            self.control.close()
        self.lock = threading.RLock()
        self.server = self.verdict = None


def _new_source(libraries: bool) -> Forks | Spares:
    source: Forks | Spares
    if sys.platform == "linux":
        source = Forks(libraries)
        os.register_at_fork(after_in_child=source.disown)
    else:
        source = Spares(libraries)
    atexit.register(source.close)
    return source


_plain, _with_libraries = _new_source(libraries=False), _new_source(libraries=True)
