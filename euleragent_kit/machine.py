"""IR, position, choice -> next position. Pure, and the only place that knows limits and exits.

The engines ask a node for each choice; the analysis tries them all; the stepper asks the learner.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from euleragent_kit.digraph import loops
from euleragent_kit.spec.conditions import ERROR, EXHAUSTED, FINALIZE, NEXT

# A choice that has no edge leads to an end of its own name.
OUTCOMES = {FINALIZE: "finalized", EXHAUSTED: "exhausted", ERROR: "failed"}
Move = tuple[str, str]  # a node, and the choice made there


class Position(NamedTuple):
    """Where a run has just arrived.

    `used` counts the runs of each limited node in the loop that `node` is part of. A run never comes back to a loop
    that it has left, so those counts are dropped, and a chain of loops has few positions however long it is.
    The counts share one integer, a few bits each: unlike a tuple, that is quick to copy when there are thousands.
    """

    node: str
    used: int = 0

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
        self._shift: dict[str, int] = {}  # at which bit of `Position.used` a node's count starts
        for number, loop in enumerate(loops({node: exits.values() for node, exits in self.exits.items()})):
            self._loop |= dict.fromkeys(loop, number)
            shift = 0
            for node in filter(self.limits.get, loop):
                self._shift[node] = shift
                shift += self.limits[node].bit_length()
        self.start = Position(ir["langgraph_builder"]["set_entry_point"])

    def spent(self, position: Position) -> bool:
        """Whether the node has used up its limit. Then it does not run, and the only choice is EXHAUSTED."""
        node, used = position
        if node not in self._shift:
            return False
        limit = self.limits[node]
        return (used >> self._shift[node]) & ((1 << limit.bit_length()) - 1) == limit

    def choices(self, position: Position) -> list[str]:
        """What a possible run can do here. A real run can also choose ERROR where there is no edge for it."""
        if self.spent(position):
            return [EXHAUSTED]
        return [choice for choice in self.exits[position.node] if choice != EXHAUSTED]

    def move(self, position: Position, choice: str) -> Position:
        node, used = position
        target = self.exits[node].get(choice, choice) if choice in (EXHAUSTED, ERROR) else self.exits[node][choice]
        if self._loop.get(target, -1) != self._loop.get(node):
            return Position(target)
        if choice != EXHAUSTED and node in self._shift:
            used += 1 << self._shift[node]
        return Position(target, used)

    def asks_a_model(self, node: str) -> bool:
        """True of llm nodes and model judges: each of their attempts counts as a model call."""
        spec = self.nodes[node]
        return spec["kind"] == "llm" or "schema" in spec.get("judge", ())

    def attempts(self, node: str) -> int:
        return 1 + int(self.nodes[node].get("retries", 0))


def exits_of(ir: Mapping[str, Any]) -> dict[str, dict[str, str]]:
    """For each node, where each choice leads."""
    builder = ir["langgraph_builder"]
    exits = {edge["source"]: {NEXT: edge["target"]} for edge in builder["add_edge"]}
    exits |= {router["source"]: router["path_map"] for router in builder["add_conditional_edges"]}
    return {node: exits[node] for node in builder["add_node"]}
