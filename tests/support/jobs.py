"""Running code as an answer, and watching the processes that come of it."""

import subprocess
import sys
import time
from pathlib import Path

from euleragent_kit.course import processes


def job(answer, seconds=20):
    return {"given": "", "answer": answer, "seconds": seconds, "probes": []}


def outcome(answer, seconds=20):
    """What the answer printed, or the name of what it raised, or "late", or "killed"."""
    reports = processes.run_job(job(answer, seconds))
    if not reports:
        return "killed"
    [seen] = reports[0]["trials"]
    if "late" in seen:
        return "late"
    return seen["raised"][0] if "raised" in seen else seen.get("printed", "").strip()


def program(code, python=sys.executable, **options):
    """Another program, which has `outcome` and `processes` at hand."""
    start = f"import sys; sys.path.append({str(Path(__file__).parent)!r})\nfrom jobs import outcome, processes\n"
    return subprocess.Popen([python, "-P", "-c", start + code], stdout=subprocess.PIPE, text=True, **options)


def children(pid):
    found = []
    for status in Path("/proc").glob("[0-9]*/stat"):
        if _state_and_parent(status)[1] == pid:
            found.append(int(status.parent.name))
    return found


def is_running(pid):
    return _state_and_parent(Path(f"/proc/{pid}/stat"))[0] not in "ZX"


def _state_and_parent(status):
    try:
        state, parent = status.read_bytes().rpartition(b")")[2].split()[:2]
    except (OSError, ValueError):
        return "X", 0
    return state.decode(), int(parent)


def soon(condition):
    deadline = time.monotonic() + 30
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found
