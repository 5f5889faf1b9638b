"""What a check yields, and the line that it points at."""

import ast
import inspect
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from euleragent_kit.diagnostics import Place
from euleragent_kit.lint.reading.objects import FRAMEWORKS
from euleragent_kit.lint.reading.source import NOWHERE, CodeSpan, cells, source_file
from euleragent_kit.lint.targets import END, START
from euleragent_kit.lint.wiring import Wiring

CONSTANTS = {"START": START, "END": END}


class Finding(NamedTuple):
    name: str  # "CODE/variant": its wording's key in the catalogue
    at: CodeSpan
    place: Place  # what to mark in the diagram
    facts: Mapping[str, Any]


def node_spot(wiring: Wiring, name: str | None) -> CodeSpan:
    """A node's function; or, for a node that has none of the user's, its `add_node`, or else its graph."""
    node = wiring.nodes.get(name or "")
    if node is not None and node.reading.at != NOWHERE:
        return node.reading.at
    schema = getattr(wiring.builder.state_schema, "__name__", None)
    return added_spot(wiring, name) or wiring_spot(wiring, ["StateGraph"], schema) or NOWHERE


def added_spot(wiring: Wiring, name: str | None) -> CodeSpan | None:
    return wiring_spot(wiring, ["add_node", "add_sequence"], name)


def wiring_spot(wiring: Wiring, methods: list[str], *names: Any) -> CodeSpan | None:
    """The last of `names`, in the call such as `add_edge("a", "b")` that has them all, in order.

    LangGraph does not record where it was called, so this is a search, and gives None if several calls fit.
    """
    for file in dict.fromkeys(_likely_files(wiring)):
        found = []
        for call in (call for method in methods for call in source_file(file).calls.get(method, ())):
            if node := _last_of(call, list(names)):
                found.append(node)
        if found:
            return CodeSpan(file, found[0]) if len(found) == 1 else None
    return None


def _last_of(call: ast.Call, names: list[Any]) -> ast.expr | None:
    for node in (node for argument in [*call.args, *call.keywords] for node in ast.walk(argument)):
        if isinstance(node, ast.Constant | ast.Name):
            written = node.value if isinstance(node, ast.Constant) else CONSTANTS.get(node.id, node.id)
            if written == names[0]:
                names.pop(0)
                if not names:
                    return node
    return None


def _likely_files(wiring: Wiring) -> Iterator[str]:
    files = [router.reading.at.file for router in wiring.routers]
    files += [node.reading.at.file for node in wiring.nodes.values()]
    notebook = cells()
    yield from (file for file, holds_graph in wiring.modules.items() if holds_graph)
    yield from (file for file in files if file not in notebook)
    yield from notebook
    frame = inspect.currentframe()
    while frame is not None and str(frame.f_globals.get("__name__")).partition(".")[0] in FRAMEWORKS:
        frame = frame.f_back
    if frame is not None:  # the code that called the lint
        yield frame.f_code.co_filename
    yield from wiring.modules
