"""The process of one Python answer: `python -m euleragent_kit.course.worker` in the job's folder."""

import gc
import json
import os
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from euleragent_kit.course.runner import run

MOST_MEMORY = 2 * 2**30


def main() -> None:
    job = json.loads(Path("job.json").read_bytes())
    Path("job.json").unlink()
    if "langgraph" in job["given"] + job["answer"]:
        import langgraph.graph  # noqa: F401  (before the clock starts: a slow machine is not the learner's fault)
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit, and macOS refuses it
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    with Path("seen.jsonl").open("w", encoding="utf-8", buffering=1) as file:
        run(job, lambda seen: file.write(json.dumps(seen) + "\n"))
    os._exit(0)  # whatever threads the answer left running


def fork_for_each_job() -> None:
    """Read a folder from each line of input. Print the fork's ID, and another line once it has ended."""
    for name in ("langgraph.graph", "langgraph.checkpoint.memory", "euleragent_kit.lint.findings"):
        import_module(name)
    gc.freeze()  # or each fork's collector would copy every page
    for line in sys.stdin:
        if child := os.fork():
            print(child, flush=True)
            print(os.waitpid(child, 0), flush=True)
            continue
        try:
            os.setsid()
            for stream in (0, 1):
                os.dup2(os.open(os.devnull, os.O_RDWR), stream)
            os.chdir(folder := json.loads(line))
            sys.path.insert(0, folder)  # as `python -m` does
            main()
        finally:
            os._exit(1)


if __name__ == "__main__":
    if sys.argv[1:] == ["fork"]:
        del sys.argv[1:]
        fork_for_each_job()
    else:
        main()
