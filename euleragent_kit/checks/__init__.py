"""Graph -> diagnostics. Each check is a small generator of faults; wording and printing live elsewhere."""

import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from weakref import WeakSet

from euleragent_kit.base.collector import collector_paused
from euleragent_kit.base.errors import KitError
from euleragent_kit.checks import flow, judges, nodes, wiring
from euleragent_kit.diagnostics import Edit, Fault, GraphError, Report
from euleragent_kit.diagnostics.catalogue import is_error
from euleragent_kit.spec.edits import apply_edits
from euleragent_kit.spec.graph import Graph, read_graph
from euleragent_kit.spec.positions import report_of
from euleragent_kit.spec.source import Source

GraphLike = Graph | Source | str | os.PathLike[str]
_known_valid: WeakSet[Graph] = WeakSet()


def check(graph: Graph) -> Iterator[Fault]:
    for each_check in nodes.CHECKS:
        yield from each_check(graph)
    wires = wiring.Wires(graph)
    yield from wires.faults
    for each_wired_check in judges.CHECKS + flow.CHECKS:
        yield from each_wired_check(graph, wires)


def is_valid(graph: Graph) -> bool:
    """For a graph that was changed in memory, where positions would mean nothing."""
    if valid := not any(map(is_error, check(graph))):
        _known_valid.add(graph)
    return valid


@collector_paused()
def validate(graph: GraphLike | None = None, *, text: str | None = None, lang: str | None = None) -> Report:
    """Every diagnostic of a graph file, a Graph, or YAML given as `text`."""
    source = source_of(graph, text)
    # A Graph that was read whole stays as it was loaded. Any other may lack something, so it is read afresh.
    read, faults = (graph, []) if isinstance(graph, Graph) and graph.whole else read_graph(source)
    checked = check(read) if read else ()
    report = report_of(source, chain(faults, map(_no_sure_removal, checked) if faults else checked), lang)
    if read and report.ok:
        _known_valid.add(read)
    return replace(report, graph=read, staged=True)


def _no_sure_removal(fault: Fault) -> Fault:
    """What could not be read is not in the graph. So an item that looks empty or repeated there may not be."""
    repairs = (one._replace(sure=one.sure and one.changes[0].action != "remove") for one in fault.repairs)
    return fault._replace(repairs=tuple(repairs))


def load(graph: GraphLike | None = None, *, text: str | None = None) -> Graph:
    """A valid Graph. Raises GraphError, which shows the report."""
    if isinstance(graph, Graph) and graph in _known_valid and text is None:
        return graph
    report = validate(graph, text=text)
    if not report.ok:
        raise GraphError(report)
    valid: Graph = report.graph
    return valid


def source_of(graph: GraphLike | None, text: str | None = None) -> Source:
    if graph is None and isinstance(text, str):
        return Source.of_text(text, folder=Path.cwd())
    if text is not None or not isinstance(graph, Graph | Source | str | os.PathLike):
        raise KitError(f"Give a graph file's path, a Graph, or YAML as text=... (not {type(graph).__name__}).")
    return graph.source if isinstance(graph, Graph) else graph if isinstance(graph, Source) else Source.of_file(graph)


def fixed(source: Source, lang: str | None = None) -> tuple[Source, list[str]]:
    """The source after every fix that has one right answer, and the titles of those fixes."""
    titles: list[str] = []
    for _ in range(20):  # a fix can uncover another
        edits: list[Edit] = []
        for fix in [fix for found in validate(source, lang=lang).diagnostics for fix in found.fixes if fix.sure]:
            if not any(new.start <= old.end and old.start <= new.end for new in fix.edits for old in edits):
                edits += fix.edits
                titles.append(fix.title)
        if not edits:
            break
        source = replace(source, text=apply_edits(source.text, edits))
    return source, titles
