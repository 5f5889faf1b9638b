"""The Graph: what a file says, whether or not it is valid."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.files import leaves_folder
from euleragent_kit.base.shown import Shown
from euleragent_kit.base.text import printable
from euleragent_kit.diagnostics import Fault, GraphError, Place
from euleragent_kit.spec.conditions import choice_of
from euleragent_kit.spec.domains import read_table, table_rules
from euleragent_kit.spec.fields import Defaults, Edge, GraphFile, Judge, Node, StateField, TableFile
from euleragent_kit.spec.recover import read
from euleragent_kit.spec.source import Source

NO_DEFAULTS = Defaults.model_construct()


@dataclass(frozen=True, eq=False, repr=False)
class Graph(Shown):
    """`nodes[i]` and `edges[i]` are the file's own items, in its order, with stand-ins where `damaged` says."""

    view = "render.graph"

    id: str | None
    description: str | None
    defaults: Defaults
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    artifact: str | None
    state_schema: Mapping[str, StateField]
    tables: Mapping[str, TableFile]  # by the name that a judge gives
    source: Source
    damaged: frozenset[Place] = frozenset()
    whole: bool = True  # False if the file or a table had a fault, or may have changed: each use reads them again

    @cached_property
    def index(self) -> dict[str, int]:
        """Where each id is first declared."""
        index: dict[str, int] = {}
        for position, node in enumerate(self.nodes):
            index.setdefault(node.id, position)
        return index

    @cached_property
    def exits(self) -> dict[str, dict[str, str]]:
        """For each node, where each choice leads. Of two edges for one choice, the first."""
        exits: dict[str, dict[str, str]] = {name: {} for name in self.index}
        for edge in self.edges:
            if edge.source in exits and (choice := choice_of(edge.when)):
                exits[edge.source].setdefault(choice, edge.target)
        return exits

    def limit(self, node: Node) -> int | None:
        """How often a node may run."""
        if node.kind == "judge":
            return (node.judge and node.judge.max_iterations) or self.defaults.max_iterations
        if node.kind == "until":
            return node.max
        return node.runner.max_loops if node.runner else None

    def rules(self, judge: Judge) -> list[dict[str, Any]]:
        """A judge's rules in order, as the IR has them."""
        if judge.table and judge.table in self.tables:
            return table_rules(self.tables[judge.table])
        return [rule.to_ir() for rule in judge.rules or ()]

    def asks_approval(self, node: Node) -> bool:
        """Whether a run can stop at this node for a person's yes or no."""
        if node.judge:
            return node.judge.park or any(rule.get("require_confirm") for rule in self.rules(node.judge))
        return node.kind == "llm" and node.runner is not None and node.runner.mode == "plan"

    def unread(self, *place: str | int) -> bool:
        """Whether the value at a place is, or lies inside, a stand-in."""
        return bool(self.damaged) and any(place[:end] in self.damaged for end in range(1, len(place) + 1))

    @property
    def has_unread_id(self) -> bool:
        return bool(self.damaged) and any(self.unread("nodes", index, "id") for index in range(len(self.nodes)))

    def __repr__(self) -> str:
        title = f"{printable(self.id)}: " if self.id else ""
        return f"<Graph {title}{len(self.nodes)} nodes, {len(self.edges)} edges>"


def read_graph(source: Source) -> tuple[Graph | None, list[Fault]]:
    file, faults, damaged = read(GraphFile, source)
    if file is None:
        return None, faults
    faults = [_as_rule_fault(fault) for fault in faults]
    tables, tried = {}, set()
    for index, node in enumerate(file.nodes):
        if node.judge and (name := node.judge.table) and name not in tried:
            tried.add(name)
            place = "nodes", index, "judge", "table"
            try:
                tables[name] = read_table(source.beside(name))
            except GraphError as error:
                faults += [
                    Fault("INVALID_RULE/in_table", place, {"table": name, "found": found})
                    for found in error.report.errors
                ]
            except KitError as error:
                if not leaves_folder(name):  # a check reports that
                    faults.append(Fault("INVALID_RULE/table", place, {"table": name, "reason": error}))
    artifact = file.finalize.artifact if file.finalize else None
    defaults = file.defaults or NO_DEFAULTS
    parts = file.id, file.description, defaults, file.nodes, file.edges, artifact, file.state_schema or {}, tables
    return Graph(*parts, source, damaged, whole=not faults), faults


def _as_rule_fault(fault: Fault) -> Fault:
    """A bad value inside a rule is a bad rule."""
    if fault.name.startswith("INVALID_VALUE/") and fault.place[3:4] == ("rules",) and len(fault.place) > 4:
        return fault._replace(name=fault.name.replace("INVALID_VALUE", "INVALID_RULE"))
    return fault
