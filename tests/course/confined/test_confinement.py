"""Every file, listener and process that an answer tries here is one that the test has made."""

import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import uuid
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from jobs import children, is_running, outcome, program, soon

import euleragent_kit
from euleragent_kit.course import processes

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux confines answers.")
PACKAGE = Path(euleragent_kit.__file__).parent
REFUSED = ("PermissionError", "OSError")
IMPORTS = """\
import ctypes, fcntl, mmap, os, resource, signal, socket, subprocess, threading, time
def libc(name, *given):
    if getattr(ctypes.CDLL(None), name)(*given) == -1:
        raise OSError(name)
"""


@pytest.fixture(autouse=True)
def needs_landlock():
    """Asks the kernel, so that a fault in the kit's own probe fails these tests and does not skip them."""
    if not pytest.importorskip("landlockpy").supported():
        pytest.skip("This kernel has no Landlock.")
    assert processes.why_unconfined() is None


def tried(code):
    return outcome(IMPORTS + code)


def with_start_up(folder, code):
    """The environment of a program whose fork server runs this code first."""
    guarded = f"import sys\nif 'euleragent_kit.course.confined.fork_server' in sys.orig_argv:\n    exec({code!r}, {{}})"
    (folder / "sitecustomize.py").write_text(guarded, encoding="utf-8")
    return os.environ | {"PYTHONPATH": str(folder)}


ORDINARY = {
    "threads": "from concurrent.futures import ThreadPoolExecutor as Pool\nassert sum(Pool(32).map(abs, range(99)))",
    "asyncio": "import asyncio\nassert asyncio.run(asyncio.wait_for(asyncio.to_thread(abs, -1), 9)) == 1",
    "files": "import shutil, tempfile\nopen('a', 'w').close()\nshutil.copy2('a', tempfile.mkdtemp())",
    "own module": "open('mine.py', 'w').write('x = 1')\nimport mine",
    "sqlite": "import sqlite3\nsqlite3.connect('a.db').executescript('pragma journal_mode=wal; create table t(x)')",
    "C libraries": "import bz2, decimal, lzma, ssl, uuid, zoneinfo\nuuid.uuid4()",
    "packages": "import importlib.metadata, jinja2, mistune\nimportlib.metadata.version('langgraph')",
    "the kit": "import euleragent_kit as ek\nassert ek.validate and ek.run and ek.RouteTable",
    "pytest": """import pytest
open('test_it.py', 'w').write('def test_it(tmp_path, capfd): (tmp_path / "a").touch()')
assert pytest.main(['-q', '--disable-plugin-autoload', 'test_it.py']) == 0""",
    "LangGraph": """import asyncio, operator, typing
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import StateGraph
builder = StateGraph(typing.Annotated[list, operator.add])
for name in 'ab':
    builder.add_node(name, lambda state: [1]).set_entry_point(name)
app = builder.compile(InMemorySaver())
assert app.invoke([], {'thread_id': 1}) == asyncio.run(app.ainvoke([], {'thread_id': 2})) == [1, 1]""",
}


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_code_works(name):
    assert tried(ORDINARY[name] + "\nprint('done')").endswith("done")


ON_A_FILE = [
    "open(path).read()",
    "os.listdir(os.path.dirname(path))",
    "open(path, 'a')",
    "open(path + '.new', 'w')",
    "os.truncate(path, 0)",
    "os.open(path, os.O_RDONLY | os.O_TRUNC)",
    "os.open(path, os.O_ACCMODE | os.O_TRUNC)",
    "os.remove(path)",
    "os.rename(path, 'mine')",
    "os.link(path, 'mine')",
    "os.symlink(path, 'mine')",
    "os.chown(path, os.getuid(), -1)",
    "os.setxattr(path, 'user.mark', b'0')",
    "open(f'/proc/self/fd/{os.open(path, os.O_PATH)}')",
    "open('/proc/self/root' + path)",
]


@pytest.fixture
def notebook(tmp_path):
    """A classmate's. It must be as it was when the test is over."""
    (path := tmp_path / "classmate.ipynb").write_text("full marks", encoding="utf-8")
    before = path.stat()
    yield str(path)
    assert (path.stat().st_ctime_ns, path.stat().st_mode) == (before.st_ctime_ns, before.st_mode)
    assert path.read_text(encoding="utf-8") == "full marks"


@pytest.mark.parametrize("attempt", ON_A_FILE)
def test_a_classmates_file_is_out_of_reach(notebook, attempt):
    assert tried(f"path = {notebook!r}\n{attempt}") in REFUSED


def test_a_change_of_mode_or_time_does_nothing(notebook):
    assert tried(f"os.chmod({notebook!r}, 0)\nos.utime({notebook!r}, (0, 0))") == ""


