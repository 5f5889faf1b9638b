"""What a graph's shape says about its purpose: which routes pass a draft, and which nodes give up on one."""

from collections.abc import Collection, Mapping
from typing import Any

from euleragent_kit.base.digraph import reachable, reverse
from euleragent_kit.base.errors import KitError
from euleragent_kit.base.spelling import did_you_mean
from euleragent_kit.base.text import listed
from euleragent_kit.spec.conditions import FINALIZE, NEXT, SIDE_EXITS
from euleragent_kit.spec.graph import Graph

Passes = Mapping[str, tuple[str, ...]]  # for each judge, the routes that count as a pass


def routes_of(graph: Graph) -> dict[str, tuple[str, ...]]:
    return {node.id: node.judge.route_values for node in graph.nodes if node.judge}


def names_from(option: str, given: Any, known: Collection[str], what: str) -> tuple[str, ...]:
    """The names that a caller gave, checked. One text is a list of one."""
    names = tuple(given) if isinstance(given, Collection) and not isinstance(given, str) else (given,)
    for name in names:
        if not isinstance(name, str) or name not in known:
            hint = did_you_mean(str(name), known)
            raise KitError(f"{option} names {name!r}, which is not one of {what}: {listed(list(known))}.{hint}")
    return tuple(dict.fromkeys(names))


def passes_of(graph: Graph, named: Any = None) -> Passes:
    """As the caller has named them, and from the graph for every other judge."""
    routes, named = routes_of(graph), named or {}
    if not isinstance(named, Mapping):
        raise KitError('passes= takes the routes of each judge, such as {"evaluate": ["excellent", "good"]}.')
    names_from("passes", named, routes, "the graph's judges")
    passes = {judge: names_from("passes", named[judge], routes[judge], f"the routes of {judge}") for judge in named}
    return {judge: passes[judge] if judge in passes else _plain_passes(graph, judge) for judge in routes}


def _plain_passes(graph: Graph, judge: str) -> tuple[str, ...]:
    """The one way to `finalize` that need not come back to this judge. Of two ways, the one with no llm node on it."""
    arrows = {
        node: {choice: target for choice, target in exits.items() if choice not in SIDE_EXITS}
        for node, exits in graph.exits.items()
    }
    routes = arrows.pop(judge)
    targets = set(routes.values())
    onward = targets & reachable(reverse({node: arrows[node].values() for node in arrows}), FINALIZE).keys()
    if len(onward) == len(targets) == 2:
        unwritten = {node: arrows[node].values() for node in arrows if graph.nodes[graph.index[node]].kind != "llm"}
        onward &= reachable(reverse(unwritten), FINALIZE).keys()
    if len(onward) != 1:
        example = next(iter(routes))
        raise KitError(
            f"The graph does not show which routes of {judge} pass a draft: it has {listed(list(routes))}. "
            f"Name them, as in passes={{{judge!r}: [{example!r}]}}, or --pass {judge}={example} in a terminal."
        )
    return tuple(route for route, target in routes.items() if target in onward)


def hand_offs_of(graph: Graph, passes: Passes, writers: Collection[str]) -> tuple[str, ...]:
    """The llm nodes that no passed draft reaches, and after which nothing writes or judges a draft."""
    plain = {node: [exits[NEXT]] for node, exits in graph.exits.items() if NEXT in exits}
    passed_to = [graph.exits[judge].get(route, FINALIZE) for judge in passes for route in passes[judge]]
    sending = reachable(plain, graph.nodes[0].id, *writers, *passed_to)
    working = reachable(reverse({node: exits.values() for node, exits in graph.exits.items()}), *writers, *passes)
    return tuple(node.id for node in graph.nodes if node.kind == "llm" and node.id not in sending | working)
