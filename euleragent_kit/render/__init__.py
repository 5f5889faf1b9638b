"""Any result -> text, HTML or a diagram. Each view module has `text(result)` and `html(result)`."""

from typing import TYPE_CHECKING, Any

from euleragent_kit.diagnostics import GraphError

if TYPE_CHECKING:
    from euleragent_kit.render.picture import Diagram


def show(subject: Any = None, *, text: str | None = None) -> "Diagram":
    """The diagram of a graph or graph file (also a broken one), of a run, or of a hand-written StateGraph."""
    from euleragent_kit.checks import validate
    from euleragent_kit.checks.lint import builder_of, lint_langgraph
    from euleragent_kit.render.diagram import draw

    if hasattr(subject, "moves"):
        waiting = getattr(subject, "waiting", None)
        return draw(subject.graph, moves=subject.moves, current=waiting.node if waiting else None)
    report = lint_langgraph(subject) if builder_of(subject) else validate(subject, text=text)
    if report.graph is None:
        raise GraphError(report)
    return draw(report.graph, report)
