"""The IR: everything that a run needs, as JSON, and the same however the file was laid out."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from euleragent_kit.base.collector import collector_paused
from euleragent_kit.base.digraph import reachable
from euleragent_kit.base.shown import Shown
from euleragent_kit.base.text import json_text, printable
from euleragent_kit.checks import GraphLike, load
from euleragent_kit.spec.conditions import FINALIZE, NEXT, SIDE_EXITS, condition_of
from euleragent_kit.spec.fields import Judge, Node, Runner
from euleragent_kit.spec.graph import Graph

IR_VERSION = 1
LANGGRAPH_LIMIT = 10_007


class IR(Shown, dict[str, Any]):
    view = "render.ir"

    def to_json(self) -> str:
        return json_text(self, indent=2) + "\n"

    def __repr__(self) -> str:
        return printable(f"<IR {self['id'] + ': ' if self['id'] else ''}{len(self['nodes'])} nodes>")


@collector_paused()
def compile(graph: GraphLike | None = None, *, text: str | None = None) -> IR:
    """The IR of a graph or a graph file. Raises GraphError if it is invalid."""
    return build_ir(load(graph, text=text))


def build_ir(graph: Graph) -> IR:
    """For a graph that is known to be valid."""
    declared = {node.id: node for node in graph.nodes}
    exits = {name: _in_order(node, graph.exits[name]) for name, node in declared.items()}
    # Nearest to the entry first: the order of the file's lists must not show.
    nearest_first = reachable({name: exits[name].values() for name in exits}, graph.nodes[0].id)
    nodes = [declared[name] for name in nearest_first if name != FINALIZE]
    routed = [node.id for node in nodes if list(exits[node.id]) != [NEXT]]
    functions = identifiers("route_", routed)
    declared_fields = {name: field.model_dump() for name, field in sorted(graph.state_schema.items())}
    return IR(
        ir_version=IR_VERSION,
        graph_type="graph",
        id=graph.id,
        defaults=graph.defaults.model_dump(exclude_none=True),
        **_filled({"state_schema": declared_fields}),
        nodes=[_node(graph, node, exits[node.id]) for node in nodes],
        limits={node.id: limit for node in nodes if (limit := graph.limit(node))},
        finalize={"artifact": graph.artifact},
        langgraph_builder={
            "add_node": [node.id for node in nodes],
            "set_entry_point": nodes[0].id,
            "add_edge": [{"source": n.id, "target": exits[n.id][NEXT]} for n in nodes if n.id not in functions],
            "add_conditional_edges": [
                {"source": name, "path_function": functions[name], "path_map": exits[name]} for name in routed
            ],
        },
    )


def _in_order(node: Node, exits: dict[str, str]) -> dict[str, str]:
    choices = (*(node.judge.route_values if node.judge else [NEXT]), *SIDE_EXITS)
    return {choice: exits[choice] for choice in choices if choice in exits}


def _node(graph: Graph, node: Node, exits: dict[str, str]) -> dict[str, Any]:
    """A field that is empty, or at its default, is left out."""
    fields: dict[str, Any] = {"id": node.id, "kind": node.kind, "prompt": node.prompt, "retries": node.retries}
    if node.judge:
        fields["judge"] = _judge(graph, node.id, node.judge, exits)
    elif node.kind == "llm":
        fields["runner"] = _runner(node.runner) if node.runner else {"mode": "execute"}
        if node.artifacts and node.artifacts.primary:
            fields["artifacts"] = {"primary": node.artifacts.primary}
        if node.guardrails and node.guardrails.tool_call_budget:
            fields["guardrails"] = {"tool_call_budget": dict(sorted(node.guardrails.tool_call_budget.items()))}
    fields = _filled(fields)
    usual_calls = 0 if node.judge and not node.judge.by_model else 1
    if node.model_calls not in (None, usual_calls):
        fields["model_calls"] = node.model_calls
    return fields


def _runner(runner: Runner) -> dict[str, Any]:
    fields = runner.model_dump(include={"mode", "force_tool", "min_proposals"})
    return _filled(fields | {"exclude_tools": sorted(set(runner.exclude_tools))})


def _judge(graph: Graph, name: str, judge: Judge, exits: dict[str, str]) -> dict[str, Any]:
    decides: dict[str, Any] = {"schema": "evaluator_v1"}
    if not judge.by_model:
        decides = {"rules": graph.rules(judge), "otherwise": judge.otherwise or "unsure", "park": judge.park}
    branches = [
        {"route_value": route, "target_node": exits[route], "condition": condition_of(route)}
        for route in judge.route_values
    ]
    ast = {"type": "conditional_router", "source_node": name, "state_key": "route", "branches": branches}
    return decides | {"route_values": list(judge.route_values), "ast": ast}


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}


def recursion_limit(ir: Mapping[str, Any]) -> int:
    """More LangGraph steps than any run takes: it meets each node at most once between two runs of limited nodes.

    Not simply huge, and not below LangGraph's own default, because a graph that a node's function invokes inherits it.
    """
    return LANGGRAPH_LIMIT + 2 * len(ir["nodes"]) * (1 + int(sum(ir["limits"].values())))


def fields_read(ir: Mapping[str, Any]) -> list[str]:
    """The fields that rules read. A caller may give them without their being declared."""
    rules = [rule for node in ir["nodes"] for rule in node.get("judge", {}).get("rules", ())]
    return list(dict.fromkeys(rule["field"] for rule in rules if "field" in rule))


def identifiers(prefix: str, names: Iterable[str]) -> dict[str, str]:
    """A different Python identifier for each name. Python itself compares identifiers in NFKC form."""
    taken: dict[str, int] = {}
    result = {}
    for name in names:
        letters = "".join(c if f"_{c}".isidentifier() else "_" for c in unicodedata.normalize("NFKC", name))
        stem = identifier = unicodedata.normalize("NFKC", prefix + letters)
        while identifier in taken:
            taken[stem] += 1
            identifier = f"{stem}_{taken[stem]}"
        taken[identifier] = 1
        result[name] = identifier
    return result
