"""Answers that are graphs: the checks of the kinds `repair` and `write`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from euleragent_kit.analysis.guarantees import prove
from euleragent_kit.analysis.possible_runs import paths
from euleragent_kit.analysis.search import PossibleRun, TooManyStates, shortest_run
from euleragent_kit.analysis.testing.cases import run_case, surprises, why_it_stopped
from euleragent_kit.analysis.testing.table_file import Case, Guarantee
from euleragent_kit.base.errors import KitError
from euleragent_kit.base.text import counted
from euleragent_kit.checks import load, validate
from euleragent_kit.compiler.program import program_of
from euleragent_kit.course.answers.likeness import unlike
from euleragent_kit.course.exercise import SOLUTION, Check, Exercise
from euleragent_kit.course.result import DrawnRun, Mistake, Mistakes, drawn_run, reported, up_to_difference
from euleragent_kit.spec.conditions import choice_of, condition_of
from euleragent_kit.spec.graph import Graph

MOST_NODES = 40
HIGHEST_LIMIT = 100


def read_graph_answer(exercise: Exercise, answer: str) -> Mistakes | Mistake:
    report = validate(exercise.source(answer), lang="en")
    if not report.ok:
        return reported("invalid", report, "The graph is not valid yet.")
    graph: Graph = report.graph
    if len(graph.nodes) > MOST_NODES or any((graph.limit(node) or 0) > HIGHEST_LIMIT for node in graph.nodes):
        return Mistake("too_large", f"An answer may have {MOST_NODES} nodes, and limits of up to {HIGHEST_LIMIT}.")
    return partial(graph_mistakes, exercise, graph)


def graph_mistakes(exercise: Exercise, graph: Graph, check: Check) -> Iterator[Mistake]:
    if check.like:
        reference = load(exercise.source(exercise.solution or "" if check.like == SOLUTION else check.like, "like"))
        yield from unlike(reference, graph, exercise.free, exercise.named)
    if check.either:
        firsts = [next(graph_mistakes(exercise, graph, one), None) for one in check.either]
        if all(firsts):  # the alternative that the answer follows furthest is the one that the learner is after
            yield max(filter(None, firsts), key=lambda mistake: len(mistake.actual))
    if check.has:
        yield from _lacks(graph, check.has)
    if check.case:
        yield from _fails_case(graph, check.case)
    if check.guarantee:
        yield from _breaks(graph, check.guarantee)
    for node, times in (check.runs or {}).items():
        yield from _other_count(graph, node, times)
    if check.most_model_calls is not None:
        yield from _too_costly(graph, check.most_model_calls)
    if check.no_warnings:
        report = validate(graph, lang="en")
        if warnings := tuple(found for found in report.diagnostics if found.severity == "warning"):
            yield reported("warning", replace(report, diagnostics=warnings), "The graph is valid, but has a warning.")
    if check.can_finalize and not paths(graph).can_finalize:
        yield Mistake("unused", "No run of this graph can finalize unless a node fails.")
    for node, choice in paths(graph).unused_edges if check.all_used else ():
        yield Mistake("unused", f"No run takes the edge from `{node}` to `{graph.exits[node][choice]}`.")


def _fails_case(graph: Graph, case: Case) -> Iterator[Mistake]:
    script = case.model_dump(mode="json", include={"input", "state", "verdicts", "errors", "approve"})
    script["input"] = "\n\n".join(case.input)
    given = "; ".join(f"{key} `{_flow(value)}`" for key, value in script.items() if value or value is False)
    start = f"With {given}, the run" if given else "The run"
    try:
        run = run_case(graph, case)
    except KitError as error:
        yield Mistake("missing", f"{start} cannot start. {error}")
        return
    runs: tuple[DrawnRun, DrawnRun] = (), drawn_run(graph, run.moves)
    if case.path and run.path != list(case.path):
        runs = up_to_difference(graph, list(case.path), run.path)
    for surprise in surprises(case, run):
        why = why_it_stopped(run) if run.outcome == "failed" else ()
        yield Mistake("case", " ".join([f"{start} goes wrong.", surprise, *why]), *runs)
    if run.unused_verdicts:
        yield Mistake("case", f"{start} ends before a judge has given every verdict.", *runs)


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
    def run_with(count: int) -> PossibleRun | None:
        def remember(so_far: int, ran: str, _: str) -> int:
            return so_far + (ran == node)

        return shortest_run(graph, lambda at, so_far: at == node and so_far == count - 1, remember, 0)

    if node not in graph.index:
        yield Mistake("missing", f"The graph needs a node named `{node}`.")
    elif run := run_with(times + 1):
        message = f"`{node}` may run {counted(times, 'time')} at most. Here it runs once more."
        yield Mistake("wrong_limit", message, actual=_drawn(run))
    elif not run_with(times):
        yield Mistake("wrong_limit", f"`{node}` must be able to run {counted(times, 'time')}. A limit stops it sooner.")


def _too_costly(graph: Graph, most: int) -> Iterator[Mistake]:
    """The fuse is left out, as it is by `ek.paths`: it would meet any budget by cutting runs short."""
    cost = program_of(graph).machine.most_calls
    run = shortest_run(graph, lambda at, calls: calls + cost(at) > most, lambda calls, ran, _: calls + cost(ran), 0)
    if run:
        retried = ", if every retry is spent" if any(node.retries for node in graph.nodes) else ""
        message = f"A run may make {counted(most, 'model call')}. This one makes more{retried}."
        yield Mistake("too_costly", message, actual=_drawn(run))


def _lacks(graph: Graph, has: dict[str, Any]) -> Iterator[Mistake]:
    written = {
        "defaults": graph.defaults.model_dump(),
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
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    return "null" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _drawn(run: PossibleRun) -> DrawnRun:
    return drawn_run(run.graph, run.moves, run.end)
