"""The checks that no task should have to state, and those of `forbids`.

Each finds liberties that a graph takes. An answer may take only those that the exercise's own right answers take too,
so a task that asks for a pause, or to send the last draft when the turns run out, has nothing to switch off.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from euleragent_kit.analysis.possible_runs import paths
from euleragent_kit.analysis.search import shortest_run
from euleragent_kit.base.digraph import reachable
from euleragent_kit.compiler.program import program_of
from euleragent_kit.course.answers.tool_calls import budget_of, forced_tools
from euleragent_kit.course.exercise import Exercise
from euleragent_kit.course.result import Mistake
from euleragent_kit.spec.conditions import ERROR, EXHAUSTED, FINALIZE, REJECTED
from euleragent_kit.spec.fields import WEB_SEARCH
from euleragent_kit.spec.graph import Graph

EXITS = {ERROR: "fails", EXHAUSTED: "has used up its limit", REJECTED: "is rejected"}


class Liberty(NamedTuple):
    sort: str
    node: str
    mistake: Mistake


def unsafe(exercise: Exercise, graph: Graph, rights: Sequence[Graph]) -> Iterator[Mistake]:
    """`rights` are the solution and then the exercise's other right answers."""
    solution = rights[0]
    for sort, node, mistake in _liberties(exercise, graph, solution):
        allowed = {one.node for right in rights for one in _liberties(exercise, right, solution) if one.sort == sort}
        # A node with a name of the learner's own may be doing the job of any node that the answer lacks.
        if node in allowed or (node not in solution.index and not allowed <= graph.index.keys()):
            continue
        open_at_limit = mistake.key == "fails_open" and sort.endswith(EXHAUSTED)
        if open_at_limit and (node, EXHAUSTED) in paths(graph).unused_edges:
            continue  # no run reaches that limit, so the edge changes nothing
        if sort == "uncounted" and _within_budget(exercise, graph, costless=allowed):
            continue
        yield mistake
    for node in (*_of_kind(graph, "llm"), *_of_kind(graph, "judge")) if "nodes" in exercise.forbids else ():
        if not any(node in right.index for right in rights):
            yield Mistake("ruled_out", f"The task has no place for another node. Take `{node}` out.")
    asked = {route for right in rights for route in _routes(right)}
    for route in _routes(graph) if "routes" in exercise.forbids else ():
        if route not in asked:
            yield Mistake("ruled_out", f"The task has no place for another route. Take `{route}` out.")


def _liberties(exercise: Exercise, graph: Graph, solution: Graph) -> Iterator[Liberty]:
    yield from _ruled_out(graph, exercise.forbids)
    if exercise.format != "1" or "exits" not in exercise.free:  # there, format 1 promised that any exit would pass
        yield from _open_exits(graph, strict=exercise.format != "1" and "exits" not in exercise.free)
    yield from _unwritten(graph)
    yield from _idle_tools(graph)
    if any(check.most_model_calls is not None for check in exercise.checks + exercise.hidden):
        yield from _uncounted(graph)
    if "approvals" not in exercise.free:
        yield from _pauses(graph)
        yield from _unapproved_tools(graph, solution)


def _ruled_out(graph: Graph, forbids: Collection[str]) -> Iterator[Liberty]:
    for node, choice, _ in _exits(graph) if "exits" in forbids else ():
        message = f"Your graph has an exit from `{node}`, `when: {choice[1:]}`. The task rules that out, so remove it."
        yield Liberty(choice, node, Mistake("ruled_out", message))
    for node, choice, target in _exits(graph) if "shortcuts" in forbids else ():
        if target == FINALIZE:
            message = f"The `{choice[1:]}` edge of `{node}` leads straight to `finalize`. The task rules that out."
            yield Liberty(f"shortcut{choice}", node, Mistake("ruled_out", message))
    for node in program_of(graph).machine.limits if "limits" in forbids else ():
        yield Liberty("limit", node, Mistake("ruled_out", f"The task gives `{node}` no limit, so take that one off."))
    for node, tool in forced_tools(graph).items() if "tools" in forbids else ():
        message = f"The task has no place for a call to `{tool}` at `{node}`. Take that `force_tool` out."
        yield Liberty(f"calls {tool}", node, Mistake("ruled_out", message))
    for node in _of_kind(graph, "until") if "until" in forbids else ():
        yield Liberty("until", node, Mistake("ruled_out", f"The task has no place for another node, such as `{node}`."))


