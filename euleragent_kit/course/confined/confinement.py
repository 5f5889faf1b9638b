"""Confines a process on Linux for good: Landlock says which files it may open, and seccomp which calls it may make.

Both list what is allowed and refuse the rest. Neither needs privileges, and both bind root.
"""

import csv
import errno
import fcntl
import os
import resource
import site
import socket
import struct
import sys
import sysconfig
import tempfile
import termios
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path

from landlockpy import AccessFS, Ruleset
from seccompy import Action, ArgCmp, CmpOp, Filter, supported

assert sys.platform == "linux"

PACKAGE = Path(__file__).resolve().parents[2]
WITH_SOLUTIONS = ("course/practice", "material")  # inside the package
SYSTEM = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", "/usr/share/zoneinfo", "/dev/urandom")
FILE_RIGHTS = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
FOLDER_RIGHTS = AccessFS.READ_DIR | AccessFS.MAKE_DIR | AccessFS.REMOVE_DIR | AccessFS.REFER
SCRATCH_RIGHTS = FILE_RIGHTS | FOLDER_RIGHTS | AccessFS.MAKE_REG | AccessFS.REMOVE_FILE
LIMITS = {
    resource.RLIMIT_AS: 4 * 2**30,
    resource.RLIMIT_FSIZE: 8 * 2**20,
    resource.RLIMIT_NOFILE: 64,
    resource.RLIMIT_CORE: 0,
}

# Calls that touch only the process itself, or files, which Landlock guards.
HARMLESS = """
    read write readv writev pread64 pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2 fsync fdatasync ftruncate
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64 getcwd chdir umask
    mkdir mkdirat rmdir unlink unlinkat rename renameat flock
    brk munmap mremap mprotect futex set_robust_list rseq sched_yield sched_getaffinity exit exit_group
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer pause
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2 sendto recvfrom getsockname
    nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times getrusage getrlimit getrandom uname
    getpid getppid gettid getuid geteuid getgid getegid
"""
# Landlock does not guard these. They report success and do nothing, so that `shutil.copy` works.
IGNORED = "chmod fchmod fchmodat utimensat"
# These get "Operation not permitted". Any other is "not implemented", at which libraries try an older call.
FORBIDDEN = "socket socketpair clone fork vfork execve kill tgkill prlimit64 mmap"
CLONE_THREAD, CLONE_NAMESPACES = 0x10000, 0x7E020000
MAP_SHARED, MAP_ANONYMOUS = 0x1, 0x20
MADV_DONTNEED = 4
READ_CALLERS_ADDRESS = struct.pack("HBBI", 0x20, 0, 0, 8)  # BPF_LD | BPF_W | BPF_ABS, of `instruction_pointer`


class Confinement:
    """Built once, and applied in each fork."""

    def __init__(self, scratch: Path) -> None:
        self.calls = _allowed_calls()
        self.files = Ruleset()
        for path, rights in _readable():
            with suppress(FileNotFoundError, PermissionError):
                self.files.allow_path(path, rights)
        self.files.allow_path(os.devnull, FILE_RIGHTS)
        self.files.allow_path(scratch, SCRATCH_RIGHTS)

    def apply(self) -> None:
        """To this process, which must have one thread. Files that are open already stay open."""
        for kind, most in LIMITS.items():
            _, present = resource.getrlimit(kind)
            if present != resource.RLIM_INFINITY:
                most = min(most, present)
            resource.setrlimit(kind, (most, most))
        self.files.restrict()
        self.calls.load()


def probe(folder: Path) -> str | None:
    """Confine a fork, and see what it can still do. None if the confinement holds, or else the reason."""
    with tempfile.TemporaryDirectory(dir=folder) as scratch, tempfile.NamedTemporaryFile(dir=folder) as planted:
        try:
            confinement = Confinement(Path(scratch))
        except OSError as error:
            return f"Confinement needs Landlock (Linux 5.13 or later) and seccomp, on x86-64 or ARM64: {error}."
        reader, writer = os.pipe()
        if (pid := os.fork()) == 0:
            try:
                os.write(writer, _tried(confinement, Path(scratch), Path(planted.name)).encode())
            finally:
                os._exit(0)
        os.close(writer)
        with os.fdopen(reader, encoding="utf-8") as pipe:
            outcome = pipe.read()
        os.waitpid(pid, 0)
    if outcome == "holds":
        return None
    return f"A trial of the confinement failed: {outcome or 'its process died'}."


def _tried(confinement: Confinement, scratch: Path, planted: Path) -> str:
    library = find_spec("langgraph.version")
    assert library and library.origin
    try:
        confinement.apply()
        (scratch / "copy").write_bytes(Path(library.origin).read_bytes())
    except OSError as error:
        return str(error)
    for what, attempt in (("read a file outside its folder", planted.read_bytes), ("make a socket", socket.socket)):
        with suppress(PermissionError):
            attempt()
            return f"it could still {what}"
    return "holds"


