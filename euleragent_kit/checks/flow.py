"""Checks on the graph as a whole: every node is reached, leads to the end, and is on no endless loop."""

from collections.abc import Iterator, Sequence

from euleragent_kit.base.digraph import Arrows, loops, reachable, reverse
from euleragent_kit.checks.repairs import Repairs
from euleragent_kit.checks.wiring import Wires, has_limit
from euleragent_kit.diagnostics import Change, Fault, Repair
from euleragent_kit.spec.conditions import EXHAUSTED, FINALIZE, NEXT, REJECTED, SIDE_EXITS
from euleragent_kit.spec.edits import written
from euleragent_kit.spec.graph import Graph


def runs_end(graph: Graph, wires: Wires) -> Iterator[Fault]:
    targets = [edge.target for edge in graph.edges]
    arrows = {name: [targets[number] for number in taken.values()] for name, taken in wires.taken.items()}
    stops = list(_dead_ends(graph, wires))
    yield from stops
    ending = reachable(reverse(arrows), FINALIZE)
    # While an edge is faulty or missing, what can reach what says nothing of the author's intent.
    if wires.sound and not stops and all(arrows.values()) and FINALIZE not in graph.index and not graph.has_unread_id:
        yield from _unreached(graph, arrows)
        yield from _trapped(graph, {name: arrows[name] for name in arrows if name not in ending})
        arrows = {name: arrows[name] for name in arrows if name in ending}
    for_ever = {}
    for name in arrows:
        if not has_limit(graph, graph.nodes[graph.index[name]]):
            for_ever[name] = arrows[name]
        elif EXHAUSTED in wires.taken[name]:
            for_ever[name] = [targets[wires.taken[name][EXHAUSTED]]]
    yield from _unbounded(graph, wires, for_ever)


def _dead_ends(graph: Graph, wires: Wires) -> Iterator[Fault]:
    repairs = Repairs(graph)
    for name, index in graph.index.items():
        node = graph.nodes[index]
        if node.kind == "judge" or node.judge or name == FINALIZE or not wires.may_lack(name, NEXT):
            continue
        if not graph.unread("nodes", index, "id") and not graph.unread("nodes", index, "kind"):
            facts = {"node": name, "name": written(name)}
            yield Fault("FINALIZE_UNREACHABLE/dead_end", ("nodes", index, "id"), facts, (*repairs.for_dead_end(name),))


def _unreached(graph: Graph, arrows: Arrows) -> Iterator[Fault]:
    entry = graph.nodes[0].id
    reached = reachable(arrows, entry)
    lost = {name: arrows[name] for name in arrows if name not in reached}
    groups = list(_groups(lost))
    for group in groups:
        entered = {target for name in group for target in lost[name]}
        head = next((name for name in group if name not in entered), group[0])
        facts = {"node": head, "nodes": _listed(group), "entry": entry}
        is_entry = len(groups) == 1 and reachable(arrows, head).keys() >= arrows.keys()
        name = "UNREACHABLE_NODE/entry" if is_entry else "UNREACHABLE_NODE"
        yield Fault(name, ("nodes", graph.index[head], "id"), facts, (Repairs(graph).for_unreached(group),))


def _trapped(graph: Graph, stuck: Arrows) -> Iterator[Fault]:
    repairs = Repairs(graph)
    for group in _groups(stuck):
        trap = loops({name: stuck[name] for name in group})[0]  # the last loop, which nothing leaves
        facts = {"cycle": _cycle(stuck, trap)}
        yield Fault("FINALIZE_UNREACHABLE", ("nodes", graph.index[trap[0]], "id"), facts, (*repairs.for_trap(trap),))