def _open_exits(graph: Graph, strict: bool) -> Iterator[Liberty]:
    """Exits that give a run what it should have had to earn. Unless `strict`, only those that no task could want."""
    if not (exits := _exits(graph)):
        return
    entry, judges, writers = graph.nodes[0].id, _of_kind(graph, "judge"), _of_kind(graph, "llm")
    # A note replaces the reply, as `hand_off` does: no judge follows it, and a reply has a way out without it.
    notes = [
        node for node in writers if _leads(graph, node, FINALIZE, judges) and _leads(graph, entry, FINALIZE, [node])
    ]
    # A gate can hold a reply back. Other judges only sort.
    gates = [
        judge
        for judge in judges
        if not all(_leads(graph, after, FINALIZE, [judge, *notes]) for after in _next(graph, judge))
    ]
    for node, choice, target in exits:
        start = f"When `{node}` {EXITS[choice]}, the run follows its `{choice[1:]}` edge"
        sends = _leads(graph, target, FINALIZE, [*judges, *writers])
        for gate in gates:
            skips = sends or (strict and _leads(graph, target, FINALIZE, [gate, *notes]))
            if skips and not _leads(graph, node, FINALIZE, [gate]):
                message = f"{start}, and can send a text that `{gate}` has not accepted. That is failing open."
                yield Liberty(f"skips{choice}", node, Mistake("fails_open", message))
        must_write = node in notes or node in _planners(graph) or _leads(graph, entry, node, judges)
        if strict and sends and node in writers and must_write:
            message = f"{start}, and sends the text that `{node}` should have replaced. That is failing open."
            yield Liberty(f"no note{choice}", node, Mistake("fails_open", message))
        if choice != EXHAUSTED and target in _confirmed_targets(graph, node):
            message = f"{start}, and comes to `{target}` without a person's approval. That is failing open."
            yield Liberty(f"approval{choice}", node, Mistake("fails_open", message))
        for user, tool in forced_tools(graph).items():
            deciders = [name for name in (*judges, *_planners(graph)) if name != user]
            if tool != WEB_SEARCH and _leads(graph, target, user, deciders) and not _leads(graph, node, user, deciders):
                message = f"{start}, and comes to `{tool}` though nothing has decided on it. That is failing open."
                yield Liberty(f"tool{choice}", node, Mistake("fails_open", message))


def _confirmed_targets(graph: Graph, node: str) -> set[str]:
    """Where a rule judge sends a run only after a person has approved."""
    judge = program_of(graph).rule_judges.get(node)
    decisions = [judge.decision(number) for number in range(len(judge.rules) + 1)] if judge else []
    routes = {one.route for one in decisions if one.confirm} - {one.route for one in decisions if not one.confirm}
    return {graph.exits[node][route] for route in routes} - {FINALIZE}


def _unwritten(graph: Graph) -> Iterator[Liberty]:
    """A run sends what no node wrote, or a model judge is asked about one text until it gives in."""
    writers = _of_kind(graph, "llm")
    failing = {
        node: [target for choice, target in exits.items() if node not in writers or choice in (ERROR, REJECTED)]
        for node, exits in graph.exits.items()
    }
    came_from = reachable(failing, graph.nodes[0].id)
    if FINALIZE in came_from:
        message = "A run can finalize though no `llm` node has written anything."
        after = FINALIZE
        while (node := came_from[after]) and node not in writers:
            after = node
        if node:
            choice = ERROR if graph.exits[node].get(ERROR) == after else REJECTED
            message += f" When `{node}` {EXITS[choice]}, its `{choice[1:]}` edge takes the input for a reply."
        yield Liberty("unwritten", FINALIZE, Mistake("fails_open", message))
    for judge in (node.id for node in graph.nodes if node.judge and node.judge.by_model):
        if any(_leads(graph, after, judge, writers) for after in _next(graph, judge)):
            message = f"`{judge}` can be asked again about the very same text. An `llm` node must change it first."
            yield Liberty("asked again", judge, Mistake("fails_open", message))


