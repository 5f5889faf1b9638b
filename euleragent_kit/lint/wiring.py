"""A StateGraph's nodes, routers and links.

They come from the builder's own edges and branches: `get_graph()` drops path-map keys, invents edges and stops early.
"""

import linecache
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from types import ModuleType
from typing import Any, NamedTuple

from euleragent_kit.diagnostics import Place
from euleragent_kit.lint.nodes import WiredNode, read_node
from euleragent_kit.lint.reading.objects import FRAMEWORKS, builder_of
from euleragent_kit.lint.reading.values import OUTSIDE, ROOT, Unknown
from euleragent_kit.lint.routers import Router, RouterReader
from euleragent_kit.lint.targets import END, START, Target, as_drawn, node_named


class Link(NamedTuple):
    sort: str  # edge, join, route, send, goto or error; `unmapped` or `hidden` where there is no target
    source: str
    target: str | None
    label: str = ""

    @property
    def place(self) -> Place:
        return "edges", f"{self.sort}|{self.source}|{self.target}|{self.label}"


@dataclass
class Wiring:
    graph: Any  # as it was given: a builder, or compiled
    nodes: dict[str, WiredNode]
    routers: list[Router] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    inside: dict[str, list["Wiring"]] = field(default_factory=dict)  # the graphs that a node is, or calls

    @cached_property
    def builder(self) -> Any:
        return builder_of(self.graph)

    @cached_property
    def order(self) -> dict[str, int]:
        """That of `add_node`, after START."""
        return {name: number for number, name in enumerate([START, *self.nodes])}

    @cached_property
    def routers_of(self) -> dict[str, list[Router]]:
        found: dict[str, list[Router]] = {}
        for router in self.routers:
            found.setdefault(router.source, []).append(router)
        return found

    @cached_property
    def modules(self) -> dict[str, bool]:
        """The files of the user's modules that import `StateGraph`, and whether each has this graph under a name."""
        found = {}
        for name, module in list(sys.modules.items()):
            names = vars(module) if type(module) is ModuleType else {}
            if "StateGraph" in names and "__file__" in names and name.partition(".")[0] not in FRAMEWORKS:
                found[names["__file__"]] = any(builder_of(each) is self.builder for each in names.values())
        return found

    def has(self, name: Any) -> bool:
        """Whether a run can be sent there."""
        return name in self.nodes or name == END

    def keeps(self, key: str) -> bool:
        """Whether the state takes a key that a node returns."""
        return key in self.builder.channels or key in self.builder.managed or ROOT in self.builder.channels

    def has_reducer(self, key: str) -> bool:
        return type(self.builder.channels.get(key)).__name__ in ("BinaryOperatorAggregate", "DeltaChannel", "Topic")

    def may_be_text(self, key: str) -> bool:
        return key != OUTSIDE and getattr(self.builder.channels.get(key), "typ", str) in (str, str | None)

    def arrows(self, *sorts: str) -> dict[str, list[str]]:
        """Where each node leads, by links of these sorts or of any."""
        found: dict[str, list[str]] = {name: [] for name in (START, *self.nodes)}
        for link in self.links:
            if link.target is not None and (link.sort in sorts or not sorts):
                found.setdefault(link.source, []).append(link.target)
        return found

    def pauses(self, when: str) -> list[str]:
        """The nodes that the graph was compiled to pause "before" or "after"."""
        names = getattr(self.graph, f"interrupt_{when}_nodes", ())
        return list(self.nodes if names == "*" else names)


def read_wiring(graph: Any, seen: dict[int, Wiring | None] | None = None) -> Wiring:
    builder, seen = builder_of(graph), {} if seen is None else seen
    linecache.checkcache()  # a file may have been edited, and run again
    seen[id(builder)] = None  # until it is read: a node may call the graph that it is in
    wiring = Wiring(graph, {name: read_node(name, spec) for name, spec in builder.nodes.items()})
    for node in wiring.nodes.values():
        for inner in [node.subgraph] if node.subgraph else node.called_graphs:
            key = id(builder_of(inner))
            found = seen[key] if key in seen else read_wiring(inner, seen)
            if found:
                wiring.inside.setdefault(node.name, []).append(found)
                _take_over_jumps(node, found)
    reader = RouterReader(builder, wiring.nodes)
    for source, branches in builder.branches.items():
        wiring.routers += [reader.read(source, branch) for branch in branches.values()]
    order = wiring.order
    wiring.links = sorted(dict.fromkeys(_links(wiring)), key=lambda link: order.get(link.source, len(order)))
    seen[id(builder)] = wiring
    return wiring


def _take_over_jumps(node: WiredNode, inner: Wiring) -> None:
    """`Command(graph=Command.PARENT)` in a subgraph is a jump from the node that holds it."""
    for each in inner.nodes.values():
        node.jumps.each += each.parent_jumps.each
        node.jumps.complete &= each.parent_jumps.complete
        node.jumps.complete &= each.jumps.complete or "PARENT" not in each.reading.words


def _links(wiring: Wiring) -> Iterator[Link]:
    builder = wiring.builder
    yield from (Link("edge", source, target) for source, target in sorted(builder.edges))
    for sources, target in sorted(builder.waiting_edges):
        yield from (Link("join", source, target, "waits for all") for source in sources)
    for router in wiring.routers:
        yield from _router_links(wiring, router)
    leaving = {source for source, _ in builder.edges} | {router.source for router in wiring.routers}
    leaving |= {source for sources, _ in builder.waiting_edges for source in sources}
    for node in wiring.nodes.values():
        yield from _jump_links(wiring, node, node.name in leaving)


def _jump_links(wiring: Wiring, node: WiredNode, has_edges: bool) -> Iterator[Link]:
    for target in node.jumps.each:
        if target.choice is not None and (target.sure or wiring.has(node_named(target.choice))):
            yield jump_link(node.name, target)
    jumped = {node_named(target.choice) for target in [*node.jumps.each, *node.parent_jumps.each]}
    yield from (Link("goto", node.name, target, "goto") for target in node.declared if target not in jumped)
    if node.spec.error_handler_node:
        yield Link("error", node.name, node.spec.error_handler_node, "error")
    is_plain = has_edges or node.is_library or node.subgraph or node.spec.is_error_handler
    may_be_command = not is_plain and any(isinstance(result.value, Unknown) for result in node.reading.results)
    if not node.declared and (may_be_command or not node.jumps.complete):
        yield Link("hidden", node.name, None, "not checked")


def _router_links(wiring: Wiring, router: Router) -> Iterator[Link]:
    source, sent = router.source, {target.choice for target in router.targets.each if target.sent}
    returned = {target.choice for target in router.targets.each if not target.sent}
    for key, name in router.path_map.items():
        if key in returned or name not in sent:
            yield Link("route", source, name, as_drawn(key))
    for target in router.targets.each:
        if target.sure or wiring.has(router.destination(target)):
            yield link_of(router, target)
    if not router.targets.complete and (not router.path_map or "langgraph.types.Send" in router.reading.calls):
        yield Link("hidden", source, None, "not checked")


def link_of(router: Router, target: Target) -> Link:
    destination = router.destination(target)
    if destination is None:
        return Link("unmapped", router.source, None, as_drawn(target.choice))
    if target.sent:
        return Link("send", router.source, str(destination), "Send")
    return Link("route", router.source, str(destination), as_drawn(target.choice))


def jump_link(source: str, target: Target) -> Link:
    sort = "send" if target.sent else "goto"
    return Link(sort, source, str(node_named(target.choice)), "Send" if target.sent else "goto")
