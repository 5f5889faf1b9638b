"""The fields of a test table, and the mistakes in a case that show without running it."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from euleragent_kit.analysis.guarantees import unknown
from euleragent_kit.diagnostics import Place
from euleragent_kit.spec.conditions import FINALIZE
from euleragent_kit.spec.fields import Name, Part, Value
from euleragent_kit.spec.graph import Graph


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) and value else value


OneOrMore = BeforeValidator(_listed)


class Case(Part):
    name: str | None = None
    input: Annotated[tuple[str, ...], BeforeValidator(lambda value: _listed(value) or [])] = ()
    state: dict[str, Value] = Field(default_factory=dict)
    verdicts: tuple[Name, ...] = ()
    outputs: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    errors: tuple[Name, ...] = ()
    approve: bool | None = None
    path: Annotated[tuple[Name, ...], Field(min_length=1)] | None = None
    outcome: Literal["finalized", "exhausted", "paused", "rejected", "failed"] | None = None
    never: tuple[Name, ...] = ()


class Guarantee(Part):
    reach: Name
    only_if: dict[str, Annotated[tuple[Name, ...], Field(min_length=1), OneOrMore]] = Field(min_length=1)


class Table(Part):
    """For a graph that the caller gives."""

    graph: Name | None = None
    cases: tuple[Case, ...] = ()
    guarantees: tuple[Guarantee, ...] = ()


class TableWithGraph(Table):
    graph: Name


def mistakes_in(case: Case, graph: Graph) -> Iterator[tuple[Place, str]]:
    """Each of these would let a case pass without testing what its author meant."""
    if not (case.path or case.outcome or case.never):
        yield (), "This case expects nothing, so it cannot fail. Give it a `path`, an `outcome` or a `never`."
    nodes = list(graph.index)
    for key, sort, known in (
        ("path", "node", nodes),
        ("never", "node or tool", nodes + tools_of(graph) if case.never else []),
        ("errors", "node that can fail", [node.id for node in graph.nodes if node.kind != "until"]),
        ("outputs", "node of kind llm", [node.id for node in graph.nodes if node.kind == "llm"]),
    ):
        allowed = set(known)
        for index, name in enumerate(getattr(case, key) or ()):
            place = key, name if key == "outputs" else index
            if name == FINALIZE:
                yield place, "`finalize` is the end of the graph, not a node. Say how the run ends with `outcome`."
            elif name not in allowed:
                yield place, unknown(sort, name, known)
    if not (case.path or case.outcome):  # with these, a case may test what a bad verdict does
        routes = list(dict.fromkeys(route for node in graph.nodes if node.judge for route in node.judge.route_values))
        for index, verdict in enumerate(case.verdicts):
            if verdict not in routes:
                yield ("verdicts", index), unknown("route", verdict, routes)


def tools_of(graph: Graph) -> list[str]:
    """The tools that a graph names."""
    names: list[str | None] = []
    for node in graph.nodes:
        names += [node.runner.force_tool, *node.runner.exclude_tools] if node.runner else []
        names += node.guardrails.tool_call_budget if node.guardrails else []
    return [name for name in dict.fromkeys(names) if name]
