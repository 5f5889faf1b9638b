"""The fields of a test table, and the mistakes in a case that show without running it."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError

from euleragent_kit.analysis.guarantees import unknown
from euleragent_kit.diagnostics import Place
from euleragent_kit.spec.conditions import FINALIZE
from euleragent_kit.spec.fields import Name, Part, Value, typed
from euleragent_kit.spec.graph import Graph


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) and value else value


OneOrMore = BeforeValidator(_listed)


def _verdicts(value: Any) -> Any:
    """One list for all judges, or a list for each judge by name. A verdict is a route, or a route with a score."""
    if isinstance(value, dict):
        return {judge: _verdict_list(_listed(given)) for judge, given in value.items()}
    return _verdict_list(value)


def _verdict_list(given: Any) -> tuple[Any, ...]:
    if not isinstance(given, list | tuple):
        raise ValueError("it needs a list, such as [revise, finalize]")
    return tuple(map(_verdict, given))


def _verdict(given: Any) -> Any:
    if isinstance(given, str) and given:
        return str(given)
    if isinstance(given, dict) and given.keys() == {"route", "score"} and isinstance(given["route"], str):
        score = typed(given["score"])
        if type(score) in (int, float) and 0 <= score <= 1:
            return {"route": str(given["route"]), "score": score}
    raise ValueError("a verdict is a route, or {route: finalize, score: 0.9} with a score from 0 to 1")


def route_of(verdict: Any) -> str:
    return str(verdict["route"] if isinstance(verdict, dict) else verdict)


@cache
def _answers_reader() -> TypeAdapter[Any]:
    return TypeAdapter(bool | tuple[bool, ...] | None)


def _approvals(value: Any) -> Any:
    """One answer to every approval, or a list of answers in turn."""
    try:
        return _answers_reader().validate_python(value)
    except ValidationError:
        raise ValueError("it needs true or false, or a list such as [false, true]") from None


class Case(Part):
    name: str | None = None
    input: Annotated[tuple[str, ...], BeforeValidator(lambda value: _listed(value) or [])] = ()
    state: dict[str, Value] = Field(default_factory=dict)
    verdicts: Annotated[Any, BeforeValidator(_verdicts)] = ()
    outputs: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    errors: tuple[Name, ...] = ()
    approve: Annotated[Any, BeforeValidator(_approvals)] = None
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


def mistakes_in(case: Case, graph: Graph, tools: Collection[str] = ()) -> Iterator[tuple[Place, str]]:
    """Each of these would let a case pass without testing what its author meant."""
    if not (case.path or case.outcome or case.never):
        yield (), "This case expects nothing, so it cannot fail. Give it a `path`, an `outcome` or a `never`."
    nodes = list(graph.index)
    for key, sort, known in (
        ("path", "node", nodes),
        ("never", "node or tool", [*nodes, *tools_of(graph), *tools] if case.never else []),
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
    if isinstance(case.verdicts, dict):
        yield from _unknown_verdicts(case.verdicts, graph)
    elif not (case.path or case.outcome):  # with these, a case may test what a bad verdict does
        routes = list(dict.fromkeys(route for node in graph.nodes if node.judge for route in node.judge.route_values))
        for index, verdict in enumerate(map(route_of, case.verdicts)):
            if verdict not in routes:
                yield ("verdicts", index), unknown("route", verdict, routes)


def _unknown_verdicts(verdicts: dict[str, Any], graph: Graph) -> Iterator[tuple[Place, str]]:
    judges = {node.id: node.judge.route_values for node in graph.nodes if node.judge and node.judge.by_model}
    for judge, given in verdicts.items():
        if judge not in judges:
            yield ("verdicts", judge), unknown("model judge", judge, list(judges))
            continue
        for index, route in enumerate(map(route_of, given)):
            if route not in judges[judge]:
                yield ("verdicts", judge, index), unknown(f"route of {judge}", route, judges[judge])


def tools_of(graph: Graph) -> list[str]:
    """The tools that a graph names."""
    names: list[str | None] = []
    for node in graph.nodes:
        names += [node.runner.force_tool, *node.runner.exclude_tools] if node.runner else []
        names += node.guardrails.tool_call_budget if node.guardrails else []
    return [name for name in dict.fromkeys(names) if name]
