"""Derives a case that passes on a graph and fails on one of its mutants, or one that reaches a goal.

`diff` lets every judge pick any route. A case cannot: it can only give an input, a state, verdicts, outputs and
failures. So this search keeps the set of inputs that would lead both graphs along the run so far.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from euleragent_kit.analysis.inputs import FAILS, Inputs, InputSet
from euleragent_kit.analysis.lockstep import Lockstep, Pair
from euleragent_kit.analysis.search import labels
from euleragent_kit.analysis.testing.cases import SCRIPTED, OwnFunctions, passes, run_case
from euleragent_kit.analysis.testing.table_file import Case
from euleragent_kit.compiler.machine import Machine, Position
from euleragent_kit.compiler.program import Program, program_of
from euleragent_kit.routing.rules import Decision
from euleragent_kit.runtime.state import RESERVED
from euleragent_kit.runtime.updates import misfit
from euleragent_kit.spec.conditions import ERROR, EXHAUSTED, NEXT, REJECTED
from euleragent_kit.spec.fields import SCORE
from euleragent_kit.spec.graph import Graph

NO_ROUTE = "not a route"  # a verdict that makes a model judge fail once
REFUSED = Decision(REJECTED, confirm=True)
STOPPED = Position(EXHAUSTED)
Goal = tuple[str, str | int]  # a node with a choice, or a rule judge with a rule's number (0 for `otherwise`)
FUSE: Goal = ("", "fuse")


class Script(NamedTuple):
    """What the search remembers."""

    parted: bool  # whether the mutant has gone another way, or the goal is reached
    possible: InputSet
    failing: frozenset[str] = frozenset()  # a node that a case makes fail never recovers
    working: frozenset[str] = frozenset()  # rule judges that have run, so that `errors` cannot name them
    calls: int = 0  # counted only if there is a fuse


class Played(NamedTuple):
    node: str
    choice: str
    attempts: int
    asked: bool  # whether it waits for approval
    possible: InputSet  # on leaving the node, before any new text


def inputs_for(*graphs: Graph) -> Inputs:
    """Only those that the first graph's `state_schema` lets a run start with."""
    schema = program_of(graphs[0]).ir.get("state_schema", {})
    judges = [judge for graph in graphs for judge in program_of(graph).rule_judges.values()]
    return Inputs(judges, lambda name, value: not misfit(schema, name, value))


def catching_case(graph: Graph, mutant: Graph, inputs: Inputs, work: OwnFunctions = SCRIPTED) -> Case | None:
    """It has been run on both, so it is sure to work."""
    tried = (_tried(graph, mutant, fields, work) for fields in _scripts(graph, mutant, inputs))
    return next(filter(None, tried), None)


def cases_reaching(graph: Graph, goal: Goal, inputs: Inputs) -> Iterator[Case]:
    """Cases that should reach the goal, shortest first. They have not been run, and expect nothing yet."""
    return (Case.model_construct(**fields) for fields in _scripts(graph, graph, inputs, goal))


def _scripts(graph: Graph, mutant: Graph, inputs: Inputs, goal: Goal | None = None) -> Iterator[dict[str, Any]]:
    programs = program_of(graph), program_of(mutant)
    ours, theirs = (program.machine for program in programs)
    both = Lockstep(ours, theirs)

    def ways(at: Pair, script: Script) -> Iterator[tuple[Pair, Script]]:
        node = at.here.node
        for mine, other, attempts, after in _options(*programs, inputs, at.here, script):
            calls = 0 if ours.fuse is None else script.calls + attempts * ours.calls(node)
            here, there, moves, *_ = both.step(at, mine.route, other.route)
            here = STOPPED if ours.blows_fuse(calls) else here
            there = STOPPED if theirs.blows_fuse(calls) else there
            parted = script.parted or there.node != here.node or mine.confirm != other.confirm
            if ours.fuse is not None:  # both runs may end here, and yet only one of them begin this node
                first_attempt = script.calls + ours.calls(node)
                parted = parted or ours.blows_fuse(first_attempt) != theirs.blows_fuse(first_attempt)
            reached: list[Goal] = [FUSE] if ours.blows_fuse(calls) else [*moves]
            if node in programs[0].rule_judges and mine not in (FAILS, REFUSED):
                reached.append((node, mine.number))
            parted = parted or goal in reached
            rewritten = mine.route == NEXT and ours.nodes[node]["kind"] == "llm"
            possible = (inputs.everything[0], *after.possible[1:]) if rewritten else after.possible
            played = Played(node, mine.route, attempts, _asks(ours, node, mine), after.possible)
            remembered = after._replace(parted=parted, possible=possible, calls=calls)
            yield Pair(here, STOPPED if parted else there, note=played), remembered

    for at, script, trail in both.walk(both.start, Script(False, inputs.everything), ways):
        if at.here.outcome and script.parted:
            yield _script(ours, inputs, [pair.note for pair in labels(trail)], script)


