"""The lint for a StateGraph that the kit did not make."""

from collections.abc import Iterator
from typing import Any

from euleragent_kit.base.collector import collector_paused
from euleragent_kit.base.errors import KitError
from euleragent_kit.diagnostics import Diagnostic, Report
from euleragent_kit.diagnostics.catalogue import CODES, code_of, language, word
from euleragent_kit.lint.checks import cycles, edges, routes, state
from euleragent_kit.lint.checks.finding import Finding
from euleragent_kit.lint.reading.objects import builder_of, unwrapped
from euleragent_kit.lint.wiring import Wiring, read_wiring

CHECKS = (*edges.CHECKS, *routes.CHECKS, *state.CHECKS, *cycles.CHECKS)
ONLY_WARNINGS = {"AMBIGUOUS_EDGE_CONDITION", "UNREACHABLE_NODE", "UNBOUNDED_CYCLE"}  # hand-written code may mean them
SEVERITIES = "error", "warning", "hint"


def lint_langgraph(graph: Any, *, lang: str | None = None) -> Report:
    """Check a StateGraph, builder or compiled, by reading its nodes and routers. None of them is run."""
    graph = unwrapped(graph)
    if builder_of(graph) is None:
        raise KitError(f"lint_langgraph needs a StateGraph, not {type(graph).__name__}. For YAML, use validate.")
    lang = language(lang)
    with collector_paused():
        wiring = read_wiring(graph)
        findings = list(_findings(wiring, set()))
    found: dict[tuple[Any, ...], Diagnostic] = {}
    faulty = {finding.at for finding in findings if code_of(finding.name) == "UNKNOWN_NODE"}
    for finding in findings:
        if finding.name == "NOT_CHECKED/router" and finding.at in faulty:
            continue
        diagnostic = _worded(finding, lang)
        found.setdefault((finding.at, diagnostic.message), diagnostic)  # one router may serve many nodes
    ordered = sorted(found.values(), key=lambda one: SEVERITIES.index(one.severity))
    return Report("<StateGraph>", tuple(ordered), lang, wiring)


def _findings(wiring: Wiring, seen: set[int]) -> Iterator[Finding]:
    if id(wiring) in seen:
        return
    seen.add(id(wiring))
    for check in CHECKS:
        yield from check(wiring)
    for name, graphs in wiring.inside.items():
        for inner in graphs:
            for finding in _findings(inner, seen):
                yield finding._replace(place=("nodes", name, *finding.place))


def _worded(finding: Finding, lang: str) -> Diagnostic:
    code = code_of(finding.name)
    severity = "warning" if code in ONLY_WARNINGS else CODES[code].severity
    message, consequence, advice = word(finding.name, finding.facts, lang)
    file, line, column, width, source_line = finding.at.shown()
    return Diagnostic(
        code, severity, message, consequence, advice, file, line, column, width, source_line, finding.place
    )
