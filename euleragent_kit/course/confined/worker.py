"""The process of one Python answer. Where there is no `fork_server`, it is run as a program, and given a folder."""

import json
import os
import sys
import tempfile
from collections.abc import Hashable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn, TypedDict

from euleragent_kit.course.confined.runner import run

MOST_MEMORY = 2 * 2**30
# Imported before the clock starts: a slow machine is not the learner's fault.
PRELOADED = (
    "euleragent_kit.course.story",
    "euleragent_kit.diagnostics.english",
    "euleragent_kit.diagnostics.lint_english",
    "euleragent_kit.routing.route_table",
    "pytest",
)
LOOP = """
nodes:
  - {id: draft, kind: llm}
  - {id: evaluate, kind: judge, judge: {route_values: [finalize, draft], max_iterations: 9}}
edges:
  - {from: draft, to: evaluate}
  - {from: evaluate, to: finalize, when: judge.route == finalize}
  - {from: evaluate, to: draft, when: judge.route == draft}
"""


def warm_up() -> None:
    """Do now what most answers would. LangGraph and the kit import and cache more at their first runs."""
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    import euleragent_kit as ek

    class State(TypedDict):
        rounds: int

    for name in PRELOADED:
        import_module(name)
    routes: dict[Hashable, str] = {True: "count", False: END}
    builder = StateGraph(State).add_node("count", lambda state: {"rounds": state["rounds"] + 1})
    builder.add_edge(START, "count").add_conditional_edges("count", lambda state: state["rounds"] < 9, routes)
    for saver in (None, InMemorySaver()):
        app = builder.compile(saver)
        list(app.stream({"rounds": 0}, {"configurable": {"thread_id": "0"}}, stream_mode=["updates", "values"]))
    ek.lint_langgraph(builder, lang="en")
    ek.trace(builder, {"rounds": 0})
    nodes = {"draft": lambda state: "a reply", "evaluate": lambda state: {"route": "finalize"}}
    ek.to_langgraph(ek.load(text=LOOP), nodes=nodes).invoke({"text": "a question"})


def settle_in(folder: str) -> None:
    """Make the folder the answer's working, home and temporary folder, and limit its memory."""
    os.chdir(folder)
    sys.path.insert(0, folder)
    del sys.argv[1:]
    tempfile.tempdir = os.environ["TMPDIR"] = os.environ["HOME"] = folder
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit, and macOS refuses it
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))


def answer_one_job(jobs: int, reports: int, is_fork: bool = False) -> None:
    """Talk to `processes.run_job` through these file descriptors. Returns only if no job comes."""
    with open(jobs, "rb", closefd=False) as reader, open(reports, "wb", closefd=False) as writer:

        def write(line: str) -> None:
            writer.write(line.encode() + b"\n")
            writer.flush()

        write("ready")
        if job := reader.readline():
            run(json.loads(job), lambda seen: write(json.dumps(seen)), is_fork)
            os._exit(0)  # whatever threads the answer left running


def take_stream(number: int) -> int:
    """Move a standard stream out of the way of `input` and `print`, and return where it is now."""
    moved, nothing = os.dup(number), os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, number)
    os.close(nothing)
    return moved


def main(folder: str, libraries: bool) -> NoReturn:
    jobs, reports = take_stream(0), take_stream(1)
    if libraries:
        warm_up()
    os.close(take_stream(2))
    settle_in(folder)
    with suppress(OSError):
        answer_one_job(jobs, reports)
    with suppress(OSError):  # the program that started this spare was killed, and cannot tidy up
        os.chdir(os.pardir)
        Path(folder).rmdir()
    os._exit(1)


if __name__ == "__main__":
    main(sys.argv[1], json.loads(sys.argv[2]))
