"""The magics and the widgets. Each widget's logic is in Python; its front end only shows it.

`import euleragent_kit` comes through here for the magics, so nothing is imported until it is used.
"""

import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from euleragent_kit.checks import GraphLike
    from euleragent_kit.notebook.bench import Workbench
    from euleragent_kit.notebook.steps import Stepper
    from euleragent_kit.notebook.tester import RouteTester
    from euleragent_kit.runtime.route_table import RouteTable


def workbench(path: str | os.PathLike[str], start: "GraphLike | None" = None) -> "Workbench":
    """An editor for a graph file, beside its live diagram. A missing file is made from `start`."""
    from euleragent_kit.notebook.bench import Workbench

    return Workbench(path, start)


def stepper(
    graph: "GraphLike",
    input: str | list[str] = "",
    *,
    state: Mapping[str, Any] | None = None,
    nodes: Mapping[str, Callable[..., Any]] | None = None,
    tools: Mapping[str, Callable[..., Any]] | None = None,
    outputs: Mapping[str, list[str]] | None = None,
) -> "Stepper":
    """A run, one node at a time, with you as the judge and the approver. The arguments are those of `run`."""
    from euleragent_kit.notebook.steps import Stepper

    return Stepper(graph, input, state=state, nodes=nodes, tools=tools, outputs=outputs)


def route_tester(
    rules: "RouteTable | GraphLike", text: str = "", *, judge: str | None = None, state: Mapping[str, Any] | None = None
) -> "RouteTester":
    """Type a text and see which rule wins. `rules` is a routing table, or a graph that has a rule judge."""
    from euleragent_kit.notebook.tester import RouteTester

    return RouteTester(rules, text, judge, state)
