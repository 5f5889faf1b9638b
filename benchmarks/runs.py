"""Runs: the graph engine beside hand-written LangGraph, the pattern engine beside that, and how the latter grows."""

import asyncio
import itertools
import json
import sqlite3
import time
import tracemalloc
import uuid
from collections.abc import Callable, Iterator
from typing import Any, TypedDict

from graphs import REVIEW
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import END, START, StateGraph

import euleragent_kit as ek
from benchmarks.timing import Row, best
from euleragent_kit.spec.source import Source


def measure() -> Iterator[Row]:
    for loops in (1, 10, 50):
        yield from engines(loops)
    yield from checkpoints()
    yield from batches()
    yield from growth()
    yield from big_table()


def engines(loops: int) -> Iterator[Row]:
    """Each judge asks for one revision, so a loop takes three steps. All four run the same node functions."""
    graph, nodes, steps = chain(loops), functions(loops), 3 * loops
    by_hand, app = hand_written(loops, nodes), ek.to_langgraph(graph, nodes=nodes)
    works: dict[str, Callable[[], str]] = {
        "hand": lambda: by_hand.invoke({"text": ""})["text"],
        "ek.run": lambda: ek.run(graph, nodes=nodes).text,
        "to_langgraph": lambda: app.invoke({"text": ""})["text"],
        "pattern": lambda: ek.run(graph, nodes=nodes, engine="pattern").text,
    }
    assert {work() for work in works.values()} == {str(loops - 1)}
    rounds = [{name: best(work, 3) for name, work in works.items()} for _ in range(max(300 // steps, 5))]
    seconds = {name: min(each[name] for each in rounds) for name in works}  # in turns, so that noise falls on all
    for name in ("ek.run", "to_langgraph"):
        ratio = seconds[name] / seconds["hand"]
        measured = f"{seconds[name] * 1e3:.2f} ms, {ratio:.2f}x hand-written"
        yield Row(f"{name} on LangGraph, {steps} steps", measured, "within 1.4x", ratio <= 1.4)
    ratio = seconds["ek.run"] / seconds["pattern"]
    measured = f"{seconds['pattern'] * 1e3:.3f} ms, {ratio:.0f}x faster than on LangGraph"
    yield Row(f"pattern engine, {steps} steps", measured, "10x faster", ratio >= 10)


def checkpoints() -> Iterator[Row]:
    def stored(rounds: int) -> int:
        database = sqlite3.connect(":memory:", check_same_thread=False)
        graph = ek.load(text=REVIEW.replace("max_iterations: 3", f"max_iterations: {rounds + 1}"))
        nodes = dict.fromkeys(["draft", "rework"], lambda state: "A reply of the usual length. " * 20)
        verdicts = ["again"] * rounds + ["send"]
        app = ek.to_langgraph(graph, nodes=nodes, verdicts=verdicts, checkpointer=SqliteSaver(database))
        app.invoke({"text": ""}, {"configurable": {"thread_id": "1"}})
        return len(database.serialize())

    few, many = stored(20), stored(200)
    measured = f"{few / 1e6:.1f} and {many / 1e6:.1f} MB: {many / few:.1f}x"
    yield Row("SQLite checkpoints, 200 rounds against 20", measured, "under 15x", many < 15 * few)


def batches() -> Iterator[Row]:
    """A node proposes a search, which takes 10 ms. By hand, the tool is a node of its own."""
    graph = ek.load(text="nodes: [{id: ask, kind: llm}]\nedges: [{from: ask, to: finalize}]")

    def search(query: str) -> str:
        time.sleep(0.01)
        return "found"

    async def async_search(query: str) -> str:
        await asyncio.sleep(0.01)
        return "found"

    async def async_node(state: State) -> dict[str, str]:
        return {"text": await async_search(state["text"])}

    def seconds(app: Any) -> float:
        threads = [{"configurable": {"thread_id": str(uuid.uuid4())}} for _ in range(40)]
        started = time.perf_counter()
        results = asyncio.run(app.abatch([{"text": ""}] * 40, threads if app.checkpointer else None))
        assert {result["text"] for result in results} == {"found"}
        return time.perf_counter() - started

    tools = {"plain": (search, lambda state: {"text": search(state["text"])}), "async": (async_search, async_node)}
    for (kind, (tool, node)), saved in itertools.product(tools.items(), (False, True)):
        builder = StateGraph(State).add_node("ask", lambda state: {"route": "search"}).add_node("tool", node)
        by_hand = builder.add_edge(START, "ask").add_edge("ask", "tool").compile(InMemorySaver() if saved else None)
        nodes = {"ask": lambda state: {"tool_calls": [("search", state["text"])]}}
        app = ek.to_langgraph(
            graph, nodes=nodes, tools={"search": tool}, checkpointer=InMemorySaver() if saved else None
        )
        ours, theirs = map(min, zip(*[(seconds(app), seconds(by_hand)) for _ in range(7)], strict=True))
        work = f"abatch of 40 runs, {kind} tool, {'with' if saved else 'no'} checkpointer"
        yield Row(work, f"{ours * 1e3:.0f} ms, {ours / theirs:.2f}x hand-written", "within 1.4x", ours <= 1.4 * theirs)


def growth() -> Iterator[Row]:
    for shape, ring in (("a chain of loops", False), ("all in one loop", True)):
        (short, little), (long, much) = cost(500, ring), cost(5000, ring)
        measured = f"{long * 1000:.0f} ms, {much / 1e6:.0f} MB: {long / short:.1f}x and {much / little:.1f}x"
        linear = long < 15 * short and much < 15 * little
        yield Row(f"pattern engine, 10,000 nodes against 1,000, {shape}", measured, "linear (under 15x)", linear)


def cost(loops: int, ring: bool) -> tuple[float, int]:
    graph, nodes = chain(loops, ring), functions(loops)

    def work() -> None:
        assert len(ek.run(graph, nodes=nodes, engine="pattern").steps) == 3 * loops

    seconds = best(work)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def big_table() -> Iterator[Row]:
    """The worst case: only the last domain hits."""
    names = [f"desk{n}" for n in range(1000)]
    domains = {name: {"keywords": [f"{name}a", f"{name}b"], "patterns": [rf"ticket\s+{name}\b"]} for name in names}
    judge = {"route_values": [*names, "unsure"], "table": "routes.yaml"}
    edges = [{"from": "sort", "to": "finalize", "when": f"judge.route == {route}"} for route in judge["route_values"]]
    file = json.dumps({"nodes": [{"id": "sort", "kind": "judge", "judge": judge}], "edges": edges})
    graph = ek.load(Source.of_text(file, attached={"routes.yaml": json.dumps({"domains": domains})}))
    text = "My parcel has not come, and nobody answers. " * 5 + "See ticket desk999."
    for engine in ("graph", "pattern"):
        assert ek.run(graph, text, engine=engine).state["route"] == "desk999"
        seconds = best(lambda engine=engine: ek.run(graph, text, engine=engine))
        yield Row(f"a judge with 1,000 domains (3,000 rules), {engine} engine", f"{seconds * 1e3:.1f} ms")


def chain(loops: int, ring: bool = False) -> Any:
    nodes, edges = [], []
    for n in range(loops):
        judge, mend, after = f"judge{n}", f"mend{n}", f"judge{n + 1}" if n + 1 < loops else "finalize"
        nodes += [
            {"id": judge, "kind": "judge", "judge": {"route_values": ["ok", "redo"]}},
            {"id": mend, "kind": "llm"},
        ]
        edges += [
            {"from": judge, "to": after, "when": "judge.route == ok"},
            {"from": judge, "to": mend, "when": "judge.route == redo"},
            {"from": mend, "to": judge},
        ]
    edges += [{"from": judge, "to": "judge0", "when": "error"}] * ring
    return ek.load(text=json.dumps({"defaults": {"max_iterations": 3}, "nodes": nodes, "edges": edges}))


def functions(loops: int) -> dict[str, Any]:
    nodes: dict[str, Any] = {}
    for n in map(str, range(loops)):
        nodes[f"judge{n}"] = lambda state, n=n: "ok" if state["text"] == n else "redo"
        nodes[f"mend{n}"] = lambda state, n=n: n
    return nodes


class State(TypedDict):
    text: str
    route: str


def hand_written(loops: int, nodes: dict[str, Any]) -> Any:
    """The least that works: no limits, no checks and no trace."""
    builder = StateGraph(State)
    for n in range(loops):
        judge, mend, after = f"judge{n}", f"mend{n}", f"judge{n + 1}" if n + 1 < loops else END
        builder.add_node(judge, lambda state, work=nodes[judge]: {"route": work(state)})
        builder.add_node(mend, lambda state, work=nodes[mend]: {"text": work(state)})
        builder.add_conditional_edges(judge, lambda state: state["route"], {"ok": after, "redo": mend})
        builder.add_edge(mend, judge)
    return builder.add_edge(START, "judge0").compile()
