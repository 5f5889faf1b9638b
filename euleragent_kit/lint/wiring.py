"""A StateGraph's nodes and links.

They come from the builder's own edges and branches: `get_graph()` drops labels, invents edges and stops early.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from euleragent_kit.lint.functions import calls_nothing, function_of, hint_of, labels_of, mentions

START, END = "__start__", "__end__"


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
        if several or (not spec.ends and (open_ended or may_jump(spec.runnable))):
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
        yield Link("route", source, target, label_name(label), router)
    for label in labels or ():
        if label not in ends:
            yield Link("unmapped", source, None, label_name(label), router)
    if ends is None or mentions(router, "Send"):
        yield Link("hidden", source, None, "not checked", router)


def may_jump(runnable: Any) -> bool:
    """A node inside a subgraph can jump in its parent, and so can a tool."""
    if inner := builder_of(runnable):
        return any(mentions(function_of(spec.runnable), "PARENT") for spec in inner.nodes.values())
    tools = getattr(runnable, "tools_by_name", {}).values()
    return any(mentions(function_of(each), "Command") for each in (runnable, *tools))


def label_name(label: Any) -> str:
    return {START: "START", END: "END"}.get(label, str(label))
