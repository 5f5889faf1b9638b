"""Faults in the edges themselves."""

from collections.abc import Iterator
from typing import Any

from euleragent_kit.base.digraph import reachable
from euleragent_kit.base.spelling import nearest
from euleragent_kit.base.text import first_few
from euleragent_kit.lint.checks.finding import Finding, added_spot, node_spot, wiring_spot
from euleragent_kit.lint.targets import START, as_drawn, as_typed
from euleragent_kit.lint.wiring import Wiring

EDGE_METHODS = ["add_edge", "add_conditional_edges", "set_entry_point", "set_finish_point"]


def missing_start(wiring: Wiring) -> Iterator[Finding]:
    if not any(link.source in (START, "START") for link in wiring.links):
        first = next(iter(wiring.nodes), "first")
        at = added_spot(wiring, first) or node_spot(wiring, first)
        yield Finding("MISSING_START", at, ("nodes", first), {"node": first})


def unknown_nodes(wiring: Wiring) -> Iterator[Finding]:
    """Those that `compile()` refuses. The ones that only a run would meet are in `routes`."""
    declared = {(name, target) for name, node in wiring.nodes.items() for target in node.spec.ends or ()}
    declared |= {(router.source, target) for router in wiring.routers for target in router.path_map.values()}
    reported = {START}
    for link in wiring.links:
        is_declared = link.sort in ("edge", "join") or (link.source, link.target) in declared
        for name in [link.source, link.target] if is_declared else [link.source]:
            if name is not None and not wiring.has(name) and name not in reported:
                reported.add(name)
                routers = wiring.routers_of.get(link.source) if link.sort == "route" else None
                at = wiring_spot(wiring, EDGE_METHODS, link.source, name) or wiring_spot(wiring, EDGE_METHODS, name)
                if at is None and routers:
                    at = routers[0].reading.hint_at
                at = at or node_spot(wiring, link.source if link.source in wiring.nodes else link.target)
                variant, facts = advice_for(wiring, name)
                yield Finding(f"UNKNOWN_NODE/lint{variant}", at, link.place, facts | {"source": as_drawn(link.source)})


def advice_for(wiring: Wiring, name: Any) -> tuple[str, dict[str, str]]:
    """The variant of the wording, and its facts, for a name that is no node."""
    facts = {"node": str(name), "nodes": first_few(list(wiring.nodes), 12)}
    guess = nearest(str(name), wiring.nodes)
    bare = str(name).strip("_").upper()
    if name in ("START", "END") or (bare in ("END", "FINISH") and not (guess and guess.sure)):
        return "_constant", facts | {"constant": "START" if bare == "START" else "END"}
    return ("_typo", facts | {"near": as_typed(guess.name)}) if guess else ("", facts)


def edges_beside_routers(wiring: Wiring) -> Iterator[Finding]:
    for link in wiring.links:
        routers = wiring.routers_of.get(link.source)
        if link.sort == "edge" and routers:
            at = wiring_spot(wiring, ["add_edge"], link.source, link.target) or routers[0].reading.at
            facts = {"source": as_drawn(link.source), "node": as_drawn(link.target)}
            facts["function"] = routers[0].reading.name
            yield Finding("AMBIGUOUS_EDGE_CONDITION/lint", at, link.place, facts)


def unreachable_nodes(wiring: Wiring) -> Iterator[Finding]:
    reached = reachable(wiring.arrows(), START)
    if len(reached) == 1:  # `missing_start` tells of that
        return
    for link in wiring.links:
        is_broken = not wiring.has(link.source) and link.source != START
        is_open = link.sort == "hidden" or (link.target is not None and not wiring.has(link.target))
        if is_broken or (is_open and link.source in reached):  # it may be meant to lead to any node
            return
    for name in wiring.nodes:
        if name not in reached and not wiring.nodes[name].spec.is_error_handler:
            at = added_spot(wiring, name)
            yield Finding("UNREACHABLE_NODE/lint", at or node_spot(wiring, name), ("nodes", name), {"node": name})


CHECKS = missing_start, unknown_nodes, edges_beside_routers, unreachable_nodes
