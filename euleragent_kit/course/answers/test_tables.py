"""Answers that are tables of tests."""

from collections.abc import Iterator
from functools import lru_cache

from euleragent_kit.analysis.differences import compare
from euleragent_kit.analysis.testing.cases import passes
from euleragent_kit.analysis.testing.mutants import mutants
from euleragent_kit.analysis.testing.mutation_score import Survivor, score
from euleragent_kit.analysis.testing.results import run_tests
from euleragent_kit.analysis.testing.table_file import Table
from euleragent_kit.base.text import counted
from euleragent_kit.course.answers.graphs import own_graph
from euleragent_kit.course.exercise import Check, Exercise
from euleragent_kit.course.result import Mistake, Mistakes, drawn_run, reported
from euleragent_kit.diagnostics import GraphError
from euleragent_kit.spec.graph import Graph
from euleragent_kit.spec.recover import read_strictly

MOST_CASES = 50


def read_tests(exercise: Exercise, answer: str) -> Mistakes | Mistake:
    source, graph = exercise.source(answer), own_graph(exercise, exercise.graph or "")
    try:
        table = read_strictly(Table, source)
        if len(table.cases) + len(table.guarantees) > MOST_CASES:
            return Mistake("too_large", f"An answer may have {MOST_CASES} cases and guarantees.")
        if not (table.cases or table.guarantees):
            return Mistake("unreadable", "The table tests nothing. Give it `cases`.")
        tested = run_tests(source, graph=graph)
    except GraphError as error:
        return reported("invalid", error.report, "The test table has an error.")
    by_rules = not any(node.judge and node.judge.by_model for node in graph.nodes)
    for test, case in zip(tested.checks, table.cases, strict=False):  # the cases come before the guarantees
        if by_rules and case.verdicts:
            advice = "No judge here asks a model, so none takes `verdicts`. Rules decide from the `state` or `input`."
            return Mistake("test_fails", f"`{test.name}` has a mistake. {advice}")
    for test in tested.checks:
        if not test.ok:
            start = (
                f"`{test.name}` has a mistake." if test.faulty else f"The graph is correct, but `{test.name}` fails."
            )
            return Mistake("test_fails", " ".join([start, *test.problems, *test.notes]))

    def judge(check: Check) -> Iterator[Mistake]:
        if check.most_cases and len(table.cases) > check.most_cases:
            yield Mistake("too_many_cases", f"Use {counted(check.most_cases, 'case')} at most.")
        if check.kills_mutants and (survivors := _survivors(graph, table)):
            first, parted = survivors[0], compare(graph, survivors[0].graph)
            one, other = (drawn_run(run.graph, run.moves, run.end) if run else () for run in (parted.a, parted.b))
            left = f"Your tests still pass on {counted(len(survivors), 'mutant')}. In this one, {first.slip}."
            if one == other:  # they differ in how a node decides, which a drawn run does not show
                reason = parted.reason.replace("the first graph", "the graph").replace(
                    "In the second,", "In the mutant,"
                )
                left, one, other = f"{left} {reason}".rstrip(), (), ()
            yield Mistake("survivor", left, one, other, sides=("The graph", "The mutant"))

    return judge


def _survivors(graph: Graph, table: Table) -> list[Survivor]:
    """A full score is needed only if some mutant passes every case."""
    if any(all(passes(mutant, case) for case in table.cases) for mutant in _differing_mutants(graph)):
        return score(graph, table).survivors
    return []


@lru_cache(maxsize=16)
def _differing_mutants(graph: Graph) -> list[Graph]:
    """A whole class is marked on the same ones."""
    return [mutant.graph for mutant in mutants(graph) if not compare(graph, mutant.graph).same]
