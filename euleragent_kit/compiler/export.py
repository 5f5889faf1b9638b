"""The IR -> one Python file that needs no kit: the graph as a person would write it, and then the kit's own steps."""

import keyword
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from euleragent_kit.checks import GraphLike
from euleragent_kit.compiler.copying import copied_source
from euleragent_kit.compiler.ir import compile, fields_read
from euleragent_kit.compiler.literals import INDENT, Code, Group, call, lines, quoted
from euleragent_kit.spec.conditions import FINALIZE, NEXT
from euleragent_kit.spec.fields import SCORE

Data = Mapping[str, Any]
Block = tuple[list[str], str | None, list[str]]  # lines, the node that they belong to, and which of its choices

TOOL_DEFAULTS = ("max_total_tool_calls", "max_web_search_calls", "dedupe_web_search")
HINTS = {"string": "str", "integer": "int"}  # the other types have Python's own names
HEADER = '''"""{title}, as plain LangGraph. It needs: pip install {packages}

    build({{"a node's id": its_function, ...}}).invoke({{"text": "..."}})

A run that does not finalize raises RunStopped. To resume a pause, build with a checkpointer.
"""
'''
DIVIDER = "# The rest is copied from the kit: the steps that keep the limits and check each verdict."


class Export(NamedTuple):
    """The graph's own part of the file, and which of its lines (from 1) belong to each node and each (node, choice)."""

    code: str
    nodes: dict[str, list[int]]
    moves: dict[tuple[str, str], list[int]]


def export(graph: GraphLike | None = None, *, text: str | None = None) -> str:
    """A graph or a graph file as Python source. Raises GraphError if it is invalid."""
    ir = compile(graph, text=text)
    wanted = {"runtime.exported.compile_export", "runtime.exported.with_bookkeeping"}
    if any(_has_side_exits(router) for router in ir["langgraph_builder"]["add_conditional_edges"]):
        wanted.add("runtime.graph_state.side_exit")
    if any("rules" in node.get("judge", ()) for node in ir["nodes"]):
        wanted.add("routing.rules.RuleJudge")
    if _uses_tools(ir):
        wanted |= {"runtime.proposals.propose_calls", "runtime.tools.call_tools"}
    if any(map(_asks_approval, ir["nodes"])):
        wanted.add("runtime.graph_approval.Approval")
    imported = frozenset(["END", "START", "StateGraph", *_standard_names(ir)])
    steps = copied_source(frozenset(f"euleragent_kit.{name}" for name in wanted), imported)
    return f"{exported(ir).code}# ruff: noqa: E402, I001, RUF100\n{steps}\n"


def exported(ir: Data) -> Export:
    code: list[str] = []
    nodes: dict[str, list[int]] = {}
    moves: dict[tuple[str, str], list[int]] = {}
    for block, node, choices in [*_opening(ir), *_routers(ir), *_build(ir), (["", "", DIVIDER], None, [])]:
        numbers = range(len(code) + 1, len(code) + len(block) + 1)
        code += block
        if node is not None:
            nodes.setdefault(node, []).extend(numbers)
            for choice in choices:
                moves.setdefault((node, choice), []).extend(numbers)
    return Export("\n".join(code) + "\n", nodes, moves)


def _opening(ir: Data) -> Iterator[Block]:
    rules = [rule for node in ir["nodes"] for rule in node.get("judge", {}).get("rules", ())]
    header = HEADER.format(
        title=quoted(ir["id"][:40])[1:-1] if ir["id"] else "A judge graph",
        packages="langgraph regex" if any("regex" in rule for rule in rules) else "langgraph",
    )
    names = _standard_names(ir)
    imports = ["import operator"] if "operator" in names else []
    imports += [f"from typing import {', '.join(name for name in names if name != 'operator')}", ""]
    yield [*header.split("\n"), *imports, "from langgraph.graph import END, START, StateGraph", ""], None, []
    if prompts := {node["id"]: node["prompt"] for node in ir["nodes"] if "prompt" in node}:
        yield ["PROMPTS = {  # for your functions to give a model"], None, []
        for name, prompt in prompts.items():
            yield lines(prompt, INDENT, f"{quoted(name)}: ", ","), name, []
        yield ["}"], None, []
    else:
        yield ["PROMPTS = {}"], None, []

    hints = _hints(ir)
    if all(map(_is_plain_name, hints)):
        fields = [f"{INDENT}{name}: {hint}" for name, hint in hints.items()]
        yield ["", "", "class State(TypedDict, total=False):", *fields], None, []
    else:
        yield ["", *lines(call("TypedDict", "State", hints, total=False), lead="State = ")], None, []


def _hints(ir: Data) -> dict[str, Code]:
    """The state's keys and their types."""
    hints = {"text": "str", "route": "str | None", "error": "str | None"}
    hints |= {name: "Any" for name in fields_read(ir) if name not in hints and name != SCORE}
    for name, field in ir.get("state_schema", {}).items():
        hints[name] = HINTS.get(field["type"], field["type"])
        if field["merge"] == "first_write":
            hints[name] = f'Annotated[{hints[name]}, "first_write"]'
        elif field["merge"] != "last_write":
            hints[name] = f"Annotated[{hints[name]}, operator.add]"
    return {name: Code(hint) for name, hint in hints.items()}