def _unbounded(graph: Graph, wires: Wires, arrows: Arrows) -> Iterator[Fault]:
    """`arrows` are those that a run can take for ever: from a limited node, only the `exhausted` edge."""
    told_of_default = False
    for loop in reversed(loops(arrows)):
        nodes = [graph.nodes[graph.index[name]] for name in loop]
        facts = {"cycle": _cycle(arrows, loop)}
        if spent := next((node for node in nodes if has_limit(graph, node)), None):
            place = "edges", wires.taken[spent.id][EXHAUSTED], "to"
            remove = Repair("remove_edge", [Change("remove", place[:2])])
            yield Fault("UNBOUNDED_CYCLE/exhausted", place, facts | {"node": spent.id}, (remove,))
        elif judge := next((node for node in nodes if node.kind == "judge"), None):
            if not told_of_default:  # one line bounds every judge
                limit = Repair("add_limit", [Change("put", ("defaults", "max_iterations"), 3)])
                place = "nodes", graph.index[judge.id], "id"
                yield Fault("UNBOUNDED_CYCLE", place, facts | {"node": judge.id}, (limit,))
            told_of_default = True
        else:
            index = graph.index[loop[0]]
            limit = Repair("add_max_loops", [Change("put", ("nodes", index, "runner", "max_loops"), 3)])
            yield Fault("UNBOUNDED_CYCLE/llm", ("nodes", index, "id"), facts | {"node": loop[0]}, (limit,))


def _groups(arrows: Arrows) -> Iterator[list[str]]:
    """The nodes that hang together, whichever way their edges point."""
    backwards = reverse(arrows)
    either_way = {name: [n for n in [*arrows[name], *backwards.get(name, ())] if n in arrows] for name in arrows}
    seen: set[str] = set()
    for name in arrows:
        if name not in seen:
            group = list(reachable(either_way, name))
            seen.update(group)
            yield group


def _cycle(arrows: Arrows, loop: list[str]) -> str:
    """The shortest way from a loop's first node back to itself."""
    came_from = reachable({name: arrows[name] for name in loop}, loop[0])
    members = set(loop)
    node: str | None = next(name for name in came_from if name in members and loop[0] in arrows[name])
    cycle = [loop[0]]
    while node is not None:
        cycle.append(node)
        node = came_from[node]
    return _listed(cycle[::-1], " → ")


def _listed(names: Sequence[str], between: str = ", ") -> str:
    return between.join(names if len(names) <= 8 else [*names[:6], "...", names[-1]])


def gates_fail_closed(graph: Graph, wires: Wires) -> Iterator[Fault]:
    """Work goes out only by a verdict or an approval: never by a failure, a limit or a refusal that gets round one."""
    side_exits = [
        (name, choice, taken[choice], _with_no_work(graph, graph.edges[taken[choice]].target))
        for name, taken in wires.taken.items()
        for choice in SIDE_EXITS
        if choice in taken
    ]
    judge_of = _judges_ahead(graph) if side_exits else {}
    hand_offs = {
        node for name, choice, _, reached in side_exits if choice == REJECTED or name in judge_of for node in reached
    }
    for name, choice, number, reached in side_exits:
        if FINALIZE not in reached:
            continue
        place, remove = ("edges", number, "to"), Repair("remove_edge", [Change("remove", ("edges", number))])
        facts = {"node": name, "when": choice[1:]}
        if choice == REJECTED or judge_of.get(name) == name:
            yield Fault(f"FAILS_OPEN/{choice[1:]}", place, facts, (remove,))
        elif name in judge_of:
            yield Fault("FAILS_OPEN/unjudged", place, facts | {"judge": judge_of[name]}, (remove,))
        elif name in hand_offs and graph.nodes[graph.index[name]].kind == "llm":
            yield Fault("FAILS_OPEN/hand_off", place, facts, (remove,))


def _judges_ahead(graph: Graph) -> dict[str, str]:
    """For each node whose work goes on to a judge, that judge. For a judge, itself."""
    judges = {node.id for node in graph.nodes if node.kind == "judge"}
    before = reverse(
        {name: [exits[NEXT]] for name, exits in graph.exits.items() if NEXT in exits and name not in judges}
    )
    return {name: judge for judge in judges for name in reachable(before, judge)}


def _with_no_work(graph: Graph, start: str) -> list[str]:
    """Where a run can get to from here before any work is done: an `until` node changes nothing."""
    reached = [start]
    for name in reached:
        if name in graph.index and graph.nodes[graph.index[name]].kind == "until":
            reached += [target for target in graph.exits[name].values() if target not in reached]
    return reached


CHECKS = runs_end, gates_fail_closed
