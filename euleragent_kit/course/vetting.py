"""Is an exercise fit to hand out? Its own answers must be judged as it says, and no slip in its solution may pass."""

from collections.abc import Iterator
from functools import partial

from euleragent_kit.analysis.differences import compare
from euleragent_kit.analysis.inputs import FAILS, Inputs
from euleragent_kit.analysis.testing.mutants import Mutant, mutants
from euleragent_kit.base.errors import KitError
from euleragent_kit.course.answers.graphs import graph_mistakes, own_graph
from euleragent_kit.course.answers.python import is_fair, solution_seen
from euleragent_kit.course.answers.rule_lists import rule_mistakes, solution_judge, solution_routes
from euleragent_kit.course.cells import significant_lines
from euleragent_kit.course.checker import check, judge_answer, judged
from euleragent_kit.course.exercise import Check, Exercise, public_copy
from euleragent_kit.course.mutating.code_mutants import code_mutants
from euleragent_kit.course.mutating.rule_mutants import rule_mutants
from euleragent_kit.routing.rules import RuleJudge
from euleragent_kit.spec.graph import Graph

MUTANT_SECONDS = 1.0  # a slip often makes a loop endless


def vet(exercise: Exercise) -> list[str]:
    """What is wrong with an exercise, in sentences. It runs the exercise's own Python answers."""
    return faults(exercise) or survivors(exercise)


def faults(exercise: Exercise) -> list[str]:
    """The part of vetting that needs no mutants. An exercise with one of these cannot be used at all."""
    try:
        return list(_problems(exercise))
    except KitError as error:
        return [f"A graph or a run in the exercise is faulty.\n{error}"]


def survivors(exercise: Exercise) -> list[str]:
    """For an exercise with no faults: a sentence for each mutant of the solution that passes and is not excused."""
    try:
        passing = list(dict.fromkeys(_passing_slips(exercise)))
    except KitError as error:
        return [f"The solution cannot be mutated. {error}"]
    unlisted = [slip for slip in passing if not any(words in slip for words in exercise.equivalent)]
    return [f"A mutant of the solution passes: {slip}" for slip in unlisted]


def _problems(exercise: Exercise) -> Iterator[str]:
    if not exercise.solution:
        yield "It has no solution, so nothing shows that it can be solved."
        return
    if significant_lines(exercise.starter) and judge_answer(exercise, exercise.starter, True).status == "solved":
        yield "The starter passes every check."
    rights = {f"Right answer {number}": answer for number, answer in enumerate(exercise.right, 1)}
    for name, answer in ({"The solution": exercise.solution} | rights).items():
        if (result := check(exercise, answer, reveal=True, run_code=True)).status != "solved":
            yield f"{name} does not pass.\n{result.text}"
    for number, answer in enumerate(exercise.wrong, 1):
        if (result := check(exercise, answer, run_code=True)).status != "not yet":
            yield f"Wrong answer {number} is not refused: it is {result.status}."
    for number, hidden in enumerate(exercise.hidden, 1):
        if hidden.compares and _fair_share(exercise, hidden) < 0.5:
            yield f"The solution itself fails on most of the `inputs` of hidden check {number}, so they test little."
    for letter, option in exercise.lettered.items():
        if not option.why:
            yield f"Option ({letter}) has no `why`."
    for public in public_copy(exercise).checks:
        if any(holds_solution(exercise, one.like or "") for one in public.with_alternatives):
            yield "A public check holds the text of the solution. Move it to `hidden`."


def _fair_share(exercise: Exercise, hidden: Check) -> float:
    if exercise.kind == "rules":
        return len(solution_routes(exercise, hidden)) / len(hidden.trials)
    return sum(is_fair(hidden, seen) for seen in solution_seen(exercise, hidden)) / len(hidden.trials)


def holds_solution(exercise: Exercise, text: str) -> bool:
    """Whatever its spacing. A solution as short as `b` must be the whole text."""
    solution, text = ("".join("".join(significant_lines(each)).split()) for each in (exercise.solution or "", text))
    return bool(solution) and (solution in text if len(solution) > 15 else solution == text.strip("`"))


def _passing_slips(exercise: Exercise) -> Iterator[str]:
    if exercise.kind == "python":
        for slip, code in code_mutants(exercise.solution or ""):
            if judge_answer(exercise, code, False, MUTANT_SECONDS).status == "solved":
                yield slip
    elif exercise.kind == "rules":
        solution = solution_judge(exercise)
        for slip, judge in rule_mutants(solution):
            passes = judged(exercise, partial(rule_mistakes, exercise, judge), False).status == "solved"
            if passes and not _decide_alike(solution, judge):
                yield slip
    elif exercise.kind in ("repair", "write"):
        graph = own_graph(exercise, exercise.solution or "")
        for mutant in accepted_mutants(exercise):
            if not _is_free(exercise, graph, mutant.graph) and compare(graph, mutant.graph):
                yield mutant.slip


def accepted_mutants(exercise: Exercise) -> list[Mutant]:
    """For a graph exercise: the graphs that are one slip away from the solution, and pass all the same."""
    return [
        mutant
        for mutant in mutants(own_graph(exercise, exercise.solution or ""))
        if judged(exercise, partial(graph_mistakes, exercise, mutant.graph), False).status == "solved"
    ]


def _is_free(exercise: Exercise, solution: Graph, mutant: Graph) -> bool:
    """Whether the slip is in something that the task leaves to the learner."""
    if mutant.edges != solution.edges:
        return exercise.format == "1" and "wiring" in exercise.free
    ours, theirs = ([graph.rules(node.judge) for node in graph.nodes if node.judge] for graph in (solution, mutant))
    return ("limits" if ours == theirs else "rules") in exercise.free


def _decide_alike(one: RuleJudge, other: RuleJudge) -> bool:
    """Whether it is proved that they agree on every input that both can test."""
    inputs = Inputs([one, other])
    return inputs.complete and all(FAILS in (ours, theirs) for ours, theirs, _ in inputs.disagreements(one, other))