def _standard_names(ir: Data) -> list[str]:
    """Those that the graph's own part imports from the standard library."""
    hints = " ".join(_hints(ir).values())
    names = [name for name in ("operator", "Annotated", "Any") if name in hints]
    if ir["langgraph_builder"]["add_conditional_edges"]:
        names.append("Literal")
    return [*names, "TypedDict"]


def _is_plain_name(name: str) -> bool:
    """Whether a class can have a field of exactly this name."""
    changed = name.startswith("__") or unicodedata.normalize("NFKC", name) != name
    return name.isidentifier() and not keyword.iskeyword(name) and not changed


def _routers(ir: Data) -> Iterator[Block]:
    for router in ir["langgraph_builder"]["add_conditional_edges"]:
        # LangGraph shows a router only the keys of its hint, and `side_exit` reads the bookkeeping.
        if NEXT in router["path_map"]:
            hint, choice = "dict", "side_exit(state)"
        elif _has_side_exits(router):
            hint, choice = "dict", 'side_exit(state) or state["route"]'
        else:
            hint, choice = "State", 'state["route"]'
        labels = Group("Literal[", [("", label) for label in router["path_map"]], "]")
        signature = lines(labels, "", f"def {router['path_function']}(state: {hint}) -> ", ":")
        yield ["", ""], None, []
        yield [*signature, f"    return {choice}"], router["source"], []


def _has_side_exits(router: Data) -> bool:
    return any(choice.startswith(":") for choice in router["path_map"])


def _build(ir: Data) -> Iterator[Block]:
    wiring, tools = ir["langgraph_builder"], _uses_tools(ir)

    def statement(method: str, *arguments: Any) -> list[str]:
        return lines(call(f"builder.{method}", *arguments), INDENT)

    def target(name: str) -> str:
        return Code("END") if name == FINALIZE else name

    options = "tools: dict | None = None, checkpointer=None" if tools else "checkpointer=None"
    yield ["", "", f"def build(nodes: dict, *, {options}):"], None, []
    yield ["    builder = StateGraph(with_bookkeeping(State))"], None, []
    taken, last = set(wiring["add_node"]), {}  # `last` has the node that each one's edges leave from
    for node in ir["nodes"]:
        name = last[node["id"]] = node["id"]
        yield statement("add_node", name, _node(node, ir["limits"].get(name))), name, []
        if _asks_approval(node):
            last[name] = f"{name}_approval"
            while last[name] in taken:
                last[name] += "_"
            taken.add(last[name])
            yield statement("add_node", last[name], call("Approval", name)), name, []
            yield statement("add_edge", name, last[name]), name, []
    yield ["", *statement("add_edge", Code("START"), wiring["set_entry_point"])], None, []
    for edge in wiring["add_edge"]:
        yield statement("add_edge", last[edge["source"]], target(edge["target"])), edge["source"], [NEXT]
    for router in wiring["add_conditional_edges"]:
        name = router["source"]
        arguments = [*lines(last[name], INDENT * 2, trail=","), f"        {router['path_function']},", "        {"]
        yield ["    builder.add_conditional_edges(", *arguments], name, []
        for choice, to in router["path_map"].items():
            yield lines(target(to), INDENT * 3, f"{quoted(choice)}: ", ","), name, [choice]
        yield ["        },", "    )"], name, []

    settings = {name: Code(name) for name in ("tools", "propose_calls", "call_tools")} if tools else {}
    settings |= _set(ir["defaults"], "max_model_calls", *(TOOL_DEFAULTS if tools else ()))
    compiled = call("compile_export", *map(Code, ["builder", "nodes", "checkpointer"]), **settings)
    yield lines(compiled, INDENT, "return "), None, []


def _node(node: Data, limit: int | None) -> Group:
    """Only the settings that are not at their default are written."""
    name, judge = node["id"], node.get("judge", {})
    settings: dict[str, Any] = {"routes": judge["route_values"]} if judge else {}
    if limit:
        settings["limit"] = limit
    settings |= _set(node, "retries", "model_calls", "guardrails")
    if node["kind"] == "until":
        return call("Node", name, kind="until", **settings)
    if not judge:
        runner = {} if node["runner"] == {"mode": "execute"} else {"runner": node["runner"]}
        return call("Node", name, Code(f"nodes[{quoted(name)}]"), **settings, **runner)
    if "rules" in judge:
        decides = {"rules": list(map(_rule, judge["rules"])), "otherwise": judge["otherwise"], "park": judge["park"]}
        settings["rules"] = call("RuleJudge.from_ir", decides)
    return call("Node", name, call("nodes.get", name), **settings)


def _rule(rule: Data) -> dict[str, Any]:
    """The rules are in order already, so their priority is left out."""
    return {key: value for key, value in rule.items() if key != "priority" and (value or key != "require_confirm")}


def _set(data: Data, *keys: str) -> dict[str, Any]:
    """Those of the keys that are there, and not switched off."""
    return {key: data[key] for key in keys if data.get(key, False) is not False}


def _asks_approval(node: Data) -> bool:
    if judge := node.get("judge"):
        return bool(judge.get("park")) or any(rule.get("require_confirm") for rule in judge.get("rules", ()))
    return bool(node.get("runner", {}).get("mode") == "plan")


def _uses_tools(ir: Data) -> bool:
    """Whether the graph has a plan, a tool budget or an exclusion."""
    for node in ir["nodes"]:
        if runner := node.get("runner"):
            mentioned = runner["mode"] == "plan" or "exclude_tools" in runner or "guardrails" in node
            if mentioned or _set(ir["defaults"], *TOOL_DEFAULTS):
                return True
    return False
