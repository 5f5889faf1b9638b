"""IR, position, choice -> next position. Pure, and the only place that knows limits, exits and the fuse.

The engines ask a node for each choice; the analysis tries them all; the stepper asks the learner.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from euleragent_kit.base.digraph import loops
from euleragent_kit.spec.conditions import ERROR, EXHAUSTED, FINALIZE, NEXT, REJECTED, SIDE_EXITS

# A choice that has no edge leads to an end of its own name.
OUTCOMES = {FINALIZE: "finalized", EXHAUSTED: "exhausted", ERROR: "failed", REJECTED: "rejected"}
Move = tuple[str, str]  # a node, and the choice made there


class Position(NamedTuple):
    """Where a run has just arrived.

    `counts` has the runs of each limited node in the loop that `node` is part of, as far as the last that has run.
    A run never comes back to a loop that it has left, so those counts are dropped, and a chain of loops has few
    positions however long it is.
    """

    node: str
    counts: tuple[int, ...] = ()

    @property
    def outcome(self) -> str | None:
        """None until the run is over."""
        return OUTCOMES.get(self.node)


class Machine:
    def __init__(self, ir: Mapping[str, Any]) -> None:
        self.nodes: dict[str, dict[str, Any]] = {node["id"]: node for node in ir["nodes"]}
        self.limits: dict[str, int] = ir["limits"]
        self.exits = exits_of(ir)
        self.fuse: int | None = ir["defaults"].get("max_model_calls")
        self._loop: dict[str, int] = {}  # which loop a node is part of
        self._slot: dict[str, int] = {}  # where in `Position.counts` a limited node's count is
        for number, loop in enumerate(loops({node: exits.values() for node, exits in self.exits.items()})):
            limited = [node for node in loop if node in self.limits]
            self._loop |= dict.fromkeys(loop, number)
            self._slot |= {node: slot for slot, node in enumerate(limited)}
        self.start = Position(ir["langgraph_builder"]["set_entry_point"])

    def spent(self, position: Position) -> bool:
        """Whether the node has used up its limit. Then it does not run, and the only choice is EXHAUSTED."""
        node, counts = position
        slot = self._slot.get(node)
        return slot is not None and slot < len(counts) and counts[slot] == self.limits[node]

    def choices(self, position: Position) -> list[str]:
        """What a possible run can do here. A real run can also choose ERROR or REJECTED with no edge for it."""
        if self.spent(position):
            return [EXHAUSTED]
        return [choice for choice in self.exits[position.node] if choice != EXHAUSTED]

    def move(self, position: Position, choice: str) -> Position:
        node, counts = position
        target = self.exits[node].get(choice, choice) if choice in SIDE_EXITS else self.exits[node][choice]
        if self._loop.get(target, -1) != self._loop.get(node):
            return Position(target)
        if choice == EXHAUSTED or node not in self._slot:
            return Position(target, counts)
        slot = self._slot[node]
        if slot >= len(counts):
            return Position(target, counts + (0,) * (slot - len(counts)) + (1,))
        return Position(target, (*counts[:slot], counts[slot] + 1, *counts[slot + 1 :]))

    def position_after(self, path: list[str], node: str) -> Position:
        """Where a run is that has arrived at `node`, when the nodes of `path` have run."""
        if node not in self._loop:
            return Position(node)
        limited = [name for name in self._slot if self._loop[name] == self._loop[node]]
        return Position(node, tuple(path.count(name) for name in limited))

    def attempts(self, node: str) -> int:
        return 1 + int(self.nodes[node].get("retries", 0))

    def calls(self, node: str) -> int:
        """The most model calls of one attempt. An end, an `until` node and a rule judge make none."""
        if node not in self.nodes:
            return 0
        spec = self.nodes[node]
        asks = spec["kind"] == "llm" or "schema" in spec.get("judge", ())
        return int(spec.get("model_calls", 1 if asks else 0))

    def most_calls(self, node: str) -> int:
        """The model calls of one visit in which every retry is spent."""
        return self.calls(node) * self.attempts(node) if node in self.nodes else 0

    def blows_fuse(self, calls: int) -> bool:
        """Whether a run may not make this many model calls. It ends `exhausted` before the attempt that would."""
        return self.fuse is not None and calls > self.fuse


def exits_of(ir: Mapping[str, Any]) -> dict[str, dict[str, str]]:
    """For each node, where each choice leads."""
    builder = ir["langgraph_builder"]
    exits = {edge["source"]: {NEXT: edge["target"]} for edge in builder["add_edge"]}
    exits |= {router["source"]: router["path_map"] for router in builder["add_conditional_edges"]}
    return {node: exits[node] for node in builder["add_node"]}
