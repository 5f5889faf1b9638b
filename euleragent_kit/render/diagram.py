"""A graph, valid or not, as boxes and arrows. Every mark has a word or a shape as well as a colour."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from euleragent_kit.base.text import counted, first_few
from euleragent_kit.compiler.machine import Move
from euleragent_kit.diagnostics import Report
from euleragent_kit.render.picture import Arrow, Box, Diagram
from euleragent_kit.spec.conditions import ERROR, EXHAUSTED, FINALIZE, NEXT, REJECTED, choice_of
from euleragent_kit.spec.fields import Node
from euleragent_kit.spec.graph import Graph

STOPS = {EXHAUSTED: "exhausted", ERROR: "failed", REJECTED: "rejected"}
MARKS = {"error": "fault", "warning": "warning"}
THINNEST, THICKEST = 0.8, 6.0  # arrows that show traffic, in points
SIGNS = {"fault": "✗", "warning": "!"}


def draw(
    graph: Graph,
    report: Report | None = None,
    moves: Iterable[Move] = (),
    current: str | None = None,
    unused: Collection[Move] = (),
) -> Diagram:
    """`report` marks faults, `moves` a run, `current` the node where it waits, and `unused` what no run takes."""
    marks = fault_marks(report)
    steps: dict[Move, list[int]] = {}
    for step, move in enumerate(moves, 1):
        steps.setdefault(move, []).append(step)
    visited = {node for node, _ in steps} | {graph.exits[node].get(choice) for node, choice in steps}
    idle = "faded" if steps or current else ""
    unused = set(unused)
    entered = set(_entered(graph, unused)) if unused else set()

    def mark(name: str) -> str:
        if unused and name not in entered:
            return "unused"
        return "current" if name == current else "taken" if name in visited else idle

    boxes = [Box("start", "start")]
    boxes += [
        _box(graph, node, marks.get(("nodes", i)) or mark(node.id), f"n{i}") for i, node in enumerate(graph.nodes)
    ]
    number = {name: index + 1 for name, index in graph.index.items()}

    def added(box: Box) -> int:
        boxes.append(box)
        return len(boxes) - 1

    def box_of(name: str) -> int:
        if name not in number:
            ending = Box(name, "end", mark=mark(name), tag="finalize")
            number[name] = added(ending if name == FINALIZE else Box(name, "nowhere", ("no such node",)))
        return number[name]

    confirmed = set(_routes_to_confirm(graph))
    arrows = [Arrow(0, 1, mark="taken" if idle else "", tag="entry")]
    for index, edge in enumerate(graph.edges):
        choice = choice_of(edge.when)
        move = edge.source, choice or ""
        known = all(name in graph.index or name == FINALIZE for name in (edge.source, edge.target))
        how = marks.get(("edges", index)) or ("" if known else "fault")
        how = how or ("taken" if move in steps else "unused" if move in unused else idle)
        word = edge.when if choice is None else "" if choice == NEXT else choice.removeprefix(":")
        if move in confirmed:
            word += " (confirm)"
        after = "(not used)" if how == "unused" else _numbers(steps.get(move))
        label = spaced(SIGNS.get(how), ": ".join(filter(None, [word, edge.label])), after)
        arrows.append(Arrow(box_of(edge.source), box_of(edge.target), label, how, choice in STOPS, f"e{index}"))
    for name, choice in _missing_exits(graph, report):
        label = spaced("✗", choice.removeprefix(NEXT))
        arrows.append(Arrow(number[name], added(Box("nowhere", "nowhere")), label, "fault"))
    for (name, choice), taken in steps.items():
        if choice in STOPS and choice not in graph.exits[name]:
            label = spaced("limit reached" if choice == EXHAUSTED else choice[1:], _numbers(taken))
            arrows.append(Arrow(number[name], added(Box(STOPS[choice], "stop", mark="taken")), label, "taken", True))
    return Diagram(tuple(boxes), tuple(arrows))


def draw_traffic(graph: Graph, traffic: Mapping[Move, float]) -> Diagram:
    """Each arrow is as thick as its traffic: how often a run takes it, on average. Its label counts 100 runs."""
    plain, busiest = draw(graph), max([1.0, *traffic.values()])

    def loaded(arrow: Arrow, times: float) -> Arrow:
        if not times:
            return replace(arrow, label=spaced(arrow.label, "0"), mark="faded")
        figure = f"{times * 100:,.1f}".removesuffix(".0") if times >= 0.0005 else "<0.1"
        width = THINNEST + (THICKEST - THINNEST) * times / busiest
        return replace(arrow, label=spaced(arrow.label, figure), mark="taken", width=width)

    taken = [1.0, *(traffic.get((edge.source, choice_of(edge.when) or ""), 0) for edge in graph.edges)]
    boxes, arrows = list(plain.boxes), list(map(loaded, plain.arrows, taken))
    for (name, choice), times in traffic.items():
        if choice not in graph.exits[name]:  # the run ends here: at a failure, a limit or the fuse
            boxes.append(Box(STOPS.get(choice, "exhausted"), "stop"))
            label = "limit reached" if choice == EXHAUSTED else choice[1:]
            arrows.append(loaded(Arrow(graph.index[name] + 1, len(boxes) - 1, label), times))
    return Diagram(tuple(boxes), tuple(arrows))


def shape_of(node: Node) -> str:
    return "plan" if node.kind == "llm" and node.runner and node.runner.mode == "plan" else node.kind


def _box(graph: Graph, node: Node, mark: str, tag: str) -> Box:
    shape, notes = shape_of(node), []
    if node.kind == "judge":
        by_model = node.judge is None or node.judge.by_model
        notes.append("judge" if by_model else "rule judge, parks" if node.judge and node.judge.park else "rule judge")
    elif node.kind == "until":
        notes.append("until")
    elif shape == "plan":
        notes.append("needs approval")
    notes += [f"max {limit}"] if (limit := graph.limit(node)) else []
    notes += [f"retries {node.retries}"] if node.retries else []
    if node.model_calls is not None and node.model_calls != 1:
        notes.append(counted(node.model_calls, "model call") if node.model_calls else "no model")
    lines = ", ".join(notes), {"current": "« here", "unused": "not used"}.get(mark)
    return Box(signed(node.id, mark), shape, tuple(filter(None, lines)), mark, tag)


def _entered(graph: Graph, unused: Collection[Move]) -> Iterable[str]:
    yield graph.nodes[0].id
    for node, exits in graph.exits.items():
        yield from (target for choice, target in exits.items() if (node, choice) not in unused)


def _routes_to_confirm(graph: Graph) -> Iterable[Move]:
    for node in graph.nodes:
        if table := node.judge and graph.tables.get(node.judge.table or ""):
            yield from ((node.id, name) for name, domain in table.domains.items() if domain.require_confirm)


def _missing_exits(graph: Graph, report: Report | None) -> Iterable[Move]:
    """The routes and ways out that the report says have no edge."""
    for found in report.errors if report is not None else ():
        match found.code, found.place:
            case "JUDGE_ROUTE_COVERAGE_ERROR", ("nodes", int(index), "judge", "route_values", int(route)):
                judge = graph.nodes[index].judge
                yield graph.nodes[index].id, judge.route_values[route] if judge else ""
            case "FINALIZE_UNREACHABLE", ("nodes", int(index), _) if NEXT not in graph.exits[graph.nodes[index].id]:
                if graph.nodes[index].kind != "judge":
                    yield graph.nodes[index].id, NEXT


def fault_marks(report: Report | None) -> dict[Any, str]:
    worst_last = sorted(report.diagnostics if report is not None else (), key=lambda found: found.severity == "error")
    return {found.place[:2]: MARKS[found.severity] for found in worst_last if found.severity in MARKS}


def signed(name: str, mark: str) -> str:
    return f"{SIGNS[mark]} {name}" if mark in SIGNS else name


def _numbers(steps: list[int] | None) -> str | None:
    return f"({first_few([str(step) for step in steps], 4)})" if steps else None


def spaced(*words: str | None) -> str:
    return " ".join(filter(None, words))
