"""Runs one case, on the pattern engine, and says how the run differs from what the case expects."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any, NamedTuple

from euleragent_kit import runtime
from euleragent_kit.analysis.search import Moves, PossibleRun, advance, joined, labels, search
from euleragent_kit.analysis.testing.table_file import Case
from euleragent_kit.base.shown import Shown
from euleragent_kit.base.text import shared_steps
from euleragent_kit.compiler.machine import Position
from euleragent_kit.compiler.program import program_of
from euleragent_kit.runtime import Run
from euleragent_kit.spec.graph import Graph


class Wanted(NamedTuple):
    steps: list[str]  # the path that a case expects, then its outcome if it expects one
    run: PossibleRun  # as much of that as the graph can do


@dataclass(frozen=True, eq=False, repr=False)
class CaseResult(Shown):
    """What came of one case or guarantee. True if it passed."""

    view = "render.case_result"

    name: str
    file: str
    line: int
    problems: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    faulty: bool = False  # the mistake is in the table, not in the graph
    run: Run | PossibleRun | None = None  # a case's run, or the shortest one that breaks a guarantee
    wanted: Wanted | None = None  # if the path is not the expected one

    @property
    def ok(self) -> bool:
        return not self.problems

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return f"<CaseResult {'passed' if self.ok else 'failed'}: {self.name}>"


class OwnFunctions(NamedTuple):
    """The user's own functions, by name. Where there is none, a case's script does the work."""

    nodes: Mapping[str, Any] | None = None
    tools: Mapping[str, Any] | None = None


SCRIPTED = OwnFunctions()


def run_case(graph: Graph, case: Case, work: OwnFunctions = SCRIPTED) -> Run:
    script = {key: getattr(case, key) for key in ("verdicts", "state", "outputs", "errors", "approve")}
    nodes = work.nodes
    if isinstance(case.verdicts, dict):
        by_name = {judge: _in_turn(verdicts) for judge, verdicts in script.pop("verdicts").items() if verdicts}
        nodes = {**(nodes or {}), **by_name}
    answers = script.pop("approve") if isinstance(case.approve, tuple) else ()
    run = runtime.run(graph, case.input, engine="pattern", nodes=nodes, tools=work.tools, **script)
    for answer in answers:
        if run.waiting and run.waiting.kind == "approval":
            run = run.resume(approve=answer)
    return run


def _in_turn(verdicts: Sequence[Any]) -> Callable[[Any], Any]:
    """A judge that gives these verdicts, and then keeps to the last. So it may be asked in any order, and often."""
    script = chain(verdicts, repeat(verdicts[-1]))
    return lambda state: next(script)


def passes(graph: Graph, case: Case, work: OwnFunctions = SCRIPTED) -> bool:
    run = run_case(graph, case, work)
    return not run.unused_verdicts and not any(surprises(case, run))


def surprises(case: Case, run: Run) -> Iterator[str]:
    path = run.path
    if case.path and list(case.path) != path:
        at = shared_steps(case.path, path)
        ending = "a pause" if case.outcome == "paused" else "the end of the run"
        wanted = case.path[at] if at < len(case.path) else ending
        actual = f"{path[at]} ran" if at < len(path) else f"the outcome was {run.outcome}"
        where = f"after {path[at - 1]} (step {at})" if at else "at the start"
        yield f"The paths part {where}: wanted {wanted}, but {actual}."
    elif case.outcome and case.outcome != run.outcome:
        yield f"Wanted the outcome {case.outcome}, but it was {run.outcome}."
    ran = {*path, *(call.tool for call in run.tool_calls)} if case.never else set()
    yield from (f"{name} ran, but in this case it must never run." for name in case.never if name in ran)


def why_it_stopped(run: Run) -> Iterator[str]:
    """For a run that did not finalize."""
    last = run.steps[-1]
    if run.waiting and run.waiting.kind == "verdict":
        yield f"The run is paused at {last.node}, which needs one more verdict under `verdicts`."
    elif run.waiting:
        yield f"The run is paused at {last.node} for approval. Answer with `approve: true` or `approve: false`."
    elif run.outcome != "finalized":
        why = last.why if last.why.endswith((".", "?")) else f"{last.why}."
        yield f"The run ended {run.outcome} at {last.node}: {why}"


def wanted_by(case: Case, graph: Graph) -> Wanted:
    """The possible run that follows the case's path furthest."""
    machine, path = program_of(graph).machine, case.path or ()

    def expected(position: Position, done: int) -> bool:
        if done < len(path):
            return position.node == path[done]
        return position.outcome is not None and case.outcome in (None, position.outcome)

    def steps(position: Position, done: int) -> Iterator[tuple[Moves, Position, int]]:
        for choice in machine.choices(position) if expected(position, done) else ():
            moves, after = advance(machine, position, choice)
            if expected(after, done + 1):
                yield moves, after, done + 1

    position, _, trail = max(search(machine, 0, steps), key=lambda state: state[1])
    return Wanted([*path, *filter(None, [case.outcome])], PossibleRun(graph, joined(labels(trail)), position.node))
