"""The lint and the trace, on hand-written graphs in which every node and router is a function of its own."""

import runpy
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

import euleragent_kit as ek
from benchmarks.timing import Row, best

HEAD = """
from typing import TypedDict
from langgraph.graph import END, START, StateGraph

class State(TypedDict, total=False):
    text: str
    verdict: str
    rounds: int

builder = StateGraph(State).add_edge(START, "n0")
"""
NODE = """
def n{number}(state):
    text = state["text"].strip()
    return {{"verdict": text.lower(), "rounds": state.get("rounds", 0) + 1}}

builder.add_node(n{number})
"""
ROUTER = """
def route{number}(state):
    if state["verdict"] == "again" and state["rounds"] < 3:
        return "n{before}"
    return {after}

builder.add_conditional_edges("n{number}", route{number})
"""


def source(size: int) -> str:
    """A chain in which every second node has a router, which may go one node back."""
    parts = [HEAD]
    for number in range(size):
        after = f'"n{number + 1}"' if number + 1 < size else "END"
        way_on = ROUTER if number % 2 else 'builder.add_edge("n{number}", {after})\n'
        parts.append((NODE + way_on).format(number=number, before=number - 1, after=after))
    return "".join(parts)


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        names = (Path(folder, f"app{number}.py") for number in count())

        def fresh(size: int) -> tuple[Path, object]:
            """In a file that the lint has not parsed yet."""
            file = next(names)
            file.write_text(source(size), encoding="utf-8")
            return file, runpy.run_path(str(file))["builder"]

        file, small = fresh(6)
        assert ek.lint_langgraph(small).diagnostics == ()
        seconds = min(best(partial(ek.lint_langgraph, fresh(1000)[1]), 1) for _ in range(3))
        yield Row("lint 1,000 nodes and 500 routers", f"{seconds:.2f} s", "under 0.5 s", seconds < 0.5)
        in_notebook = {
            "lint 6 nodes": lambda: ek.lint_langgraph(small).as_html(),
            "trace 6 nodes on 3 inputs": lambda: ek.trace(small, *[{"text": "again"}] * 3).as_html(),
        }
        for work, show in in_notebook.items():
            seconds = best(show)
            yield Row(f"{work}, with the HTML", f"{seconds * 1000:.0f} ms", "under 100 ms", seconds < 0.1)
        commands = [[sys.executable, "-m", "euleragent_kit", "graph", "lint", file], [sys.executable, file]]
        linted, alone = (best(partial(subprocess.run, each, check=True, capture_output=True), 3) for each in commands)
        yield Row("`graph lint` on 6 nodes", f"{linted:.2f} s, of which the file's own import takes {alone:.2f} s")
