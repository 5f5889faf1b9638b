"""Derives a case that passes on a graph and fails on one of its mutants.

`diff` lets every judge pick any route. A case cannot: it can only give an input, a state, verdicts, outputs and
failures. So this search keeps the pool of inputs that would lead both graphs along the run so far.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from euleragent_kit.analysis.cases import passes, run_case
from euleragent_kit.analysis.inputs import Decision, Inputs, Pool
from euleragent_kit.analysis.search import advance, labels, search
from euleragent_kit.analysis.table_file import Case
from euleragent_kit.machine import Machine, Position
from euleragent_kit.runtime.progress import RESERVED
from euleragent_kit.runtime.setup import program_of
from euleragent_kit.spec.conditions import ERROR, EXHAUSTED, NEXT
from euleragent_kit.spec.graph import Graph

NO_ROUTE = "not a route"  # a verdict that makes a model judge fail once


class Script(NamedTuple):
    """What the search remembers."""

    there: Position | None  # the mutant's position, or None once the two have parted
    pool: Pool
    failing: frozenset[str] = frozenset()  # a node that a case makes fail never recovers
    working: frozenset[str] = frozenset()  # rule judges that have run, so that `errors` cannot name them
    calls: int = 0  # counted only if there is a fuse


class Played(NamedTuple):
    node: str
    choice: str
    pool: Pool  # on leaving the node, before any new text


def inputs_for(*graphs: Graph) -> Inputs:
    nodes = [node for graph in graphs for node in program_of(graph).machine.nodes.values()]
    return Inputs(node["judge"] for node in nodes if "rules" in node.get("judge", ()))


def catching_case(graph: Graph, mutant: Graph, inputs: Inputs) -> Case | None:
    """It has been run on both, so it is sure to work."""
    ours, theirs = program_of(graph).machine, program_of(mutant).machine
    fuses = graph.defaults.max_model_calls, mutant.defaults.max_model_calls

    def steps(here: Position, script: Script) -> Iterator[tuple[Played, Position, Script]]:
        node = here.node
        for mine, other, after in _options(ours, theirs, inputs, here, script):
            attempts = ours.attempts(node) if mine.choice == ERROR else 1
            calls = 0 if fuses[0] is None else script.calls + attempts * ours.asks_a_model(node)
            position = _next(ours, here, mine.choice, calls, fuses[0])
            there = script.there and _next(theirs, script.there, other.choice, calls, fuses[1])
            together = there and there.node == position.node and mine.pauses == other.pauses
            rewritten = mine.choice == NEXT and ours.nodes[node]["kind"] == "llm"
            pool = (inputs.everything[0], *after.pool[1:]) if rewritten else after.pool
            remembered = after._replace(there=there if together else None, pool=pool, calls=calls)
            yield Played(node, mine.choice, after.pool), position, remembered

    for position, script, trail in search(ours, Script(theirs.start, inputs.everything), steps):
        if position.outcome and script.there is None:
            fields = _script(ours, inputs, labels(trail), script)
            if case := _tried(graph, mutant, fields):
                return case
    return None


def _options(
    ours: Machine, theirs: Machine, inputs: Inputs, here: Position, script: Script
) -> Iterator[tuple[Decision, Decision, Script]]:
    """What a case can make a node do, in the graph and in the mutant."""
    node, judge = here.node, ours.nodes[here.node].get("judge", {})
    if node in script.failing:
        yield Decision(ERROR), Decision(ERROR), script
    elif "rules" in judge:
        may_fail = ERROR in ours.exits[node]
        working = script.working | {node} if may_fail else script.working
        for mine, pool in inputs.decisions(judge, script.pool):
            others = inputs.decisions(theirs.nodes[node]["judge"], pool) if script.there else [(mine, pool)]
            for other, shared in others:
                yield mine, other, script._replace(pool=shared, working=working)
        if may_fail and node not in script.working:
            yield Decision(ERROR), Decision(ERROR), script._replace(failing=script.failing | {node})
    else:
        for choice in ours.choices(here):
            failing = script.failing | {node} if choice == ERROR and not judge else script.failing
            yield Decision(choice), Decision(choice), script._replace(failing=failing)


def _next(machine: Machine, position: Position, choice: str, calls: int, fuse: int | None) -> Position:
    return Position(EXHAUSTED) if fuse is not None and calls > fuse else advance(machine, position, choice)[1]


def _script(machine: Machine, inputs: Inputs, played: list[Played], end: Script) -> dict[str, Any]:
    """The fields of a case that plays these steps. Those that make no difference are left out."""
    worked = {step.node for step in played if step.choice != ERROR}
    errors = [step.node for step in played if step.node not in worked and step.choice == ERROR]
    errors = [node for node in dict.fromkeys(errors) if node in end.failing or machine.asks_a_model(node)]
    verdicts: list[str] = []
    writers: list[str | None] = [None]  # who wrote each text of the run: the first is the input
    pools: list[Pool] = []
    for node, choice, pool in played:
        if machine.nodes[node]["kind"] == "llm" and choice == NEXT:
            writers.append(node)
            pools.append(pool)
        elif "schema" in machine.nodes[node].get("judge", ()) and node not in errors:
            verdicts += [NO_ROUTE] * machine.attempts(node) if choice == ERROR else [choice]
    texts: dict[str | None, list[str]] = {}
    needed: set[str | None] = set(end.failing)  # outputs that run out are a failure
    for writer, pool in zip(writers, [*pools, end.pool], strict=True):
        texts.setdefault(writer, []).append(inputs.pick(pool)[0])
        if pool[0] != inputs.everything[0]:
            needed.add(writer)
    outputs = {writer: written for writer, written in texts.items() if writer in needed}
    given = outputs.pop(None, [])
    return {
        "input": given,
        "state": {name: value for name, value in inputs.pick(end.pool)[1].items() if name not in RESERVED},
        "verdicts": verdicts,
        "outputs": outputs,
        "errors": errors,
    }


def _tried(graph: Graph, mutant: Graph, fields: dict[str, Any]) -> Case | None:
    """Expect what the graph really does. Approve if that is needed, unless the slip is in the pause itself."""
    cases = []
    for approve in (None, True):
        case = Case.model_construct(**fields, approve=approve)
        run = run_case(graph, case)
        used = case.verdicts[: len(case.verdicts) - len(run.unused_verdicts)]
        cases.append(case.model_copy(update={"verdicts": used, "path": run.path, "outcome": run.outcome}))
    cases.sort(key=lambda case: case.outcome == "paused")
    return next((case for case in cases if not passes(mutant, case)), None)