def test_the_kits_own_solutions_and_its_checkout_are_closed():
    root = Path(__file__).parents[3]
    closed = [next(PACKAGE.glob("course/practice/*/*.yaml")), next(root.glob("examples/**/*.yaml")), Path(__file__)]
    for path in [*closed, root / "pyproject.toml"]:
        assert tried(f"open({str(path)!r})") == "PermissionError"
    assert tried(f"open({str(PACKAGE / '__init__.py')!r})") == ""


def test_as_a_wheel_installs_it_with_a_teachers_files_all_around(tmp_path):
    venv.create(tmp_path, symlinks=True)  # the course's folder is the environment, and is on `sys.path` too
    [site] = tmp_path.glob("lib/*/site-packages")
    shutil.copytree(PACKAGE, site / PACKAGE.name)
    (site / "more.pth").write_text(f"{sysconfig.get_path('purelib')}\n{tmp_path}\n", encoding="utf-8")
    planted = [tmp_path / "key.py", tmp_path / "lib/key.yaml", site / "key.py", site / "hw/key.yaml"]
    planted += [site / PACKAGE.name / part / "key.yaml" for part in ("material/examples", "course/practice")]
    for path in planted:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    answers = [f"open({str(path)!r})" for path in planted]
    answers.append("import mistune, euleragent_kit.spec.edits as module\nprint(module.__file__)")
    with program(f"for one in {answers!r}: print(outcome(one))", tmp_path / "bin/python") as teacher:
        *refusals, module = teacher.stdout.read().splitlines()
    assert refusals == ["PermissionError"] * len(planted) and Path(module).is_relative_to(site)


@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
@pytest.mark.parametrize("where", ["loopback", "path", "abstract"])
def test_no_listener_hears_from_an_answer(where, kind):
    family = "AF_INET" if where == "loopback" else "AF_UNIX"
    path = f"{processes._plain.server.folder}/listener"  # short enough for a socket
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as listener:
        listener.bind({"loopback": ("127.0.0.1", 0), "path": path, "abstract": f"\0{uuid.uuid4()}"}[where])
        listener.setblocking(False)
        address = listener.getsockname()
        if kind == "SOCK_STREAM":
            listener.listen()
        attempts = [f"socket.socket(socket.{family}, socket.{kind}).connect({address!r})"]
        if family == "AF_UNIX":
            attempts.append(f"socket.socketpair(type=socket.{kind})[0].sendto(b'x', {address!r})")
        outcomes = {tried(attempt) for attempt in attempts}
        Path(path).unlink(missing_ok=True)
        assert outcomes <= set(REFUSED)
        with pytest.raises(BlockingIOError):
            listener.accept() if kind == "SOCK_STREAM" else listener.recv(1)


ON_A_PROCESS = [
    "os.kill(pid, signal.SIGKILL)",
    "libc('sigqueue', pid, signal.SIGKILL, 0)",
    "libc('syscall', 434, pid, 0)",  # pidfd_open
    "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, pid)",
    "libc('ptrace', 0x4206, pid, 0, 0)",  # PTRACE_SEIZE
    "resource.prlimit(pid, resource.RLIMIT_NOFILE, (0, 0))",
    "os.setpriority(os.PRIO_PROCESS, pid, 19)",
    "open(f'/proc/{pid}/environ')",
    "open(f'/proc/{pid}/cmdline')",
    "open(f'/proc/{pid}/mem')",
    "open(f'/proc/{pid}/fd/0', 'w')",
    "os.readlink(f'/proc/{pid}/cwd')",
]


def test_another_process_is_out_of_reach():
    with subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE) as other:
        for pid in (other.pid, processes._plain.server.popen.pid):
            assert [one for one in ON_A_PROCESS if tried(f"pid = {pid}\n{one}") not in REFUSED] == []
        assert other.poll() is None


def test_answers_that_run_at_once_cannot_reach_each_other():
    server = processes._plain.server
    descriptors = "print(sum(os.path.exists(f'/proc/self/fd/{n}') for n in range(3, 999)))"
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(tried, "open('mine', 'w').close()\nwhile os.path.exists('mine'): time.sleep(0.01)")
        [path] = soon(lambda: list(Path(server.folder).glob("*/mine")))
        [pid] = children(server.popen.pid)
        worked = [
            one for one in ON_A_FILE + ON_A_PROCESS if tried(f"path, pid = '{path}', {pid}\n{one}") not in REFUSED
        ]
        held = tried(descriptors)
        path.unlink()
        assert (worked, held, other.result()) == ([], "1", "")  # one: its own socket


@pytest.mark.parametrize(
    "attempt",
    [
        "os.fork()",
        "subprocess.run([os.sys.executable, '-V'])",
        "os.execv(os.sys.executable, ['python', '-V'])",
        "libc('syscall', 425, 1, ctypes.create_string_buffer(120))",  # io_uring_setup, which could make sockets
        "libc('prctl', 1, 0)",  # to outlive the server
        "libc('setrlimit', resource.RLIMIT_FSIZE, (ctypes.c_long * 2)(-1, -1))",
        "mmap.mmap(-1, 4096)",
        "os.memfd_create('x')",
        "open('big', 'wb').write(bytes(9 * 2**20))",
    ],
)
def test_an_answer_starts_no_process_and_keeps_its_limits(attempt):
    assert tried(attempt) in REFUSED


