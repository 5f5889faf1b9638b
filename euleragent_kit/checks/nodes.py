"""Checks on one node at a time, and on the names in a file."""

from collections.abc import Iterator

from euleragent_kit.base.files import leaves_folder
from euleragent_kit.diagnostics import Change, Fault, Place, Repair
from euleragent_kit.spec.conditions import FINALIZE
from euleragent_kit.spec.fields import WEB_SEARCH
from euleragent_kit.spec.graph import Graph

FIELDS_OF_KIND = {
    "llm": {"id", "kind", "prompt", "retries", "model_calls", "runner", "artifacts", "guardrails"},
    "judge": {"id", "kind", "prompt", "retries", "model_calls", "runner", "judge"},  # `runner` has a warning of its own
    "until": {"id", "kind", "max"},
}
# LangGraph also refuses `:` and `|`, and keeps a growing list of names that start with two underscores.
LANGGRAPH_NAMES = {"checkpoint_id", "checkpoint_map", "checkpoint_ns", "configurable"}
RUN_FIELDS = {"text", "route", "error", "tool_calls"}
TYPE_OF_MERGE = {"append_list": "list", "sum_int": "integer", "concat_str": "string"}  # the others fit any type


def usable_ids(graph: Graph) -> Iterator[Fault]:
    for name, index in graph.index.items():
        if name == FINALIZE:
            yield Fault("INVALID_VALUE/finalize", ("nodes", index, "id"))
        elif ":" in name or "|" in name or name in LANGGRAPH_NAMES or _dunder(name) or not name.isprintable():
            yield Fault("INVALID_VALUE/id", ("nodes", index, "id"), {"node": name})


def _dunder(name: str) -> bool:
    return name.startswith("__") and (name.endswith("__") or name.startswith("__pregel_"))


def unique_ids(graph: Graph) -> Iterator[Fault]:
    for index, node in enumerate(graph.nodes):
        if graph.index[node.id] != index and not graph.unread("nodes", index, "id"):
            same = node == graph.nodes[graph.index[node.id]]
            remove = Repair("remove_node", [Change("remove", ("nodes", index))], same)
            yield Fault("DUPLICATE_NODE_ID", ("nodes", index, "id"), {"node": node.id}, (remove,))


def fields_fit_the_kind(graph: Graph) -> Iterator[Fault]:
    for index, node in enumerate(graph.nodes):
        strays = node.model_fields_set - FIELDS_OF_KIND[node.kind]
        if strays and not graph.unread("nodes", index, "kind"):
            for key in sorted(strays):
                kind = next(kind for kind, fields in FIELDS_OF_KIND.items() if key in fields)
                facts = {"key": key, "node": node.id, "kind": node.kind, "owner": kind}
                yield Fault("UNKNOWN_FIELD/kind", ("nodes", index, key), facts, on_key=True)
        if node.kind == "judge" and node.judge is None and not graph.unread("nodes", index, "judge"):
            routes = Change("put", ("nodes", index, "judge", "route_values"), [FINALIZE, "revise"])
            repair = Repair("add_routes", [routes])
            yield Fault("MISSING_FIELD/judge", ("nodes", index, "kind"), {"node": node.id}, (repair,))


def runners(graph: Graph) -> Iterator[Fault]:
    for index, node in enumerate(graph.nodes):
        if node.runner is None:
            continue
        place, facts = ("nodes", index, "runner"), {"node": node.id, "key": "runner", "tool": node.runner.force_tool}
        if node.kind == "judge":
            # Not sure if it sets anything: its author wanted a limit or an approval, and should be told.
            idle = node.runner.model_fields_set <= {"mode"} and node.runner.mode == "execute"
            remove = Repair("remove_field", [Change("remove", place)], idle)
            yield Fault("JUDGE_RUNNER_IGNORED", place, facts, (remove,), on_key=True)
        elif node.runner.force_tool and node.runner.mode != "plan" and not graph.unread(*place, "mode"):
            plan = Repair("plan_mode", [Change("put", (*place, "mode"), "plan")])
            yield Fault("HITL_GATING_VIOLATION", (*place, "force_tool"), facts, (plan,))


