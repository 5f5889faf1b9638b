"""IR, position, choice -> next position. Pure, and the only place that knows limits and exits.

The engines ask a node for each choice; the analysis tries them all; the stepper asks the learner.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from euleragent_kit.digraph import loops
from euleragent_kit.spec.conditions import ERROR, EXHAUSTED, FINALIZE, NEXT

# A choice that has no edge leads to an end of its own name.
OUTCOMES = {FINALIZE: "finalized", EXHAUSTED: "exhausted", ERROR: "failed"}


class Position(NamedTuple):
    """Where a run has just arrived.

    `used` counts the runs of each limited node in the loop that `node` is part of. A run never comes back to a loop
    that it has left, so those counts are dropped, and a chain of loops has few positions however long it is.
    """

    node: str
    used: tuple[int, ...] = ()

    @property
    def outcome(self) -> str | None:
        """None until the run is over."""
        return OUTCOMES.get(self.node)


class Machine:
    def __init__(self, ir: Mapping[str, Any]) -> None:
        self.nodes: dict[str, dict[str, Any]] = {node["id"]: node for node in ir["nodes"]}
        self.limits: dict[str, int] = ir["limits"]
        self.exits = exits_of(ir)
        self._loop: dict[str, int] = {}  # which loop a node is part of
        self._slot: dict[str, int] = {}  # where in `Position.used` a node is counted
        self._unused: dict[str, tuple[int, ...]] = {}  # the counts on entering a node's loop
        for number, loop in enumerate(loops({node: exits.values() for node, exits in self.exits.items()})):
            limited = [node for node in loop if node in self.limits]
            self._loop |= dict.fromkeys(loop, number)
            self._slot |= {node: slot for slot, node in enumerate(limited)}
            self._unused |= dict.fromkeys(loop, (0,) * len(limited))
        self.start = self._enter(ir["langgraph_builder"]["set_entry_point"])

    def spent(self, position: Position) -> bool:
        """Whether the node has used up its limit. Then it does not run, and the only choice is EXHAUSTED."""
        slot = self._slot.get(position.node)
        return slot is not None and position.used[slot] >= self.limits[position.node]

    def choices(self, position: Position) -> list[str]:
        """What a possible run can do here. A real run can also choose ERROR where there is no edge for it."""
        if self.spent(position):
            return [EXHAUSTED]
        return [choice for choice in self.exits[position.node] if choice != EXHAUSTED]

    def move(self, position: Position, choice: str) -> Position:
        node, used = position
        target = self.exits[node].get(choice, choice) if choice in (EXHAUSTED, ERROR) else self.exits[node][choice]
        if self._loop.get(target, -1) != self._loop.get(node):
            return self._enter(target)
        if choice != EXHAUSTED and node in self._slot:
            slot = self._slot[node]
            used = (*used[:slot], used[slot] + 1, *used[slot + 1 :])
        return Position(target, used)

    def asks_a_model(self, node: str) -> bool:
        """True of llm nodes and model judges: each of their attempts counts as a model call."""
        spec = self.nodes[node]
        return spec["kind"] == "llm" or "schema" in spec.get("judge", ())

    def attempts(self, node: str) -> int:
        return 1 + int(self.nodes[node].get("retries", 0))

    def _enter(self, node: str) -> Position:
        return Position(node, self._unused.get(node, ()))


def exits_of(ir: Mapping[str, Any]) -> dict[str, dict[str, str]]:
    """For each node, where each choice leads."""
    builder = ir["langgraph_builder"]
    exits = {edge["source"]: {NEXT: edge["target"]} for edge in builder["add_edge"]}
    exits |= {router["source"]: router["path_map"] for router in builder["add_conditional_edges"]}
    return {node: exits[node] for node in builder["add_node"]}