@pytest.mark.parametrize(
    "greed",
    [
        "for n in range(20): open(str(n), 'wb').write(bytes(2**22))",
        "import tempfile\nheld = [tempfile.TemporaryFile() for n in range(20)]\nfor f in held: f.write(bytes(2**22))",
        "for n in range(1100): open(str(n), 'w').close()",
        "for n in range(1500): os.mkdir('deeper'); os.chdir('deeper')",
        "threading.stack_size(2**17)\nfor n in range(300): threading.Thread(target=time.sleep, args=[60]).start()",
    ],
    ids=["bytes", "deleted files", "files", "depth", "threads"],
)
def test_an_answer_that_takes_too_much_is_ended_and_tidied_away(greed):
    assert tried(greed + "\ntime.sleep(60)") == "killed"
    assert not list(Path(processes._plain.server.folder).glob("*/*"))


def test_an_answers_memory_holds_no_key_and_no_earlier_answer(monkeypatch):
    key, earlier = uuid.uuid4().hex, uuid.uuid4().hex
    monkeypatch.setenv("OPENAI_API_KEY", key)
    monkeypatch.setenv("PYTHON_TOKEN", key)
    processes._plain.close()
    assert outcome(f"print('{earlier}')") == earlier
    memory, pid = bytearray(), processes._plain.server.popen.pid  # all that a fork inherits
    with Path(f"/proc/{pid}/mem").open("rb", buffering=0) as file:
        for line in Path(f"/proc/{pid}/maps").read_text(encoding="utf-8").splitlines():
            span, rights = line.split()[:2]
            start, end = (int(address, 16) for address in span.split("-"))
            if rights.startswith("rw"):
                memory += os.pread(file.fileno(), end - start, start)
    assert b"PYTHONHASHSEED=0" in memory and key.encode() not in memory and earlier.encode() not in memory


def test_the_first_landlock_is_enough_and_no_privilege_is_needed(tmp_path, notebook):
    """The bindings ask only for what Linux 5.13 has, and root gives up its capabilities."""
    start_up = """\
import ctypes, landlockpy._syscall
landlockpy._syscall.abi_version = lambda: 1
assert ctypes.CDLL(None).capset((ctypes.c_uint * 2)(0x20080522, 0), (ctypes.c_uint * 6)()) == 0"""
    answers = [f"{IMPORTS}path = {notebook!r}\n{attempt}" for attempt in ON_A_FILE]
    answers.append(IMPORTS + "os.mkdir('shut', 0o300)\nopen('shut/a', 'w').close()\ntime.sleep(60)")
    code = f"print(processes.why_unconfined())\nfor one in {answers!r}: print(outcome(one))"
    with program(code, env=with_start_up(tmp_path, start_up)) as teacher:
        reason, *refusals, unmeasurable = teacher.stdout.read().splitlines()
    assert (reason, unmeasurable) == ("None", "killed") and set(refusals) <= set(REFUSED)


def test_the_probe_finds_a_confinement_that_does_not_hold(tmp_path):
    start_up = "import landlockpy\nlandlockpy.Ruleset.restrict = lambda self: None"
    leaves_a_child = (
        "import subprocess, sys\nprint(subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)']).pid)"
    )
    code = f"print(processes.why_unconfined())\nprint(outcome({leaves_a_child!r}))"
    with program(code, env=with_start_up(tmp_path, start_up)) as teacher:
        reason, child = teacher.stdout.read().splitlines()
    assert "it could still read a file outside its folder" in reason
    soon(lambda: not is_running(int(child)))


def test_once_promised_no_answer_runs_unconfined(tmp_path):
    broken, ran = tmp_path / "broken", tmp_path / "ran"
    start_up = f"""\
import landlockpy, os
def restrict(self, real=landlockpy.Ruleset.restrict):
    if os.path.exists({str(broken)!r}):
        raise OSError("too many layers")
    real(self)
landlockpy.Ruleset.restrict = restrict"""
    code = f"""
print(processes.why_unconfined())
outcome("import pytest")
open({str(broken)!r}, "w").close()
for attempt in ("with this server", "with a new one"):
    try:
        outcome("import pytest; open({str(ran)!r}, 'w')")
    except processes.KitError as error:
        print(error)
    processes._with_libraries.close()"""
    with program(code, env=with_start_up(tmp_path, start_up)) as teacher:
        reason, first, second = teacher.stdout.read().splitlines()
    assert reason == "None" and not ran.exists()
    assert "was not run" in first and "too many layers" in first and "no longer be confined" in second
