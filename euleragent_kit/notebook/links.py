"""Where each node and edge is in the YAML, the IR and the code, so that choosing it marks all three."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any

from euleragent_kit.compiler.export import exported
from euleragent_kit.compiler.ir import build_ir
from euleragent_kit.diagnostics import Place
from euleragent_kit.render.colours import Span
from euleragent_kit.render.ir import compact, json_spans
from euleragent_kit.spec.conditions import NEXT, choice_of
from euleragent_kit.spec.graph import Graph
from euleragent_kit.spec.positions import Positions

Subject = str | tuple[str, str | None]  # a node, or a node and one of its choices
IR_WIDTH = 56  # what its pane holds on a small screen
NOT_COMPILED = "# This appears when the graph has no errors."


def linked(graph: Graph | None, valid: bool) -> dict[str, Any]:
    """The IR and the code, and a list of parts with their spans in each text."""
    texts = {"ir": NOT_COMPILED, "code": NOT_COMPILED}
    if graph is None:
        return texts | {"parts": []}
    spans: dict[str, dict[Subject, list[Span]]] = {"ir": {}, "code": {}}
    if valid:
        ir = build_ir(graph)
        export = exported(ir)
        texts = {"ir": compact(ir, IR_WIDTH), "code": export.code}
        places = json_spans(ir, texts["ir"])
        for subject, place in _in_ir(ir):
            spans["ir"].setdefault(subject, []).append(places[place])
        lines = _line_spans(export.code)
        for numbered in (export.nodes, export.moves):
            spans["code"].update({key: [lines[number - 1] for number in numbers] for key, numbers in numbered.items()})
    positions = Positions(graph.source)
    offsets = {name: utf16(text) for name, text in (texts | {"yaml": graph.source.text}).items()}
    parts = []
    for tag, label, subject, in_yaml in _parts(graph):
        found = {name: spans[name].get(subject, []) for name in spans} | {"yaml": map(positions.span, in_yaml)}
        shifted = {name: [list(map(offsets[name], span)) for span in found[name]] for name in found}
        parts.append({"tag": tag, "label": label, **shifted})
    return texts | {"parts": parts}


def utf16(text: str) -> Callable[[int], int]:
    """From Python's offsets to JavaScript's, in which an emoji counts twice."""
    wide = [] if text.isascii() else [found.start() for found in re.finditer("[\U00010000-\U0010ffff]", text)]
    return lambda offset: offset + bisect_left(wide, offset)


def _parts(graph: Graph) -> Iterator[tuple[str, str, Subject, list[Place]]]:
    """The tag in the diagram, a label, the subject and its places in the YAML."""
    for index, node in enumerate(graph.nodes):
        yield f"n{index}", f"node {node.id}", node.id, [("nodes", index)]
    for index, edge in enumerate(graph.edges):
        choice, at = choice_of(edge.when), graph.index.get(edge.source)
        places: list[Place] = [("edges", index)]
        label = f"edge {edge.source} → {edge.target}"
        if at is not None and (judge := graph.nodes[at].judge) and choice in judge.route_values:
            places.append(("nodes", at, "judge", "route_values", judge.route_values.index(choice)))
            label = f"route {choice}: {edge.source} → {edge.target}"
        yield f"e{index}", label, (edge.source, choice), places


def _in_ir(ir: dict[str, Any]) -> Iterator[tuple[Subject, Place]]:
    """The first place of each subject is the one to scroll to."""
    builder = ir["langgraph_builder"]
    for index, edge in enumerate(builder["add_edge"]):
        yield (edge["source"], NEXT), ("langgraph_builder", "add_edge", index)
    for index, router in enumerate(builder["add_conditional_edges"]):
        for choice in router["path_map"]:
            yield (router["source"], choice), ("langgraph_builder", "add_conditional_edges", index, "path_map", choice)
    for index, node in enumerate(ir["nodes"]):
        yield node["id"], ("nodes", index)
        yield node["id"], ("langgraph_builder", "add_node", index)
        for number, route in enumerate(node.get("judge", {}).get("route_values", ())):
            yield (node["id"], route), ("nodes", index, "judge", "ast", "branches", number)


def _line_spans(text: str) -> list[Span]:
    lines = text.split("\n")
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    return [(at + len(line) - len(line.lstrip()), at + len(line)) for at, line in zip(starts, lines, strict=False)]
