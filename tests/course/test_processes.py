import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from jobs import children, is_running, outcome, program, soon

from euleragent_kit.base.errors import KitError
from euleragent_kit.course import processes

linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has the fork server.")
WAITS = "open('started', 'w').close()\nimport time\ntime.sleep(60)"
STOPS_THE_CLOCK = """\
import faulthandler, os, signal, time
if hasattr(signal, "SIGALRM"):
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
faulthandler.cancel_dump_traceback_later()
os._exit = lambda status: None
time.sleep(600)"""


@pytest.fixture
def spares(monkeypatch, tmp_path):
    """As on Windows and macOS."""
    monkeypatch.setattr(processes, "_plain", source := processes.Spares(libraries=False))
    monkeypatch.setattr(processes, "_with_libraries", source)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    yield source
    source.close()


def server():
    processes.start_ahead()
    return processes._plain.server.popen.pid


def test_each_answer_has_a_fresh_process_with_langgraph_imported():
    outcome("import builtins\nbuiltins.mark = 1\nopen('mark', 'w').close()")
    answer = (
        "import os, sys\nprint('mark' in dir(__import__('builtins')), os.listdir(), 'langgraph.graph' in sys.modules)"
    )
    with processes.kept_warm():
        assert outcome(answer) == "False [] True"


@linux
def test_threads_get_their_own_reports_and_a_slow_answer_holds_none_up():
    with ThreadPoolExecutor(5) as pool:
        slow = pool.submit(outcome, WAITS)
        [waiting] = soon(lambda: children(server()))
        assert list(pool.map(outcome, [f"print({n})" for n in range(20)])) == [str(n) for n in range(20)]
        assert not slow.done()
        os.kill(waiting, signal.SIGKILL)
        assert slow.result() == "killed"


@linux
def test_an_answer_that_stops_the_clock_is_ended_all_the_same(monkeypatch):
    monkeypatch.setattr(processes, "GRACE_SECONDS", 0.1)
    assert outcome(STOPS_THE_CLOCK, seconds=0.2) in ("late", "killed")
    soon(lambda: not children(server()))


@linux
def test_endless_reports_are_cut_off():
    answer = "import os\nwhile True:\n for n in range(3, 64):\n  try: os.write(n, b'[' * 99999)\n  except OSError: pass"
    assert outcome(answer) == "killed"
    soon(lambda: not children(server()))


@linux
def test_a_killed_server_costs_no_answer_its_marks_and_is_replaced():
    if reason := processes.why_unconfined():
        pytest.skip(reason)
    with ThreadPoolExecutor(1) as pool:
        waiting, folder = pool.submit(outcome, WAITS), Path(processes._plain.server.folder)
        soon(lambda: list(folder.glob("*/started")))
        [fork] = children(server())
        os.kill(server(), signal.SIGKILL)
        with pytest.raises(KitError, match="ended from outside"):
            waiting.result()
    assert outcome("print(1)") == "1" and not is_running(fork) and not folder.exists()


@linux
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_nothing_outlives_the_program(tmp_path, how):
    # Its own fork, as `multiprocessing` would make, must not keep the server alive.
    code = f"""
import os, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
processes.why_unconfined()
print(processes._plain.server.popen.pid, flush=True)
if not os.fork():
    sys.stdin.read()
    os._exit(0)
try:
    outcome({WAITS!r}, 60)
except KeyboardInterrupt:
    print(outcome("print('goes on')"), flush=True)"""
    with program(code, env=os.environ | {"TMPDIR": str(tmp_path)}, stdin=-1) as parent:
        its_server = int(parent.stdout.readline())
        soon(lambda: list(tmp_path.glob("*/*/started")))
        [fork] = children(its_server)
        parent.send_signal(getattr(signal, how))
        assert how == "SIGKILL" or parent.stdout.readline() == "goes on\n"
        soon(lambda: not is_running(its_server) and not is_running(fork) and not list(tmp_path.iterdir()))


@pytest.mark.parametrize("kind", [pytest.param(processes.Forks, marks=linux), processes.Spares])
def test_a_broken_install_is_named(monkeypatch, tmp_path, kind):
    (tmp_path / "langgraph.py").write_text("raise ImportError('half installed')", encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(processes, "_with_libraries", source := kind(libraries=True))
    with pytest.raises(KitError, match="did not start. ImportError: half installed"):
        outcome("import langgraph")
    source.close()


def test_without_fork_a_spare_waits_for_the_next_answer(spares, monkeypatch, tmp_path):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    assert "Only Linux" in processes.why_unconfined()
    assert outcome("import os\nos.write(1, b'x')\nprint('OPENAI_API_KEY' in os.environ)") == "False"
    waiting = spares.spare
    monkeypatch.setattr(processes, "GRACE_SECONDS", 0.1)
    assert outcome(STOPS_THE_CLOCK, seconds=0.2) in ("late", "killed")
    assert waiting.popen.poll() is not None and spares.spare.popen.poll() is None
    spares.close()
    assert not list(tmp_path.iterdir())
