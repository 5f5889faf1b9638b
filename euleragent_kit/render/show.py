"""`ek.show`."""

from typing import Any

from euleragent_kit.checks import validate
from euleragent_kit.diagnostics import GraphError
from euleragent_kit.lint.findings import lint_langgraph
from euleragent_kit.lint.reading.objects import builder_of, unwrapped
from euleragent_kit.render.diagram import draw
from euleragent_kit.render.picture import Diagram
from euleragent_kit.render.wiring_diagram import draw_wiring


def show(subject: Any = None, *, text: str | None = None, subgraphs: bool = False) -> Diagram:
    """The diagram of a graph or graph file (also a broken one), of a run, or of a hand-written StateGraph.

    `subgraphs=True` opens the subgraphs of a StateGraph.
    """
    if hasattr(subject, "moves"):
        waiting = getattr(subject, "waiting", None)
        return draw(subject.graph, moves=subject.moves, current=waiting.node if waiting else None)
    if builder_of(unwrapped(subject)):
        report = lint_langgraph(subject)
        return draw_wiring(report.graph, report, subgraphs)
    report = validate(subject, text=text)
    if report.graph is None:
        raise GraphError(report)
    return draw(report.graph, report)