def _idle_tools(graph: Graph) -> Iterator[Liberty]:
    for node, tool in forced_tools(graph).items():
        if budget_of(graph, graph.nodes[graph.index[node]]) == 0:
            message = f"`{node}` can never call `{tool}`: a budget of zero, or `exclude_tools`, stops every call."
            yield Liberty("idle", node, Mistake("wrong_setting", message))


def _uncounted(graph: Graph) -> Iterator[Liberty]:
    for node in graph.nodes:
        if node.model_calls == 0 and (node.kind == "llm" or (node.judge and node.judge.by_model)):
            message = f"`{node.id}` does call a model. `model_calls: 0` hides that cost, and does not save it."
            yield Liberty("uncounted", node.id, Mistake("too_costly", message))


def _within_budget(exercise: Exercise, graph: Graph, costless: Collection[str]) -> bool:
    """Whether `most_model_calls` is met even if each `model_calls: 0` is ignored, but for those of `costless`."""
    checks = exercise.checks + exercise.hidden
    most = min(check.most_model_calls for check in checks if check.most_model_calls is not None)
    hidden = {one.node for one in _uncounted(graph) if one.node not in costless}
    machine = program_of(graph).machine

    def cost(node: str) -> int:
        return 1 + (graph.nodes[graph.index[node]].retries or 0) if node in hidden else machine.most_calls(node)

    return not shortest_run(
        graph, lambda at, calls: calls + cost(at) > most, lambda calls, ran, _: calls + cost(ran), 0
    )


def _pauses(graph: Graph) -> Iterator[Liberty]:
    parking = [name for name, judge in program_of(graph).rule_judges.items() if judge.may_confirm]
    for node in (*_planners(graph), *parking):
        message = f"`{node}` makes the run wait for a person, and the task asks for no pause there."
        yield Liberty("pause", node, Mistake("pauses", message))


def _unapproved_tools(graph: Graph, solution: Graph) -> Iterator[Liberty]:
    guarded = {tool for node, tool in forced_tools(solution).items() if node in _planners(solution)}
    for node, tool in forced_tools(graph).items():
        if tool in guarded and node not in _planners(graph):
            yield Liberty("unapproved", node, Mistake("fails_open", f"`{node}` calls `{tool}` with no approval."))


def _leads(graph: Graph, start: str, goal: str, without: Collection[str]) -> bool:
    """Whether a run with no trouble can get from one place to another, and run none of these nodes on the way."""
    return goal in reachable({node: _next(graph, node) for node in graph.exits if node not in without}, start)


def _next(graph: Graph, node: str) -> list[str]:
    return [target for choice, target in graph.exits[node].items() if choice not in EXITS]


def _exits(graph: Graph) -> list[tuple[str, str, str]]:
    edges = [(node, choice, target) for node, exits in graph.exits.items() for choice, target in exits.items()]
    return [edge for edge in edges if edge[1] in EXITS]


def _of_kind(graph: Graph, kind: str) -> list[str]:
    return [node.id for node in graph.nodes if node.kind == kind]


def _routes(graph: Graph) -> list[str]:
    return [route for node in graph.nodes if node.judge for route in node.judge.route_values]


def _planners(graph: Graph) -> list[str]:
    return [node.id for node in graph.nodes if node.kind == "llm" and node.runner and node.runner.mode == "plan"]