def _options(
    ours: Program, theirs: Program, inputs: Inputs, here: Position, script: Script
) -> Iterator[tuple[Decision, Decision, int, Script]]:
    """What a case can make a node do, in the graph and in the mutant, and in how many attempts.

    A case can make a node fail whether or not it has an `error` edge, and failed attempts count towards the fuse.
    """
    node, machine = here.node, ours.machine
    most = machine.attempts(node)
    if node in script.failing:
        yield FAILS, FAILS, most, script
    elif node in ours.rule_judges:
        may_fail = ERROR in machine.exits[node]
        working = script.working | {node} if may_fail else script.working
        for mine, possible in inputs.decisions(ours.rule_judges[node], script.possible):
            others = [(mine, possible)] if script.parted else inputs.decisions(theirs.rule_judges[node], possible)
            for other, shared in others:
                yield mine, other, 1, script._replace(possible=shared, working=working)
                if mine.confirm and other.confirm and REJECTED in machine.exits[node]:
                    yield REFUSED, REFUSED, 1, script._replace(possible=shared, working=working)
        if may_fail and node not in script.working:
            yield FAILS, FAILS, most, script._replace(failing=script.failing | {node})
    else:
        is_judge, fused = "judge" in machine.nodes[node], machine.fuse is not None
        tries = range(1, most + 1) if is_judge and fused else [1]  # only a judge can be made to fail and then work
        for choice in machine.choices(here):
            if choice != ERROR:
                yield from ((Decision(choice), Decision(choice), attempts, script) for attempts in tries)
        if ERROR in machine.exits[node] or (fused and machine.calls(node)):
            yield FAILS, FAILS, most, script if is_judge else script._replace(failing=script.failing | {node})


def _script(machine: Machine, inputs: Inputs, played: list[Played], end: Script) -> dict[str, Any]:
    """The fields of a case that plays these steps. Those that make no difference are left out."""
    worked = {step.node for step in played if step.choice != ERROR}
    errors = [step.node for step in played if step.node not in worked and step.choice == ERROR]
    errors = [node for node in dict.fromkeys(errors) if node in end.failing or _is_model_judge(machine, node)]
    verdicts: list[Any] = []
    writers: list[str | None] = [None]  # who wrote each text of the run: the first is the input
    narrowed: list[InputSet] = []
    for node, choice, attempts, _, possible in played:
        if machine.nodes[node]["kind"] == "llm" and choice == NEXT:
            writers.append(node)
            narrowed.append(possible)
        elif _is_model_judge(machine, node) and node not in errors:
            verdicts += [NO_ROUTE] * (attempts - 1)
            verdicts.append(NO_ROUTE if choice == ERROR else choice)
    texts: dict[str | None, list[str]] = {}
    needed: set[str | None] = set(end.failing)  # outputs that run out are a failure
    for writer, possible in zip(writers, [*narrowed, end.possible], strict=True):
        texts.setdefault(writer, []).append(inputs.pick(possible)[0])
        if possible[0] != inputs.everything[0]:
            needed.add(writer)
    outputs = {writer: written for writer, written in texts.items() if writer in needed}
    given = outputs.pop(None, [])
    state = inputs.pick(end.possible)[1]
    if type(score := state.pop(SCORE, None)) in (int, float):  # no case can set it, but each verdict can
        verdicts = [{"route": route, "score": min(max(score, 0), 1)} for route in verdicts]
    return {
        "approve": tuple(step.choice != REJECTED for step in played if step.asked),
        "input": given,
        "state": {name: value for name, value in state.items() if name not in RESERVED},
        "verdicts": verdicts,
        "outputs": outputs,
        "errors": errors,
    }


def _asks(machine: Machine, node: str, decision: Decision) -> bool:
    plans = machine.nodes[node].get("runner", {}).get("mode") == "plan"
    return decision.confirm or (plans and decision != FAILS)


def _is_model_judge(machine: Machine, node: str) -> bool:
    return "schema" in machine.nodes[node].get("judge", ())


def _tried(graph: Graph, mutant: Graph, fields: dict[str, Any], work: OwnFunctions) -> Case | None:
    """Expect what the graph really does. Approve if that is needed, unless the slip is in the pause itself."""
    cases = []
    for approve in (None, True if all(fields["approve"]) else fields["approve"]):
        case = Case.model_construct(**fields).model_copy(update={"approve": approve})
        run = run_case(graph, case, work)
        used = case.verdicts[: len(case.verdicts) - len(run.unused_verdicts)]
        cases.append(case.model_copy(update={"verdicts": used, "path": run.path, "outcome": run.outcome}))
    cases.sort(key=lambda case: case.outcome == "paused")
    return next((case for case in cases if not passes(mutant, case, work)), None)
