"""Derives cases that take each edge of a graph, reach each limit and hit each rule, and names what is left."""

from contextlib import suppress
from typing import NamedTuple

from euleragent_kit.analysis.possible_runs import edges_of
from euleragent_kit.analysis.search import TooManyStates
from euleragent_kit.analysis.testing.cases import OwnFunctions, passes, run_case
from euleragent_kit.analysis.testing.missing_cases import FUSE, Goal, cases_reaching, catching_case, inputs_for
from euleragent_kit.analysis.testing.mutants import mutants_wired_alike
from euleragent_kit.analysis.testing.table_file import Case
from euleragent_kit.compiler.program import program_of
from euleragent_kit.runtime import Run
from euleragent_kit.runtime.judging import why_rules_chose
from euleragent_kit.spec.conditions import EXHAUSTED, edge_name
from euleragent_kit.spec.graph import Graph


class Covering(NamedTuple):
    cases: list[tuple[Case, Run]]  # each is named for why it is there, and expects what its run did
    untested: list[str]  # in words


def covering_cases(graph: Graph, work: OwnFunctions) -> Covering:
    """A goal counts as tested only once a real run has reached it."""
    inputs, left = inputs_for(graph), _goals(graph)
    found: list[tuple[Case, Run]] = []
    for goal, name in list(left.items()):
        with suppress(TooManyStates):
            for case in cases_reaching(graph, goal, inputs) if goal in left else ():
                run = run_case(graph, case, work)
                reached = _reached(graph, run)
                if goal in reached and not run.waiting:
                    found.append((_as_run(case, run, name), run))
                    left = {other: words for other, words in left.items() if other not in reached}
                    break
    for mutant in mutants_wired_alike(graph):
        with suppress(TooManyStates):
            if all(passes(mutant.graph, case, work) for case, _ in found):
                catching = catching_case(graph, mutant.graph, inputs_for(graph, mutant.graph), work)
                if catching and not (run := run_case(graph, catching, work)).waiting:
                    found.append((_as_run(catching, run, f"notices if {mutant.slip}"), run))
    return Covering(found, list(left.values()))


def _goals(graph: Graph) -> dict[Goal, str]:
    program = program_of(graph)
    goals: dict[Goal, str] = {edge: edge_name(*edge) for edge in edges_of(graph)}
    for node in program.machine.limits:
        goals.setdefault((node, EXHAUSTED), f"the limit of {node}")
    for node, judge in program.rule_judges.items():
        goals |= {(node, number): f"rule {number} of {node} ({rule})" for number, rule in enumerate(judge.rules, 1)}
        goals[node, 0] = f"the `otherwise` of {node}"
    if program.machine.fuse is not None:
        goals[FUSE] = "the fuse"
    return goals


def _reached(graph: Graph, run: Run) -> set[Goal]:
    reached: set[Goal] = set(run.moves)
    if run.outcome == "exhausted" and not run.steps[-1].choice:
        reached.add(FUSE)
    for node, judge in program_of(graph).rule_judges.items():
        whys = [step.why for step in run.steps if step.node == node and step.approved is not False]
        for number in range(len(judge.rules) + 1):
            reason = why_rules_chose(judge.decision(number))
            if any(why.startswith(reason) for why in whys):
                reached.add((node, number))
    return reached


def _as_run(case: Case, run: Run, name: str) -> Case:
    """The case with only the verdicts and answers that its run used."""
    verdicts = case.verdicts[: len(case.verdicts) - len(run.unused_verdicts)]
    answers = tuple(step.approved for step in run.steps if step.approved is not None)
    used = {"name": name, "verdicts": verdicts, "approve": answers}
    return case.model_copy(update=used | {"path": run.path, "outcome": run.outcome})
