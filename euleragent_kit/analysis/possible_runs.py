"""Possible runs. They are counted on the graph of positions, which has no cycle, and listed only on demand."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import count, islice
from typing import Any

from euleragent_kit.analysis.search import Moves, PossibleRun, Trail, advance, joined, labels, search
from euleragent_kit.base.shown import Shown
from euleragent_kit.base.text import counted
from euleragent_kit.checks import GraphLike, load
from euleragent_kit.compiler.machine import Machine, Move, Position
from euleragent_kit.compiler.program import program_of
from euleragent_kit.spec.conditions import ERROR, EXHAUSTED, FINALIZE
from euleragent_kit.spec.graph import Graph

Ways = Mapping[Position, list[tuple[Moves, Position]]]  # the ways on from each position, the start first
SHOWN = 10
MOST_DIGITS = 4300  # Python neither writes nor reads a longer integer in JSON


@dataclass(frozen=True, eq=False, repr=False)
class Paths(Shown):
    view = "render.paths"

    graph: Graph
    outcomes: Mapping[str, int]  # how many runs end in each way
    max_model_calls: int
    calls_to_finalize: int | None  # the fewest model calls of a run that finalizes with no failure, if there is one
    unused_nodes: tuple[str, ...]
    unused_edges: tuple[Move, ...]
    _ways: Ways
    _to_go: Mapping[Position, int]  # the fewest nodes that must still run

    @property
    def count(self) -> int:
        return sum(self.outcomes.values())

    @property
    def can_finalize(self) -> bool:
        """In a run where nothing fails."""
        return self.calls_to_finalize is not None

    def __iter__(self) -> Iterator[PossibleRun]:
        """Shortest path first. Of two equally good beginnings the newer goes on, so each run is finished at once."""
        start, age = next(iter(self._ways)), count(0, -1)
        heap: list[tuple[int, int, Position, Trail]] = [(self._to_go[start], next(age), start, None)]
        while heap:
            length, _, position, trail = heapq.heappop(heap)
            if position.outcome:
                yield PossibleRun(self.graph, joined(labels(trail)), position.node)
            for moves, after in reversed(self._ways[position]):
                detour = 1 + self._to_go[after] - self._to_go[position]
                heapq.heappush(heap, (length + detour, next(age), after, (moves, trail)))

    def to_json(self) -> dict[str, Any]:
        return {
            "count": _exact(self.count),
            "max_model_calls": self.max_model_calls,
            "outcomes": {outcome: _exact(runs) for outcome, runs in self.outcomes.items()},
            "can_finalize": self.can_finalize,
            "unused_nodes": list(self.unused_nodes),
            "unused_edges": [
                {"from": node, "to": self.graph.exits[node][choice], "choice": choice}
                for node, choice in self.unused_edges
            ],
            "shortest": [{"path": run.path, "outcome": run.outcome, "moves": run.moves} for run in islice(self, SHOWN)],
        }

    def __repr__(self) -> str:
        return f"<Paths {counted(self.count, 'run')}, at most {counted(self.max_model_calls, 'model call')}>"


def paths(graph: GraphLike | None = None, *, text: str | None = None) -> Paths:
    """How many runs a graph has, the most that one can cost, and what none uses. Iterate for the runs themselves."""
    graph = load(graph, text=text)
    machine = program_of(graph).machine
    ways = _ways(machine)
    order = _in_order(ways)
    outcomes: dict[str, int] = {}
    runs = defaultdict(int, {machine.start: 1})  # how many beginnings lead to a position
    calls = dict.fromkeys(order, 0)  # the most that one of them costs
    cheapest = {machine.start: 0}  # the least that one costs, of those with no failure
    for position in order:
        arrived = runs.pop(position)  # a count can have thousands of digits, so none is kept longer than needed
        if position.outcome:
            outcomes[position.outcome] = arrived
            continue
        cost = calls[position] + machine.most_calls(position.node)
        for moves, after in ways[position]:
            runs[after] += arrived
            calls[after] = max(calls[after], cost)
            if position in cheapest and moves[0][1] != ERROR:
                cheapest[after] = min(cheapest.get(after, cost), cheapest[position] + machine.calls(position.node))
    to_go: dict[Position, int] = {}
    for position in reversed(order):
        to_go[position] = min((1 + to_go[after] for _, after in ways[position]), default=0)
    taken = {move for onward in ways.values() for moves, _ in onward for move in moves}
    ran = {node for node, choice in taken if choice != EXHAUSTED}
    return Paths(
        graph,
        outcomes=dict(sorted(outcomes.items(), reverse=True)),
        max_model_calls=max(calls.values()),
        calls_to_finalize=cheapest.get(Position(FINALIZE)),
        unused_nodes=tuple(node for node in graph.exits if node not in ran),
        unused_edges=tuple(edge for edge in edges_of(graph) if edge not in taken),
        _ways=ways,
        _to_go=to_go,
    )


def edges_of(graph: Graph) -> list[Move]:
    return [(node, choice) for node, exits in graph.exits.items() for choice in exits]


def _ways(machine: Machine) -> Ways:
    ways: dict[Position, list[tuple[Moves, Position]]] = {}

    def steps(position: Position, _: None) -> Iterator[tuple[None, Position, None]]:
        for choice in machine.choices(position):
            moves, after = advance(machine, position, choice)
            ways[position].append((moves, after))
            yield None, after, None

    for position, _, _ in search(machine, None, steps):
        ways[position] = []
    return ways


def _in_order(ways: Ways) -> list[Position]:
    """Each position after all those that lead to it (Kahn's algorithm)."""
    waiting = Counter(after for onward in ways.values() for _, after in onward)
    order = [next(iter(ways))]
    for position in order:
        for _, after in ways[position]:
            waiting[after] -= 1
            if not waiting[after]:
                order.append(after)
    return order


def _exact(number: int) -> int | str:
    return number if number < 10**MOST_DIGITS else str(Decimal(number))
