"""A Graph shows itself as its diagram."""

from euleragent_kit.render.diagram import draw
from euleragent_kit.spec.graph import Graph


def text(graph: Graph) -> str:
    return str(draw(graph))


def html(graph: Graph) -> str:
    return draw(graph).img()
