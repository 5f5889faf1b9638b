"""Answers that are graphs: the checks of the kinds `repair` and `write`."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from euleragent_kit.analysis.guarantees import prove
from euleragent_kit.analysis.possible_runs import paths
from euleragent_kit.analysis.search import Moves, PossibleRun, TooManyStates, advance, search, shortest_run
from euleragent_kit.analysis.testing.cases import run_case, surprises, why_it_stopped
from euleragent_kit.analysis.testing.table_file import Case, Guarantee, mistakes_in
from euleragent_kit.base.digraph import reachable
from euleragent_kit.base.errors import KitError
from euleragent_kit.base.text import counted
from euleragent_kit.checks import load, validate
from euleragent_kit.compiler.machine import Position
from euleragent_kit.compiler.program import program_of
from euleragent_kit.course.answers.forecasts import misses
from euleragent_kit.course.answers.likeness import unlike
from euleragent_kit.course.answers.safeguards import unsafe
from euleragent_kit.course.answers.tool_calls import budget_of, forced_tools, most_calls
from euleragent_kit.course.exercise import SAFEGUARDS, SOLUTION, Check, Exercise
from euleragent_kit.course.result import DrawnRun, Mistake, Mistakes, drawn_run, reported, up_to_difference
from euleragent_kit.spec.conditions import EXHAUSTED, choice_of, condition_of
from euleragent_kit.spec.graph import Graph
from euleragent_kit.spec.source import Source

MOST_NODES = 40
HIGHEST_LIMIT = 100


def read_graph_answer(exercise: Exercise, answer: str) -> Mistakes | Mistake:
    report = validate(exercise.source(answer), lang="en")
    if not report.ok:
        return reported("invalid", report, "The graph is not valid.")
    graph: Graph = report.graph
    if len(graph.nodes) > MOST_NODES or any((graph.limit(node) or 0) > HIGHEST_LIMIT for node in graph.nodes):
        return Mistake("too_large", f"An answer may have {MOST_NODES} nodes, and limits of up to {HIGHEST_LIMIT}.")
    return partial(graph_mistakes, exercise, graph)


def own_graph(exercise: Exercise, text: str) -> Graph:
    """A graph that the exercise itself holds. It is read once."""
    return _loaded(text, tuple(exercise.files.items()))


@lru_cache(maxsize=256)
def _loaded(text: str, files: tuple[tuple[str, str], ...]) -> Graph:
    return load(Source.of_text(text, "graph", attached=dict(files)))


def graph_mistakes(exercise: Exercise, graph: Graph, check: Check) -> Iterator[Mistake]:
    if check is SAFEGUARDS:
        yield from unsafe(exercise, graph, _right_graphs(exercise))
    if check.like:
        yield from _differences(exercise, graph, exercise.solution or "" if check.like == SOLUTION else check.like)
    if check.either:
        yield from _misses_all(exercise, graph, check.either)
    if check.has:
        yield from _lacks(graph, check.has)
    if check.case:
        for given in check.trials:
            yield from _fails_case(graph, check.case.model_copy(update=given))
    if check.guarantee:
        yield from _breaks(graph, check.guarantee)
    for node, times in (check.runs or {}).items():
        yield from _other_count(graph, node, times)
    for tool, times in (check.tool_calls or {}).items():
        yield from _other_tool_calls(graph, tool, times)
    if check.most_model_calls is not None:
        yield from _too_costly(graph, check.most_model_calls)
    if check.forecast:
        yield from misses(graph, check.forecast)
    if check.no_warnings:
        report = validate(graph, lang="en")
        if warnings := tuple(found for found in report.diagnostics if found.severity == "warning"):
            yield reported("warning", replace(report, diagnostics=warnings), "The graph is valid, but has a warning.")
    if check.can_finalize and not paths(graph).can_finalize:
        yield Mistake("unused", "No run of this graph can finalize unless a node fails.")
    for node, choice in paths(graph).unused_edges if check.all_used else ():
        yield Mistake("unused", f"No run takes the edge from `{node}` to `{graph.exits[node][choice]}`.")


def _misses_all(exercise: Exercise, graph: Graph, alternatives: tuple[Check, ...]) -> Iterator[Mistake]:
    """The alternative that the answer follows furthest is the one that the learner is after."""
    firsts = []
    for one in alternatives:
        mistake = next(graph_mistakes(exercise, graph, one), None)
        if mistake is None:
            return
        every_run_agrees = bool(one.like) and not mistake.actual  # only a setting or the fuse differs
        firsts.append(((every_run_agrees, len(mistake.actual)), mistake))
    yield max(firsts, key=lambda first: first[0])[1]


def _right_graphs(exercise: Exercise) -> list[Graph]:
    graphs = [own_graph(exercise, exercise.solution or "")]
    for right in exercise.right:
        with suppress(KitError):  # vetting says which one is not valid
            graphs.append(own_graph(exercise, right))
    return graphs


def _differences(exercise: Exercise, graph: Graph, text: str) -> Iterator[Mistake]:
    reference = own_graph(exercise, text)
    if exercise.format == "1":
        yield from unlike(reference, graph, exercise.free, exercise.named)
        return
    yield from unlike(reference, graph, {*exercise.free, "exits"}, exercise.named)  # the safeguards judge the others
    if not {"limits", "settings"} & set(exercise.free):
        for tool in dict.fromkeys(forced_tools(reference).values()):
            yield from _other_tool_calls(graph, tool, most_calls(reference, tool), or_more=True)


def _other_tool_calls(graph: Graph, tool: str, times: int, or_more: bool = False) -> Iterator[Mistake]:
    most = most_calls(graph, tool)
    if most < times:
        message = f"A run must be able to call `{tool}` {counted(times, 'time')}. Your budgets and limits allow {most}."
        yield Mistake("wrong_setting", message)
    elif most > times and not or_more:
        message = f"A run may call `{tool}` {counted(times, 'time')} at most. Your graph allows more."
        yield Mistake("wrong_setting", message)
    elif not or_more and most_calls(graph, tool, retried=True) > times:
        message = f"A run may call `{tool}` {counted(times, 'time')} at most. With `retries`, a call that fails"
        yield Mistake("wrong_setting", f"{message} is made again, though it may have done its work before it failed.")


def _fails_case(graph: Graph, case: Case) -> Iterator[Mistake]:
    script = case.model_dump(mode="json", include={"input", "state", "verdicts", "errors", "approve"})
    script["input"] = "\n\n".join(case.input)
    given = "; ".join(f"{key} `{_flow(value)}`" for key, value in script.items() if value or value is False)
    start = f"With {given}, the run" if given else "The run"
    for place, message in mistakes_in(case, graph) if isinstance(case.verdicts, dict) else ():
        if place[:1] == ("verdicts",):
            yield Mistake("missing", f"The task names a judge or a route that your graph lacks. {message}")
    try:
        run = run_case(graph, case)
    except KitError as error:
        yield Mistake("missing", f"{start} cannot start. {error}")
        return
    counters = {node.id for node in graph.nodes if node.kind == "until"} - set(case.path or ())
    if case.path and counters:
        case = case.model_copy(update={"path": _with_counters(case.path, run.path, counters)})
    runs: tuple[DrawnRun, DrawnRun] = (), drawn_run(graph, run.moves)
    if case.path and run.path != list(case.path):
        runs = up_to_difference(graph, list(case.path), run.path, (case.outcome, run.outcome))
    for node in case.never:
        if node in run.path:  # `surprises` would speak of the case's `never`, which the learner cannot see
            yield Mistake("case", f"{start} comes to `{node}`, which must not run here.", *runs)
    astray = case.path and run.path != list(case.path[: len(run.path)])  # then a later pause is not the mistake
    for surprise in surprises(case, run):
        why = list(why_it_stopped(run)) if run.outcome in ("failed", "exhausted") else []
        if run.waiting and not astray:  # `why_it_stopped` would advise on the case, which the learner cannot change
            waits = "is asked for one more verdict" if run.waiting.kind == "verdict" else "waits for approval"
            why = [f"`{run.steps[-1].node}` {waits}."]
        if run.unused_verdicts and not any(node.judge and node.judge.by_model for node in graph.nodes):
            why = ["The task needs a judge that asks a model. Your graph has none, so nothing gives these verdicts."]
        yield Mistake("case", " ".join([f"{start} goes wrong.", surprise, *why]), *runs)
    if run.unused_verdicts:
        yield Mistake("case", f"{start} ends before a judge has given every verdict.", *runs)


def _with_counters(wanted: tuple[str, ...], actual: list[str], counters: set[str]) -> tuple[str, ...]:
    """The wanted path, with the `until` nodes that the run passed on it. They are one way to write a limit."""
    path = list(wanted)
    for at, node in enumerate(actual):
        if node in counters and path[:at] == actual[:at]:
            path.insert(at, node)
    return tuple(path)


def _breaks(graph: Graph, guarantee: Guarantee) -> Iterator[Mistake]:
    try:
        proof = prove(graph, guarantee.reach, guarantee.only_if)
    except TooManyStates:
        raise
    except KitError as error:
        yield Mistake("missing", str(error))
        return
    if proof.counterexample:
        message = f"The task wants this: {proof.claim}. One run breaks it. {proof.reason}"
        yield Mistake("guarantee", message, actual=_drawn(proof.counterexample))
    elif proof.vacuous:
        yield Mistake("unused", f"No run reaches `{guarantee.reach}` at all.")


def _other_count(graph: Graph, node: str, times: int) -> Iterator[Mistake]:
    machine = program_of(graph).machine

    def run_with(count: int, fused: bool = False) -> PossibleRun | None:
        def remember(so_far: tuple[int, int], ran: str, _: str) -> tuple[int, int]:
            runs, calls = so_far
            return runs + (ran == node), calls + machine.calls(ran) if fused else 0

        def is_goal(at: str, so_far: tuple[int, int]) -> bool:
            runs, calls = so_far
            return at == node and runs == count - 1 and not (fused and machine.blows_fuse(calls + machine.calls(at)))

        return shortest_run(graph, is_goal, remember, (0, 0))

    if node not in graph.index:
        yield Mistake("missing", f"The graph needs a node named `{node}`.")
    elif run := run_with(times + 1):
        message = f"`{node}` may run {counted(times, 'time')} at most. Here it runs once more."
        if node in forced_tools(graph) and budget_of(graph, graph.nodes[graph.index[node]]) <= times:
            message += " A tool budget limits a node's calls, and not its turns."
        yield Mistake("wrong_limit", message, actual=_drawn(run))
    elif not run_with(times):
        yield Mistake("wrong_limit", f"`{node}` must be able to run {counted(times, 'time')}. {_stopper(graph, node)}")
    elif machine.fuse is not None and not run_with(times, fused=True):
        message = f"`{node}` must be able to run {counted(times, 'time')}. `max_model_calls` ends the run sooner."
        yield Mistake("wrong_limit", message)


def _stopper(graph: Graph, node: str) -> str:
    """What ends the run in which a node runs most often, in words."""
    arrows = {source: list(exits.values()) for source, exits in graph.exits.items()}
    if node not in reachable(arrows, *arrows[node]):
        return "No edge leads a run back to it."
    machine = program_of(graph).machine

    def steps(position: Position, count: int) -> Iterator[tuple[Moves, Position, int]]:
        for choice in machine.choices(position):
            yield *advance(machine, position, choice), count + (position.node == node)

    stops = [
        (count, skipped)
        for _, count, trail in search(machine, 0, steps)
        for skipped, choice in (trail[0] if trail else ())
        if choice == EXHAUSTED
    ]
    if not stops:
        return "No run comes back to it that often."
    count, limited = max(stops, key=lambda stop: (stop[0], stop[1] == node))
    judge = graph.nodes[graph.index[limited]].judge
    origin = ", which it takes from `defaults`," if judge and not judge.max_iterations else ""
    return f"The limit of {machine.limits[limited]} on `{limited}`{origin} stops it after {count}."


def _too_costly(graph: Graph, most: int) -> Iterator[Mistake]:
    """The fuse is left out, as it is by `ek.paths`: it would meet any budget by cutting runs short."""
    cost = program_of(graph).machine.most_calls
    run = shortest_run(graph, lambda at, calls: calls + cost(at) > most, lambda calls, ran, _: calls + cost(ran), 0)
    if run:
        retried = ", if every retry is spent" if any(node.retries for node in graph.nodes) else ""
        ran = [*(node for node, choice in run.moves if choice != EXHAUSTED), run.end]
        bill = ", ".join(f"{ran.count(node) * cost(node)} by `{node}`" for node in dict.fromkeys(ran) if cost(node))
        message = f"A run may make {counted(most, 'model call')}. This one makes more{retried}: {bill}."
        if program_of(graph).machine.fuse is not None:
            message += " `max_model_calls` does not count here, since it only cuts a run short."
        yield Mistake("too_costly", message, actual=_drawn(run))


def _lacks(graph: Graph, has: dict[str, Any]) -> Iterator[Mistake]:
    written = {
        "defaults": graph.defaults.model_dump(),
        "state_schema": {name: field.model_dump() for name, field in graph.state_schema.items()},
        "finalize": {"artifact": graph.artifact},
        "nodes": [node.model_dump(by_alias=True) for node in graph.nodes],
        "edges": [
            {"from": edge.source, "to": edge.target, "when": condition_of(choice_of(edge.when) or "")}
            for edge in graph.edges
        ],
    }
    for key, value in has.items():
        for part in [[item] for item in value] if isinstance(value, list) else [value]:
            if not _holds(written.get(key), part):
                yield Mistake("missing", f"The graph must have this: `{key}: {_flow(part)}`.")


def _holds(whole: Any, part: Any) -> bool:
    if isinstance(part, dict):
        return isinstance(whole, dict) and all(_holds(whole.get(key), value) for key, value in part.items())
    if isinstance(part, list):
        return isinstance(whole, list | tuple) and all(any(_holds(one, item) for one in whole) for item in part)
    return bool(whole == part) or _flow(whole) == _flow(part)


def _flow(value: Any) -> str:
    """As YAML writes it on one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_flow, value)) + "]"
    return "null" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _drawn(run: PossibleRun) -> DrawnRun:
    return drawn_run(run.graph, run.moves, run.end)