@cache
def _readable() -> list[tuple[Path, AccessFS]]:
    """Python, what is installed for it, and the C libraries of both."""
    sites = [*site.getsitepackages([sys.prefix, sys.base_prefix]), site.getusersitepackages()]
    libraries = [PACKAGE, Path(sysconfig.get_path("stdlib")), *map(Path, SYSTEM)]
    libraries += [Path(folder) for folder in sys.path if Path(folder).name == "lib-dynload"]
    for folder in [f"{sys.base_prefix}/lib", "/usr/local/lib", *os.environ.get("LD_LIBRARY_PATH", "").split(":")]:
        libraries += [path for path in Path(folder).glob("lib*.so*") if path.is_file()]
    listed = [path for path in libraries if path.is_dir()]  # `import` lists folders
    for folder in sys.path:
        if names := _installed_in(folder, is_site=folder in sites):
            libraries += [Path(folder, name) for name in names]
            listed.append(Path(folder))
    # A site folder may lie inside the standard library, and hold anything: another copy of the kit, for one.
    closed = [*(PACKAGE / part for part in WITH_SOLUTIONS), *map(Path, sites)]
    hidden = [path.resolve() for path in closed if path.exists()]
    files = [path for library in {path.resolve() for path in libraries} for path in _all_but(hidden, library)]
    return [(path, AccessFS.READ_DIR) for path in listed] + [(path, AccessFS.READ_FILE) for path in files]


def _installed_in(folder: str, is_site: bool) -> set[str]:
    """The names that an installer put there. Any folder can be on `sys.path`, a teacher's own too."""
    names = set()
    for package in distributions(path=[folder]):
        if record := package.read_text("RECORD"):
            names |= {row[0].partition("/")[0] for row in csv.reader(record.splitlines()) if row}
        elif is_site:  # a system's packages keep no record
            modules = (package.read_text("top_level.txt") or "").split()
            names |= {*modules, *(f"{module}.py" for module in modules)}
    return names - {"", ".", "..", "__pycache__", PACKAGE.name}


def _all_but(hidden: list[Path], path: Path) -> Iterator[Path]:
    """Landlock allows whole trees and has no exceptions, so allow all that lies beside the way to a hidden folder."""
    if not any(folder.is_relative_to(path) for folder in hidden):
        yield path
    elif path not in hidden:
        for inner in path.iterdir():
            if not inner.is_symlink():
                yield from _all_but(hidden, inner)


class UncachedFilter(Filter):
    """Linux tries a new filter on every call there is, to cache the verdicts. That costs an answer more than it saves.

    It gives up on a filter that reads the caller's address, so this one reads that first, and ignores it.
    """

    @property
    def program(self) -> bytes:
        return READ_CALLERS_ADDRESS + super().program


@cache
def _allowed_calls() -> Filter:
    if not supported():  # also finds the C library, which a confined process could not
        raise OSError("this kernel has no seccomp")
    calls = UncachedFilter(default=Action.ERRNO | errno.ENOSYS)

    def bits(argument: int, mask: int, value: int) -> list[ArgCmp]:
        return [ArgCmp(argument, CmpOp.MASKED_EQ, value, mask)]

    calls.allow("clone", args=bits(0, CLONE_THREAD | CLONE_NAMESPACES, CLONE_THREAD))  # a thread, but no process
    # asyncio needs a pair. A pair of datagram sockets could also send to others.
    calls.allow("socketpair", args=[ArgCmp(0, CmpOp.EQ, socket.AF_UNIX), *bits(1, 0xF, socket.SOCK_STREAM)])
    calls.allow("prlimit64", args={0: 0, 2: 0})  # to read its own limits; root could raise them
    calls.allow("madvise", args={2: MADV_DONTNEED})
    calls.allow("mmap", args=bits(3, MAP_SHARED, 0))  # shared memory would escape the limit
    calls.allow("mmap", args=bits(3, MAP_ANONYMOUS, 0))
    for request in (termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX):
        calls.allow("ioctl", args={1: request})
    calls.errno("ioctl", errno.ENOTTY)
    calls.errno("listxattr", errno.ENOTSUP)  # which `shutil.copy2` accepts
    # The commands up to F_SETLKW copy and lock. Later ones can have signals sent to another process.
    calls.allow("fcntl", args=[ArgCmp(1, CmpOp.LE, fcntl.F_SETLKW)])
    calls.allow("fcntl", args={1: fcntl.F_DUPFD_CLOEXEC})
    for name, flags in (("openat", 2), ("open", 1)):
        with suppress(ValueError):  # ARM64 lacks the older calls
            # Before Linux 6.2, Landlock lets a file be emptied by opening it with O_TRUNC but not for writing.
            calls.allow(name, args=bits(flags, os.O_TRUNC, 0))
            calls.allow(name, args=bits(flags, os.O_ACCMODE, os.O_WRONLY))
            calls.allow(name, args=bits(flags, os.O_ACCMODE, os.O_RDWR))
    for names, error in ((HARMLESS, None), (IGNORED, 0), (FORBIDDEN, errno.EPERM)):
        for name in names.split():
            with suppress(ValueError):
                if error is None:
                    calls.allow(name)
                else:
                    calls.errno(name, error)
    assert calls.program  # compiled now, and not in each fork
    return calls
