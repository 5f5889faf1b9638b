"""Imports LangGraph once, then forks a `worker` for each Python answer, watches it and tidies up after it. Linux only.

A fork inherits this process's memory, so no job and no report is ever read here: `processes` sends a socket, and
only the fork uses it. When the other end of that socket closes, the fork is killed. When `processes` goes, all are.
"""

import ctypes
import gc
import json
import os
import re
import select
import shutil
import signal
import socket
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from euleragent_kit.course.confined import confinement, worker
from euleragent_kit.course.confined.scratch import MOST_BYTES, empty, is_overfull

assert sys.platform == "linux"

WATCH_SECONDS = 0.02
MOST_THREADS = 200
MOST_DESCRIPTORS = min(os.sysconf("SC_OPEN_MAX"), 2**16)
PR_SET_PDEATHSIG = 1
MADV_COLLAPSE = 25
libc = ctypes.CDLL(None)
prctl = libc.prctl


@dataclass(frozen=True)
class Place:
    """A scratch folder and the confinement to it. That is slow to build, so answers use a place one after another."""

    folder: Path
    confine: confinement.Confinement | None


@dataclass(frozen=True)
class Fork:
    pid: int
    channel: int
    place: Place


class Server:
    def __init__(self, root: Path, confined: bool) -> None:
        self.root, self.confined = root, confined
        self.free: list[Place] = []
        self.forks: list[Fork] = []
        self.events = select.poll()

    def serve(self, control: socket.socket) -> None:
        """Until the other end of `control` closes."""
        exits, wake = os.pipe2(os.O_NONBLOCK)
        signal.set_wakeup_fd(wake)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        self.events.register(control, select.POLLIN)
        self.events.register(exits, select.POLLIN)
        watched = time.monotonic()
        while True:
            ready = dict(self.events.poll(WATCH_SECONDS * 1000 if self.forks else None))
            if exits in ready:
                os.read(exits, 4096)
            if due := time.monotonic() > watched + WATCH_SECONDS:
                watched = time.monotonic()
            for fork in list(self.forks):
                if fork.channel in ready or _has_ended(fork) or (due and _takes_too_much(fork)):
                    self.end(fork)
            if control.fileno() in ready:
                _, channels, _, _ = socket.recv_fds(control, 1, 1)
                if not channels:
                    return
                self.begin(channels[0])

    def begin(self, channel: int) -> None:
        server = os.getpid()
        try:
            place = self.free_place()
            pid = os.fork()
        except OSError as error:
            _refuse(channel, error)
            return
        if pid == 0:
            _become_worker(channel, place, server)
        self.forks.append(Fork(pid, channel, place))
        self.events.register(channel, select.POLLHUP)

    def free_place(self) -> Place:
        while self.free:
            if (place := self.free.pop()).folder.is_dir():  # the system clears old temporary folders away
                return place
        self.root.mkdir(mode=0o700, exist_ok=True)
        folder = Path(tempfile.mkdtemp(dir=self.root))
        return Place(folder, confinement.Confinement(folder) if self.confined else None)

    def end(self, fork: Fork) -> None:
        os.kill(fork.pid, signal.SIGKILL)
        with suppress(OSError):  # what an unconfined answer started
            os.killpg(fork.pid, signal.SIGKILL)
        os.waitpid(fork.pid, 0)
        with suppress(OSError):
            empty(fork.place.folder)
            self.free.append(fork.place)
        self.forks.remove(fork)
        self.events.unregister(fork.channel)
        os.close(fork.channel)  # last, as this tells `run_job` that all is over


def _become_worker(channel: int, place: Place, server: int) -> NoReturn:
    try:
        try:
            os.setsid()
            prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
            if os.getppid() != server:
                os._exit(1)
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            worker.settle_in(str(place.folder))
            if place.confine:
                place.confine.apply()
            os.closerange(3, channel)  # the server's socket, and those of other answers
            os.closerange(channel + 1, MOST_DESCRIPTORS)
        except Exception as error:
            _refuse(channel, error)
        else:
            worker.answer_one_job(channel, channel, is_fork=True)
    finally:
        os._exit(1)


def _refuse(channel: int, error: Exception) -> None:
    with suppress(OSError):
        os.write(channel, f"{error}\n".encode())
    os.close(channel)


def _has_ended(fork: Fork) -> bool:
    """It is not reaped yet, so that its number cannot pass to another process before `end` has used it."""
    return os.waitid(os.P_PID, fork.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is not None


def _takes_too_much(fork: Fork) -> bool:
    """Linux has no limit on a folder's size, and none on root's threads."""
    with suppress(OSError):
        if Path(f"/proc/{fork.pid}/task").stat().st_nlink > MOST_THREADS:
            return True
        # A file that is deleted but still open takes space that no folder shows.
        counts = dict(line.split(":") for line in Path(f"/proc/{fork.pid}/io").read_text("ascii").splitlines())
        if max(int(counts["wchar"]), int(counts["write_bytes"])) > MOST_BYTES:
            return True
    if not any(fork.place.folder.glob("*")):
        return False
    os.kill(fork.pid, signal.SIGSTOP)  # or it could move files about while they are counted
    try:
        return is_overfull(fork.place.folder)
    finally:
        os.kill(fork.pid, signal.SIGCONT)


def _use_huge_pages() -> None:
    """A fork copies an entry for each page, so fewer pages fork faster. Before Linux 6.1 this does nothing."""
    with suppress(OSError):
        for span in re.findall(rb"(?m)^(\w+)-(\w+) rw-p", Path("/proc/self/maps").read_bytes()):
            start, end = (int(address, 16) for address in span)
            libc.madvise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), MADV_COLLAPSE)


def main(root: Path, libraries: bool) -> NoReturn:
    control = socket.socket(fileno=worker.take_stream(0))
    control.setblocking(True)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    server = Server(root, confined=False)
    try:
        os.chdir("/")
        reason = confinement.probe(root)
        server.confined = reason is None
        if libraries:
            worker.warm_up()
        gc.freeze()  # or each fork's collector would copy every page
        gc.set_threshold(20_000)  # most forks end before they have much to collect
        _use_huge_pages()
        os.close(worker.take_stream(2))
        control.sendall((reason or "confined").encode())
        server.serve(control)
    except Exception as error:
        print(f"{type(error).__name__}: {error}", file=sys.stderr, flush=True)
    finally:
        control.close()
        for fork in list(server.forks):
            server.end(fork)
        shutil.rmtree(root, ignore_errors=True)
        os._exit(0)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), json.loads(sys.argv[2]))
