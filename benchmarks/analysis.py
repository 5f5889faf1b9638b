"""Counting runs, refusing what is too large, and scoring test tables."""

import json
import subprocess
import sys
import tracemalloc
from collections.abc import Iterator
from itertools import islice

from graphs import EXAMPLES, chain

import euleragent_kit as ek
from benchmarks.timing import Row, best
from euleragent_kit.analysis.search import TooManyStates


def crossing(judges: int, limit: int) -> str:
    """Judges that can each send the run to the next two, so that all are in one loop."""
    routes = ["ok", "next", "skip"]
    nodes = [{"id": f"j{n}", "kind": "judge", "judge": {"route_values": routes}} for n in range(judges)]
    edges = [
        {"from": f"j{n}", "to": f"j{(n + hop) % judges}" if hop else "finalize", "when": f"judge.route == {route}"}
        for n in range(judges)
        for hop, route in enumerate(routes)
    ]
    return json.dumps({"defaults": {"max_iterations": limit}, "nodes": nodes, "edges": edges})


def refuse(graph: ek.Graph) -> None:
    try:
        ek.paths(graph)
    except TooManyStates:
        return
    raise AssertionError("This graph was meant to be too large.")


def measure() -> Iterator[Row]:
    text = chain(300)
    seconds = best(lambda: ek.paths(text=text).count)
    yield Row("read and count a chain of 300 loops", f"{seconds * 1000:.0f} ms", "under 1 s", seconds < 1)
    found = ek.paths(text=text)
    yield Row("list its 1,000 shortest runs", f"{best(lambda: list(islice(found, 1000))) * 1000:.0f} ms")
    a, b = (
        ek.load(text=text),
        ek.load(text=text.replace("{from: mend299, to: judge299}", "{from: mend299, to: finalize}")),
    )
    yield Row("diff two such chains that part at the end", f"{best(lambda: ek.diff(a, b)) * 1000:.0f} ms")

    for name, large in {
        "20 crossing loops": crossing(20, 5),
        "one loop of 3,000 limited nodes": crossing(3000, 2),
        "one limit of 1,000,000,000": chain(1, 10**9),
    }.items():
        graph = ek.load(text=large)
        seconds = best(lambda graph=graph: refuse(graph), 2)
        tracemalloc.start()
        refuse(graph)
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        measured = f"{seconds:.2f} s, {megabytes:.0f} MB allocated"
        yield Row(f"refuse {name}", measured, "under 3 s and 500 MB", seconds < 3 and megabytes < 500)

    table = EXAMPLES / "loops/judge_4route.tests.yaml"
    yield Row("run the four-route table", f"{best(lambda: ek.run_tests(table)) * 1000:.1f} ms")
    weak, graph = "cases: [{outcome: paused}]", ek.load(EXAMPLES / "loops/judge_4route.yaml")
    for name, work in {
        "score it on its mutants": lambda: ek.run_tests(table, mutate=True),
        "score a weak table, and derive the missing cases": lambda: ek.run_tests(text=weak, graph=graph, mutate=True),
    }.items():
        seconds = best(work)
        yield Row(name, f"{seconds * 1000:.0f} ms", "under 100 ms", seconds < 0.1)
    command = [sys.executable, "-m", "euleragent_kit", "graph", "test", "--mutate", *EXAMPLES.glob("*/*.tests.yaml")]
    seconds = best(lambda: subprocess.run(command, check=True, capture_output=True), 3)
    yield Row("graph test --mutate on every example, whole process", f"{seconds * 1000:.0f} ms")