def tool_budgets(graph: Graph) -> Iterator[Fault]:
    for index, node in enumerate(graph.nodes):
        for tool, count in node.guardrails.tool_call_budget.items() if node.guardrails else ():
            over = [(cap, key) for key, cap in _graph_budgets(graph, tool).items() if count > cap]
            if over:
                cap, key = min(over)
                place = "nodes", index, "guardrails", "tool_call_budget", tool
                facts = {"node": node.id, "tool": tool, "count": count, "key": key, "cap": cap}
                yield Fault("BUDGET_INCONSISTENT", place, facts, (Repair("lower", [Change("set", place, cap)]),))


def forced_tools_can_run(graph: Graph) -> Iterator[Fault]:
    for index, node in enumerate(graph.nodes):
        if node.kind != "llm" or node.runner is None or not (tool := node.runner.force_tool):
            continue
        place, facts = ("nodes", index, "runner", "force_tool"), {"node": node.id, "tool": tool}
        own = node.guardrails.tool_call_budget.get(tool) if node.guardrails else None
        budgets = {"tool_call_budget": own} if own is not None else _graph_budgets(graph, tool)
        if tool in node.runner.exclude_tools:
            yield Fault("TOOL_NEVER_RUNS/excluded", place, facts)
        elif spent := [key for key, most in budgets.items() if most == 0]:
            yield Fault("TOOL_NEVER_RUNS", place, facts | {"key": spent[0]})


def _graph_budgets(graph: Graph, tool: str) -> dict[str, int]:
    """Those that are set, and that this tool's calls count towards."""
    keys = ["max_web_search_calls", "max_total_tool_calls"] if tool == WEB_SEARCH else ["max_total_tool_calls"]
    return {key: most for key in keys if (most := getattr(graph.defaults, key)) is not None}


def state_fields(graph: Graph) -> Iterator[Fault]:
    for name, field in graph.state_schema.items():
        place = "state_schema", name
        if graph.unread(*place) or graph.unread(*place, "type"):
            continue
        taken = name in RUN_FIELDS or name in LANGGRAPH_NAMES or name.startswith(("judge.", "run.", "__"))
        if taken or not name or ":" in name or not name.isprintable():
            yield Fault("INVALID_VALUE/state_field", place, {"key": name}, on_key=True)
        if TYPE_OF_MERGE.get(field.merge, field.type) != field.type:
            fitting = [merge for merge, wanted in TYPE_OF_MERGE.items() if wanted == field.type]
            facts = {"key": name, "type": field.type, "merge": field.merge, "wanted": TYPE_OF_MERGE[field.merge]}
            facts["options"] = ", ".join([*fitting, "last_write", "first_write"])
            yield Fault("STATE_SCHEMA_MERGE_TYPE_MISMATCH", (*place, "merge"), facts)


def files_stay_inside(graph: Graph) -> Iterator[Fault]:
    names: dict[Place, str | None] = {("finalize", "artifact"): graph.artifact}
    for index, node in enumerate(graph.nodes):
        if node.artifacts:
            names["nodes", index, "artifacts", "primary"] = node.artifacts.primary
        if node.judge and node.judge.table:
            names["nodes", index, "judge", "table"] = node.judge.table
    for place, name in names.items():
        if name and leaves_folder(name):
            yield Fault("INVALID_VALUE/file", place, {"value": name})


def until_has_a_fuse(graph: Graph) -> Iterator[Fault]:
    if graph.defaults.max_model_calls is None and not graph.unread("defaults", "max_model_calls"):
        index = next((index for index, node in enumerate(graph.nodes) if node.kind == "until"), None)
        if index is not None:
            fuse = Repair("add_fuse", [Change("put", ("defaults", "max_model_calls"), 20)])
            yield Fault("UNTIL_WITHOUT_BUDGET", ("nodes", index, "kind"), {"node": graph.nodes[index].id}, (fuse,))


CHECKS = (
    usable_ids,
    unique_ids,
    fields_fit_the_kind,
    runners,
    tool_budgets,
    forced_tools_can_run,
    state_fields,
    files_stay_inside,
    until_has_a_fuse,
)
