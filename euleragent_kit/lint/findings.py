"""The lint for a StateGraph that the kit did not make."""

from collections.abc import Iterator
from typing import Any

from euleragent_kit.base.digraph import reachable
from euleragent_kit.base.errors import KitError
from euleragent_kit.base.spelling import nearest
from euleragent_kit.diagnostics import Diagnostic, Fault, Report
from euleragent_kit.diagnostics.catalogue import CODES, code_of, language, word
from euleragent_kit.lint.functions import function_of, labels_of, location_of, mentions
from euleragent_kit.lint.wiring import END, START, Wiring, builder_of, label_name, may_jump, read_wiring

ONLY_WARNINGS = {"AMBIGUOUS_EDGE_CONDITION", "UNREACHABLE_NODE"}  # hand-written code may mean them


def lint_langgraph(graph: Any, *, lang: str | None = None) -> Report:
    """Check the wiring of a StateGraph, builder or compiled, without running its nodes."""
    if (builder := builder_of(graph)) is None:
        raise KitError(f"lint_langgraph needs a StateGraph, not {type(graph).__name__}. For YAML, use validate.")
    lang, wiring = language(lang), read_wiring(builder)
    found = [_worded(fault, function, lang) for fault, function in _faults(builder, wiring)]
    found.sort(key=lambda one: ("error", "warning", "hint").index(one.severity))
    return Report("<StateGraph>", tuple(found), lang, wiring)


def _faults(builder: Any, wiring: Wiring) -> Iterator[tuple[Fault, Any]]:
    """Each fault, with the function to point at."""
    known = {START, END, *wiring.nodes}
    routers = {
        source: [function_of(branch.path) for branch in branches.values()]
        for source, branches in builder.branches.items()
    }
    unknown = set()
    for index, (sort, source, target, label, function) in enumerate(wiring.links):
        place, facts = ("edges", index), {"source": label_name(source), "function": _title(function)}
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
            facts |= {"node": label_name(target), "function": _title(routers[source][0])}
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
            parent_jumps = may_jump(spec.runnable)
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
