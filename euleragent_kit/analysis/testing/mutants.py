"""Mutants: the graph with one slip. A test table that passes on one would not notice that slip."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import chain, combinations, islice
from typing import Any, TypeVar

from euleragent_kit.base.errors import KitError
from euleragent_kit.checks import is_valid
from euleragent_kit.spec.conditions import FINALIZE, NEXT, choice_of, edge_name
from euleragent_kit.spec.fields import Part
from euleragent_kit.spec.graph import Graph

MOST_MUTANTS = 10_000  # invalid ones included
P = TypeVar("P", bound=Part)


@dataclass(frozen=True, repr=False)
class Mutant:
    slip: str  # in words
    graph: Graph

    def __repr__(self) -> str:
        return f"<Mutant {self.slip}>"


def mutants(graph: Graph) -> Iterator[Mutant]:
    """The valid mutants of a valid graph, one at a time. Some of them may behave just as it does."""
    if next(islice(_slipped(graph), MOST_MUTANTS, None), None):
        raise KitError(
            f"This graph has more than {MOST_MUTANTS:,} mutants, which is the most that the kit tries: "
            "each edge can slip to each node, and each rule can swap with each other. Mutate a smaller part of it."
        )
    return (mutant for mutant in _slipped(graph) if is_valid(mutant.graph))


def mutants_wired_alike(graph: Graph) -> Iterator[Mutant]:
    """Only those whose wiring is right: a limit or a threshold has moved, or two rules have changed places."""
    slips = _swapped_rules, _swapped_domains, _moved_limits, _moved_thresholds
    return (mutant for slip in slips for mutant in slip(graph) if is_valid(mutant.graph))


def _slipped(graph: Graph) -> Iterator[Mutant]:
    slips = _swapped_routes, _retargeted_edges, _swapped_rules, _swapped_domains, _moved_limits, _moved_thresholds
    return chain.from_iterable(slip(graph) for slip in slips)


def _swapped_routes(graph: Graph) -> Iterator[Mutant]:
    routes: dict[str, list[tuple[int, str]]] = {}
    for index, edge in enumerate(graph.edges):
        if (choice := choice_of(edge.when)) and not choice.startswith(":"):
            routes.setdefault(edge.source, []).append((index, choice))
    for judge, edges in routes.items():
        for (i, one), (j, other) in combinations(edges, 2):
            first, second = graph.edges[i].target, graph.edges[j].target
            if first != second:
                slip = f"{judge} has two targets swapped: {one} leads to {second}, and {other} to {first}"
                yield Mutant(slip, _with_target(_with_target(graph, i, second), j, first))


def _retargeted_edges(graph: Graph) -> Iterator[Mutant]:
    for index, edge in enumerate(graph.edges):
        for target in [*graph.index, FINALIZE]:
            if target != edge.target:
                name = edge_name(edge.source, choice_of(edge.when) or NEXT)
                yield Mutant(f"{name} leads to {target}, not {edge.target}", _with_target(graph, index, target))


def _swapped_rules(graph: Graph) -> Iterator[Mutant]:
    for index, node in enumerate(graph.nodes):
        rules = node.judge.rules or () if node.judge else ()
        for (i, one), (j, other) in combinations(enumerate(rules), 2):
            if one.route != other.route:
                slip = f"{node.id} has rules {i + 1} ({one.route}) and {j + 1} ({other.route}) swapped"
                yield Mutant(slip, _with_judge(graph, index, rules=_put(_put(rules, i, other), j, one)))


def _swapped_domains(graph: Graph) -> Iterator[Mutant]:
    """A table's order is its priorities, then its lines. So two domains trade both."""
    for name, table in graph.tables.items():
        domains = tuple(table.domains.items())
        for (i, (one, first)), (j, (other, second)) in combinations(enumerate(domains), 2):
            swapped = _put(domains, i, (other, _with(second, priority=first.priority)))
            swapped = _put(swapped, j, (one, _with(first, priority=second.priority)))
            tables = {**graph.tables, name: _with(table, domains=dict(swapped))}
            yield Mutant(f"{name} has the priorities of {one} and {other} swapped", replace(graph, tables=tables))


def _moved_limits(graph: Graph) -> Iterator[Mutant]:
    for key in ("max_iterations", "max_model_calls"):
        for slip, limit in _off_by_one(f"defaults.{key}", getattr(graph.defaults, key)):
            yield Mutant(slip, replace(graph, defaults=_with(graph.defaults, **{key: limit})))
    for index, node in enumerate(graph.nodes):
        if node.judge:
            for slip, limit in _off_by_one(f"max_iterations of {node.id}", node.judge.max_iterations):
                yield Mutant(slip, _with_judge(graph, index, max_iterations=limit))
        elif node.kind == "until":
            for slip, limit in _off_by_one(f"max of {node.id}", node.max, most=8):
                yield Mutant(slip, _with_node(graph, index, max=limit))
        elif node.runner:
            for slip, limit in _off_by_one(f"max_loops of {node.id}", node.runner.max_loops):
                yield Mutant(slip, _with_node(graph, index, runner=_with(node.runner, max_loops=limit)))


def _off_by_one(name: str, limit: int | None, most: float = float("inf")) -> list[tuple[str, int]]:
    near = () if limit is None else (limit - 1, limit + 1)
    return [(f"{name} is {moved}, not {limit}", moved) for moved in near if 1 <= moved <= most]


def _moved_thresholds(graph: Graph) -> Iterator[Mutant]:
    """By one in the last digit: 100 to 99 and 101, and 0.85 to 0.84 and 0.86."""
    for index, node in enumerate(graph.nodes):
        rules = node.judge.rules or () if node.judge else ()
        for number, rule in enumerate(rules):
            for test, value in rule.model_dump(include={"at_least", "below"}, exclude_none=True).items():
                written = Decimal(repr(value).removesuffix(".0"))
                step = Decimal(1).scaleb(int(written.as_tuple().exponent))
                for moved in (written - step, written + step):
                    slip = f"rule {number + 1} of {node.id} tests {rule.field} {test} {moved}, not {written}"
                    changed = _put(rules, number, _with(rule, **{test: float(moved)}))
                    yield Mutant(slip, _with_judge(graph, index, rules=changed))


def _with(part: P, **fields: Any) -> P:
    return part.model_copy(update=fields)


def _put(items: tuple[Any, ...], index: int, item: Any) -> tuple[Any, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _with_target(graph: Graph, index: int, target: str) -> Graph:
    return replace(graph, edges=_put(graph.edges, index, _with(graph.edges[index], target=target)))


def _with_node(graph: Graph, index: int, **fields: Any) -> Graph:
    return replace(graph, nodes=_put(graph.nodes, index, _with(graph.nodes[index], **fields)))


def _with_judge(graph: Graph, index: int, **fields: Any) -> Graph:
    judge = graph.nodes[index].judge
    return _with_node(graph, index, judge=judge and _with(judge, **fields))
