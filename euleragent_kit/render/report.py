"""A validation report."""

import textwrap
import unicodedata
from collections.abc import Iterator
from itertools import islice

from euleragent_kit.base.text import printable
from euleragent_kit.diagnostics import Diagnostic, Report
from euleragent_kit.diagnostics.catalogue import CODES, GRAPH, PATTERN, READING, phrase
from euleragent_kit.spec.graph import Graph

WIDTH = 100
MOST_SHOWN = 30  # in a notebook


def text(report: Report) -> str:
    lines = []
    for stage in (READING, PATTERN, GRAPH):
        skipped = stage != READING and report.graph is None
        if report.staged:
            heading = phrase(f"stage_{stage}", report.lang)
            lines.append(f"{heading} {phrase('skipped', report.lang)}" if skipped else heading)
        if stage == PATTERN and isinstance(report.graph, Graph):
            lines += [
                f"  {'✓' if good else '✗'} {judge}: {route} → {target or phrase('no_edge', report.lang)}"
                for judge, route, target, good in routes(report.graph)
            ]
        for found in report.diagnostics:
            if (CODES[found.code].stage if report.staged else GRAPH) == stage:
                if lines and lines[-1]:
                    lines.append("")
                lines += [*diagnostic(found, report.lang), ""]
    return "\n".join(printable(line) for line in [*lines, result(report)])


def html(report: Report) -> str:
    from euleragent_kit.render.diagram import draw
    from euleragent_kit.render.page import fill
    from euleragent_kit.render.wiring_diagram import draw_wiring

    drawn = draw if isinstance(report.graph, Graph) else draw_wiring
    return fill(
        "report.html",
        report=report,
        result=result(report),
        routes=list(islice(routes(report.graph), MOST_SHOWN)) if isinstance(report.graph, Graph) else [],
        diagnostics=[(found, excerpt(found)) for found in report.diagnostics[:MOST_SHOWN]],
        more=max(len(report.diagnostics) - MOST_SHOWN, 0),
        picture=report.graph and drawn(report.graph, report).img(),
        phrase=lambda name, facts=None: phrase(name, report.lang, facts),
    )


def routes(graph: Graph) -> Iterator[tuple[str, str, str | None, bool]]:
    """Each route of each judge, its target, and whether it leads anywhere."""
    for name, index in graph.index.items():
        judge = graph.nodes[index].judge
        if judge and not graph.unread("nodes", index, "judge", "route_values"):
            for route in judge.route_values:
                target = graph.exits[name].get(route)
                yield name, route, target, target in graph.index or target == "finalize"


def result(report: Report) -> str:
    count = len(report.errors)
    warnings = sum(found.severity == "warning" for found in report.diagnostics)
    if warnings and not count and report.graph is not None and not report.staged:  # a loop with no end is not "valid ✓"
        return phrase("warned_one" if warnings == 1 else "warned", report.lang, {"count": warnings})
    return phrase(("valid", "invalid_one", "invalid")[min(count, 2)], report.lang, {"count": count})


def diagnostic(found: Diagnostic, lang: str) -> list[str]:
    before, marked, after = excerpt(found)
    margin = " " * len(str(found.line))
    return [
        f"{phrase(found.severity, lang)}: {found.code}  {found.file}:{found.line}:{found.column}",
        *_wrapped(found.message),
        f"    {found.line} | {before}{marked}{after}".rstrip(),
        f"    {margin} | {' ' * _columns(before)}{'^' * max(_columns(marked), 1)}",
        *_wrapped(found.consequence),
        *_wrapped(f"{phrase('help', lang)}: {found.help}"),
    ]


def excerpt(found: Diagnostic) -> tuple[str, str, str]:
    """The source line before, under and after the underline, cut to fit."""
    line, start = found.source_line, found.column - 1
    end = start + min(found.width, WIDTH)
    before = "..." + line[start - 60 : start] if start > WIDTH else line[:start]
    after = line[end : end + 60] + "..." if len(line) - end > WIDTH else line[end:]
    return printable(before), printable(line[start:end]), printable(after)


def _wrapped(sentence: str) -> list[str]:
    return textwrap.wrap(sentence, WIDTH, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)


def _columns(line: str) -> int:
    """Korean letters are two columns wide, and combining ones none."""
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in unicodedata.normalize("NFC", line))
