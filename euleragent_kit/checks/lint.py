"""The lint for a StateGraph that the kit did not make.

It reads the builder's own edges and branches: `get_graph()` drops labels, invents edges and stops after 250 steps.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from euleragent_kit.checks.functions import calls_nothing, function_of, hint_of, labels_of, location_of, mentions
from euleragent_kit.diagnostics import Diagnostic, Fault, KitError, Report
from euleragent_kit.diagnostics.catalogue import CODES, code_of, language, word
from euleragent_kit.diagnostics.spelling import nearest
from euleragent_kit.digraph import reachable

START, END = "__start__", "__end__"
ONLY_WARNINGS = {"AMBIGUOUS_EDGE_CONDITION", "UNREACHABLE_NODE"}  # hand-written code may mean them


class Link(NamedTuple):
    sort: str  # edge, join, route or goto; `unmapped` or `hidden` where there is no target
    source: str
    target: str | None
    label: str = ""
    function: Any = None  # the router or node that it comes from


class Wiring(NamedTuple):
    nodes: dict[str, tuple[str, ...]]  # with a few words on each
    links: list[Link]


def builder_of(graph: Any) -> Any:
    """The StateGraph of a builder or a compiled graph; None for anything else."""
    builder = getattr(graph, "builder", graph)
    return builder if hasattr(builder, "waiting_edges") else None


def lint_langgraph(graph: Any, *, lang: str | None = None) -> Report:
    """Check the wiring of a StateGraph, builder or compiled, without running its nodes."""
    if (builder := builder_of(graph)) is None:
        raise KitError(f"lint_langgraph needs a StateGraph, not {type(graph).__name__}. For YAML, use validate.")
    lang, wiring = language(lang), read_wiring(builder)
    found = [_worded(fault, function, lang) for fault, function in _faults(builder, wiring)]
    found.sort(key=lambda one: ("error", "warning", "hint").index(one.severity))
    return Report("<StateGraph>", tuple(found), lang, wiring)


def read_wiring(builder: Any) -> Wiring:
    functions = {name: function_of(spec.runnable) for name, spec in builder.nodes.items()}
    order = {name: number for number, name in enumerate([START, *builder.nodes])}
    links = [Link("edge", source, target, "", functions.get(source)) for source, target in sorted(builder.edges)]
    for sources, target in sorted(builder.waiting_edges):
        links += [Link("join", source, target, "waits for all", functions.get(source)) for source in sources]
    for source, branches in builder.branches.items():
        for branch in branches.values():
            links += _router_links(source, branch)
    leaving = {link.source for link in links}
    for name, spec in builder.nodes.items():
        function, handler = functions[name], getattr(spec, "error_handler_node", None)
        links += [Link("goto", name, target, "goto", function) for target in spec.ends or ()]
        links += [Link("goto", name, handler, "error", function)] if handler else []
        several = hint_of(function).count("Command[") > 1  # LangGraph reads only the first
        open_ended = name not in leaving and not calls_nothing(function)
        if several or (not spec.ends and (open_ended or _may_jump(spec.runnable))):
            links.append(Link("hidden", name, None, "not checked", function))
    notes = {
        name: ("subgraph",) * bool(builder_of(spec.runnable)) + ("router",) * bool(builder.branches.get(name))
        for name, spec in builder.nodes.items()
    }
    return Wiring(notes, sorted(links, key=lambda link: order.get(link.source, len(order))))


def _router_links(source: str, branch: Any) -> Iterator[Link]:
    router, ends = function_of(branch.path), branch.ends
    labels = labels_of(router)
    if ends is None and labels is not None:  # LangGraph itself reads only a bare Literal
        ends = {label: label for label in labels}
    for label, target in (ends or {}).items():
        yield Link("route", source, target, _name(label), router)
    for label in labels or ():
        if label not in ends:
            yield Link("unmapped", source, None, _name(label), router)
    if ends is None or mentions(router, "Send"):
        yield Link("hidden", source, None, "not checked", router)


def _may_jump(runnable: Any) -> bool:
    """A node inside a subgraph can jump in its parent, and so can a tool."""
    if inner := builder_of(runnable):
        return any(mentions(function_of(spec.runnable), "PARENT") for spec in inner.nodes.values())
    tools = getattr(runnable, "tools_by_name", {}).values()
    return any(mentions(function_of(each), "Command") for each in (runnable, *tools))


def _faults(builder: Any, wiring: Wiring) -> Iterator[tuple[Fault, Any]]:
    """Each fault, with the function to point at."""
    known = {START, END, *wiring.nodes}
    routers = {
        source: [function_of(branch.path) for branch in branches.values()]
        for source, branches in builder.branches.items()
    }
    unknown = set()
    for index, (sort, source, target, label, function) in enumerate(wiring.links):
        place, facts = ("edges", index), {"source": _name(source), "function": _title(function)}
        for name in (source, target):
            if name is not None and name not in known and name not in unknown:
                unknown.add(name)
                guess = nearest(str(name), wiring.nodes)
                variant = "constant" if name in ("START", "END") else "lint_typo" if guess else "lint"
                facts |= {
                    "node": name,
                    "near": guess.name if guess else "",
                    "nodes": ", ".join(list(wiring.nodes)[:12]),
                }
                yield Fault(f"UNKNOWN_NODE/{variant}", place, facts), function or _function(builder, target)
        if sort == "unmapped":
            mapped = [
                link.label for link in wiring.links if link[:2] == ("route", source) and link.function == function
            ]
            facts |= {"label": f"`{label}`", "labels": ", ".join(mapped)}
            yield Fault("JUDGE_ROUTE_COVERAGE_ERROR/lint", place, facts), function
        elif sort == "edge" and routers.get(source):
            facts |= {"node": _name(target), "function": _title(routers[source][0])}
            yield Fault("AMBIGUOUS_EDGE_CONDITION/lint", place, facts), routers[source][0]
        elif sort == "hidden" and function not in routers.get(source, ()):
            yield Fault("NOT_CHECKED/command", place, facts), function
    for router in dict.fromkeys(router for each in routers.values() for router in each):
        if (sends := mentions(router, "Send")) or labels_of(router) is None:
            name = "NOT_CHECKED/send" if sends else "NOT_CHECKED/router"
            yield Fault(name, (), {"function": _title(router)}), router
    if not unknown:
        yield from _unreached(builder, wiring)
    for spec in builder.nodes.values():
        if inner := builder_of(spec.runnable):
            inside = _faults(inner, read_wiring(inner))
            parent_jumps = _may_jump(spec.runnable)
            yield from ((f._replace(place=()), at) for f, at in inside if not (parent_jumps and mentions(at, "PARENT")))


def _unreached(builder: Any, wiring: Wiring) -> Iterator[tuple[Fault, Any]]:
    arrows: dict[str, list[str]] = {}
    for link in wiring.links:
        arrows.setdefault(link.source, []).extend([link.target] if link.target else [])
    reached = reachable(arrows, START)
    if not any(link.sort == "hidden" and link.source in reached for link in wiring.links):
        for name in wiring.nodes:
            if name not in reached:
                yield Fault("UNREACHABLE_NODE/lint", ("nodes", name), {"node": name}), _function(builder, name)


def _worded(fault: Fault, function: Any, lang: str) -> Diagnostic:
    code, (file, line, source_line) = code_of(fault.name), location_of(function)
    severity = "warning" if code in ONLY_WARNINGS else CODES[code].severity
    message, consequence, advice = word(fault.name, fault.facts, lang)
    width = len(source_line.lstrip())
    column = len(source_line) - width + 1
    return Diagnostic(code, severity, message, consequence, advice, file, line, column, width, source_line, fault.place)


def _function(builder: Any, node: str | None) -> Any:
    """For a subgraph, that of its first node."""
    runnable = builder.nodes[node].runnable if node in builder.nodes else None
    inner = builder_of(runnable)
    return _function(inner, next(iter(inner.nodes), None)) if inner else function_of(runnable)


def _title(function: Any) -> str:
    return str(getattr(function, "__name__", "?"))


def _name(label: Any) -> str:
    return {START: "START", END: "END"}.get(label, str(label))
