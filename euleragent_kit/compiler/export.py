"""The IR -> one Python file that needs no kit. `export.jinja` has the run rules; this writes the graph's own part."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from euleragent_kit.checks import GraphLike
from euleragent_kit.compiler.ir import compile, recursion_limit
from euleragent_kit.compiler.literals import INDENT, Code, Group, call, lines, quoted
from euleragent_kit.routing import rules
from euleragent_kit.spec.conditions import ERROR, EXHAUSTED, FINALIZE, NEXT
from euleragent_kit.spec.fields import WEB_SEARCH

Data = Mapping[str, Any]
Block = tuple[list[str], str | None, list[str]]  # lines, the node that they belong to, and which of its choices

CAPS = ("max_model_calls", "max_total_tool_calls", "max_web_search_calls")
BUDGETS = {"max_total_tool_calls", "max_web_search_calls", "dedupe_web_search", "tool_call_budget", "exclude_tools"}
HEADER = '''"""{title}, as plain LangGraph. It needs: pip install {packages}

    app = build({{"a node's id": its_function, ...}}{tools})
    app.invoke({{"text": "..."}})

A function takes the state. An llm node's returns the new text, and a judge's returns its route.
A run that does not finalize raises RunStopped.{pauses}
"""
'''
PAUSES = """ One that waits for a person returns "__interrupt__":
build it with a checkpointer, and go on with Command(resume=...)."""


class Export(NamedTuple):
    """The file, and which of its lines (counted from 1) belong to each node and to each (node, choice)."""

    code: str
    nodes: dict[str, list[int]]
    moves: dict[tuple[str, str], list[int]]


def export(graph: GraphLike | None = None, *, text: str | None = None) -> str:
    """A graph or a graph file as Python source. Raises GraphError if it is invalid."""
    return exported(compile(graph, text=text)).code


def exported(ir: Data) -> Export:
    code: list[str] = []
    nodes: dict[str, list[int]] = {}
    moves: dict[tuple[str, str], list[int]] = {}
    for block, node, choices in _file(ir):
        numbers = range(len(code) + 1, len(code) + len(block) + 1)
        code += block
        if node is not None:
            nodes.setdefault(node, []).extend(numbers)
            for choice in choices:
                moves.setdefault((node, choice), []).extend(numbers)
    return Export("\n".join(code) + "\n", nodes, moves)


def _file(ir: Data) -> Iterator[Block]:
    routers = {router["source"]: router for router in ir["langgraph_builder"]["add_conditional_edges"]}
    options = {node["id"]: _options(node, ir["limits"], routers) for node in ir["nodes"]}
    uses = _uses(ir, options)
    header = HEADER.format(
        title=quoted(ir["id"][:40])[1:-1] if ir["id"] else "A judge graph",
        packages="langgraph regex" if "regex" in uses else "langgraph",
        tools=', tools={"a tool\'s name": its_function}' * ("tools" in uses),
        pauses=PAUSES * bool(uses & {"person", "approval"}),
    )
    imports, run_rules = _run_rules(uses)
    yield [*header.split("\n"), *imports], None, []
    yield [f"{cap.upper()} = {ir['defaults'][cap]}" for cap in CAPS if cap in uses], None, []
    if prompts := {node["id"]: node["prompt"] for node in ir["nodes"] if "prompt" in node}:
        yield ["PROMPTS = {  # for your functions to give a model"], None, []
        for name, prompt in prompts.items():
            yield lines(prompt, INDENT, f"{quoted(name)}: ", ","), name, []
        yield ["}"], None, []
    yield run_rules, None, []
    for name, router in routers.items():
        usual = 'state["route"]' if "routes" in options[name] else quoted(NEXT)
        choice = f'state["run.exit"] or {usual}' if "exits" in options[name] else usual
        yield ["", ""], None, []
        hint = Group("Literal[", [("", label) for label in router["path_map"]], "]")
        signature = lines(hint, "", f"def {router['path_function']}(state: State) -> ", ":")
        yield [*signature, f"    return {choice}"], name, []
    yield from _build(ir, options, "tools" in uses)


def _options(node: Data, limits: Data, routers: Data) -> dict[str, Any]:
    """The arguments of the exported `Node`, without those at their default."""
    name, judge, runner = node["id"], node.get("judge", {}), node.get("runner", {})
    plans = runner.get("mode") == "plan"
    listed = [
        {key: value for key, value in rule.items() if key != "priority" and (value or key != "require_confirm")}
        for rule in judge.get("rules", ())
    ]
    options = {
        "routes": judge.get("route_values"),
        "rules": listed,
        "otherwise": judge.get("otherwise"),
        "park": judge.get("park"),
        "gated": plans or judge.get("park") or any("require_confirm" in rule for rule in listed),
        "until": node["kind"] == "until",
        "limit": limits.get(name),
        "retries": node.get("retries"),
        "exits": [way for way in (EXHAUSTED, ERROR) if name in routers and way in routers[name]["path_map"]],
        "force_tool": runner.get("force_tool"),
        "min_proposals": plans and runner.get("min_proposals"),
        "exclude_tools": runner.get("exclude_tools"),
        "tool_call_budget": node.get("guardrails", {}).get("tool_call_budget"),
    }
    # A table whose domains have no triggers yet has no rules, but is no judge for a person to stand in for.
    return {key: value for key, value in options.items() if value or (key == "rules" and "rules" in judge)}


def _uses(ir: Data, options: Data) -> frozenset[str]:
    """The names of the pieces that this graph needs."""
    uses = {cap for cap in CAPS if cap in ir["defaults"]}
    uses |= {"dedupe_web_search"} if ir["defaults"]["dedupe_web_search"] else set()
    for node in ir["nodes"]:
        own = options[node["id"]]
        uses.update([node["kind"]], own, own.get("exits", ()))
        uses.update(key for rule in own.get("rules", ()) for key in rule if key in (*rules.TEXT_TESTS, "field"))
        if "gated" in own:
            uses |= {"approval", "confirm" if "routes" in own else "plan"}
        if "routes" in own and "rules" not in own:
            uses.add("person")
        if not all(route.isascii() for route in own.get("routes", ())):
            uses.add("accents")
    if "llm" not in uses:
        uses -= BUDGETS
    uses |= {"budgets", "tools"} if uses & BUDGETS else {"tools"} if "plan" in uses else set()
    return frozenset(uses)


def _build(ir: Data, options: Data, tools: bool) -> Iterator[Block]:
    wiring, taken = ir["langgraph_builder"], set(options)

    def unused(name: str) -> str:
        while name in taken:
            name += "_"
        taken.add(name)
        return name

    def statement(method: str, *arguments: Any) -> list[str]:
        return lines(call(f"builder.{method}", *arguments), INDENT)

    def target(name: str) -> str:
        return Code("END") if name == FINALIZE else name

    begin, last = unused("begin"), {}
    signature = f"def build(nodes: dict, *, {'tools: dict | None = None, ' * tools}checkpointer=None):"
    yield ["", "", signature, "    builder = StateGraph(State)", *statement("add_node", begin, Code("begin"))], None, []
    for node in ir["nodes"]:
        name, kind = node["id"], node["kind"]
        function = Code(f"nodes[{quoted(name)}]") if kind == "llm" else call("nodes.get", name)
        work = [] if kind == "until" else [function]
        made = call("Node", name, *work, **options[name], **{"tools": Code("tools")} if tools and kind == "llm" else {})
        if "gated" in options[name]:
            last[name] = gate = unused(f"{name}_approval")
            added = statement("add_node", name, Code("node")) + statement("add_node", gate, Code("node.approval"))
            yield lines(made, INDENT, "node = ") + added + statement("add_edge", name, gate), name, []
        else:
            last[name] = name
            yield statement("add_node", name, made), name, []
    misspelt = "if unknown := set(nodes) - set(builder.nodes):", '    raise ValueError(f"There is no node {unknown}")'
    yield [INDENT + line for line in misspelt], None, []
    entry = statement("add_edge", Code("START"), begin) + statement("add_edge", begin, wiring["set_entry_point"])
    yield ["", *entry], None, []
    for edge in wiring["add_edge"]:
        yield statement("add_edge", last[edge["source"]], target(edge["target"])), edge["source"], [NEXT]
    for router in wiring["add_conditional_edges"]:
        name = router["source"]
        arguments = [*lines(last[name], INDENT * 2, trail=","), f"        {router['path_function']},", "        {"]
        yield ["    builder.add_conditional_edges(", *arguments], name, []
        for choice, to in router["path_map"].items():
            yield lines(target(to), INDENT * 3, f"{quoted(choice)}: ", ","), name, [choice]
        yield ["        },", "    )"], name, []
    yield ["    # The graph's own limits end its runs, so LangGraph's is set above the longest."], None, []
    yield [f"    return builder.compile(checkpointer).with_config(recursion_limit={recursion_limit(ir)})"], None, []


@lru_cache(maxsize=64)
def _run_rules(uses: frozenset[str]) -> tuple[list[str], list[str]]:
    """The template's lines before and after the graph's constants."""
    facts = {"web_search": WEB_SEARCH, "pattern_seconds": rules.PATTERN_SECONDS, "unspaced": rules.UNSPACED}
    before, after = _template().render(uses=uses, **facts).rstrip().split("\n# CONSTANTS\n")
    return before.split("\n"), after.split("\n")


@cache
def _template() -> Any:
    from jinja2 import Template

    return Template(files(__package__).joinpath("export.jinja").read_text(encoding="utf-8"), trim_blocks=True)
